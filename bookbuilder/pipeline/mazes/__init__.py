"""From a config and its edition to the mazes of its books."""
