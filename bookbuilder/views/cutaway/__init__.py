"""A place seen from the side and cut open: a burrow or a mine under the ground, or a building against the sky.

One mesh serves them all: floors joined by shafts, round blocks that are kept for rooms (section.py, laying.py).
painting.py puts a page together from a material (material.py) with a brush (brush.py):

    grounds.py   the sky, the sea or the earth, and what stands or lies there
    shells.py    the outside of a building
    insides.py   the halls of a building or the tunnels of the earth, and their ladders
    rooms.py     the furniture, the hero and the goal
"""
