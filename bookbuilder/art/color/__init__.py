"""The color emoji font as artwork.

An emoji is read as `coats` of paint, which give its flat colors. The coats are grouped into `parts`, which give its
`lineart`, and the `body` that a maze fills. `figure` puts these together, and `clips` makes a small picture of them.
"""
