"""One reader a publisher, and the demo generator."""
