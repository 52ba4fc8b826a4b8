"""A name with the maze inside its letters, which stand apart and are linked by narrow ways."""

from itertools import pairwise
from math import copysign, sqrt
from typing import NamedTuple

import shapely
from shapely import LineString, MultiPolygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, largest, polygons
from bookbuilder.art.lettering import Row
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.site import Design, Site, enlarged

_FATTENING = 0.016  # ems
_TALLEST, _UPRIGHT = 1.85, 0.06  # times its true height; and how much more of the page a turned name must fill
_SQUAT = 1.3  # a name this much wider than its frame is left as it is
_LEAST_SPAN = 0.48  # of the frame
_GAP, _LINK = 0.085, 1.45  # between letters, in ems, unless a cell is wider; a link's width, in openings
_LEAST_STROKE, _LEAST_IN_TWO = 1.7, 1.25  # cells across; and in two letters, such as a number
_WINDING_STROKE = 2.3  # from there on, links are low and high in turn
_HEIGHTS = 15  # that a link is tried at
_OUTER = 0.75  # of the first letter and the last: where the ends may be
_LEAST_LETTER = 0.36  # ems high; a lower one is a hyphen or an apostrophe


def _fat(row: Row) -> Row:
    """Letters that touch, as in Arabic, become one."""
    joined: list[BaseGeometry] = []
    for letter in row:
        if joined and joined[-1].dwithin(letter, _FATTENING / 4):
            joined[-1] = joined[-1].union(letter)
        else:
            joined.append(letter)
    return [areas(letter.buffer(_FATTENING)) for letter in joined]


def _strokes(letter: MultiPolygon) -> BaseGeometry:
    """Without its dots and accents."""
    main = Box(*largest(letter).bounds)
    parts = [part for part in polygons(letter) if Box(*part.bounds).height > 0.6 * main.height]
    return shapely.union_all(parts)


def _spaced(row: Row, gap: float) -> Row:
    """So far apart at their nearest, and centered."""
    placed = row[:1]
    for letter in row[1:]:
        letter = affinity.translate(letter, placed[-1].bounds[2] + gap - letter.bounds[0])
        letter = affinity.translate(letter, max(gap - letter.distance(placed[-1]), -gap / 2))
        placed.append(letter)
    middle = (placed[0].bounds[0] + placed[-1].bounds[2]) / 2
    return [affinity.translate(letter, -middle) for letter in placed]


def _stacked(rows: list[Row], gap: float, leading: float) -> list[Row]:
    placed, top = [], 0.0
    for row in (_spaced(row, gap) for row in rows):
        bounds = Box(*shapely.total_bounds(row))
        placed.append([affinity.translate(letter, 0, top - bounds.top) for letter in row])
        top -= bounds.height + leading
    return placed


def _link(
    one: BaseGeometry, other: BaseGeometry, width: float, wanted: float, avoided: BaseGeometry
) -> BaseGeometry | None:
    """A short level bar that goes well into both, near the `wanted` share of their common height."""
    cores = [letter.buffer(-width / 2) for letter in (one, other)]
    if any(core.is_empty for core in cores):
        return None
    left, right = (Box(*core.bounds) for core in cores)
    low, high = max(left.bottom, right.bottom), min(left.top, right.top)
    bars = []
    for share in ((n + 0.5) / _HEIGHTS for n in range(_HEIGHTS if low < high else 0)):
        y = low + share * (high - low)
        start, end = (core.intersection(LineString([(left.left, y), (right.right, y)])) for core in cores)
        if not (start.is_empty or end.is_empty):
            bar = LineString([(start.bounds[2], y), (end.bounds[0], y)]).buffer(width / 2)
            if not bar.dwithin(avoided, width / 3):
                bars.append((Box(*bar.bounds).width / width + 1.6 * abs(share - wanted), share, bar))
    return min(bars)[2] if bars else None


def _way_back(last: BaseGeometry, first: BaseGeometry, y: float, width: float) -> BaseGeometry | None:
    """From the foot of a row's last letter, back between the rows, to the head of the next one's first."""
    cores = [letter.buffer(-width / 2) for letter in (last, first)]
    if any(core.is_empty for core in cores):
        return None
    channel = LineString([(min(core.bounds[0] for core in cores), y), (max(core.bounds[2] for core in cores), y)])
    down, up = (shapely.shortest_line(core, channel) for core in cores)
    return LineString([*down.coords, *reversed(up.coords)]).buffer(width / 2)


def _links(
    rows: list[Row], strokes: list[list[BaseGeometry]], width: float, winding: bool, leftward: bool
) -> list[BaseGeometry | None]:
    dots = shapely.union_all([letter for row in rows for letter in row]).difference(
        shapely.union_all([letter for row in strokes for letter in row]).buffer(width / 20)
    )
    links = [
        _link(one, other, width, n % 2 * winding, dots)
        for row in strokes
        for n, (one, other) in enumerate(pairwise(row))
    ]
    for (upper, lower), (above, below) in zip(pairwise(strokes), pairwise(rows)):
        y = (shapely.total_bounds(above)[1] + shapely.total_bounds(below)[3]) / 2
        links.append(_way_back(upper[0 if leftward else -1], lower[-1 if leftward else 0], y, width))
    return links


