"""Text encoding, hashtags, and the heterogeneous graph."""
