"""LegiScan's sessions, as CSV or JSON. `forms` makes the same five tables of either, and `tables` makes ours."""
