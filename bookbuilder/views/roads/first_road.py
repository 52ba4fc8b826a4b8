"""The road of a first maze: a stroke that a small child practises, laid across the land and given dead ends.

Angles are in whole turns. A stroke has no particular size; once laid, lengths are millimeters on a Letter page.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, product
from math import ceil, fsum, pi
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, cosine_at, direction, distance, heading
from bookbuilder.base.lines import angles, evenly, is_clear, length_of
from bookbuilder.views.roads.land import CLEARING, CORNER, SPOUT, bulge

_STEPS = 48  # along a stroke

_STRETCHES = (1, 1.1, 1.25, 1.6)  # the most, one way against the other; a stretched bend is tighter
_LEAST_FILL = (0.97, 0.66)  # of the land, one way and the other
_MOST_FILL = 1.005
_FITTINGS = 3
_HEADINGS = (4, 8, 32)  # how many a stroke may be turned to
_FROM_FRAME = 5  # to a clearing, whose edge is heavier than a beginner's
_LOW, _TILT = 1.5, 0.14  # a land's width against its height; in turns, how far from level a stroke lies on one
# In road widths.
_CELL = 1.5
_LEAD = 0.15  # it leaves a clearing straight
_TIGHTEST = 0.72  # the radius of a bend's middle
_SPACING, _VERGE = 1.5, 0.85  # from the middle of a road to that of another; and to the frame or a clearing
_ROUND_BEND = 2.6  # along the road: within so far, it may be near itself
_BLOCKER = 0.5  # its radius
_SQUARE = 0.25  # a cosine: how sharp a fork's corners may be
_FORKS_APART, _CURL = 4, 0.07  # steps; the turn of a dead end at each of its own


class Stretch(NamedTuple):
    length: float
    turn: float = 0  # to the left


def _some(dice: Dice, least: float, most: float) -> float:
    return least + (most - least) * dice.random()


def _bend(turn: float, radius: float) -> Stretch:
    return Stretch(2 * pi * abs(turn) * radius, turn)


def _shared(total: float, shares: list[float]) -> list[float]:
    whole = fsum(map(abs, shares))
    return [total * share / whole for share in shares]


def _joined(turns: list[float], dice: Dice, straight: tuple[float, float]) -> list[Stretch]:
    """Bends of one radius, with a straight before and after each."""
    found = [Stretch(_some(dice, *straight))]
    for turn in turns:
        found += (_bend(turn, 1), Stretch(_some(dice, *straight)))
    return found


def _arc(total: float, dice: Dice) -> list[Stretch]:
    return [_bend(total / 2, 1), _bend(total / 2, _some(dice, 0.6, 1))]


def _hook(total: float, dice: Dice) -> list[Stretch]:
    lean, curl = _shared(total, [_some(dice, -0.3, 0.2), 1])
    return [Stretch(_some(dice, 2, 4), lean), _bend(curl, 1), Stretch(_some(dice, 0, 1))]


def _corners(total: float, dice: Dice) -> list[Stretch]:
    """Right angles, mostly to the side of the last. What they leave of the turning is a bend at the end."""
    turns = [0.25]
    while len(turns) < int(4 * total):
        turns.append(turns[-1] * dice.choice((1, 1, -1)))
    return [*_joined(turns, dice, (0, 2.6)), _bend(dice.choice((-1, 1)) * (total - len(turns) / 4), 1.2)]


def _horseshoe(total: float, dice: Dice) -> list[Stretch]:
    before, dome, after = _shared(total, [-_some(dice, 0.1, 0.6), 1, -_some(dice, 0.1, 0.6)])
    leg, radius = Stretch(_some(dice, 0, 2)), _some(dice, 1.5, 3)
    return [_bend(before, 1), leg, _bend(dome, radius), leg, _bend(after, 1)]


def _s_bend(total: float, dice: Dice) -> list[Stretch]:
    first, second = _shared(total, [1, -_some(dice, 0.5, 1)])
    return [_bend(first, 1), Stretch(_some(dice, 0, 1)), _bend(second, _some(dice, 0.7, 1.3))]


def _zigzag(total: float, dice: Dice) -> list[Stretch]:
    count, reach = max(round(total / _some(dice, 0.26, 0.44)), 1), _some(dice, 1, 4)
    turns = _shared(total, [(-1) ** n for n in range(count)])
    first, *middle, last = _joined(turns, dice, (reach, 1.1 * reach))
    return [Stretch(first.length * dice.random()), *middle, Stretch(last.length * dice.random())]


def _wave(total: float, dice: Dice) -> list[Stretch]:
    count = max(round(total / _some(dice, 0.25, 0.55) + 0.5), 2)
    shares = [_some(dice, 0.3, 1), *[1.0] * (count - 2), _some(dice, 0.3, 1)]
    turns, rise = _shared(total, [share * (-1) ** n for n, share in enumerate(shares)]), Stretch(_some(dice, 0, 1.2))
    return [part for turn in turns for part in (rise, _bend(turn, 1))][1:]


def _switchback(total: float, dice: Dice) -> list[Stretch]:
    """What the hairpins leave of the turning is a bend at the end."""
    hairpins, reach = int(2 * total), _some(dice, 0.2, 3.5)
    rows = [stretch for n in range(hairpins) for stretch in (Stretch(reach), _bend((-1) ** n / 2, 1))]
    rows[0], rest = Stretch(reach * dice.random()), (-1) ** hairpins * (total - hairpins / 2)
    return [*rows, Stretch(reach * _some(dice, 0.3, 1)), _bend(rest, 1)]


def _spiral(total: float, dice: Dice) -> list[Stretch]:
    """From the inside: it turns sharply out of its clearing, goes round it, and may turn away at last."""
    out = _some(dice, 0.22, 0.36)
    ring = min(total - out, _some(dice, 0.6, 0.9))
    rings = (_bend(ring / 3, radius * _some(dice, 0.9, 1.1)) for radius in (0.9, 1, 1.15))
    away = _bend(out + ring - total, _some(dice, 0.35, 0.6))
    return [_bend(out, _some(dice, 0.3, 0.45)), *rings, Stretch(_some(dice, 0, 0.8)), away]


def _ramble(total: float, dice: Dice) -> list[Stretch]:
    count = max(round(total / _some(dice, 0.25, 0.5)), 2)
    turns = _shared(total, [(-1) ** n * _some(dice, 0.25, 1) for n in range(count)])
    return [part for turn in turns for part in (_bend(turn, _some(dice, 1, 1.7)), Stretch(_some(dice, 0, 1.5)))]


class StrokeKind(NamedTuple):
    stretches: Callable[[float, Dice], list[Stretch]]  # for so much turning in all
    least: float  # of that turning
    most: float


STROKES = {
    "arc": StrokeKind(_arc, 0, 0.7),
    "hook": StrokeKind(_hook, 0.35, 0.95),
    "corners": StrokeKind(_corners, 0.25, 1.6),
    "horseshoe": StrokeKind(_horseshoe, 0.55, 1.5),
    "s-bend": StrokeKind(_s_bend, 0.4, 1.3),
    "zigzag": StrokeKind(_zigzag, 0.3, 2),
    "wave": StrokeKind(_wave, 0.5, 2),
    "switchback": StrokeKind(_switchback, 0.5, 2),
    "spiral": StrokeKind(_spiral, 0.7, 1.35),
    "ramble": StrokeKind(_ramble, 0.6, 2),
}


def line_of(stretches: list[Stretch]) -> list[Point]:
    """In even steps. Each takes some of its neighbours' headings, so that a straight eases into a bend."""
    ends = list(accumulate(stretch.length for stretch in stretches))
    headings, turned, at = [], 0.0, 0
    for step in range(_STEPS):
        gone = ends[-1] * (step + 0.5) / _STEPS
        while ends[at] <= gone:
            turned, at = turned + stretches[at].turn, at + 1
        headings.append(turned + stretches[at].turn * (1 - (ends[at] - gone) / stretches[at].length))
    line = [(0.0, 0.0)]
    for before, own, after in zip([headings[0], *headings], headings, [*headings[1:], headings[-1]]):
        line.append(along(line[-1], heading((before + 2 * own + after) / 4), 1))
    return line


