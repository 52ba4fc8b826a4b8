"""Cells as polygons, and the sides between them. A grid and a shape are only ways to make a mesh."""
