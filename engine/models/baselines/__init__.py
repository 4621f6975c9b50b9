"""Models to measure the others against."""