class Measures(NamedTuple):
    box: Box
    clearing: float  # half its side
    road: float


class DeadEnd(NamedTuple):
    fork: int  # its place in the road's steps
    steps: list[Point]  # a doorway and a center for each cell
    blocker: Point


class Road(NamedTuple):
    steps: list[Point]  # from mouth to mouth: doorways, and between each two a cell's center
    clearings: tuple[Point, Point]
    dead_ends: tuple[DeadEnd, ...] = ()


def _beyond(sizes: Measures, before: Point, end: Point) -> tuple[Point, Point]:
    """The mouth and the clearing that a line runs on into."""
    way = direction(before, end)
    mouth = along(end, way, _LEAD * sizes.road)
    return mouth, along(mouth, way, sizes.clearing * (bulge(way) + SPOUT / CLEARING))


def _taken(sizes: Measures, bounds: Box, ends: Sequence[Point]) -> Box:
    """All that a road takes up, with its clearings, from its line's bounds and its first two and last two points."""
    clearings = _beyond(sizes, ends[1], ends[0])[1], _beyond(sizes, ends[-2], ends[-1])[1]
    parts = [Box.at(at, 2 * (sizes.clearing + _FROM_FRAME)) for at in clearings]
    lefts, bottoms, rights, tops = zip(*parts, bounds.inset(-_VERGE * sizes.road - _FROM_FRAME / 3))
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


