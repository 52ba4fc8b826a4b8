"""A walled maze seen from a little above, and built of its scene's own stuff.

    laying     sites.py places the ends and the courts, plots.py fills the rest with cells, and measures.py sizes walls
    painting   grounds.py; then on the lines of walls.py, in materials.py, the strokes of trowel.py make masonry.py or
               thickets.py; then piers.py and bays.py; and engraving.py if it has no scene

A side of the mesh is the middle of its wall as printed, top and front face together. So a cell's center is that of the
floor that is left in sight.
"""
