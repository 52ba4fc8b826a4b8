"""A stencil is a picture as cells of a mesh. This finds the route that fills one.

The simple pictures have stencils of their own. They are drawn square by square, and so fit in a small maze.
"""

from collections.abc import Collection, Iterable
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.art.subjects import GEOMETRIC_SHAPES, Shape
from bookbuilder.base.dice import Dice
from bookbuilder.catalog.pictures import PixelPicture, pixel_pictures
from bookbuilder.mesh.grids import Size
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood, parts_of, shortest_route
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.hiding.lacing import EDGE_WORTH, VITAL_WORTH, Lacing, fault_of, filling_route
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of, rating_of

_SHORT_ZIGZAG = 3  # steps of a zigzag that any maze has
_FRINGE = 2  # cells round a part that its route may take in
_FEW_ZIGZAGS = 10  # cells
_FOR_WAYS, _FOR_ZIGZAGS = 2 * EDGE_WORTH, EDGE_WORTH  # what each of their cells, and each of a zigzag's, counts against
_SLACKS, _ROUNDS = (0, 0, 1, 1, 2, 2), 6  # the tries at a pixel picture, each way across, and how often
_WORTH_TURNING = 8  # cells that the ways in and out must save, for a maze to run across its page's usual way
TOLERANCE = 0.1  # how far the rating may be from the level

_SQUARED_GRIDS = ("square", "wavy")  # their cells are in rows and columns
_BEYOND_PICTURE = 6  # the least effort that the ways in and out and a wrong turn add
_MOST_WRONG_TURNS = 0.45  # the most effort that can be counted on for each cell outside the picture


class Stencil(NamedTuple):
    mesh: Mesh
    worth: list[int]  # of each cell: above 0 in the picture, below 0 outside, and more where a change would show
    mirror: dict[int, int]  # each cell's image, if the picture is symmetric
    is_exact: bool = False  # it is a pixel picture, in which every cell counts

    @property
    def cells(self) -> list[int]:
        return [cell for cell, worth in enumerate(self.worth) if worth > 0]


class PictureRoute(NamedTuple):
    stencil: Stencil
    route: list[int]
    picture: frozenset[int]  # the route's other cells are the ways in and out, and from one part to the next
    ends: tuple[End, End]

    @property
    def fault(self) -> int:
        return fault_of(self.picture, enumerate(self.stencil.worth), self.stencil.mirror)

    @property
    def zigzags(self) -> int:
        """The cells of its long zigzags. A slanting edge forces them on squares, and their walls hint at the edge."""
        if not self.stencil.mesh.is_ruled:
            return 0
        at = self.stencil.mesh.centers
        steps = [(at[b][0] - at[a][0], at[b][1] - at[a][1]) for a, b in pairwise(self.route)]
        runs = groupby(a == c != b for a, b, c in zip(steps, steps[1:], steps[2:]))
        return sum(max(len(list(run)) - _SHORT_ZIGZAG, 0) for is_zigzag, run in runs if is_zigzag)

    @property
    def blemish(self) -> int:
        return self.fault + _FOR_WAYS * (len(self.route) - len(self.picture)) + _FOR_ZIGZAGS * self.zigzags


def best_route(stencils: Iterable[Stencil], sideways: bool, dice: Dice) -> PictureRoute | None:
    """The first route that is flawless, as that of a pixel picture must be; or else the least blemished."""
    routes = []
    for stencil in stencils:
        # It runs the page's usual way, unless the picture lies far from those two sides.
        across = [[openings(stencil.mesh, facing) for facing in facings(way)] for way in (sideways, not sideways)]
        steps = flood(stencil.mesh.neighbours, stencil.cells)
        usual, turned = (sum(min(steps[end.cell] for end in side) for side in sides) for sides in across)
        if usual - turned >= _WORTH_TURNING:
            across.reverse()
        if stencil.is_exact:
            tries = (route_through(stencil, sides, slack, dice) for sides in across * _ROUNDS for slack in _SLACKS)
            return next((found for found in tries if found and not found.fault), None)
        if found := route_through(stencil, across[0], 1, dice):
            routes.append(found)
            if not found.fault and found.zigzags <= _FEW_ZIGZAGS:
                break
    return min(routes, key=lambda found: found.blemish, default=None)


def route_through(stencil: Stencil, sides: list[list[End]], slack: int, dice: Dice) -> PictureRoute | None:
    """A route that fills one part of the picture after another, or None if it has walled itself in.

    It runs between the openings of two `sides`. A way to a part may be `slack` cells longer than the shortest.
    """
    mesh, route, picture = stencil.mesh, list[int](), set[int]()
    starts, finishes = ([end.cell for end in side] for side in sides)
    parts = _in_reading_order(mesh, parts_of(mesh.neighbours, stencil.cells), starts)
    for number, part in enumerate(parts):
        later = [cell for other in parts[number + 1 :] for cell in other]
        sources, goals = route[-1:] or starts, parts[number + 1] if later else finishes
        taken = {*route, *later}
        firsts, lasts = (_entrances(mesh, part, cells, taken, slack) for cells in (sources, goals))
        if not firsts or not lasts:
            return None
        filled = _route_in_part(stencil, part, firsts, lasts, taken, dice)
        if (way := _way(mesh, filled[0], sources, taken.union(filled))) is None:
            return None
        way.reverse()
        route += (way[1:] if route else way) + filled  # the route already has the cell that it goes on from
        picture.update(filled)
    if not route or (way := _way(mesh, route[-1], finishes, set(route))) is None:
        return None
    route += way
    ends = sides[0][starts.index(route[0])], sides[1][finishes.index(route[-1])]
    return PictureRoute(stencil, route, frozenset(picture), ends)


