"""One row of each pencil stroke. A row runs to the right from x = 0, about y = 0. Lengths are millimeters.

Each is sized by a `spacing`: the least distance between the middles of two parts of the road.
"""

from collections.abc import Callable
from itertools import pairwise
from math import pi
from typing import NamedTuple

from bookbuilder.base.geometry import Point, heading
from bookbuilder.base.lines import on_cubic

_STEPS = 16  # along a curve from crest to trough
_PLUMP = 0.53  # the handles of that curve, against its length; a sine's are 0.36, and its crests too tight for a road
# In spacings.
_WAVE, _WAVE_HEIGHT = 1.1, 0.52  # from a crest to the next trough; and from the middle of the row to either
_TOOTH, _TOOTH_HEIGHT = 0.92, 0.66  # likewise
_STEP, _STEP_HEIGHT = 1.2, 0.55  # likewise
_LOOP, _LOOP_HEIGHT = 2.2, 0.95  # from one loop to the next; likewise
_STUB, _CURVE_STUB = 0.38, 0.2  # the straight out of a clearing, before a corner and before a curve
_LEAD = 1.0  # the slope from there down to the foot of a loop
_SQUEEZE = 0.3  # of a pitch: by so much a row may be too short for its last wave
_SWING = 2.8  # a loop is a point on a wheel, so many times as far from the hub as the rim that it rolls on
_CROSSING = 0.35394  # in turns of that wheel, from the top of a loop to where it crosses itself


class RowRoom(NamedTuple):
    """The room for one row."""

    length: float
    spacing: float
    leaves_clearing: bool
    enters_clearing: bool
    level: float  # the height of those clearings


class RowStyle(NamedTuple):
    """How a stroke makes its rows. Heights and gaps are in spacings."""

    points: Callable[[RowRoom], list[Point]]  # none, if the span is too short
    height: float  # from its middle to its top
    gap: float  # the least between two rows
    is_sharp: bool
    verge: float = 0.5  # beyond its top and its ends


def _swell(a: Point, b: Point) -> list[Point]:
    """The points after `a` of a curve that is level at both ends."""
    handle = _PLUMP * (b[0] - a[0])
    cubic = a, (a[0] + handle, a[1]), (b[0] - handle, b[1]), b
    return [on_cubic(cubic, n / _STEPS) for n in range(1, _STEPS)] + [b]


def _peaks(span: RowRoom, pitch: float, height: float, lead: float, stub: float = 0, squeeze: float = 0) -> list[Point]:
    """Crests and troughs in turn. At a turn to the next row it is low, and after one it is high.

    At a clearing it is in the middle of the row, `lead` of a pitch from the nearest peak.
    """
    before, after = span.leaves_clearing, span.enters_clearing
    first, length = stub * before, span.length - stub * (before + after)
    count = int(length / (pitch * span.spacing) - lead * (before + after) + squeeze)
    count -= not (before or after) and count % 2 == 0
    if count < (1 if (before and after) or not squeeze else 2):
        return []
    step, side = length / (count + lead * (before + after)), (-1) ** (count + 1) if before else 1
    peaks = [(first + step * (n + lead * before), side * (-1) ** n * height * span.spacing) for n in range(count + 1)]
    return [(first, 0.0)] * before + peaks + [(first + length, 0.0)] * after


def _with_stubs(span: RowRoom, line: list[Point]) -> list[Point]:
    """A line that runs on straight to the mouth of any clearing."""
    return line and [(0.0, 0.0)] * span.leaves_clearing + line + [(span.length, 0.0)] * span.enters_clearing


def _straight(span: RowRoom) -> list[Point]:
    return [(0, 0), (span.length, 0)] if span.length > 1.2 * span.spacing else []


def _wave(span: RowRoom) -> list[Point]:
    peaks = _peaks(span, _WAVE, _WAVE_HEIGHT, lead=0.7, stub=_CURVE_STUB * span.spacing, squeeze=_SQUEEZE)
    return _with_stubs(span, peaks[:1] + [p for pair in pairwise(peaks) for p in _swell(*pair)])


def _zigzag(span: RowRoom) -> list[Point]:
    peaks = _peaks(span, _TOOTH, _TOOTH_HEIGHT, lead=0.5, stub=_STUB * span.spacing)
    return _with_stubs(span, peaks)


def _steps(span: RowRoom) -> list[Point]:
    """Battlements. Each level stretch lies where a wave has its crest or trough."""
    peaks = _peaks(span, _STEP, _STEP_HEIGHT, lead=1)
    rises = [((x + onward) / 2, y) for (x, before), (onward, after) in pairwise(peaks) for y in (before, after)]
    return peaks[:1] + rises + peaks[-1:]


def _loop(left: float, width: float, height: float) -> list[Point]:
    """The points of a cursive loop, after its first. The one where it crosses itself comes twice."""

    def at(turns: float) -> Point:
        cos, sin = heading(turns)
        return left + width * (0.5 + turns - _SWING * sin / (2 * pi)), height * cos

    crossing = at(_CROSSING)
    foot = [_CROSSING + (0.5 - _CROSSING) * n / (_STEPS // 2) for n in range(1, _STEPS // 2 + 1)]
    eye = [at(_CROSSING * n / _STEPS) for n in range(1 - _STEPS, _STEPS)]
    return [*(at(-turns) for turns in foot[-2::-1]), crossing, *eye, crossing, *map(at, foot)]


def _loops(span: RowRoom) -> list[Point]:
    foot = -_LOOP_HEIGHT * span.spacing
    stub = _CURVE_STUB * span.spacing
    lead = (_LEAD * span.spacing + stub) * (span.level > foot)
    before, after = lead * span.leaves_clearing, lead * span.enters_clearing
    length = span.length - before - after
    if (count := int(length / (_LOOP * span.spacing) + 0.1)) < 1:
        return []
    width = min(length / count, 1.1 * _LOOP * span.spacing)  # a broader loop would cross itself too flatly
    left = before + (length - count * width) / 2
    line = [(0.0, span.level), *_swell((stub, span.level), (left, foot))] if before else [(0.0, foot)]
    line += (p for n in range(count) for p in _loop(left + n * width, width, -foot))
    if after:
        return [*line, *_swell(line[-1], (span.length - stub, span.level)), (span.length, span.level)]
    return line + [(span.length, foot)] * (width < length / count)


STRAIGHT = RowStyle(_straight, 0, 1.8, is_sharp=True)
STEPS = RowStyle(_steps, _STEP_HEIGHT, 1.05, is_sharp=True)
ZIGZAG = RowStyle(_zigzag, _TOOTH_HEIGHT, 1.6, is_sharp=True, verge=0.78)
WAVE = RowStyle(_wave, _WAVE_HEIGHT, 1, is_sharp=False)
LOOPS = RowStyle(_loops, _LOOP_HEIGHT, 1, is_sharp=False)
