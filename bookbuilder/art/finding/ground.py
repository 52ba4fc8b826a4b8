"""What is behind the figure: its color at every point, however it is lit, and what stands out from it."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from shapely import Polygon

from bookbuilder.art.finding import masks
from bookbuilder.art.finding.masks import Labels, Levels, Mask
from bookbuilder.art.finding.outlines import rough

_COARSE = 4  # the ground is studied at this fraction of the size, where lines vanish and noise is faint
_CALM = 7  # the most that light and shade change between coarse pixels, of 255
_ALIKE = 30  # two patches of one ground
_WHITE = 205
_WHITE_BONUS, _CORNER_BONUS = 1.0, 0.1  # added to a color's share of the rim
_RIM = 5  # coarse pixels: wider than a border that is too thin to be a patch
_LEAST_RIM = 0.12  # the share of the rim that the ground must hold
_LEAST_SHEET = 0.15  # of the picture
DIMMEST_PAPER, _LIGHTER = 110, 12  # of 255: a sheet's own level, and how far it is above that of its table
_CONVEX = 0.93  # the share of its hull that a sheet fills
_LEAST_TABLE = 20  # coarse pixels of the rim
_SHEET_EDGE = 9  # pixels left out, for its shadow and its curl
_FAINTEST, _NOISE_TIMES = 16, 3.5  # ink differs by this much, and by so many times the paper's own unevenness
_PLAINLY = 70  # a difference that is ink even beside far stronger ink
_EDGE = 0.45  # of the strongest ink nearby
_CLEARLY = 1.6  # times the faintest ink


class Patches(NamedTuple):
    """A coarse picture, as the regions within which color changes only gently."""

    colors: Levels
    labels: Labels
    within: Mask

    def color(self, where: Mask) -> Levels:
        return np.asarray(np.median(self.colors[where], axis=0))


def patches(picture: Image.Image, within: Mask) -> Patches:
    colors = np.asarray(masks.calmed(picture.reduce(2), 5).reduce(_COARSE // 2), np.float32)
    inside = np.asarray(Image.fromarray(within).convert("L").reduce(_COARSE)) == 255
    steps = np.zeros(inside.shape, np.float32)
    for view, seen in ((steps, colors), (steps.T, colors.transpose(1, 0, 2))):
        step = strongest(np.diff(seen, axis=0))
        view[1:] = np.maximum(view[1:], step)
        view[:-1] = np.maximum(view[:-1], step)
    return Patches(colors, masks.labelled(inside & (steps <= _CALM)), inside)


def strongest(differences: Levels) -> Levels:
    """Of red, green and blue."""
    red, green, blue = np.moveaxis(abs(differences), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def sheet(seen: Patches) -> Polygon | None:
    """A light, straight-sided patch on something darker, which the picture's edge may cut."""
    counts = masks.sizes(seen.labels)
    for label in np.argsort(-counts, kind="stable")[:3]:
        if counts[label] < _LEAST_SHEET * seen.within.sum() / 2:  # the other half may be drawn on
            break
        if corners := _as_sheet(seen, seen.labels == label):
            return Polygon(np.array(corners.exterior.coords) * _COARSE).buffer(-_SHEET_EDGE)
    return None


def _as_sheet(seen: Patches, patch: Mask) -> Polygon | None:
    """Its corners, in coarse pixels, if it is one."""
    whole = masks.filled(patch)
    hull = rough(whole).convex_hull
    table = masks.rim(seen.within, 2) & ~masks.grown(whole, 3)
    if hull.area < _LEAST_SHEET * seen.within.sum() or whole.sum() < _CONVEX * hull.area or table.sum() < _LEAST_TABLE:
        return None
    color = seen.color(patch)
    if color.min() <= DIMMEST_PAPER or color.mean() <= seen.color(table).mean() + _LIGHTER:
        return None
    corners = hull.simplify(0.012 * hull.length / 4)
    return corners if isinstance(corners, Polygon) and _has_square_corners(corners, masks.rim(seen.within, 4)) else None


