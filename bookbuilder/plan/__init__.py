"""What is on every page and where, complete before anything is painted."""
