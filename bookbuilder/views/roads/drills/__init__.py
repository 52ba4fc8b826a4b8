"""Drills: the first mazes of the key `road`, which repeat one pencil stroke and print at a true width.

A drill's line is scaled to its page like any maze, but its road is then drawn as wide as was asked. `rows.py` has one
row of each stroke, `lines.py` lays them across the land, `cells.py` cuts that into a puzzle, and `ways.py` draws it.
"""
