"""The publishers' addresses, and getting files from them."""
