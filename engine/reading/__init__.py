"""Which bill a statement is about, and where it stands on it. Nothing here reads a vote."""
