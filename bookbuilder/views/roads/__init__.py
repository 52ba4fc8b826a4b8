"""The maze as winding roads through a scene, between a hero and a goal in two clearings."""
