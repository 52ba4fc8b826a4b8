"""The color emoji font as artwork.

An emoji is read as `coats` of paint, which give its flat colors and its `lineart`. `figure` makes a maze's shape of
these, and `clips` a small picture.
"""
