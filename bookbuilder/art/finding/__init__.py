"""Finds the figure in a user's image. Lengths are pixels, and y runs down.

`tracing` leads: `search` tells the figure's pixels from the `ground`, and `drawing` makes artwork. All work on `masks`.
"""