def _stretched(sizes: Measures, line: list[Point], most: float) -> list[Point] | None:
    """A line as large as the land allows. Its clearings move as it is stretched, so that takes a few fittings."""
    ends, own, land = line[:2] + line[-2:], Box.around(line), sizes.box
    wide = high = land.longer_side / own.longer_side
    for _ in range(_FITTINGS):
        bounds = Box(own.left * wide, own.bottom * high, own.right * wide, own.top * high)
        taken = _taken(sizes, bounds, [(x * wide, y * high) for x, y in ends])
        wide, high = wide + (land.width - taken.width) / own.width, high + (land.height - taken.height) / own.height
        wide, high = min(wide, most * high), min(high, most * wide)
        if wide <= 0 or high <= 0:
            return None
    return [(x * wide, y * high) for x, y in line]


def _keeps_clear(sizes: Measures, points: Sequence[Point], clearing: Point, further: float) -> bool:
    x, y = clearing
    reach = sizes.clearing * CORNER + further + 1
    near = (p for p in points if abs(p[0] - x) < reach and abs(p[1] - y) < reach and p != clearing)
    return all(distance(p, clearing) > sizes.clearing * bulge(direction(clearing, p)) + further for p in near)


def _is_roomy(sizes: Measures, line: list[Point], clearings: tuple[Point, Point]) -> bool:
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


def _turned(sizes: Measures, stroke: list[Point], dice: Dice) -> list[Point]:
    """And mirrored, by chance. It often stands square to the frame, and on a low land it must lie along it."""
    ways = dice.choice(_HEADINGS)
    cos, sin = heading(dice.below(ways) / ways)
    side = dice.choice((-1, 1))
    if sizes.box.width > _LOW * sizes.box.height:
        (x, y), (a, b) = direction(stroke[0], stroke[-1]), heading(dice.below(2) / 2 + _TILT * (dice.random() - 0.5))
        cos, sin = x * a + y * b, x * b - y * a
    return [(x * cos - y * sin, side * (x * sin + y * cos)) for x, y in stroke]


def laid(sizes: Measures, stroke: list[Point], dice: Dice) -> Road | None:
    """As large as the land allows. None if it is cramped there, or leaves much of it bare."""
    most = dice.choice(_STRETCHES) * max(sizes.box.width / sizes.box.height / _LOW, 1)
    if not (line := _stretched(sizes, _turned(sizes, stroke, dice), most)):
        return None
    (first, start), (last, finish) = _beyond(sizes, line[1], line[0]), _beyond(sizes, line[-2], line[-1])
    if not _keeps_clear(sizes, [start], finish, 1.1 * sizes.clearing + sizes.road / 2):
        return None
    taken, land = _taken(sizes, Box.around(line), line), sizes.box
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
    return Road(steps[::-1], (finish, start)) if is_backward else Road(steps, (start, finish))


def _dead_end(sizes: Measures, road: Road, fork: int, side: int, length: float, curl: float) -> DeadEnd | None:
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
    return DeadEnd(fork, steps[1:], blocker)


def with_dead_ends(sizes: Measures, road: Road, count: int, length: float, dice: Dice) -> Road | None:
    """Each leaves the road squarely, away from the clearings and the others, and has room for a blocker."""
    for _ in range(count):
        forks = range(3, len(road.steps) - 5, 2)
        free = (fork for fork in forks if all(abs(fork - end.fork) >= _FORKS_APART for end in road.dead_ends))
        ways = dice.shuffled(product(free, (-1, 1), (-_CURL, 0, _CURL)))
        tries = (_dead_end(sizes, road, fork, side, length, curl) for fork, side, curl in ways)
        if not (found := next(filter(None, tries), None)):
            return None
        road = road._replace(dead_ends=(*road.dead_ends, found))
    return road
