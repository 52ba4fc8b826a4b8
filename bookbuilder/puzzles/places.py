"""Where a token has room."""

from statistics import median

from bookbuilder.puzzles.puzzle import Puzzle

_ROOMY = 0.88  # of the clearance of the usual cell


def places_for_tokens(puzzle: Puzzle) -> set[int]:
    """The cells that are not cramped, and have no end or bridge in them."""
    mesh = puzzle.mesh
    taken = {end.cell for end in puzzle.ends} | {tunnel.under for tunnel in puzzle.maze.tunnels}
    if mesh.land:  # a token's pad would run into a bridge, or a clearing
        taken.update(cell for tunnel in puzzle.maze.tunnels for cell in mesh.neighbours[tunnel.under])
        return set(range(len(mesh))) - taken
    least = _ROOMY * median(mesh.clearances)
    return {cell for cell, clearance in enumerate(mesh.clearances) if clearance >= least} - taken
