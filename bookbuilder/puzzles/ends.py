"""Where a maze may start and finish."""

from functools import lru_cache

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, between, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.outline import crossings
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.puzzle import End

ENDS = ("edges", "corners", "center", "longest")
UP, DOWN, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)

Offer = tuple[End, list[End]]
"""A start, and finishes to try with it."""


@lru_cache(maxsize=256)
def openings(mesh: Mesh, facing: Point) -> list[End]:
    """Sides on the true outside that face one way and have open paper before them, for a marker."""

    def reach(p: Point) -> float:
        return p[0] * facing[0] + p[1] * facing[1]

    middles = {side: mesh.middle(side) for side in mesh.rim}
    sides = [side for side in mesh.rim if reach(mesh.normal(side)) > 0.7 and mesh.sides[side].width >= mesh.least_door]
    farthest = max(reach(middles[side]) for side in sides)
    extent = farthest - min(map(reach, middles.values()))
    slack = max(1.1 * UNIT, extent / 4) if mesh.outline else max(0.6 * UNIT, extent / 8)

    def is_clear(side: int) -> bool:
        (x, y), (nx, ny) = middles[side], mesh.normal(side)
        return not any(
            (px - x) * nx + (py - y) * ny > 0.3 * UNIT and abs((px - x) * ny - (py - y) * nx) < 0.7 * UNIT
            for px, py in middles.values()
        )

    near = [side for side in sides if reach(middles[side]) >= farthest - slack]
    clear = [side for side in near if reach(middles[side]) == farthest or is_clear(side)]
    ends = [End(mesh.sides[side].cell, side) for side in clear]
    return _neatest(mesh, ends) if mesh.outline else ends


def _neatest(mesh: Mesh, ends: list[End]) -> list[End]:
    """The openings whose way out is short and square, with no more of the shape in front of it."""

    def untidiness(side: int) -> float:
        a, b, *_ = mesh.sides[side]
        rays = [crossings(mesh.outline, between(a, b, t), mesh.normal(side)) for t in (-0.2, 0.5, 1.2)]
        lasts = [ray[-1] if ray else 0 for ray in rays]
        return 2 * max(lasts) - min(lasts) + 20 * UNIT * sum(len(ray) != 1 for ray in rays)

    scores = [untidiness(end.side or 0) for end in ends]
    return [end for end, score in zip(ends, scores) if score <= min(scores) + 1.2 * UNIT]


def facings(sideways: bool) -> tuple[Point, Point]:
    """Markers go where the frame has paper to spare: above and below, or left and right."""
    return (LEFT, RIGHT) if sideways else (UP, DOWN)


def offers(kind: str, mesh: Mesh, links: list[list[int]], sideways: bool, dice: Dice) -> list[Offer]:
    """Ends to try, the plain choice first."""
    starts, finishes = (openings(mesh, facing) for facing in facings(sideways))

    def anywhere(start: End) -> list[End]:
        every = (end for facing in (UP, LEFT, DOWN, RIGHT) for end in openings(mesh, facing))
        return [end for end in every if end.cell != start.cell]

    def opposite(start: End) -> list[End]:
        return [end for end in finishes if end.cell != start.cell] or anywhere(start)

    def nearest(ends: list[End], corner: Point) -> End:
        return min(ends, key=lambda end: distance(mesh.centers[end.cell], corner))

    def farthest(start: End) -> End:
        steps = flood(links, [start.cell])
        return max(anywhere(start), key=lambda end: steps[end.cell])

    if mesh.room is not None:
        return [(start, [End(mesh.room, None)]) for start in dice.shuffled(starts)[:4]]
    if kind == "corners":
        start = nearest(starts, (mesh.bounds.left, mesh.bounds.top))
        return [(start, [nearest(opposite(start), (mesh.bounds.right, mesh.bounds.bottom))])]
    if kind == "longest":
        start = farthest(starts[0])
        return [(start, [farthest(start)])]
    return [(start, _well_apart(mesh, start, opposite(start), dice)) for start in dice.shuffled(starts)[:2]]


def _well_apart(mesh: Mesh, start: End, finishes: list[End], dice: Dice) -> list[End]:
    gaps = [distance(mesh.centers[start.cell], mesh.centers[end.cell]) for end in finishes]
    least = 0.8 * max(gaps)
    return dice.shuffled(end for end, gap in zip(finishes, gaps) if gap >= least)[:4]
