"""Sets of pixels: their pieces, holes and neighbourhoods; and their outlines, as areas whose edges show no steps."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, polygons

Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Labels = NDArray[np.intp]
_Pixel = TypeVar("_Pixel", bound=np.generic)

_ROUGH_TOLERANCE, _SMOOTH_TOLERANCE = 0.8, 0.12  # how far an outline may stray when it is simplified
# The lengths below are grains: the pixels of the user's file, or ours if those are larger.
_ARM = 5  # how far each way a turn is measured
_CORNER = 0.42  # the least turn at a corner, in radians
_SUDDEN = 0.72  # a corner turns as much over one arm as over two; an arc, half as much
_BLUNTED = 2  # how much of each side of a corner is lost to blur
_STRAY = 0.65  # how far the edge of a pixel may lie from the true one
_STRAIGHT = 0.42  # the most that a straight side deviates, as the root of the mean square
_BLURS = (24, 12, 12, 6, 6, 3, 3)  # one for each round of smoothing


def labelled(mask: Mask) -> Labels:
    """Each pixel's piece, numbered from 1. Runs along the rows are numbered, and those that touch are merged."""
    runs = _runs(mask)
    touching = _run_starts(mask[1:] & mask[:-1])
    lower, upper = runs[1:][touching], runs[:-1][touching]
    root = np.arange(runs.max() + 1)
    while (root[lower] != root[upper]).any():
        np.minimum.at(root, np.maximum(root[lower], root[upper]), np.minimum(root[lower], root[upper]))
        while (root[root] != root).any():
            root = root[root]
    return np.asarray(np.unique(root, return_inverse=True)[1][runs])


def _runs(mask: Mask) -> Labels:
    """Each pixel's run along its row, numbered from 1."""
    starts = np.flatnonzero(_run_starts(mask))
    numbers = np.repeat(np.arange(len(starts) + 1), np.diff(starts, prepend=0, append=mask.size))
    return np.multiply(numbers, mask.ravel(), out=numbers).reshape(mask.shape)


def _run_starts(mask: Mask) -> Mask:
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts


def sizes(labels: Labels) -> Labels:
    """The count of pixels in each piece, by its number."""
    return np.bincount(labels[labels > 0], minlength=1)


def holding(mask: Mask, seeds: Mask) -> Mask:
    """The pieces of a mask that have a seed in them."""
    labels = labelled(mask)
    chosen = np.zeros(labels.max() + 1, bool)
    chosen[labels[seeds & mask]] = True
    return chosen[labels]


def filled(mask: Mask) -> Mask:
    """A mask with all that it encloses."""
    return np.not_equal(labelled(np.pad(~mask, 1, constant_values=True))[1:-1, 1:-1], 1)


def grown(values: NDArray[_Pixel], reach: int) -> NDArray[_Pixel]:
    """The greatest value within a square round each pixel."""
    values, done = values.copy(), 0
    while step := min(done + 1, reach - done):
        for view in (values, values.T):
            view[step:] = np.maximum(view[step:], view[:-step])
            view[:-step] = np.maximum(view[:-step], view[step:])
        done += step
    return values


def shrunk(mask: Mask, reach: int) -> Mask:
    """A mask without what lies within `reach` of its edge, or of the image's."""
    return ~grown(np.pad(~mask, 1, constant_values=True), reach)[1:-1, 1:-1]


def thick(mask: Mask, reach: int) -> Mask:
    """A mask without the lines that are up to twice `reach` wide."""
    return grown(shrunk(mask, reach), reach)


def rim(mask: Mask, width: int = 1) -> Mask:
    return mask & ~shrunk(mask, width)


def span(mask: Mask) -> int:
    """The longer side of a mask's bounds."""
    return max(int(np.ptp(np.flatnonzero(mask.any(axis)))) + 1 for axis in (0, 1)) if mask.any() else 0


def line_width(mask: Mask) -> float:
    """The median width of a mask's lines, by length. A line crosses the rows or the columns at 45 degrees or more."""
    if not mask.any():
        return 0
    runs = (_runs(np.ascontiguousarray(view)) for view in (mask, mask.T))
    across, down = (sizes(each)[each] for each in runs)
    widths = np.sort(np.minimum(across, down.T)[mask])
    lengths = np.cumsum(1 / widths)
    return float(widths[np.searchsorted(lengths, lengths[-1] / 2)])


def calmed(image: Image.Image, reach: int) -> Image.Image:
    """An image without its lines of up to `reach` wide: the median down the columns, then along the rows."""
    pixels, count = np.asarray(image), 2 * reach + 1
    for _ in range(2):
        padded = np.pad(pixels, ((reach, reach), (0, 0), (0, 0)), "reflect")
        near = [padded[k : k + len(pixels)] for k in range(count)]
        for done in range(reach + 1):  # half a bubble sort, which is far quicker than Pillow's filter
            for k in range(count - 1 - done):
                near[k], near[k + 1] = np.minimum(near[k], near[k + 1]), np.maximum(near[k], near[k + 1])
        pixels = near[reach].transpose(1, 0, 2)
    return Image.fromarray(pixels)


