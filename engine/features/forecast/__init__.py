"""What was public by the day before a vote, as numbers about each bench and each member."""
