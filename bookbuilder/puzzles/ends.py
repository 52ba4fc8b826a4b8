"""Where a maze may start and finish: the sides that may be opened, and the choice among them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import inf

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, distance
from bookbuilder.base.lines import ways_of
from bookbuilder.mesh.cells import AMPLE_OPENING, UNIT
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe

ENDS = ("edges", "corners", "center", "longest")
UP, DOWN, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)
_SQUARELY = 0.72  # a cosine; at 45 degrees a marker would stick out past a corner, and cost the maze its width
_MARKER = 0.15  # its length, as a share of the frame's height
_AS_CHEAP = 0.12  # of that length
_NEARLY_FARTHEST = 0.8  # of the greatest distance that two ends could have
_APART = 0.27  # of a shape's diagonal: the least between its ends
_STRAIGHTEST = 0.9  # the share of the effort that the shortest way through the bare cells may take
_FEWEST_CHOICES, _STARTS_TRIED = 6, 4  # among a shape's openings
_WHIM = 0.25  # how much chance has a say among good pairs of ends


@lru_cache(maxsize=256)
def openings(mesh: Mesh, facing: Point) -> list[End]:
    """Sides on the true outside that face one way and have open paper before them, for a marker."""

    def reach(p: Point) -> float:
        return p[0] * facing[0] + p[1] * facing[1]

    middles = {side: mesh.middle(side) for side in mesh.rim}
    wide = {side: reach(mesh.normal(side)) for side in mesh.rim if mesh.can_open(side)}
    squarely = min(_SQUARELY, max(wide.values()) - 0.01)  # a few triangles may have no side that faces it
    sides = [side for side, faces in wide.items() if faces > squarely]
    farthest = max(reach(middles[side]) for side in sides)
    extent = farthest - min(map(reach, middles.values()))
    slack = max(0.6 * UNIT, extent / 8)

    def is_clear(side: int) -> bool:
        (x, y), (nx, ny) = middles[side], mesh.normal(side)
        return not any(
            (px - x) * nx + (py - y) * ny > 0.3 * UNIT and abs((px - x) * ny - (py - y) * nx) < 0.7 * UNIT
            for px, py in middles.values()
        )

    near = [side for side in sides if reach(middles[side]) >= farthest - slack]
    clear = [side for side in near if reach(middles[side]) == farthest or is_clear(side)]
    return [End(mesh.sides[side].cell, side) for side in clear]


def facings(sideways: bool) -> tuple[Point, Point]:
    """The ways that the start and the finish face, so that their markers go where the frame has paper to spare."""
    return (LEFT, RIGHT) if sideways else (UP, DOWN)


def every_opening(mesh: Mesh) -> list[End]:
    if mesh.is_shaped:
        return [End(mesh.sides[side].cell, side) for side in mesh.rim if mesh.can_open(side)]
    return list(dict.fromkeys(end for facing in (UP, LEFT, DOWN, RIGHT) for end in openings(mesh, facing)))


def ample(mesh: Mesh, ends: list[End], fewest: int) -> list[End]:
    """The openings that a shape's outline has not cut short; or the widest, where those are too few."""
    widths = {end: mesh.sides[end.side or 0].width for end in ends}
    least = min([AMPLE_OPENING, *sorted(widths.values(), reverse=True)[:fewest]])
    return [end for end in ends if widths[end] >= least]


def cheapest(mesh: Mesh, ends: list[End], proportions: str, fewest: int) -> list[End]:
    """The openings whose marker would stand on paper that a shape leaves free anyway."""
    bounds = Box.around([*mesh.bounds.corners, *(point for loop in mesh.outline for point in loop)])
    aspect = ASPECTS[proportions]
    height = max(bounds.height, bounds.width / aspect)
    length, is_upright = _MARKER * height, proportions == "portrait"
    page = Box.at(bounds.center, height * aspect, height).inset(*((0, -length / 2) if is_upright else (-length / 2, 0)))

    def overhang(end: End) -> float:
        x, y = along(mesh.middle(end.side or 0), mesh.normal(end.side or 0), length)
        across, down = max(page.left - x, x - page.right, 0), max(page.bottom - y, y - page.top, 0)
        return 2 * across + down if is_upright else across + 2 * down

    overhangs = {end: overhang(end) for end in ends}
    most = sorted(overhangs.values())[:fewest][-1] + _AS_CHEAP * length
    return [end for end in ends if overhangs[end] <= most]


