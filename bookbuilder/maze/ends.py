"""Where a maze may start and finish."""

from functools import lru_cache

from bookbuilder.geometry import Point, distance
from bookbuilder.maze.dice import Dice
from bookbuilder.maze.grid import Floor, Grid, flood, grid_of
from bookbuilder.maze.maze import End, Outline
from bookbuilder.maze.outline import neatest
from bookbuilder.maze.tilings import UNIT

ENDS = ("edges", "corners", "center", "longest")
UP, DOWN, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)

Offer = tuple[End, list[End]]
"""A start, and finishes to try with it."""


@lru_cache(maxsize=256)
def openings(floor: Floor, facing: Point, outline: Outline = ()) -> list[End]:
    """Sides on the true outside that face one way and have open paper before them, for a marker."""
    grid = grid_of(floor)

    def reach(p: Point) -> float:
        return p[0] * facing[0] + p[1] * facing[1]

    middles = {side: grid.middle(side) for side in grid.rim}
    sides = [side for side in grid.rim if reach(grid.normal(side)) > 0.7]
    farthest = max(reach(middles[side]) for side in sides)
    extent = farthest - min(map(reach, middles.values()))
    slack = max(1.1 * UNIT, extent / 4) if outline else max(0.6 * UNIT, extent / 8)

    def is_clear(side: int) -> bool:
        (x, y), (nx, ny) = middles[side], grid.normal(side)
        return not any(
            (px - x) * nx + (py - y) * ny > 0.3 * UNIT and abs((px - x) * ny - (py - y) * nx) < 0.7 * UNIT
            for px, py in middles.values()
        )

    near = [side for side in sides if reach(middles[side]) >= farthest - slack]
    clear = [side for side in near if reach(middles[side]) == farthest or is_clear(side)]
    ends = [End(grid.sides[side].cell, side) for side in clear]
    return neatest(grid, outline, ends) if outline else ends


def facings(sideways: bool) -> tuple[Point, Point]:
    """Markers go where the frame has paper to spare: above and below, or left and right."""
    return (LEFT, RIGHT) if sideways else (UP, DOWN)


def offers(kind: str, grid: Grid, outline: Outline, links: list[list[int]], sideways: bool, dice: Dice) -> list[Offer]:
    """Ends to try, the plain choice first."""
    starts, finishes = (openings(grid.floor, facing, outline) for facing in facings(sideways))

    def anywhere(start: End) -> list[End]:
        every = (end for facing in (UP, LEFT, DOWN, RIGHT) for end in openings(grid.floor, facing, outline))
        return [end for end in every if end.cell != start.cell]

    def opposite(start: End) -> list[End]:
        return [end for end in finishes if end.cell != start.cell] or anywhere(start)

    def nearest(ends: list[End], corner: Point) -> End:
        return min(ends, key=lambda end: distance(grid.centers[end.cell], corner))

    def farthest(start: End) -> End:
        steps = flood(links, [start.cell])
        return max(anywhere(start), key=lambda end: steps[end.cell])

    if grid.room is not None:
        return [(start, [End(grid.room, None)]) for start in dice.shuffled(starts)[:4]]
    if kind == "corners":
        start = nearest(starts, (grid.bounds.left, grid.bounds.top))
        return [(start, [nearest(opposite(start), (grid.bounds.right, grid.bounds.bottom))])]
    if kind == "longest":
        start = farthest(starts[0])
        return [(start, [farthest(start)])]
    return [(start, _well_apart(grid, start, opposite(start), dice)) for start in dice.shuffled(starts)[:2]]


def _well_apart(grid: Grid, start: End, finishes: list[End], dice: Dice) -> list[End]:
    gaps = [distance(grid.centers[start.cell], grid.centers[end.cell]) for end in finishes]
    least = 0.8 * max(gaps)
    return dice.shuffled(end for end, gap in zip(finishes, gaps) if gap >= least)[:4]
