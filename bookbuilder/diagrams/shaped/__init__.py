"""What lies under a maze in a shape."""
