"""From pixels to areas whose edges show no steps, and keep their corners."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from bookbuilder.art.artwork import areas
from bookbuilder.art.finding.masks import Levels, Mask, labelled, rim, sizes

# Lengths here are grains: the pixels of the user's file, or ours if those are larger.
_ARM = 5  # how far each way a turn is measured
_CORNER = 0.42  # the least turn, in radians
_SUDDEN = 0.72  # a corner turns as much over one arm as over two; an arc, half as much
_BLUNTED = 2  # how much of each side of a corner is lost to blur
_STRAY = 0.65  # how far the edge of a pixel may lie from the true one
_STRAIGHT = 0.42  # the root of the mean square, from a straight line
_BLURS = (24, 12, 12, 6, 6, 3, 3)
_TOLERANCE = 0.12  # in our pixels


def loops(mask: Mask, least: float = 0) -> Iterator[list[Levels]]:
    """For each piece of over `least` pixels, its outline and then its holes, through the middles of pixels' sides."""
    if not mask.any():
        return
    top, bottom, left, right = (end for axis in (1, 0) for end in np.flatnonzero(mask.any(axis))[[0, -1]])
    ink = np.pad(mask[top : bottom + 1, left : right + 1], 1)
    stride = 2 * ink.shape[1]
    following, owners = _sides(ink, stride, least)
    pieces = defaultdict(list)
    for first, owner in owners.items():  # a piece's topmost side comes first, and that is on its outline
        side, loop = first, []
        while side in following:
            loop.append(side)
            side = following.pop(side)
        if loop:
            y, x = np.divmod(loop, stride)
            pieces[owner].append(np.column_stack([x, y]) / 2 + (left - 0.5, top - 0.5))
    yield from pieces.values()


def _sides(ink: Mask, stride: int, least: float) -> tuple[dict[int, int], dict[int, int]]:
    """For each side of a pixel between ink and paper: the next one clockwise round the ink, and the piece's label.

    A side is numbered by where its middle is, in half pixels: y * stride + x.
    """
    labels = labelled(ink)
    rows, columns = np.divmod(np.flatnonzero(rim(ink)), ink.shape[1])
    if least:
        kept = sizes(labels)[labels[rows, columns]] > least
        rows, columns = rows[kept], columns[kept]
    following: dict[int, int] = {}
    owners: dict[int, int] = {}
    for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        bare = ~ink[rows + dy, columns + dx]
        y, x = rows[bare], columns[bare]
        outward, onward = dy * stride + dx, dx * stride - dy
        here = 2 * y * stride + 2 * x + outward
        # The edge turns in where no ink is ahead, and out where there is more beyond that, on the paper's side.
        ahead, beyond = ink[y + dx, x - dy], ink[y + dx + dy, x - dy + dx]
        step = np.where(ahead, np.where(beyond, onward + outward, 2 * onward), onward - outward)
        following.update(zip(here.tolist(), (here + step).tolist()))
        owners.update(zip(here.tolist(), labels[y, x].tolist()))
    return following, owners


def rough(mask: Mask, least: float = 0) -> MultiPolygon:
    """Quick, for measuring."""
    return areas(MultiPolygon([Polygon(outline, holes) for outline, *holes in loops(mask, least)]).simplify(0.8))


def smooth(mask: Mask, grain: float, least: float = 6) -> MultiPolygon:
    """Without the pieces and holes of under `least` pixels."""
    parts = []
    for outline, *holes in loops(mask, least):
        kept = [_smoothed(hole, grain) for hole in holes if Polygon(hole).area > least]
        part = Polygon(_smoothed(outline, grain), kept).simplify(_TOLERANCE, preserve_topology=False)
        parts.append(shapely.make_valid(part, method="structure"))
    return areas(shapely.union_all(parts))


def evenly(loop: Levels, step: float) -> Levels:
    """The same loop, as points about `step` apart."""
    closed = np.vstack([loop, loop[:1]])
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(closed, axis=0).T))])
    at = np.linspace(0, along[-1], max(8, round(along[-1] / step)), endpoint=False)
    return np.column_stack([np.interp(at, along, axis) for axis in closed.T])


