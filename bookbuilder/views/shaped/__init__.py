"""A bare maze set in its scene: the whale swims in the sea, and a name stands in the garden.

It is laid, answered and proved as bare/ does it. `scenery.py` paints all that lies round and behind it, with
`stances.py` for what a figure rests on, `panels.py` for the border round any other maze, and `lanes.py` for the pale
ground under its markers.
"""
