"""What a level requires: the size of its mesh, and the route that docs/difficulty.md describes.

A route's *reach* is the share of the cells that it comes near. Its *creep* grows with each run along the outer wall.
A level must also fit a certain paper, whose *page limit* is how many openings a frame has room for, across and down.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from math import inf, sqrt
from operator import or_
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, distance
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.grids import GRIDS, RingSizes, Size
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.rating import Score, effort_of, level_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

NEXT_CELL = UNIT + 5  # a radius that surely takes in a cell's neighbours
_NEAR = 1 / 8  # of the diagonal of the cells' centers
_IN_A_DISC = 0.85  # times as near: a disc has no corners to reach into, so a route would get off lightly
_MOST_COUNTED = 330  # cells; in a larger mesh, an even sample stands for them all
_SAMPLING_ERROR = 0.035  # of a reach that is measured on such a sample

LEAST_REACH, _GOOD_REACH, _IDEAL_REACH = 0.805, 0.88, 0.9  # promised, waited for, and aimed at
_LEEWAY, _IDEAL_LEEWAY = 0.08, 0.05  # shares of the effort; a tenth of a level is 0.087 down, and 0.096 up
_FALSE_TRAILS = {3: 1, 4: 3, 5: 6, 6: 6}  # by level
_FEWEST_FORKS = 2
_LEFT_WHEN_EASED = 0.82  # of a maze's cells, once its view has dropped the shortest dead ends

# How faults weigh against each other. The last is for each fork or false trail that is lacking.
_EFFORT_WEIGHT, _REACH_WEIGHT, _LENGTH_WEIGHT, _CREEP_WEIGHT, BRANCH_WEIGHT = 3, 6, 4, 0.6, 0.2

LETTER = 86.5, 99.0  # its page limit
# By level: Letter in large print, 6x9, and A4, each beside the gutter of a long book.
_PAGE_LIMITS = {4: (34.2, 34.2), 5: (53.5, 72.0), 6: (81.0, 99.0)}
_OUTGROWS_PAGE = 1.5  # a search must ask for so many times the usual cells before it gets a mesh that will not fit
_CELLS_FOR_EFFORT = 2.5
_LOOPS_SAVE = 0.35  # of the cells, at most: a pencil enters more of a maze with fewer dead ends
_SURELY_WIDE = 200  # cells; any larger mesh is wide enough for a route to reach over
_ASPECT_WEIGHT = 1.5  # against the number of cells, in choosing a size; the other way round where paper is short


class Surroundings(NamedTuple):
    near: list[int]  # for each cell, those near it, as a set of bits
    counted: int  # how many cells have a bit
    at_wall: list[bool]  # whether a cell touches the outer wall

    def reach(self, route: Iterable[int]) -> float:
        """The share of the cells that lie near some cell of the route."""
        return reduce(or_, map(self.near.__getitem__, route)).bit_count() / self.counted


def _near_bits(centers: list[Corner], sample: list[Corner], radius: int) -> Iterator[int]:
    """Yields, for each center, the cells of a sorted sample that lie within the radius, as bits."""
    counted, square = [(x, y, 1 << bit) for bit, (x, y) in enumerate(sample)], radius * radius
    for x, y in centers:
        beside = counted[bisect_left(counted, (x - radius,)) : bisect_left(counted, (x + radius + 1,))]
        low, high = y - radius, y + radius
        yield sum([bit for a, b, bit in beside if low <= b <= high and (a - x) * (a - x) + (b - y) * (b - y) <= square])


def near_radius(centers: Iterable[Corner]) -> float:
    """How close to a route a cell must be, among cells with these centers, to count as near it."""
    box = Box.around(centers)
    return _NEAR * distance(box[:2], box[2:])


@lru_cache(maxsize=48)
def surroundings(mesh: Mesh, least_radius: int = 0) -> Surroundings:
    radius = max(int(near_radius(mesh.centers) * (_IN_A_DISC if mesh.is_disc else 1)), least_radius)
    sample = sorted(mesh.centers[:: 1 + len(mesh) // _MOST_COUNTED])
    wall = {mesh.sides[side].a for side in mesh.rim}
    at_wall = [not wall.isdisjoint(cell.corners) for cell in mesh.cells]
    return Surroundings(list(_near_bits(mesh.centers, sample, radius)), len(sample), at_wall)


def creep_along(route: Iterable[int], at_wall: list[bool]) -> list[int]:
    """For each cell of a route, how many in a row have kept to the outer wall. Their sum is the route's creep."""
    run = 0
    return [run := run + 1 if at_wall[cell] else 0 for cell in route]


class Grade(NamedTuple):
    score: Score
    reach: float
    creep: int


