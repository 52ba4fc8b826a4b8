"""Tangled lines between a row of heroes and a row of goals. It is the view of one kind of puzzle, and of no other.

Each line is a chain of cells, with a numbered or lettered *tag* on the cell at either end. Where two cross, the upper
has a cell and the lower a tunnel. sweeps.py sketches a line, beads.py eases several, tangling.py joins those two, and
weaving.py makes the cells.
"""
