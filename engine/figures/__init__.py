"""Each figure once, as a function from a table to a Plotly figure."""
