"""A walled maze seen from a little above, and built of its scene's materials.

    laying     sketch.py places the ends and the plots, filling.py lays cells round them, and measures.py sizes walls
    painting   floor.py; then the walls, as masonry.py or hedges.py has them; then piers.py and bays.py.
               walls.py has the walls' lines, material.py their inks, and strokes.py what both forms are painted with.
               line_drawing.py adds what a maze with no scene has

A side of the mesh is the middle of its wall as printed, top and front face together. So a cell's center is that of the
floor that is left in sight.
"""
