"""The maze as walkways, stairs and bridges on high walls, seen from above and from one corner.

Each cell is a square *platform*, which prints as a diamond. The ways only ever climb away from the viewer, so no *top*
(the pale floor of a platform, a walkway or a plaza) hides another, and a *face* of wall hangs from each front edge.

    laying     measures.py, laying.py
    painting   tops.py has the geometry, and material.py the inks. walls.py, walkways.py, towers.py and setting.py paint
"""