def painted(area: BaseGeometry, like: Mask) -> Mask:
    """An area as a mask, of the same size as another."""
    image = Image.new("1", like.shape[::-1])
    for part in sorted(polygons(area), key=lambda part: -part.envelope.area):
        for ring, ink in ((part.exterior, 1), *((hole, 0) for hole in part.interiors)):
            ImageDraw.Draw(image).polygon([(x, y) for x, y in ring.coords], ink)
    return np.array(image)


def rough_area(mask: Mask, least: float = 0) -> MultiPolygon:
    """A mask's pieces of over `least` pixels as an area: quickly, and well enough to measure."""
    pieces = [Polygon(outline, holes) for outline, *holes in loops(mask, least)]
    return areas(MultiPolygon(pieces).simplify(_ROUGH_TOLERANCE))


def smooth_area(mask: Mask, grain: float, least: float = 6) -> MultiPolygon:
    """A mask as a smooth area that keeps its corners, without the pieces and holes of under `least` pixels."""
    parts = []
    for outline, *holes in loops(mask, least):
        kept = [_smoothed(hole, grain) for hole in holes if Polygon(hole).area > least]
        part = Polygon(_smoothed(outline, grain), kept).simplify(_SMOOTH_TOLERANCE, preserve_topology=False)
        parts.append(shapely.make_valid(part, method="structure"))
    return areas(shapely.union_all(parts))


def loops(mask: Mask, least: float = 0) -> Iterator[list[Floats]]:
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


def evenly(loop: Floats, step: float) -> Floats:
    """The same loop, as points about `step` apart."""
    closed = np.vstack([loop, loop[:1]])
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(closed, axis=0).T))])
    at = np.linspace(0, along[-1], max(8, round(along[-1] / step)), endpoint=False)
    return np.column_stack([np.interp(at, along, axis) for axis in closed.T])


def turns(loop: Floats, arm: int) -> Floats:
    """How far a loop turns at each point, in radians: positive where the ink is convex."""
    points = loop @ np.array([1, 1j])
    return np.asarray(np.angle((np.roll(points, -arm) - points) * np.conj(points - np.roll(points, arm))))


def peaks(values: Floats, apart: int) -> list[int]:
    """The indexes round a loop at which values are positive, and the greatest for `apart` steps each way."""
    free, found = values > 0, []
    for index in sorted(np.flatnonzero(free).tolist(), key=lambda index: -values[index]):
        if free[index]:
            found.append(index)
            free[np.arange(index - apart, index + apart + 1) % len(values)] = False
    return sorted(found)


def _smoothed(loop: Floats, grain: float) -> Floats:
    """A loop cut at its corners, with each side straightened or smoothed, and joined up again."""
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


def _side(points: Floats) -> Floats:
    """The points between two corners as one straight line, if they are near enough to one, or else smoothed."""
    middle = points.mean(axis=0)
    along, across = np.linalg.svd(points - middle, full_matrices=False)[2]
    off = (points - middle) @ across
    bow = np.polyfit(np.linspace(-1, 1, len(off)), off, 2)[0] if len(off) > 2 * _ARM else 0
    if off.std() < _STRAIGHT and abs(bow) < _STRAY:
        return np.asarray(middle + np.outer((points[[0, -1]] - middle) @ along, along))
    return _relaxed(points, is_loop=False)


def _meeting(before: Floats, after: Floats, seen: Floats) -> Floats:
    """Where two sides would meet, if that is near the corner as it was seen."""
    one, other = before[-1] - before[-min(4, len(before))], after[min(3, len(after) - 1)] - after[0]
    gap, cross = after[0] - before[-1], one[0] * other[1] - one[1] * other[0]
    if abs(cross) > 1e-6:
        point: Floats = before[-1] + one * (gap[0] * other[1] - gap[1] * other[0]) / cross
        if np.hypot(*(point - seen)) < 1.5 * _BLUNTED:
            return point
    return seen


def _relaxed(points: Floats, is_loop: bool) -> Floats:
    """A line made as smooth as it can be while it stays within its pixels."""
    relaxed = points
    for blur in _BLURS:
        moves = _blurred(relaxed, blur, is_loop) - points
        relaxed = points + moves * (_STRAY / np.maximum(np.hypot(*moves.T), _STRAY))[:, None]
    return _blurred(relaxed, _BLURS[-1], is_loop)


def _blurred(points: Floats, blur: float, is_loop: bool) -> Floats:
    """A line blurred by a kernel that does not shrink curves."""
    blur = min(blur, len(points) / 8)
    reach = int(4 * blur) + 1
    x = np.arange(-reach, reach + 1) / blur
    kernel = (3 - x * x) * np.exp(-x * x / 2)
    before, after = points[-reach:], points[:reach]
    if not is_loop:  # turned about its ends, so that they stay
        before, after = 2 * points[0] - points[reach:0:-1], 2 * points[-1] - points[-2 : -reach - 2 : -1]
    padded = np.vstack([before, points, after])
    return np.column_stack([np.convolve(axis, kernel / kernel.sum(), "valid") for axis in padded.T])
