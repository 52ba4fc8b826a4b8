"""A walled maze seen from a little above, and built of its scene's own stuff.

    laying     sites.py places the ends and the courts, plots.py fills the rest with cells, and measures.py sizes walls
    painting   grounds.py, then masonry.py along the lines of walls.py, then piers.py; engraving.py if it has no scene

A side of the mesh is the middle of its wall as printed, top and front face together. So a cell's center is that of the
floor that is left in sight.
"""
