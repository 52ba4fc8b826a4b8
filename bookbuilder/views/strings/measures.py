"""The measures of a tangle that all its stages share, and its lines as they are read from a puzzle."""

from itertools import pairwise

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.views.scenic.land import land_of

CLEAR = 0.6  # in widths of a line: from its side to where one that passes under it is seen again


def pad_radius(mesh: Mesh, _token: Token | None = None) -> float:
    """The radius of a tag, which a land keeps as its `clearing`."""
    return land_of(mesh).clearing


def lines_of(puzzle: Puzzle) -> list[list[int]]:
    """Each line's cells from its start, with those that it passes under. A line's own cells are numbered in turn."""
    under, lines = puzzle.maze.bridges, []
    for start, finish in puzzle.end_pairs:
        steps = pairwise(range(start.cell, finish.cell + 1))
        lines.append([start.cell, *(cell for a, b in steps for cell in ([under[a, b], b] if (a, b) in under else [b]))])
    return lines
