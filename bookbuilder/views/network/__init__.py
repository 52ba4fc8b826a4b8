"""The maze as straight runs and neat bends that cross over and under: pipes, railways, streets, canals and tubes.

laying.py and site_plan.py lay the lattice. tracks.py reads a finished maze as lines, which painting.py strokes in the
bands of a material (material.py) and sets with its fittings. buildings.py fills the ground that is left.
"""