class Requirements(NamedTuple):
    """What a level requires of a route on one mesh."""

    around: Surroundings
    effort: float
    reach: float
    false_trails: int
    deep_forks: int
    longest: float  # cells on the route
    creep: float
    leeway: float = _LEEWAY
    effort_weight: float = _EFFORT_WEIGHT

    def ideal(self, aim: float, insistence: float = 1, is_eased: bool = False) -> "Requirements":
        """A little more than will do, for `aim` times the effort, which counts `insistence` times as much."""
        ideal = self._replace(reach=_IDEAL_REACH, longest=self.longest * (_LEFT_WHEN_EASED if is_eased else 1))
        return ideal._replace(effort=aim * self.effort, leeway=_IDEAL_LEEWAY, effort_weight=insistence * _EFFORT_WEIGHT)

    def grade(self, score: Score) -> Grade:
        return Grade(score, self.around.reach(score.route), sum(creep_along(score.route, self.around.at_wall)))

    def miss(self, effort: float) -> float:
        """How far an effort lies beyond the leeway, as a share of the required one."""
        return max(abs(effort / self.effort - 1) - self.leeway, 0)

    def is_at_level(self, grade: Grade) -> bool:
        return not self.miss(grade.score.effort) and grade.score.forks >= _FEWEST_FORKS

    def route_faults(self, length: int, reach: float, creep: int) -> float:
        """The weight of those faults that a route has by itself, whatever branches from it."""
        total = _REACH_WEIGHT * (self.reach - reach) if reach < self.reach else 0
        if length > self.longest:
            total += BRANCH_WEIGHT / 2 + _LENGTH_WEIGHT * (length / self.longest - 1)
        if creep > self.creep:  # where it is hopeless, as in a thin shape, it counts only so much
            total += _CREEP_WEIGHT * (1 - self.creep / creep)
        return total

    def shortfall(self, grade: Grade) -> float:
        """The weight of a maze's faults in what its level promises, the effort aside."""
        score = grade.score
        lacking = max(_FEWEST_FORKS - score.forks, 0) + max(self.false_trails - score.false_trails, 0)
        return self.route_faults(len(score.route), grade.reach, creep=0) + BRANCH_WEIGHT * lacking

    def blemish(self, grade: Grade) -> float:
        """The weight of the faults that a very small maze cannot always avoid: creep, and too few deep forks."""
        return self.route_faults(0, 1, grade.creep) + BRANCH_WEIGHT * max(self.deep_forks - grade.score.deep_forks, 0)

    def is_flawless(self, grade: Grade) -> bool:
        return (grade.reach >= _GOOD_REACH or not self.reach) and not self.shortfall(grade) and not self.blemish(grade)


def route_share(target: float) -> float:
    """The most of a maze's cells that its route may take."""
    return 0.5 if level_of(target) > 2 else 1


def requirements_for(target: float, mesh: Mesh, around: Surroundings | None = None) -> Requirements:
    # Without a least radius, nothing would be near a beginner's route.
    around = around or surroundings(mesh, NEXT_CELL if target < 2 else 0)
    level, at_wall = level_of(target), sum(around.at_wall)
    return Requirements(
        around,
        effort=effort_of(target),
        reach=LEAST_REACH + _SAMPLING_ERROR * (around.counted < len(mesh)) if target >= 2 else 0,
        false_trails=_FALSE_TRAILS.get(level, 0),
        deep_forks=min(level, 2),
        longest=route_share(target) * len(mesh),
        creep=0.65 * at_wall + at_wall * at_wall / 400,  # that of one run along half a side
    )


def page_limit(target: float) -> tuple[float, float]:
    """The limit of a level. Between two levels, it grows as the mazes do."""
    level = min(level for level in _PAGE_LIMITS if level >= min(target, max(_PAGE_LIMITS)))
    scale = sqrt(effort_of(target) / effort_of(level)) if level > min(_PAGE_LIMITS) else 1
    return scale * _PAGE_LIMITS[level][0], scale * _PAGE_LIMITS[level][1]


def usual_cells(target: float) -> float:
    return _CELLS_FOR_EFFORT * effort_of(target)


def rating_for(cells: float) -> float:
    """The level that usually has so many cells."""
    return rating_of(cells / _CELLS_FOR_EFFORT)


@cache
def narrowest(grid: str) -> float:
    """A grid's narrowest opening, in units."""
    return (grid_mesh(grid, (9, 9), Dice()).narrowest if GRIDS[grid].lay else GRIDS[grid].least_fitted[1]) / UNIT


@lru_cache(maxsize=1024)
def _lets_a_route_reach(grid: str, size: Size) -> bool:
    """Whether a route's neighbours count as near it. In a smaller mesh, no short route comes near most cells."""
    if GRIDS[grid].sizes.cells_in(size) > _SURELY_WIDE:
        return True
    lay = GRIDS[grid].lay or GRIDS["square"].lay
    assert lay
    return near_radius(cell.center for cell in lay(*size, Dice()).cells) >= NEXT_CELL


@lru_cache(maxsize=256)
def level_size(grid: str, proportions: str, target: float, growth: float = 1) -> Size:
    """The size nearest to `growth` times the usual cells and to the frame's proportions, within the page limit.

    No algorithm has a say in it, so a level always looks like itself.
    """
    sizes, aspect, cells = GRIDS[grid].sizes, ASPECTS[proportions], growth * usual_cells(target)
    scale = narrowest(grid) * max(growth / _OUTGROWS_PAGE, 1) if proportions == "portrait" else inf
    widest, highest = (scale * openings for openings in page_limit(target))
    most = widest * highest / sizes.area
    columns, rows = sizes.size_for(min(cells, most), aspect)

    def misfit(size: Size) -> tuple[bool, bool, float]:
        (width, height), count = sizes.extent(size), sizes.cells_in(size)
        odd_aspect = 0 if isinstance(sizes, RingSizes) else abs(width / height / aspect - 1)
        odd_count = max(2 * (count / cells - 1), 1 - count / cells)  # too many make a short route's reach harder
        odd = odd_count + odd_aspect * (_ASPECT_WEIGHT if cells < most else 1 / _ASPECT_WEIGHT)
        return width > widest or height > highest, target >= 2 and not _lets_a_route_reach(grid, size), odd

    across, down = (range(max(2, n - 1 - n // 6), n + 2) for n in (columns, rows))
    return min((size for size in product(across, down) if not sizes.refusal(size)), key=misfit)


def share_for_loops(recipe: Recipe) -> float:
    """The share of the usual cells that a maze needs, since loops add to its effort."""
    return 1 - _LOOPS_SAVE * sqrt(recipe.loops)
