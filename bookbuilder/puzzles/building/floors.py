"""How large the floors are, how they lie on the page, and where the building is entered and left."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped
from bookbuilder.carve.maze import Maze
from bookbuilder.mesh.grid import Size
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.panels import Arrangement, in_panels
from bookbuilder.puzzles.openings import DOWN, LEFT, RIGHT, UP, openings
from bookbuilder.puzzles.places import places_for_tokens
from bookbuilder.puzzles.puzzle import End, Panel, Puzzle
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

_NARROWEST = 4  # units: on a narrower floor, one wing can hardly get past another
_ODD_COUNT, _OBLONG, _NOT_FULL = 1.5, 0.03, 0.1  # what each costs a size, beside the share of the frame left empty
_UNDER_A_RULE = 1.06  # how much wider a frame is for its height, with a line of text above it
# Up to hard, and at expert: its cells are fewer and its whole slimmer, so that the stairs' letters are legible on 6x9.
_CELLS_FOR_EFFORT, _UPRIGHT = (2, 1.35), (_UNDER_A_RULE * ASPECTS["portrait"], 0.8)
_FROM_CORNER = 0.22  # of the top floor's width: a finish on its upper side stays clear of the label


class Building(NamedTuple):
    """A *place* is a cell of the plan that all floors share."""

    plan: Mesh
    mesh: Mesh
    floors: int
    starts: list[End]
    finishes: list[End]
    roomy: set[int]  # the places where a token fits

    @property
    def panels(self) -> tuple[Panel, ...]:
        each = len(self.plan)
        return tuple(Panel(str(floor + 1), floor * each, (floor + 1) * each - 1) for floor in range(self.floors))

    def floor_of(self, cell: int) -> int:
        return cell // len(self.plan)

    def ends(self, in_corners: bool, dice: Dice) -> tuple[End, End]:
        def up_and_right(end: End) -> int:
            return sum(self.mesh.centers[end.cell])

        if in_corners:
            return min(self.starts, key=up_and_right), max(self.finishes, key=up_and_right)
        return dice.choice(self.starts), dice.choice(self.finishes)


def _at_level(values: tuple[float, float], recipe: Recipe) -> float:
    return values[0] + (values[1] - values[0]) * clamped((recipe.target or 0) - 4, 0, 1)


def _waste(grid: str, aspect: float, size: Size, arrangement: Arrangement) -> float:
    """The share of the frame that is not maze."""
    width, height = GRIDS[grid].sizes.extent(size)
    across, down = arrangement.extent(width, height)
    filled = arrangement.panels * width * height / (max(across / aspect, down) ** 2 * aspect)
    return 1 - filled + _NOT_FULL * (not arrangement.is_full)


def _arrangement(grid: str, aspect: float, size: Size, floors: int) -> Arrangement:
    every = (Arrangement(floors, across) for across in range(1, floors + 1))
    return min(every, key=lambda arrangement: _waste(grid, aspect, size, arrangement))


@lru_cache(maxsize=256)
def _floor_size(grid: str, aspect: float, floors: int, cells: int) -> Size:
    """For about so many cells in all."""
    sizes = GRIDS[grid].sizes

    def misfit(size: Size) -> tuple[bool, float]:
        narrow, long = sorted(sizes.extent(size))
        waste = _waste(grid, aspect, size, _arrangement(grid, aspect, size, floors))
        odd_count = abs(floors * sizes.cells_in(size) / cells - 1)
        return narrow < _NARROWEST, waste + _ODD_COUNT * odd_count + _OBLONG * long / narrow

    rows = range(3, sizes.size_for(cells, 1)[1] + 2)
    columns = {n: round(cells / floors * sizes.area / (sizes.column * sizes.row * n)) for n in rows}
    return min(((max(columns[n] + more, 3), n) for n, more in product(rows, range(3))), key=misfit)


@lru_cache(maxsize=16)
def _built(plan: Mesh, arrangement: Arrangement, sideways: bool) -> Building:
    floors, box = arrangement.panels, plan.bounds
    finishes = openings(plan, RIGHT)
    if not (sideways and arrangement.is_full):
        finishes = sorted(openings(plan, UP), key=lambda end: -plan.centers[end.cell][0])
        near_corner = [end for end in finishes if plan.centers[end.cell][0] > box.right - _FROM_CORNER * box.width]
        finishes = near_corner or finishes[:1]
    cells, sides = (floors - 1) * len(plan), (floors - 1) * len(plan.sides)
    on_top = [End(cell + cells, (side or 0) + sides) for cell, side in finishes]
    starts = openings(plan, LEFT if sideways else DOWN)
    roomy = places_for_tokens(Puzzle(Maze(plan, b""), starts[0], finishes[0], 0))
    return Building(plan, in_panels(plan, arrangement), floors, starts, on_top, roomy)


def building(recipe: Recipe, floors: int, growth: float, dice: Dice) -> Building:
    """Of the size that the recipe gives, or else with so many times the usual cells of its level."""
    aspect = _UNDER_A_RULE * ASPECTS[recipe.proportions] if recipe.sideways else _at_level(_UPRIGHT, recipe)
    cells = round(growth * _at_level(_CELLS_FOR_EFFORT, recipe) * effort_of(recipe.target or 1))
    size = recipe.size or _floor_size(recipe.grid, aspect, floors, cells)
    arrangement = _arrangement(recipe.grid, aspect, size, floors)
    return _built(laid(recipe.grid, size, dice), arrangement, recipe.sideways)