def _has_square_corners(outline: Polygon, rim: Mask) -> bool:
    """Its long sides, other than those along the rim, all lie about square to each other."""
    points = np.array(outline.exterior.coords)
    sides, middles = np.diff(points, axis=0) @ np.array([1, 1j]), ((points[1:] + points[:-1]) / 2).astype(int)
    sides = sides[~np.pad(rim, (0, 1), "edge")[middles[:, 1], middles[:, 0]]]
    if not 0 < (abs(sides) > 0.03 * outline.length).sum() <= 4:
        return False
    # With their angles taken four times, sides that are square to each other all point one way.
    return bool(abs(np.sum(abs(sides) * np.exp(4j * np.angle(sides)))) > 0.75 * abs(sides).sum())


def ground(seen: Patches) -> Mask | None:
    """The patches of the color that best holds the rim and the corners. White needs less of them than others."""
    rim = masks.rim(seen.within, _RIM)
    if not rim.any():
        return None
    rows, columns = np.nonzero(rim)
    corners = [pick(columns + way * rows) for pick in (np.argmin, np.argmax) for way in (1, -1)]
    at_corners = seen.labels[rows[corners], columns[corners]]
    shares = masks.sizes(seen.labels * rim) / rim.sum()
    colors = {int(label): seen.color(rim & (seen.labels == label)) for label in np.flatnonzero(shares > 0.01)}
    best, chosen = 0.0, []
    for color in colors.values():
        alike = [label for label, other in colors.items() if abs(other - color).max() < _ALIKE]
        share = shares[alike].sum()
        score = share + _CORNER_BONUS * np.isin(at_corners, alike).sum() + _WHITE_BONUS * (color.min() > _WHITE)
        if share > _LEAST_RIM and score > best:
            best, chosen = score, alike
    known = np.isin(seen.labels, chosen)
    return known if chosen and _is_plain(seen.colors, known) else None


def _is_plain(colors: Levels, known: Mask) -> bool:
    """Shadows may fall on it, and its hue may change evenly, as a sky's does."""
    places = np.column_stack([np.argwhere(known), np.ones(known.sum())])
    hues = colors[known] - colors[known].mean(axis=1, keepdims=True)
    return bool(np.quantile(strongest(hues - places @ np.linalg.lstsq(places, hues)[0]), 0.9) < _ALIKE)


def behind(seen: Patches, known: Mask, size: tuple[int, int]) -> Levels:
    """The ground's color at every pixel."""
    colors = Image.fromarray(_spread(seen.colors * known[..., None], known.astype(np.float32)).round().astype(np.uint8))
    covered = (0, 0, size[0] / _COARSE, size[1] / _COARSE)
    return np.asarray(colors.resize(size, Image.Resampling.BILINEAR, covered), np.float32)


def _spread(sums: Levels, weights: Levels) -> Levels:
    """Where nothing is known, the mean of a wider neighbourhood stands in."""
    known = sums / np.maximum(weights, 1e-6)[..., None]
    if weights.all():
        return known
    height, width = weights.shape
    both = np.pad(np.dstack([sums, weights]), ((0, height % 2), (0, width % 2), (0, 0)))
    halved = both[::2, ::2] + both[1::2, ::2] + both[::2, 1::2] + both[1::2, 1::2]
    wider = np.moveaxis(_spread(halved[..., :3], halved[..., 3]), -1, 0)
    bands = [Image.fromarray(band).resize((width, height), Image.Resampling.BILINEAR) for band in wider]
    return np.where(weights[..., None] > 0, known, np.dstack([np.asarray(band) for band in bands]))


def faintest(contrast: Levels, known: Mask) -> float:
    """The least contrast that is not the paper's own. Its lines, if it is ruled, are too few to count."""
    return max(_FAINTEST, _NOISE_TIMES * float(np.median(contrast[::_COARSE, ::_COARSE][known])))


def standing_out(contrast: Levels, least: float) -> Mask:
    """Edges lie halfway up their slope, and a faint mark counts only if it leads to a clear one."""
    ink = contrast > np.clip(_EDGE * masks.grown(contrast, 3), least, max(least, _PLAINLY))
    # Pixels that touch only at a corner are one line.
    ink[:-1, :-1] |= ink[1:, :-1] & ink[:-1, 1:] & ~ink[1:, 1:]
    ink[:-1, 1:] |= ink[:-1, :-1] & ink[1:, 1:] & ~ink[1:, :-1]
    return masks.holding(ink, contrast > _CLEARLY * least)
