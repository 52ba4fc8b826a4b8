"""The maze as walkways, stairs and bridges on high walls, seen from above and from one corner.

Each cell is a square *platform*, which prints as a diamond. The ways only ever climb away from the viewer, so no *top*
(the pale floor of a platform, a walkway or a yard) hides another, and a *face* of wall hangs from each front edge.

    laying     measures.py, laying.py
    painting   tops.py has the geometry, material.py the inks, and setting.py what the walls stand in.
               ground.py, walls.py, towers.py and walkways.py then paint, in that order
"""
