"""A place seen from the side and cut open: a burrow or a mine under the ground, or a building against the sky.

One mesh serves them all: floors joined by shafts, round blocks that are kept for rooms (section.py, laying.py).
painting.py puts a page together from a material (material.py), with the pens of page.py, round outline.py:

    ground.py    the sky, the sea or the earth;  scenery.py, what stands there
    shells.py    the outside of a building
    hollows.py   what its halls (halls.py) and the tunnels of the earth (tunnels.py) share
    rooms.py     the furniture, the hero and the goal
"""
