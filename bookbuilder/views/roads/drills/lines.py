"""The middle line of a drill: rows to and fro across the land, or a spiral. Lengths are millimeters.

A narrower road has smaller strokes and more rows of them, so that it is longer and still fills its land.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, along, between, direction, distance, heading
from bookbuilder.base.lines import evenly, is_clear
from bookbuilder.views.roads.drills.rows import LOOPS, STEPS, STRAIGHT, WAVE, ZIGZAG, RowRoom, RowStyle
from bookbuilder.views.scenic.land import CORNER

SPOUT = 4  # from a clearing's edge to its mouth
_FROM_FRAME = 2  # to a clearing
_STEPS_IN_TURN, _CHECKS = 48, 400  # points round a circle; and along a line, to keep it off its clearings
_HAIR = 0.01  # a step that only gives a line its direction
_TURN = 0.55  # in spacings: the radius of the corners between two rows
_SLANT, _BOW = 0.26, 0.17  # how far slanting rows and bowed ones rise, against the land's height
_ASLANT = 1.45  # arches are nearer at their ends, where the clearings lie, than at their tops
_STEEPEST = 0.2  # the most that a single row rises, against the land's width
_BOW_GAP = 1.6  # in spacings: the least from one arch down to the next
_SPIRAL_PITCH, _HOOK = 1.1, 0.65  # in spacings: between a spiral's rings, and the radius of its last bend


class DrillSizes(NamedTuple):
    width: float  # of the land
    height: float
    spacing: float  # the least between the middles of two parts of the road
    clearing: float  # half its side

    @property
    def to_mouth(self) -> float:
        return self.clearing + SPOUT

    @property
    def round_clearing(self) -> float:
        """How far the middle of the road keeps from that of a clearing."""
        return CORNER * self.clearing + self.spacing / 2


class MiddleLine(NamedTuple):
    points: list[Point]  # from mouth to mouth. Where it crosses itself, a point comes twice
    is_sharp: bool  # each point is a corner; or else they lie along a curve


def _quarter(center: Point, radius: float, start: float) -> list[Point]:
    """A quarter circle clockwise, without its first point."""
    count = _STEPS_IN_TURN // 4
    return [along(center, heading(start - n / _STEPS_IN_TURN), radius) for n in range(1, count + 1)]


def _turn_down(x: float, top: float, bottom: float, radius: float) -> list[Point]:
    """The points between the right end of one row and that of the next."""
    radius = min(radius, (top - bottom) / 2)
    return _quarter((x, top - radius), radius, 0.25) + _quarter((x, bottom + radius), radius, 0)[:-1]


def _rows(row: RowStyle, sizes: DrillSizes) -> MiddleLine | None:
    """As many rows as the land holds, from its upper left."""
    spacing, height, verge = sizes.spacing, row.height * sizes.spacing, row.verge * sizes.spacing + 1
    # A loop starts at its foot, and so does its clearing if that leaves the next row room.
    level = -height if row is LOOPS and sizes.round_clearing < 1.4 * spacing else 0
    over, under = (max(height + verge, sizes.clearing + _FROM_FRAME + side * level) for side in (1, -1))
    least = max(2 * height + row.gap * spacing, height - level + sizes.round_clearing)
    if (free := sizes.height - over - under) < 0:
        return None
    count = 1 + int(free / least)
    pitch = min(free / max(count - 1, 1), 1.4 * least)
    radius = 0 if row.is_sharp else _TURN * spacing
    at_turn, at_clearing = spacing / 2 + 1 + radius, _FROM_FRAME + sizes.clearing + sizes.to_mouth
    points = list[Point]()
    for number in range(count):
        is_first, is_last = number == 0, number == count - 1
        before, after = (at_clearing if is_end else at_turn for is_end in (is_first, is_last))
        if not (own := row.points(RowRoom(sizes.width - before - after, spacing, is_first, is_last, level))):
            return None
        own = [(before + x, y - number * pitch) for x, y in own]
        if radius and points:  # it is laid out to the right of the row before, and so to the left of this
            turn = _turn_down(sizes.width - at_turn, points[-1][1], own[0][1], radius)
            own = [(sizes.width - x, y) for x, y in turn] + own
        points += [(sizes.width - x, y) for x, y in own] if number % 2 else own
    if not row.is_sharp:  # its clearings lie straight ahead of its ends
        points = [along(points[0], (-1, 0), _HAIR), *points, along(points[-1], (-((-1) ** count), 0), _HAIR)]
    return MiddleLine(points, row.is_sharp)


def _moved(line: MiddleLine | None, move: Callable[[float, float], Point]) -> MiddleLine | None:
    return line and line._replace(points=[move(*p) for p in line.points])


def _down(sizes: DrillSizes) -> MiddleLine | None:
    return _moved(_rows(STRAIGHT, sizes._replace(width=sizes.height, height=sizes.width)), lambda x, y: (-y, -x))


def _rise(sizes: DrillSizes, share: float) -> float:
    """How far rows may rise. Where the land has no room for two, one takes all the height."""
    free = sizes.height - 2 * (sizes.clearing + _FROM_FRAME)
    has_rows = free - share * sizes.height > STRAIGHT.gap * sizes.spacing
    return share * sizes.height if has_rows else min(free - sizes.spacing / 3, _STEEPEST * sizes.width)


def _slanting(side: int, sizes: DrillSizes) -> MiddleLine | None:
    rise = _rise(sizes, _SLANT)
    line = _rows(STRAIGHT, sizes._replace(height=sizes.height - rise))
    return _moved(line, lambda x, y: (x, y + side * rise * x / sizes.width))


def _arc(center: Point, radius: float, *ways: Point) -> list[Point]:
    """An arc through those directions from its center, without its first point."""
    shares = [n / _STEPS_IN_TURN for n in range(1, _STEPS_IN_TURN + 1)]
    return [along(center, direction((0, 0), between(a, b, n)), radius) for a, b in pairwise(ways) for n in shares]


def _arches(sizes: DrillSizes) -> MiddleLine:
    """Equal arches, one under another, with a round turn from each to the next."""
    rise, reach, verge = _rise(sizes, _BOW), sizes.clearing + _FROM_FRAME, sizes.spacing / 2 + 1
    half = sizes.width / 2 - reach  # from the top of an arch to a clearing
    radius = (half * half + rise * rise) / (2 * rise)
    free = sizes.height - rise - reach - max(verge, reach - rise / 2)
    count = 1 + max(int(free / max(_BOW_GAP * sizes.spacing, _ASLANT * sizes.round_clearing)), 0)
    pitch = free / max(count - 1, 1)

    def toward(x: float) -> Point:
        return x / radius, sqrt(1 - x * x / (radius * radius))

    way = toward(sizes.to_mouth * toward(half - sizes.to_mouth)[1] - half)
    points = [along((0, 0), way, radius)]
    x, y = toward((sizes.width / 2 - verge - pitch / 2) / (1 - pitch / 2 / radius))
    at_mouth, bend = -way[0], (pitch * pitch + 2 * pitch * radius * y) / (4 * radius + 2 * pitch * y)
    for number in range(count - 1):  # each turn is the circle that touches both its arches
        side, center, below = (-1) ** number, (0, -number * pitch), (0, -(number + 1) * pitch)
        hub = along(center, out := (side * x, y), radius - bend)
        points += _arc(center, radius, way, out)
        way = direction(below, hub)
        points += _arc(hub, bend, out, (side * y, -x), (-way[0], -way[1]))
    last = toward((-1) ** (count - 1) * at_mouth * radius)
    return MiddleLine(points + _arc((0, -(count - 1) * pitch), radius, way, last), is_sharp=False)


def _bowls(sizes: DrillSizes) -> MiddleLine:
    line = _arches(sizes)
    side = -1 if line.points[-1][0] > 0 else 1
    return line._replace(points=[(side * x, -y) for x, y in reversed(line.points)])


def _spiral(sizes: DrillSizes) -> MiddleLine | None:
    """From the upper left, clockwise, to a clearing in the middle."""
    hook, corner = _HOOK * sizes.spacing, sizes.clearing + _FROM_FRAME
    outer = min(sizes.width / 2 - sizes.spacing / 4, sizes.height / 2 - corner + sizes.spacing / 4)
    inner = max(sizes.to_mouth + hook, sizes.round_clearing + 1)
    if (quarters := int(4 * (outer - inner) / (_SPIRAL_PITCH * sizes.spacing))) < 4:
        return None
    count = quarters * _STEPS_IN_TURN // 4
    rings = [
        along((0, 0), heading(0.25 - n / _STEPS_IN_TURN), outer + (inner - outer) * n / count) for n in range(count + 1)
    ]
    end = 0.25 - quarters / 4
    last_bend = _quarter(along((0, 0), heading(end), inner - hook), hook, end)
    mouth = corner + sizes.to_mouth - sizes.width / 2 + sizes.spacing / 4, outer
    return MiddleLine([mouth, *rings, *last_bend, along(last_bend[-1], heading(end + 0.5), _HAIR)], is_sharp=False)


_Laying = Callable[[DrillSizes], MiddleLine | None]
# The ways to lay each stroke, which take turns.
LAYOUTS: dict[str, tuple[_Laying, ...]] = {
    "straight": (
        partial(_rows, STRAIGHT), _down, partial(_slanting, -1), partial(_rows, STEPS), partial(_slanting, 1),
    ),
    "curve": (_arches, _spiral, _bowls),
    "zigzag": (partial(_rows, ZIGZAG),),
    "wave": (partial(_rows, WAVE),),
    "loop": (partial(_rows, LOOPS),),
}  # fmt: skip


def on_land(line: MiddleLine, sizes: DrillSizes) -> tuple[MiddleLine, Point, Point] | None:
    """A line in the middle of its land, and its two clearings. None if it leaves the land, or runs into either."""
    points, reach = line.points, sizes.clearing + _FROM_FRAME
    ends = [along(end, direction(before, end), sizes.to_mouth) for end, before in (points[:2], points[:-3:-1])]
    rims = [corner for end in ends for corner in Box.at(end, 2 * reach).corners]
    taken = Box.around([*Box.around(points).inset(-sizes.spacing / 2).corners, *rims])
    if taken.width > sizes.width + 1 or taken.height > sizes.height + 1 or distance(*ends) < 2 * CORNER * reach:
        return None
    dots, least = evenly(points, _CHECKS), sizes.round_clearing - 1
    for end, inward in zip(ends, (dots, dots[::-1])):
        away = next((n for n, dot in enumerate(inward) if distance(dot, end) >= least), 0)
        if not is_clear(end, inward[away:], least):
            return None
    shift = sizes.width / 2 - taken.center[0], sizes.height / 2 - taken.center[1]
    start, finish, *points = (along(p, shift, 1) for p in (*ends, *points))
    return line._replace(points=points), start, finish
