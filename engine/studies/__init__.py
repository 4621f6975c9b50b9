"""What each of the analyst's pages asks of a session: stored tables in, analysed tables out."""
