"""Lays a network's lattice, with a clearing in each of two corners."""

from functools import partial
from itertools import product
from math import sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import along
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import usual_cells
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.scenic.land import LANDS, Land, cells_off_bridges
from bookbuilder.views.scenic.lattice import Mouth, lattice_mesh
from bookbuilder.views.scenic.refusals import KINDS_IN_SCENES, refusals_in_scene


def pad_radius(_mesh: Mesh, _token: Token) -> float:
    return 0.42 * UNIT


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    width, height = LANDS[recipe.proportions]
    pitch = sqrt(0.85 * width * height / (growth * usual_cells(recipe.target or 1)))
    columns, rows, block = round(width / pitch), round(height / pitch), max(round(42 / pitch), 1)
    half, size = block * UNIT // 2, (columns * UNIT, rows * UNIT)
    land = Land(*size, (half, size[1] - half), (size[0] - half, half), half - 250, round(1000 * size[0] / width))
    sites = product(range(columns), range(rows))
    free = [(x, y) for x, y in sites if not ((x < block and y >= rows - block) or (x >= columns - block and y < block))]
    centers = {(x, y): ((x + 0.5) * UNIT, (y + 0.5) * UNIT) for x, y in free}
    first, last = (block, rows - 1 - block // 2), (columns - block - 1, block // 2)
    mouths = (
        Mouth(first, (-1, 0), along(centers[first], (-1, 0), 600)),
        Mouth(last, (1, 0), along(centers[last], (1, 0), 600)),
    )
    return lattice_mesh(land, 0.48 * UNIT, centers, mouths)


LAYING = Laying(
    about="Straight runs that cross over and under: pipes, railways, streets.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=cells_off_bridges,
    refusals=partial(refusals_in_scene, kinds=(*KINDS_IN_SCENES, "one-way")),
    hardest=5,
    has_scene=True,
    weaves=lambda recipe: (recipe.target or 0) >= 2,
    sets_size=True,
)