def turns(loop: Levels, arm: int) -> Levels:
    """At each point, in radians; positive where the ink is convex."""
    points = loop @ np.array([1, 1j])
    return np.asarray(np.angle((np.roll(points, -arm) - points) * np.conj(points - np.roll(points, arm))))


def peaks(values: Levels, apart: int) -> list[int]:
    """Where they are positive and greatest, round a loop."""
    free, found = values > 0, []
    for index in sorted(np.flatnonzero(free).tolist(), key=lambda index: -values[index]):
        if free[index]:
            found.append(index)
            free[np.arange(index - apart, index + apart + 1) % len(values)] = False
    return sorted(found)


def _smoothed(loop: Levels, grain: float) -> Levels:
    points = evenly(loop / grain, 1)
    if len(points) < 8 * _ARM:  # too small to tell a corner from a step
        return _blurred(evenly(loop / grain, 0.5), 3.5, is_loop=True) * grain
    calm = _blurred(points, 1.5, is_loop=True)
    near, far = turns(calm, _ARM), turns(calm, 2 * _ARM)
    is_corner = (abs(near) > _CORNER) & (abs(near) > _SUDDEN * abs(far)) & (abs(far) > 0.8 * _CORNER)
    corners = peaks(abs(near) * (is_corner | (abs(near) > 3 * _CORNER)), _ARM)
    if not corners:
        return _relaxed(points, is_loop=True) * grain
    twice = np.vstack([points, points])
    ends = zip(corners, [*corners[1:], corners[0] + len(points)])
    sides = [_side(twice[start + _BLUNTED : end - _BLUNTED + 1]) for start, end in ends]
    joined = [(_meeting(sides[k - 1], side, points[corners[k]]), side) for k, side in enumerate(sides)]
    return np.vstack([part for pair in joined for part in pair]) * grain


def _side(points: Levels) -> Levels:
    middle = points.mean(axis=0)
    along, across = np.linalg.svd(points - middle, full_matrices=False)[2]
    off = (points - middle) @ across
    bow = np.polyfit(np.linspace(-1, 1, len(off)), off, 2)[0] if len(off) > 2 * _ARM else 0
    if off.std() < _STRAIGHT and abs(bow) < _STRAY:
        return np.asarray(middle + np.outer((points[[0, -1]] - middle) @ along, along))
    return _relaxed(points, is_loop=False)


def _meeting(before: Levels, after: Levels, seen: Levels) -> Levels:
    """Where two sides would meet, if that is near the corner as it was seen."""
    one, other = before[-1] - before[-min(4, len(before))], after[min(3, len(after) - 1)] - after[0]
    gap, cross = after[0] - before[-1], one[0] * other[1] - one[1] * other[0]
    if abs(cross) > 1e-6:
        point: Levels = before[-1] + one * (gap[0] * other[1] - gap[1] * other[0]) / cross
        if np.hypot(*(point - seen)) < 1.5 * _BLUNTED:
            return point
    return seen


def _relaxed(points: Levels, is_loop: bool) -> Levels:
    """As smooth as it can be while it stays within the pixels."""
    relaxed = points
    for blur in _BLURS:
        moves = _blurred(relaxed, blur, is_loop) - points
        relaxed = points + moves * (_STRAY / np.maximum(np.hypot(*moves.T), _STRAY))[:, None]
    return _blurred(relaxed, _BLURS[-1], is_loop)


def _blurred(points: Levels, blur: float, is_loop: bool) -> Levels:
    """By a kernel that does not shrink curves."""
    blur = min(blur, len(points) / 8)
    reach = int(4 * blur) + 1
    x = np.arange(-reach, reach + 1) / blur
    kernel = (3 - x * x) * np.exp(-x * x / 2)
    before, after = points[-reach:], points[:reach]
    if not is_loop:  # turned about its ends, so that they stay
        before, after = 2 * points[0] - points[reach:0:-1], 2 * points[-1] - points[-2 : -reach - 2 : -1]
    padded = np.vstack([before, points, after])
    return np.column_stack([np.convolve(axis, kernel / kernel.sum(), "valid") for axis in padded.T])