def _in_reading_order(mesh: Mesh, parts: list[list[int]], starts: list[int]) -> list[list[int]]:
    """The parts line by line from the top, to and fro. One inside another could not be left again, and is dropped."""
    if len(parts) < 2:
        return parts
    steps = flood(_avoiding(mesh, {cell for part in parts for cell in part}), starts)
    left = [part for part in parts if any(steps[other] >= 0 for cell in part for other in mesh.neighbours[cell])]
    ordered, at = list[list[int]](), mesh.centers
    while left:
        letters = [part for part in left if 3 * len(part) > max(map(len, left))]  # not dots or accents
        heights = max(([at[cell][1] for cell in part] for part in letters), key=max)
        line = [part for part in left if 3 * max(at[cell][1] for cell in part) > 2 * min(heights) + max(heights) - 1]
        line.sort(key=lambda part: sum(at[cell][0] for cell in part) / len(part))
        is_backward = ordered and 2 * at[ordered[-1][0]][0] > at[line[0][0]][0] + at[line[-1][0]][0]
        ordered += line[::-1] if is_backward else line
        left = [part for part in left if part not in line]
    return ordered


def _avoiding(mesh: Mesh, cells: Collection[int]) -> list[list[int]]:
    return [[other for other in around if other not in cells] for around in mesh.neighbours]


def _entrances(mesh: Mesh, part: list[int], sources: list[int], taken: set[int], slack: int) -> list[int]:
    """The cells by which to enter a part. The way there does not run along it, which would spoil its outline."""
    own = set(part)
    ways = [
        [] if cell in own else [other for other in around if other in own] or around
        for cell, around in enumerate(_avoiding(mesh, taken))
    ]
    steps = flood(ways, sources)
    reached = [cell for cell in part if steps[cell] >= 0]
    least = min((steps[cell] for cell in reached), default=0)
    return [cell for cell in reached if steps[cell] <= least + slack]


def _way(mesh: Mesh, cell: int, goals: list[int], taken: set[int]) -> list[int] | None:
    """The way from beside a cell to the nearest goal. A lone goal may be taken: it is where the route has got to."""
    free_goals = goals if len(goals) == 1 else [goal for goal in goals if goal not in taken]
    ways = _avoiding(mesh, taken.difference(free_goals, [cell]))
    steps = flood(ways, free_goals)
    return downhill(ways, steps, cell)[1:] if steps[cell] >= 0 else None


def _route_in_part(
    stencil: Stencil, part: list[int], firsts: list[int], lasts: list[int], taken: set[int], dice: Dice
) -> list[int]:
    """A route that fills one part. Two more cells stand for outside, so that it may choose its own ends."""
    mesh = stencil.mesh
    own, near, apart = set(part), flood(mesh.neighbours, part), flood(mesh.neighbours, sorted(taken))
    fringe = (cell for cell, steps in enumerate(near) if 0 < steps <= _FRINGE and apart[cell] not in (0, 1))
    usable = own | {cell for cell in fringe if stencil.worth[cell] > -VITAL_WORTH and mesh.depths[cell]}
    start, finish = len(mesh), len(mesh) + 1
    ways = {cell: dice.shuffled(n for n in mesh.neighbours[cell] if n in usable) for cell in sorted(usable)}
    for end, entrances in ((start, firsts), (finish, lasts)):
        ways[end] = dice.shuffled(entrances)
        for cell in entrances:
            ways[cell].append(end)
    within = [[other for other in around if other in own] for around in mesh.neighbours]
    strand = [start, *shortest_route(within, ways[start][0], ways[finish][0]), finish]
    worth = {cell: stencil.worth[cell] for cell in sorted(usable)} | {start: 0, finish: 0}
    return filling_route(Lacing(ways, worth, strand), stencil.mirror, dice)[1:-1]


def pixel_pictures_of(shape: Shape, grid: str) -> tuple[PixelPicture, ...]:
    """The pixel pictures of a shape that a grid can show, the smallest first."""
    for name, pictures in pixel_pictures().items() if grid in _SQUARED_GRIDS else ():
        if name in GEOMETRIC_SHAPES or len(name) == 1:
            named = Shape("text" if len(name) == 1 else "figure", name)
        else:
            named = Shape("emoji", emoji.names()[name])
        if named == shape:
            return pictures
    return ()


def least_level(pixels: PixelPicture) -> float:
    return ceil(10 * (rating_of(len(pixels.squares) + _BEYOND_PICTURE) - TOLERANCE)) / 10


def simple_pictures() -> dict[str, float]:
    """Each name, letter and digit that has a pixel picture, with the least difficulty that it can be hidden at."""
    return {name: least_level(pictures[0]) for name, pictures in pixel_pictures().items()}


def size_for_pixels(pixels: PixelPicture, level: float, aspect: float) -> Size:
    """The size that leaves a margin of one cell, and more where the level needs more wrong turns."""
    (columns, rows), cells = (side + 2 for side in pixels.size), len(pixels.squares)
    while cells + _MOST_WRONG_TURNS * (columns * rows - cells) < effort_of(level):
        columns, rows = (columns + 1, rows) if columns < aspect * rows else (columns, rows + 1)
    return columns, rows


def pixel_stencil(pixels: PixelPicture, grid: str, size: Size, dice: Dice) -> Stencil:
    mesh = grid_mesh(grid, size, dice)
    left, top = ((side - taken) // 2 for side, taken in zip(size, pixels.size))
    cells = {(top + y) * size[0] + left + x for x, y in pixels.squares}
    return Stencil(mesh, [VITAL_WORTH if cell in cells else -VITAL_WORTH for cell in range(len(mesh))], {}, True)
