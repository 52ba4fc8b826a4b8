"""Sets of pixels: their pieces, holes and neighbourhoods."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import polygons

Mask = NDArray[np.bool_]
Levels = NDArray[np.floating[Any]]
Labels = NDArray[np.intp]
_Pixel = TypeVar("_Pixel", bound=np.generic)


def labelled(mask: Mask) -> Labels:
    """A number from 1 for each piece. Runs along the rows are numbered, and those that touch are merged."""
    runs = _runs(mask)
    touching = _run_starts(mask[1:] & mask[:-1])
    lower, upper = runs[1:][touching], runs[:-1][touching]
    root = np.arange(runs.max() + 1)
    while (root[lower] != root[upper]).any():
        np.minimum.at(root, np.maximum(root[lower], root[upper]), np.minimum(root[lower], root[upper]))
        while (root[root] != root).any():
            root = root[root]
    labels: Labels = np.unique(root, return_inverse=True)[1][runs]
    return labels


def _runs(mask: Mask) -> Labels:
    """Numbered from 1."""
    flat = np.flatnonzero(_run_starts(mask))
    numbers = np.repeat(np.arange(len(flat) + 1), np.diff(flat, prepend=0, append=mask.size))
    return np.multiply(numbers, mask.ravel(), out=numbers).reshape(mask.shape)


def _run_starts(mask: Mask) -> Mask:
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts


def sizes(labels: Labels) -> Labels:
    """Of each piece, by its number."""
    return np.bincount(labels[labels > 0], minlength=1)


def holding(mask: Mask, seeds: Mask) -> Mask:
    """The pieces with a seed in them."""
    labels = labelled(mask)
    chosen = np.zeros(labels.max() + 1, bool)
    chosen[labels[seeds & mask]] = True
    return chosen[labels]


def filled(mask: Mask) -> Mask:
    """With all that it encloses."""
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


def calmed(picture: Image.Image, reach: int) -> Image.Image:
    """Without lines of up to `reach` wide: the median down the columns, then along the rows."""
    levels, count = np.asarray(picture), 2 * reach + 1
    for _ in range(2):
        padded = np.pad(levels, ((reach, reach), (0, 0), (0, 0)), "reflect")
        near = [padded[k : k + len(levels)] for k in range(count)]
        for done in range(reach + 1):  # half a bubble sort, which is far quicker than Pillow's filter
            for k in range(count - 1 - done):
                near[k], near[k + 1] = np.minimum(near[k], near[k + 1]), np.maximum(near[k], near[k + 1])
        levels = near[reach].transpose(1, 0, 2)
    return Image.fromarray(levels)


def shrunk(mask: Mask, reach: int) -> Mask:
    """From the picture's edges too."""
    return ~grown(np.pad(~mask, 1, constant_values=True), reach)[1:-1, 1:-1]


def thick(mask: Mask, reach: int) -> Mask:
    """Without the lines that are up to twice `reach` wide."""
    return grown(shrunk(mask, reach), reach)


def rim(mask: Mask, width: int = 1) -> Mask:
    return mask & ~shrunk(mask, width)


def span(mask: Mask) -> int:
    """The longer side of its bounds."""
    return max(int(np.ptp(np.flatnonzero(mask.any(axis)))) + 1 for axis in (0, 1)) if mask.any() else 0


def line_width(mask: Mask) -> float:
    """The median, by length. A line crosses the rows or the columns at 45 degrees or more."""
    if not mask.any():
        return 0
    across, down = (_run_lengths(np.ascontiguousarray(view)) for view in (mask, mask.T))
    widths = np.sort(np.minimum(across, down.T)[mask])
    lengths = np.cumsum(1 / widths)
    return float(widths[np.searchsorted(lengths, lengths[-1] / 2)])


def _run_lengths(mask: Mask) -> Labels:
    runs = _runs(mask)
    lengths: Labels = sizes(runs)[runs]
    return lengths


def painted(area: BaseGeometry, like: Mask) -> Mask:
    image = Image.new("1", like.shape[::-1])
    for part in sorted(polygons(area), key=lambda part: -part.envelope.area):
        for ring, ink in ((part.exterior, 1), *((hole, 0) for hole in part.interiors)):
            ImageDraw.Draw(image).polygon([(x, y) for x, y in ring.coords], ink)
    return np.array(image)
