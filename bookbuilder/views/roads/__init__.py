"""The maze as winding roads through a scene, between a hero and a goal in two clearings.

`land.py` has the measures that all stages share. Laying uses `land_mesh.py` and then `winding.py`; or under level 1,
`first_mazes.py` and `pencil_strokes.py`. Painting uses `page.py` and `props.py`.
"""
