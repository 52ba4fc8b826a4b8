"""What the views that are whole pictures share. It is no view itself.

Each lays its cells on a *land*, and prints a way of the mesh's `road` width from each cell's center, through a doorway,
to the next. A hero and a goal stand in two *clearings*, whose floors are *yards* where a view builds them. A *plot*
is ground that the ways leave for scenery. What follows from those facts is here:

    laying     land.py, lattice.py, levels.py, stubs.py, refusals.py
    placing    ways.py, fitting.py
    painting   page.py, ground.py, ends.py, end_words.py, props.py with free_ground.py; picture.py joins them
    proving    ink.py, leaks.py
"""
