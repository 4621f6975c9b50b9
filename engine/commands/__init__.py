"""The commands of `worddeed`, a module for each group. Each loads the engine only when it runs."""
