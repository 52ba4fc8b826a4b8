"""Lays a bare maze's mesh: a whole grid, or one that is fitted to a shape."""

from functools import partial
from statistics import median

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import framed_mesh, grid_mesh
from bookbuilder.puzzles.levels.carving import LaidMesh, MeshMaker
from bookbuilder.puzzles.levels.requirements import level_size, share_for_loops
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying

_ROOMY = 0.88  # of the clearance of the usual cell: the least for a token


def _whole(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    """The mesh of a maze with no shape."""
    size = recipe.size or level_size(recipe.grid, recipe.proportions, recipe.target, growth * share_for_loops(recipe))
    if GRIDS[recipe.grid].lay:
        return LaidMesh(grid_mesh(recipe.grid, size, dice))
    mesh = framed_mesh(recipe.grid, size, dice, recipe.ends == "center")
    return LaidMesh(mesh) if mesh else None


def _mesh_makers(recipe: Recipe) -> list[MeshMaker]:
    if not recipe.shape:
        return [partial(_whole, recipe)]
    from bookbuilder.puzzles.levels.shaping import shape_mesh_makers

    return shape_mesh_makers(recipe)


def _token_cells(puzzle: Puzzle) -> set[int]:
    least = _ROOMY * median(puzzle.mesh.clearances)
    return {cell for cell, clearance in enumerate(puzzle.mesh.clearances) if clearance >= least}


LAYING = Laying("The maze alone on the paper.", _mesh_makers, _token_cells)
