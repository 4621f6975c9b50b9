"""The tables, their checks, their storage, and the view of them as of a date."""