def _stretched(letter: MultiPolygon, stretch: float) -> MultiPolygon:
    """Its dots and accents keep their shape, and stand clear of it."""
    strokes = _strokes(letter)
    tall = affinity.scale(strokes, 1, stretch, origin=(0, 0))
    if (dots := letter.difference(strokes)).is_empty:
        return areas(tall)
    own, body = Box(*dots.bounds), Box(*strokes.bounds)
    if own.bottom < body.center[1] < own.top:  # above and below it
        return areas(affinity.scale(letter, 1, stretch, origin=(0, 0)))
    edge = own.bottom + _FATTENING if own.bottom > body.center[1] else own.top - _FATTENING
    return areas(
        tall.union(affinity.translate(dots, 0, edge * (stretch - 1) + copysign(_FATTENING, edge - body.center[1])))
    )


class _Pose(NamedTuple):
    span: float  # the share of the frame that its strokes take up
    turned: bool
    stretch: float


def _pose(rows: list[Row], aspect: float) -> _Pose:
    """Upright if that will do."""
    letters = [letter for row in _stacked(rows, _GAP, 2 * _GAP) for letter in row]
    whole, strokes = (Box(*shapely.total_bounds(parts)) for parts in (letters, list(map(_strokes, letters))))
    poses = []
    for turned in (False, True) if aspect < 1 else (False,):
        frame = Box(0, 0, 1, aspect) if turned else Box(0, 0, aspect, 1)
        stretch = clamped(whole.width / whole.height / (frame.width / frame.height) / _SQUAT, 1, _TALLEST)
        stretch = stretch if len(letters) > 1 else 1
        scale = min(frame.width / whole.width, frame.height / whole.height / stretch)
        poses.append(_Pose(strokes.width * strokes.height * stretch * scale * scale / aspect, turned, stretch))
    return next((pose for pose in poses if pose.span >= _LEAST_SPAN + _UPRIGHT), max(poses))


def _outer_part(letter: BaseGeometry, on_right: bool) -> BaseGeometry:
    box = Box(*letter.bounds)
    width = _OUTER * min(box.width, box.height)
    box = box._replace(left=box.right - width) if on_right else box._replace(right=box.left + width)
    return letter.intersection(shapely.box(*box))


def in_letters(lines: list[Row], aspect: float, leftward: bool) -> Design | None:
    """None if it would leave most of the page empty."""
    rows = [_fat(row) for row in lines]
    span, turned, stretch = _pose(rows, aspect)
    if (is_name := sum(map(len, lines)) > 1) and span < _LEAST_SPAN:
        return None
    least = min(_LEAST_LETTER, max(Box(*_strokes(letter).bounds).height for row in rows for letter in row))
    holds_maze = [[Box(*_strokes(letter).bounds).height >= least for letter in row] for row in rows]
    rows = [[_stretched(letter, stretch) for letter in row] for row in rows]

    def strokes_of(rows: list[Row]) -> list[list[BaseGeometry]]:
        return [[_strokes(letter) for letter, holds in zip(*each) if holds] for each in zip(rows, holds_maze)]

    bare = [letter for row in strokes_of(rows) for letter in row]
    ink, edge = float(shapely.area(bare).sum()), float(shapely.length(bare).sum())

    def site(area: float, opening: int) -> Site | None:
        em = sqrt(area / ink)
        across = 2 * ink / edge * em / UNIT  # the usual stroke, in cells
        width, gap = _LINK * opening, max(_GAP * em, 0.75 * UNIT)
        if is_name and (across < (_LEAST_STROKE if len(bare) > 2 else _LEAST_IN_TWO) or not all(map(any, holds_maze))):
            return None
        placed = _stacked([[areas(enlarged(letter, em)) for letter in row] for row in rows], gap, width + 1.6 * gap)
        strokes = strokes_of(placed)
        if None in (links := _links(placed, strokes, width, across >= _WINDING_STROKE, leftward)):
            return None
        letters = [letter for row in strokes for letter in (row[::-1] if leftward else row)]
        parts = [shapely.union_all([*letters, *links]), shapely.union_all([one for row in placed for one in row])]
        parts += (_outer_part(letters[0], leftward), _outer_part(letters[-1], not leftward)) if is_name else ()
        if turned:  # with its first letter at the top
            parts = [affinity.rotate(part, 90 if leftward else -90, origin=(0, 0)) for part in parts]
        return Site(parts[0], parts[1], ends=tuple(parts[2:]))

    return site
