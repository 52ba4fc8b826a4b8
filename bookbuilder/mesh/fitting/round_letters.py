"""A name in large letters on a label, with the maze round it. The route passes each letter in turn."""

from itertools import pairwise
from math import fsum, sqrt

import shapely
from shapely import LineString, Point, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, filled, opened
from bookbuilder.art.lettering import Row
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.fitting.site import Design, Site

# Lengths are shares of the frame's width.
_CORNER, _PAST_CORNER, _HALO = 0.06, 0.14, 0.03
_TALLEST, _WISHED = 0.44, 0.2  # all rows, as a share of the frame's height; one row, which is stretched toward it
_FINE, _TALLEST_IF_FINE = 45 * UNIT, 0.2  # a frame so wide needs the room for its cells
_BANDS, _LOWEST = 4.6 * UNIT, 0.26  # two rows of cells above a label and below it, as long as it keeps that height
_STRETCH, _LOOSE = 1.45, 2.5  # the most; the radius of a hollow in a label, against its height
_LANE, _BETWEEN_ROWS = 1.3, 2.6  # past a label's end, and between two labels, in openings
_SLIM_LANE = 0.075  # if a lane is no wider, a label has one at each end
_LEFT_FOR_CELLS = 0.8  # of the frame, at a first guess
_STOPS_APART = 2.6 * UNIT
_SMOOTH = 90  # steps in a quarter of such a hollow
_TRACKING = 0.012  # ems, to make room for the letters' outlines


def _tracked(row: Row) -> Row:
    """Letters that touch, as in Arabic, stay together."""
    shift, placed = 0.0, row[:1]
    for last, letter in pairwise(row):
        shift += _TRACKING * (not last.dwithin(letter, _TRACKING / 3))
        placed.append(affinity.translate(letter, shift))
    return placed


def _label(letters: Row, halo: float) -> BaseGeometry:
    """It follows the letters loosely, with no nook too small for a cell."""
    whole = shapely.union_all(letters)
    loose = closed(whole.buffer(halo), _LOOSE * Box(*whole.bounds).height, _SMOOTH)
    return filled(loose)


def _stops(letters: Row, label: BaseGeometry, above: bool) -> list[Point]:
    """Beside the first letter and the last, and beside as many others as leave the route room to wander."""
    bounds, xs = Box(*label.bounds), [letter.centroid.x for letter in letters]
    kept = xs[:1]
    for x in xs[1:-1]:
        if min(abs(x - kept[-1]), abs(x - xs[-1])) >= _STOPS_APART:
            kept.append(x)
    spans = (label.intersection(LineString([(x, bounds.bottom), (x, bounds.top)])).bounds for x in (*kept, xs[-1]))
    high, low = bounds.top - bounds.height / 4, bounds.bottom + bounds.height / 4  # not down beside a low letter
    return [
        Point(x, max(top, high) + UNIT / 3 if above else min(bottom, low) - UNIT / 3) for x, bottom, _, top in spans
    ]


def _set(rows: list[Row], room: Box, leading: float, leftward: bool) -> list[Row]:
    """As large as fits, one under another, each in reading order."""
    boxes = [Box(*shapely.total_bounds(row)) for row in rows]
    height = fsum(box.height for box in boxes)
    scale = min(room.width / max(box.width for box in boxes), room.height / height)
    stretch = clamped(min(_WISHED * room.width * len(rows), room.height) / (scale * height), 1, _STRETCH)
    placed, top = [], room.center[1] + (scale * stretch * height + leading * (len(rows) - 1)) / 2
    for row, box in zip(rows, boxes):
        matrix = (scale, 0, 0, scale * stretch, room.center[0] - scale * box.center[0], top - scale * stretch * box.top)
        placed.append([affinity.affine_transform(letter, matrix) for letter in (row[::-1] if leftward else row)])
        top -= scale * stretch * box.height + leading
    return placed


def round_letters(lines: list[Row], aspect: float, leftward: bool, apart: bool) -> Design:
    """If the rows stand `apart`, the route runs along the first, back between them, and along the next."""
    rows = [_tracked(row) for row in lines]
    is_upright = aspect < 1
    way, aspect = -1 if leftward else 1, max(aspect, 1)  # a narrower frame would only make the name smaller

    def laid_out(width: float, opening: int) -> Site:
        frame, halo, lane = Box.at((0, 0), width, width / aspect), _HALO * width, _LANE * opening
        tallest = min(_TALLEST if width < _FINE else _TALLEST_IF_FINE, max(1 - _BANDS / frame.height, _LOWEST))
        both = lane <= _SLIM_LANE * width
        room = Box.at((-way * lane / 2 * (not both), 0), width - lane * (1 + both) - 2.6 * halo, tallest * frame.height)
        placed = _set(rows, room, 2 * halo + _BETWEEN_ROWS * opening if apart else halo, leftward)
        groups = placed if apart else [[letter for row in placed for letter in row]]
        labels = [_label(group, halo) for group in groups]
        body = opened(shapely.box(*frame), _CORNER * width).difference(shapely.union_all(labels))
        if not both:  # the label hangs from the wall, with no crack behind it
            behind = Box.at((-way * width / 2, 0), 2 * lane, frame.height)
            body = body.difference(body.difference(opened(body, 0.3 * opening)).intersection(shapely.box(*behind)))
        stops = [stop for n, each in enumerate(zip(placed, labels)) for stop in _stops(*each, n == 0)]
        # The ends keep off the round corners, where a slanting marker would cost the maze its size.
        along = max(UNIT, _PAST_CORNER * width)
        dx, dy = (along, UNIT) if is_upright else (UNIT, along)
        corners = [Point(-way * side * (frame.right - dx), side * (frame.top - dy)) for side in (1, -1)]
        return Site(
            body, shapely.union_all([one for row in placed for one in row]), ends=tuple(corners), stops=tuple(stops)
        )

    def site(area: float, opening: int) -> Site | None:
        guess = sqrt(area * aspect / _LEFT_FOR_CELLS)
        if apart and _LANE * opening > _SLIM_LANE * guess:
            return None
        return laid_out(guess * sqrt(area / laid_out(guess, opening).body.area), opening)

    return site
