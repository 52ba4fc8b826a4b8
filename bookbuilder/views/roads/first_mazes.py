"""First mazes, under level 1: one wide road that bends more and more, and then has a short dead end or two.

A pencil stroke is laid across the land, given dead ends, and cut into cells. Angles are in whole turns, and lengths
are millimeters on a Letter page until they are scaled to the mesh's units.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil, inf
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point, along, cosine_at, direction, distance, heading
from bookbuilder.base.lines import angles, evenly, is_clear, length_of, turning
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.roads.compositions import Composition, composition_for, is_cramped
from bookbuilder.views.roads.measures import BEGINNERS_ROAD, LANDS, SPOUT
from bookbuilder.views.roads.pencil_strokes import STROKES, PencilStroke, line_of
from bookbuilder.views.scenic.land import CLEARING, CORNER, ONE_ROAD, Land, bulge, in_units

_FREE_TURNS, _FOR_TURN, _FOR_DEAD_END = 0.6, 0.6, 0.25  # turns not rated; what each more, or a dead end, adds
FIRST_DEAD_END, _SECOND_DEAD_END = 0.5, 0.75  # the levels that have them
_GENTLE = (0.22, 0.76)  # turns: at level 0, all that a bend or two can make
_SWEEP = 1.3  # the least length of road for each turn, against the land's height; a shorter one only wriggles
_WIDEST = 21  # the width of a road at level 0
_LARGER_ENDS = {"portrait": 0.15, "square": 0.05, "landscape": 0.05}  # how much larger clearings are at level 0
_DEAD_END = (1.9, 2.7)  # its length in road widths, at the level of the first and at level 1
_LEEWAY = (0.025, 0.09)  # from the target, at the first try and the last
_TRIES_OF_STROKE, _LAYINGS, _ROUNDS = 50, 4, 60  # lines for each stroke, ways to lay each line, and rounds of all
_REPEATS_OF_STROKE = 4  # after so many, the next stroke has its turn

_STRETCHES = (1, 1.1, 1.25, 1.6)  # the most, one way against the other; a stretched bend is tighter
_LEAST_FILL = (0.97, 0.66)  # of the land, one way and the other
_MOST_FILL = 1.005  # the same, with room for rounding
_FITTINGS = 3  # rounds of stretching a stroke to its land
_HEADINGS = (4, 8, 32)  # how many a stroke may be turned to
_FROM_FRAME = 5  # to a clearing, whose edge is heavier than a beginner's
_LOW, _TILT = 1.5, 0.14  # a land's width against its height; in turns, how far from level a stroke lies on one
# In road widths.
_CELL = 1.5  # the length of a cell
_LEAD = 0.15  # for so long, a road runs straight out of its clearing
_TIGHTEST = 0.72  # the radius of a bend's middle
_SPACING, _VERGE = 1.5, 0.85  # from the middle of a road to that of another; and to the frame or a clearing
_ROUND_BEND = 2.6  # two points less far apart along the road may be near each other
_BLOCKER = 0.5  # the radius of what closes a dead end
_SQUARE = 0.25  # a cosine: how sharp a fork's corners may be
_FORKS_APART, _CURL = 4, 0.07  # the least steps between forks; how far a dead end may turn at each step


class _LandSizes(NamedTuple):
    box: Box  # between the shores of its composition
    clearing: float  # half its side
    road: float  # its width
    composition: Composition


class _DeadEnd(NamedTuple):
    fork: int  # its place in the road's steps
    steps: list[Point]  # a doorway and a center for each cell
    blocker: Point


class _FirstRoad(NamedTuple):
    steps: list[Point]  # from mouth to mouth: doorways, and between each two a cell's center
    clearings: tuple[Point, Point]
    dead_ends: tuple[_DeadEnd, ...] = ()


def _beyond(sizes: _LandSizes, before: Point, end: Point) -> tuple[Point, Point]:
    """The mouth and the clearing that a line runs on into."""
    way = direction(before, end)
    mouth = along(end, way, _LEAD * sizes.road)
    return mouth, along(mouth, way, sizes.clearing * (bulge(way) + SPOUT / CLEARING))


def _most_scales(sizes: _LandSizes, ends: Sequence[Point], bounds: Box) -> Iterator[float]:
    """Yields the largest scales, across and up, at which a line fits. `ends` are its first two and last two points."""
    verge, half = _VERGE * sizes.road + _FROM_FRAME / 3, sizes.clearing + _FROM_FRAME
    first, last = ends[0], ends[3]
    start, finish = _beyond(sizes, ends[1], first)[1], _beyond(sizes, ends[2], last)[1]
    for axis in (0, 1):
        to_start, to_finish = start[axis] - first[axis], finish[axis] - last[axis]
        # Places that move with the scale, each with how far below and above it something reaches that does not.
        parts = (
            (bounds[axis], -verge, verge),
            (bounds[2 + axis], -verge, verge),
            (first[axis], to_start - half, to_start + half),
            (last[axis], to_finish - half, to_finish + half),
        )
        room = sizes.box[2 + axis]
        scales = [
            (room - above + below) / (high - low) for high, _, above in parts for low, below, _ in parts if high > low
        ]
        yield min(scales) if scales else inf


def _stretched(sizes: _LandSizes, line: list[Point], most: float) -> list[Point] | None:
    """A line as large as the land allows. Its clearings turn as it is stretched, so that takes a few fittings."""
    ends, (left, bottom, right, top) = line[:2] + line[-2:], Box.around(line)
    wide = high = 1.0
    for _ in range(_FITTINGS):
        bounds = Box(left * wide, bottom * high, right * wide, top * high)
        across, up = _most_scales(sizes, [(x * wide, y * high) for x, y in ends], bounds)
        wide, high = wide * across, high * up
        wide, high = min(wide, most * high), min(high, most * wide)
        if wide <= 0 or high <= 0:
            return None
    return [(x * wide, y * high) for x, y in line]


def _keeps_clear(sizes: _LandSizes, points: Sequence[Point], clearing: Point, further: float) -> bool:
    x, y = clearing
    reach = sizes.clearing * CORNER + further + 1
    near = (p for p in points if abs(p[0] - x) < reach and abs(p[1] - y) < reach and p != clearing)
    return all(distance(p, clearing) > sizes.clearing * bulge(direction(clearing, p)) + further for p in near)


def _is_roomy(sizes: _LandSizes, line: list[Point], clearings: tuple[Point, Point]) -> bool:
    road, length = sizes.road, length_of(line)
    points = evenly(line, count := ceil(3 * length / road))
    step = length / count
    if any(angle * _TIGHTEST * road > step for angle in angles(points)):
        return False
    near, spout = ceil(_ROUND_BEND * road / step), ceil(road / step)
    return (
        _keeps_clear(sizes, points[spout:], clearings[0], _VERGE * road)
        and _keeps_clear(sizes, points[:-spout], clearings[1], _VERGE * road)
        and all(is_clear(p, points[n + near :], _SPACING * road) for n, p in enumerate(points))
    )


def _turned(sizes: _LandSizes, stroke: list[Point], dice: Dice) -> list[Point]:
    """A stroke turned and mirrored by chance. It often stands square to the frame, but lies along low land."""
    ways = dice.choice(_HEADINGS)
    cos, sin = heading(dice.below(ways) / ways)
    side = dice.choice((-1, 1))
    if sizes.box.width > _LOW * sizes.box.height:
        (x, y), (a, b) = direction(stroke[0], stroke[-1]), heading(dice.below(2) / 2 + _TILT * (dice.random() - 0.5))
        cos, sin = x * a + y * b, x * b - y * a
    return [(x * cos - y * sin, side * (x * sin + y * cos)) for x, y in stroke]


def _laid(sizes: _LandSizes, stroke: list[Point], dice: Dice) -> _FirstRoad | None:
    """A stroke as a road, as large as the land allows. None if it is cramped there, or leaves much of it bare."""
    most = dice.choice(_STRETCHES) * max(sizes.box.width / sizes.box.height / _LOW, 1)
    if not (line := _stretched(sizes, _turned(sizes, stroke, dice), most)):
        return None
    (first, start), (last, finish) = _beyond(sizes, line[1], line[0]), _beyond(sizes, line[-2], line[-1])
    if not _keeps_clear(sizes, [start], finish, 1.1 * sizes.clearing + sizes.road / 2):
        return None
    parts = [Box.at(at, 2 * (sizes.clearing + _FROM_FRAME)) for at in (start, finish)]
    lefts, bottoms, rights, tops = zip(*parts, Box.around(line).inset(-_VERGE * sizes.road - _FROM_FRAME / 3))
    taken, land = Box(min(lefts), min(bottoms), max(rights), max(tops)), sizes.box
    less, more = sorted((taken.width / land.width, taken.height / land.height))
    if not (_LEAST_FILL[0] < more < _MOST_FILL and less > _LEAST_FILL[1]):
        return None
    if not _is_roomy(sizes, line := [first, *line, last], (start, finish)):
        return None
    share = 0.2 + 0.6 * dice.random()
    shift = share * (land.width - taken.width) - taken.left, share * (land.height - taken.height) - taken.bottom
    steps = evenly(line, 2 * ceil(length_of(line) / _CELL / sizes.road))
    start, finish, *steps = (along(p, shift, 1) for p in (start, finish, *steps))
    # A reader looks for the start at the top or on the left.
    is_backward = start[0] - start[1] > finish[0] - finish[1]
    return _FirstRoad(steps[::-1], (finish, start)) if is_backward else _FirstRoad(steps, (start, finish))


def _dead_end(sizes: _LandSizes, road: _FirstRoad, fork: int, side: int, length: float, curl: float) -> _DeadEnd | None:
    before, hub, after = road.steps[fork - 1 : fork + 2]
    (x, y), (cos, sin) = direction(before, after), heading(curl)
    way, steps = (-side * y, side * x), [hub]
    count = 2 * ceil(length / _CELL / sizes.road - 0.3)
    for _ in range(count):
        steps.append(along(steps[-1], way, length / count))
        way = way[0] * cos - way[1] * sin, way[0] * sin + way[1] * cos
    radius = _BLOCKER * sizes.road
    blocker = along(steps[-1], direction(*steps[-2:]), sizes.road / 2 + radius)
    if max(cosine_at(hub, steps[1], arm) for arm in (before, after)) > _SQUARE:
        return None
    own = road.steps[fork - 2 : fork + 3]
    others = [p for p in road.steps if p not in own] + [p for end in road.dead_ends for p in (*end.steps, end.blocker)]
    for p, verge in ((blocker, radius + 0.1 * sizes.road), *((p, _VERGE * sizes.road) for p in steps[2:])):
        if not (
            sizes.box.inset(verge + _FROM_FRAME / 3).overlaps(Box.at(p, 0))
            and all(_keeps_clear(sizes, [p], clearing, verge) for clearing in road.clearings)
            and is_clear(p, others, verge + (_SPACING - _VERGE) * sizes.road)
        ):
            return None
    return _DeadEnd(fork, steps[1:], blocker)


def _with_dead_ends(sizes: _LandSizes, road: _FirstRoad, count: int, length: float, dice: Dice) -> _FirstRoad | None:
    """Adds dead ends that leave the road squarely, keep clear of all else, and have room for a blocker."""
    for _ in range(count):
        forks = range(3, len(road.steps) - 5, 2)
        free = (fork for fork in forks if all(abs(fork - end.fork) >= _FORKS_APART for end in road.dead_ends))
        ways = dice.shuffled(product(free, (-1, 1), (-_CURL, 0, _CURL)))
        tries = (_dead_end(sizes, road, fork, side, length, curl) for fork, side, curl in ways)
        if not (found := next(filter(None, tries), None)):
            return None
        road = road._replace(dead_ends=(*road.dead_ends, found))
    return road


def _ribbon(sizes: _LandSizes, road: _FirstRoad) -> Mesh:
    """The mesh of a road: a row of cells along it, and another along each dead end."""
    scale = UNIT * (len(road.steps) // 2) / length_of(road.steps)
    shore = sizes.composition.shore

    def whole(p: Point) -> Corner:
        return in_units((p[0] + shore, p[1]), scale)

    def across(line: list[Point]) -> list[tuple[Corner, Corner]]:
        """The right and the left end of each doorway, for a line with one more point at either end."""
        ways = (direction(line[n - 1], line[n + 1]) for n in range(1, len(line) - 1, 2))
        return [
            (whole(along(door, (y, -x), sizes.road / 2)), whole(along(door, (-y, x), sizes.road / 2)))
            for door, (x, y) in zip(line[1::2], ways)
        ]

    runs = [(road.steps, across([road.clearings[0], *road.steps, road.clearings[1]]))]
    for fork, steps, blocker in road.dead_ends:
        tip = along(steps[-1], direction(steps[-1], blocker), sizes.road / 2)
        runs.append((steps, across([road.steps[fork], *steps, tip, blocker])))
    forks = {road.steps[end.fork]: doors[0] for end, (_, doors) in zip(road.dead_ends, runs[1:])}
    cells, doorways = [], dict[tuple[Corner, Corner], Corner]()
    for row, (steps, doors) in enumerate(runs):
        doorways.update(zip(doors, map(whole, steps[::2])))
        for center, (right, left), onward in zip(steps[1::2], doors, doors[1:]):
            aside = list(forks.get(center, ()))
            is_left = bool(aside) and length_of([left, aside[0]]) < length_of([right, aside[0]])
            corners = (right, *onward, *aside, left) if is_left else (right, *aside, *onward, left)
            cells.append(Cell(row, whole(center), corners))
    start, finish = map(whole, road.clearings)
    land = Land(*whole((sizes.box.right + shore, sizes.box.top)), start, finish, round(sizes.clearing * scale))
    return sizes.composition.of_land(land).mesh(ONE_ROAD, Layout(cells, {}, doorways), sizes.road * scale)


def first_road_width(level: float) -> float:
    return _WIDEST + (BEGINNERS_ROAD - _WIDEST) * level


def _puzzle(sizes: _LandSizes, road: _FirstRoad) -> Puzzle:
    mesh = _ribbon(sizes, road)
    start, finish = (End(mesh.sides[side].cell, side) for side in mesh.rim if mesh.can_open(side))
    doors = (mesh.middle(mesh.side_between[step]) for step in pairwise(range(finish.cell + 1)))
    line = [p for both in zip([mesh.middle(start.side or 0), *doors], mesh.centers) for p in both]
    turns = turning([*line, mesh.middle(finish.side or 0)])
    rating = round(_FOR_TURN * max(turns - _FREE_TURNS, 0) + _FOR_DEAD_END * len(road.dead_ends), 3)
    return Puzzle(Maze(mesh, doors_of(mesh, mesh.pairs), algorithm=ONE_ROAD), start, finish, rating)


def _strokes(recipe: Recipe, turns: tuple[float, float], repeats: int) -> list[PencilStroke]:
    """The strokes that can bend so much. They take turns through a chapter, in a new order each time round.

    In one order, a stroke would keep meeting the same hero, who also takes turns.
    """
    lap = (recipe.place - 1) // len(STROKES)
    every = Dice(recipe.seed, recipe.volume, recipe.own_seed, recipe.occurrence, lap).shuffled(STROKES.values())
    able = [stroke for stroke in every if stroke.least < turns[1] and turns[0] < stroke.most]
    first = (recipe.place + recipe.reroll + repeats // _REPEATS_OF_STROKE) % len(able)
    return able[first:] + able[:first]


def _turns_for(target: float, dead_ends: int, leeway: float) -> tuple[float, float]:
    """The least and the most turning for a level. Neither gives a rating that would print as another level."""
    if target < _LEEWAY[0]:
        return _GENTLE
    if dead_ends:
        low, high = max(target - leeway, FIRST_DEAD_END), target + leeway
    else:
        low, high = max(target - leeway, 0), min(target + leeway, FIRST_DEAD_END - 0.005)
    least, most = (_FREE_TURNS + (rating - _FOR_DEAD_END * dead_ends) / _FOR_TURN for rating in (low + 0.002, high))
    return least, most


def _roads(
    sizes: _LandSizes, stroke: PencilStroke, turns: tuple[float, float], sweep: float, dice: Dice
) -> Iterator[_FirstRoad]:
    least, most = max(turns[0], stroke.least), min(turns[1], stroke.most)
    for _ in range(_TRIES_OF_STROKE):
        line = line_of(stroke.stretches(dice.between(least, most), dice))
        for road in filter(None, (_laid(sizes, line, dice) for _ in range(_LAYINGS))):
            if turns[0] < (turned := turning(road.steps)) < turns[1] and length_of(road.steps) > sweep * turned:
                yield road


def first_maze(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    """The puzzle of a recipe under level 1. `repeats` counts its earlier attempts, which repeated other mazes."""
    target = recipe.target or 0
    clearing = CLEARING * (1 + _LARGER_ENDS[recipe.proportions] * (1 - target))
    composition, (width, height) = composition_for(recipe), LANDS[recipe.proportions]
    composition = composition._replace(shore=0) if is_cramped(recipe) else composition
    box = Box(0, 0, width - 2 * composition.shore, height)
    sizes = _LandSizes(box, clearing, first_road_width(target), composition)
    dead_ends = (target >= FIRST_DEAD_END) + (target >= _SECOND_DEAD_END)
    length = sizes.road * (_DEAD_END[0] + (_DEAD_END[1] - _DEAD_END[0]) * (2 * target - 1))
    for done in range(1 + (repeats > 1), _ROUNDS + 1):  # each asks less, and the first is slow where room is short
        turns = _turns_for(target, dead_ends, min(done * _LEEWAY[0], _LEEWAY[1]))
        sweep = _SWEEP * sizes.box.height / done
        for stroke in _strokes(recipe, turns, repeats):
            for road in _roads(sizes, stroke, turns, sweep, dice):
                if whole := _with_dead_ends(sizes, road, dead_ends, length, dice):
                    return _puzzle(sizes, whole)
    cause = f"no road of difficulty {target:g} found room on a page of this shape"
    raise Refusal(cause, "Use another difficulty, or one maze to an upright page.", ("difficulty",))
