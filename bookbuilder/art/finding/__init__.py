"""Finds the figure in a user's image. Lengths are pixels, and y runs down.

`tracing` leads: `search` tells the figure's pixels from the `ground`, and `drawing` makes them into artwork, whose
`details` stay out of the maze. `cutout` only cuts a picture free of its ground. All of them work on `masks`.
"""
