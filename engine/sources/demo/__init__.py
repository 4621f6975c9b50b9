"""A fictional legislature from a seeded generator, with a known truth planted in it."""

DEMO = "demo"
