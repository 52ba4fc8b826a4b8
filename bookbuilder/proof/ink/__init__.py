"""Holds the pixels of a finished page against the mazes that belong on it."""
