"""Where a maze may start and finish."""

from functools import lru_cache
from itertools import combinations

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, between, distance
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.outline import crossings
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.puzzle import End

ENDS = ("edges", "corners", "center", "longest")
UP, DOWN, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)
_NEARLY_FARTHEST = 0.8
_SQUARELY = 0.72  # a cosine; at 45 degrees a marker would stick out past a corner, and cost the maze its width


@lru_cache(maxsize=256)
def openings(mesh: Mesh, facing: Point) -> list[End]:
    """Sides on the true outside that face one way and have open paper before them, for a marker."""

    def reach(p: Point) -> float:
        return p[0] * facing[0] + p[1] * facing[1]

    middles = {side: mesh.middle(side) for side in mesh.rim}
    wide = {side: reach(mesh.normal(side)) for side in mesh.rim if mesh.sides[side].width >= mesh.least_door}
    squarely = min(_SQUARELY, max(wide.values()) - 0.01)  # a few triangles may have no side that faces it
    sides = [side for side, faces in wide.items() if faces > squarely]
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


def _every_opening(mesh: Mesh) -> list[End]:
    return list(dict.fromkeys(end for facing in (UP, LEFT, DOWN, RIGHT) for end in openings(mesh, facing)))


def chosen_ends(kind: str, mesh: Mesh, links: list[list[int]], sideways: bool, dice: Dice) -> tuple[End, End]:
    if kind == "longest":
        return _longest(mesh, links)
    starts, finishes = (openings(mesh, facing) for facing in facings(sideways))

    def opposite(start: End) -> list[End]:
        found = [end for end in finishes if end.cell != start.cell]
        return found or [end for end in _every_opening(mesh) if end.cell != start.cell]

    def nearest(ends: list[End], corner: Point) -> End:
        return min(ends, key=lambda end: distance(mesh.centers[end.cell], corner))

    if kind == "corners":
        start = nearest(starts, (mesh.bounds.left, mesh.bounds.top))
        return start, nearest(opposite(start), (mesh.bounds.right, mesh.bounds.bottom))
    start = dice.shuffled(starts)[0]
    if mesh.room is not None:
        return start, End(mesh.room, None)
    gaps = {end: distance(mesh.centers[start.cell], mesh.centers[end.cell]) for end in opposite(start)}
    least = _NEARLY_FARTHEST * max(gaps.values())
    return start, dice.shuffled(end for end, gap in gaps.items() if gap >= least)[0]


@lru_cache(maxsize=8)
def _well_apart(mesh: Mesh) -> dict[End, list[End]]:
    """For each opening, those that face another way and are half the maze's diagonal off, or as far as can be."""
    ends, at = _every_opening(mesh), mesh.centers
    facing = {end: mesh.normal(end.side or 0) for end in ends}
    gaps = {
        (a, b): distance(at[a.cell], at[b.cell])
        for a, b in combinations(ends, 2)
        if distance(facing[a], facing[b]) > 0.5
    }
    least = min(distance(mesh.bounds[:2], mesh.bounds[2:]) / 2, _NEARLY_FARTHEST * max(gaps.values()))
    partners: dict[End, list[End]] = {}
    for (a, b), gap in gaps.items():
        if gap >= least:
            partners.setdefault(a, []).append(b)
            partners.setdefault(b, []).append(a)
    return partners


def _longest(mesh: Mesh, links: list[list[int]]) -> tuple[End, End]:
    """Each flood also shows how long a route from any other opening can be at most, which rules most of them out."""
    partners = _well_apart(mesh)
    cells = {end: [other.cell for other in others] for end, others in partners.items()}
    at_most = dict.fromkeys(partners, 2 * len(mesh))
    longest, found = -1, list[End]()
    while at_most:
        first = max(at_most, key=at_most.__getitem__)
        steps = flood(links, [first.cell])
        last = max(partners[first], key=lambda end: steps[end.cell])
        if steps[last.cell] > longest:
            longest, found = steps[last.cell], [first, last]
        bounds = ((end, steps[end.cell] + max(map(steps.__getitem__, cells[end]))) for end in at_most)
        at_most = {end: most for end, bound in bounds if (most := min(bound, at_most[end])) > longest}
    start, finish = sorted(found, key=lambda end: mesh.centers[end.cell][0] - mesh.centers[end.cell][1])
    return start, finish