def _good_openings(mesh: Mesh) -> list[End]:
    return ample(mesh, every_opening(mesh), _FEWEST_CHOICES) if mesh.is_shaped else every_opening(mesh)


@lru_cache(maxsize=16)
def _cheap_openings(mesh: Mesh, proportions: str) -> list[End]:
    ends = _good_openings(mesh)
    return cheapest(mesh, ends, proportions, max(_FEWEST_CHOICES, len(ends) // 4))


def _in_shape(recipe: Recipe, mesh: Mesh, dice: Dice) -> tuple[End, End]:
    """Two ends that are far apart through a shape's limbs, but no further than the level lets a route run."""
    ends, across = _cheap_openings(mesh, recipe.proportions), distance(mesh.bounds[:2], mesh.bounds[2:])
    most = effort_of(recipe.target) * (_STRAIGHTEST - dice.random() / 3) if recipe.target else inf
    pairs = []
    for start in dice.shuffled(ends)[:_STARTS_TRIED]:
        steps = flood(mesh.neighbours, [start.cell])
        for finish in ends if mesh.room is None else [End(mesh.room, None)]:
            gap, far = distance(mesh.centers[start.cell], mesh.centers[finish.cell]), steps[finish.cell]
            merit = (far * UNIT + gap) * (1 + _WHIM * dice.random())
            pairs.append((far > 0, far < most, gap > _APART * across, merit if far < most else -far, start, finish))
    start, finish = max(pairs)[-2:]
    if finish.side is None:
        return start, finish
    return _top_left_first(mesh, (start, finish), lean=2 if recipe.sideways else 0.5)


def _top_left_first(mesh: Mesh, ends: Iterable[End], lean: float = 1) -> tuple[End, End]:
    """Two ends as start and finish. To be on the left counts `lean` times as much as to be at the top."""
    start, finish = sorted(ends, key=lambda end: lean * mesh.centers[end.cell][0] - mesh.centers[end.cell][1])
    return start, finish


def chosen_ends(recipe: Recipe, mesh: Mesh, links: list[list[int]], dice: Dice) -> tuple[End, End]:
    if (kind := recipe.ends) == "longest":
        return _longest(mesh, links)
    if mesh.is_shaped and kind != "corners":
        return _in_shape(recipe, mesh, dice)
    ways = facings(recipe.sideways)
    starts, finishes = (_good_openings(mesh) if mesh.is_shaped else openings(mesh, facing) for facing in ways)

    def opposite(start: End) -> list[End]:
        found = [end for end in finishes if end.cell != start.cell]
        return found or [end for end in every_opening(mesh) if end.cell != start.cell]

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
    ends, at = _good_openings(mesh), mesh.centers
    facing = {end: mesh.normal(end.side or 0) for end in ends}
    pairs = [(a, b) for a, b in combinations(ends, 2) if a.cell != b.cell]
    pairs = [(a, b) for a, b in pairs if distance(facing[a], facing[b]) > 0.5] or pairs
    gaps = {(a, b): distance(at[a.cell], at[b.cell]) for a, b in pairs}
    least = min(distance(mesh.bounds[:2], mesh.bounds[2:]) / 2, _NEARLY_FARTHEST * max(gaps.values()))
    return ways_of(pair for pair, gap in gaps.items() if gap >= least)


def _longest(mesh: Mesh, links: list[list[int]]) -> tuple[End, End]:
    """The ends with the longest route. Each flood also bounds the routes from other openings, and rules most out."""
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
    return _top_left_first(mesh, found)
