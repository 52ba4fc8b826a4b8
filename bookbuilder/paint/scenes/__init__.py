"""A maze in its scene: the ground, the roads, and all that stands between them."""
