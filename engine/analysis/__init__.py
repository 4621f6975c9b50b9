"""Tables in, tables out: what pages, commands and notebooks show."""
