"""Lays a bare maze's mesh: a whole grid, or one that is fitted to a shape."""

from functools import partial
from statistics import median
from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import framed_mesh, grid_mesh
from bookbuilder.puzzles.levels.course import LaidMesh, MeshMaker
from bookbuilder.puzzles.levels.sizing import level_size, share_for_loops, usual_cells
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying

if TYPE_CHECKING:
    from bookbuilder.mesh.fitting.site import SiteMaker

_ROOMY = 0.88  # of the clearance of the usual cell: the least for a token


def _whole(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    size = recipe.size or level_size(recipe.grid, recipe.proportions, recipe.target, growth * share_for_loops(recipe))
    if GRIDS[recipe.grid].lay:
        return LaidMesh(grid_mesh(recipe.grid, size, dice))
    mesh = framed_mesh(recipe.grid, size, dice, recipe.ends == "center")
    return LaidMesh(mesh) if mesh else None


def _mesh_makers(recipe: Recipe) -> list[MeshMaker]:
    """One for each way that the recipe's shape can hold a maze."""
    if not recipe.shape:
        return [partial(_whole, recipe)]
    from bookbuilder.puzzles.levels import shaping

    target = recipe.target or 0
    cells = share_for_loops(recipe) * usual_cells(target)

    def in_site(site: "SiteMaker", growth: float, dice: Dice) -> LaidMesh | None:
        if recipe.size:
            return shaping.sized_mesh(recipe, site, recipe.size, dice)
        return shaping.level_mesh(recipe, site, target, growth * cells, dice)

    sites = (
        shaping.designs(recipe.shape, recipe.proportions) if recipe.size else shaping.designs_for(recipe, target, cells)
    )
    return [partial(in_site, site) for site in sites]


def _extent(recipe: Recipe, target: float) -> tuple[float, float]:
    """A whole grid's is in units, since a caller compares it with a diagram's bounds."""
    if recipe.shape:
        from bookbuilder.puzzles.levels import shaping

        return shaping.level_extent(recipe, target, share_for_loops(recipe) * usual_cells(target))
    return GRIDS[recipe.grid].sizes.extent(level_size(recipe.grid, recipe.proportions, target, share_for_loops(recipe)))


def _token_cells(puzzle: Puzzle) -> set[int]:
    least = _ROOMY * median(puzzle.mesh.clearances)
    return {cell for cell, clearance in enumerate(puzzle.mesh.clearances) if clearance >= least}


def _refusals(recipe: Recipe) -> list[Refusal]:
    cause = "a maze under difficulty 1 is one wide road, so it cannot have this view"
    return [Refusal(cause, "Remove it, or start at beginner.", ("view",))] * recipe.is_first


LAYING = Laying("The maze alone on the paper.", _mesh_makers, _extent, _token_cells, _refusals)
