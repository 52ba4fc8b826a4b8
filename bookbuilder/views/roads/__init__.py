"""The maze as winding roads through a scene, between a hero and a goal in two clearings.

`measures.py` and `compositions.py` have what all stages share. Laying uses `land_mesh.py` and then `winding.py`; or
under level 1, `first_mazes.py` and `pencil_strokes.py`; or for the key `road`, `drills/`. Placing uses `clearings.py`,
and painting `island.py`, `centerpieces.py` and `therapy.py`.
"""
