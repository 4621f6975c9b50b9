"""The cache of runs on disk. It needs no torch."""
