"""Grids, algorithms, difficulty and the search for a level. Nothing here knows of pages."""
