"""What is behind the figure: its color at every point, however it is lit; what is printed on it; and what stands out.

Ruled, squared and dotted paper is rubbed out at any slant. Colors and contrasts run to 255.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image
from shapely import Polygon

from bookbuilder.art.finding import masks
from bookbuilder.art.finding.masks import Floats, Labels, Mask, rough_area

COARSE = 4  # the ground is studied at this fraction of the size, where lines vanish and noise is faint
_CALM = 7  # the most that light and shade change between coarse pixels
_ALIKE = 30  # the most that two patches of one ground differ
_WHITE = 205  # the darkest ground that counts as white
_WHITE_BONUS, _CORNER_BONUS = 1.0, 0.1  # added to a color's share of the rim
_RIM = 5  # coarse pixels: wider than a border that is too thin to be a patch
_LEAST_RIM = 0.12  # the share of the rim that the ground must hold
_LEAST_SHEET = 0.15  # of the image
DIMMEST_PAPER, _LIGHTER = 110, 12  # the least that a sheet is light, and that it is lighter than its table
_CONVEX = 0.93  # the share of its hull that a sheet fills
_LEAST_TABLE = 20  # coarse pixels of the rim
_SHEET_EDGE = 9  # pixels left out, for its shadow and its curl
_PLAINLY = 70  # a difference that is ink even beside far stronger ink
_EDGE = 0.45  # ink ends where it has this share of the strongest ink nearby
_CLEARLY = 1.6  # clear ink is so many times as strong as the faintest

_FEWEST_RULES, _MOST_RULES = 6, 200
_THIN = 4  # half the width of the widest rule
_VOTERS, _SLANTS, _BIN, _FEWEST_VOTES = 6000, 540, 3, 8  # for Hough's transform
_MISSES = 8  # the search ends after so many lines in a row that are no rules
_INKED, _BARE = 0.8, 0.2  # the shares of its way across the sheet that a rule is in ink, and is alone
_DARKER, _WIDER = 1.3, 1.7  # a stroke that crosses a rule stays if it is so much stronger, or shows so much more ink
_ALONG = 2  # where much of a rule is so many times as strong as the rest, a stroke runs along it
_ASKEW = 0.14  # radians by which perspective may turn a rule
_TILES, _ALL_OVER = 10, 0.9  # along the sheet's longer side; the share of them that a pattern is in
_MOST_FILLED = 0.6  # of those tiles
_PATTERN_AND_PEN = (0.25, 0.92)  # their ranks among the tiles, by the strongest ink in each
_PEN = 1.4  # the pen is told from a pattern by its strength, if that is so many times as great
_FEWEST_DOTS, _LARGEST_DOT = 80, 100  # the second in pixels
_ACROSS = np.arange(-_THIN - 1, _THIN + 2)

_Pixels = tuple[Labels, ...]
"""The rows and the columns of a rule's pixels: those across it, for each step along it."""


def strongest(differences: Floats) -> Floats:
    """The greatest of red, green and blue at each pixel, whatever its sign."""
    red, green, blue = np.moveaxis(abs(differences), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


class Patches(NamedTuple):
    """A coarse image, as the regions within which color changes only gently."""

    colors: Floats
    labels: Labels
    within: Mask

    def color(self, where: Mask) -> Floats:
        return np.asarray(np.median(self.colors[where], axis=0))


def patches(image: Image.Image, within: Mask) -> Patches:
    colors = np.asarray(masks.calmed(image.reduce(2), 5).reduce(COARSE // 2), np.float32)
    inside = np.asarray(Image.fromarray(within).convert("L").reduce(COARSE)) == 255
    steps = np.zeros(inside.shape, np.float32)
    for view, seen in ((steps, colors), (steps.T, colors.transpose(1, 0, 2))):
        step = strongest(np.diff(seen, axis=0))
        view[1:] = np.maximum(view[1:], step)
        view[:-1] = np.maximum(view[:-1], step)
    return Patches(colors, masks.labelled(inside & (steps <= _CALM)), inside)


def sheet_of_paper(seen: Patches) -> Polygon | None:
    """A light, straight-sided patch on something darker, which the image's edge may cut."""
    counts = masks.sizes(seen.labels)
    for label in np.argsort(-counts, kind="stable")[:3]:
        if counts[label] < _LEAST_SHEET * seen.within.sum() / 2:  # the other half may be drawn on
            break
        if corners := _as_sheet(seen, seen.labels == label):
            return Polygon(np.array(corners.exterior.coords) * COARSE).buffer(-_SHEET_EDGE)
    return None


def _as_sheet(seen: Patches, patch: Mask) -> Polygon | None:
    """The corners of a patch, in coarse pixels, if it is a sheet of paper."""
    whole = masks.filled(patch)
    hull = rough_area(whole).convex_hull
    table = masks.rim(seen.within, 2) & ~masks.grown(whole, 3)
    if hull.area < _LEAST_SHEET * seen.within.sum() or whole.sum() < _CONVEX * hull.area or table.sum() < _LEAST_TABLE:
        return None
    color = seen.color(patch)
    if color.min() <= DIMMEST_PAPER or color.mean() <= seen.color(table).mean() + _LIGHTER:
        return None
    corners = hull.simplify(0.012 * hull.length / 4)
    return corners if isinstance(corners, Polygon) and _has_square_corners(corners, masks.rim(seen.within, 4)) else None


def _has_square_corners(outline: Polygon, rim: Mask) -> bool:
    """Whether the long sides of an outline, other than those along the rim, lie about square to each other."""
    points = np.array(outline.exterior.coords)
    sides, middles = np.diff(points, axis=0) @ np.array([1, 1j]), ((points[1:] + points[:-1]) / 2).astype(int)
    sides = sides[~np.pad(rim, (0, 1), "edge")[middles[:, 1], middles[:, 0]]]
    if not 0 < (abs(sides) > 0.03 * outline.length).sum() <= 4:
        return False
    # With their angles taken four times, sides that are square to each other all point one way.
    return bool(abs(np.sum(abs(sides) * np.exp(4j * np.angle(sides)))) > 0.75 * abs(sides).sum())


def ground_patches(seen: Patches) -> Mask | None:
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


def _is_plain(colors: Floats, known: Mask) -> bool:
    """Whether a ground is of one color. Shadows may fall on it, and its hue may change evenly, as a sky's does."""
    places = np.column_stack([np.argwhere(known), np.ones(known.sum())])
    hues = colors[known] - colors[known].mean(axis=1, keepdims=True)
    return bool(np.quantile(strongest(hues - places @ np.linalg.lstsq(places, hues)[0]), 0.9) < _ALIKE)


def ground_colors(seen: Patches, known: Mask, size: tuple[int, int]) -> Floats:
    """The ground's color at every pixel."""
    colors = Image.fromarray(_spread(seen.colors * known[..., None], known.astype(np.float32)).round().astype(np.uint8))
    covered = (0, 0, size[0] / COARSE, size[1] / COARSE)
    return np.asarray(colors.resize(size, Image.Resampling.BILINEAR, covered), np.float32)


def _spread(sums: Floats, weights: Floats) -> Floats:
    """The weighted mean color at each pixel. Where nothing is known, that of a wider neighbourhood stands in."""
    known = sums / np.maximum(weights, 1e-6)[..., None]
    if weights.all():
        return known
    height, width = weights.shape
    both = np.pad(np.dstack([sums, weights]), ((0, height % 2), (0, width % 2), (0, 0)))
    halved = both[::2, ::2] + both[1::2, ::2] + both[::2, 1::2] + both[1::2, 1::2]
    wider = np.moveaxis(_spread(halved[..., :3], halved[..., 3]), -1, 0)
    bands = [Image.fromarray(band).resize((width, height), Image.Resampling.BILINEAR) for band in wider]
    return np.where(weights[..., None] > 0, known, np.dstack([np.asarray(band) for band in bands]))


def standing_out(contrast: Floats, least: float) -> Mask:
    """The pixels that are ink. Edges lie halfway up their slope, and faint ink counts if it leads to clear ink."""
    ink = contrast > np.clip(_EDGE * masks.grown(contrast, 3), least, max(least, _PLAINLY))
    # Pixels that touch only at a corner are one line.
    ink[:-1, :-1] |= ink[1:, :-1] & ink[:-1, 1:] & ~ink[1:, 1:]
    ink[:-1, 1:] |= ink[:-1, :-1] & ink[1:, 1:] & ~ink[1:, :-1]
    return masks.holding(ink, contrast > _CLEARLY * least)


def unruled(contrast: Floats, least: float, within: Mask) -> Floats:
    """The contrast with the paper's own lines, squares or dots rubbed out."""
    ink = contrast > least
    ceiling = _raised_over_rules(_pattern_ceiling(contrast, least, within), contrast, least, within)
    if not ceiling.any():
        return contrast
    # A pale fill is no rule, though one may run through it.
    is_printed = ink & (contrast < ceiling) & ~masks.thick(contrast > np.minimum(ceiling / 3, 2 * least), _THIN + 2)
    drawn = np.where((contrast < ceiling) & (is_printed | ~ink), 0, contrast)
    # Where a rule lies over a stroke, the stroke goes on.
    return np.where(is_printed, -masks.grown(-masks.grown(drawn, 2), 2), drawn)


def _pattern_ceiling(contrast: Floats, least: float, within: Mask) -> Floats:
    """The contrast up to which a pixel is of a pattern all over the sheet: paler or finer than the pen, or dots."""
    ceiling, tiles = np.zeros_like(contrast), _tiles(contrast > least, within)
    peaks = np.array([contrast[tile].max() for tile in tiles])
    if len(tiles) < 3 * _TILES or (peaks > least).mean() < _ALL_OVER:
        return ceiling
    if masks.thick(contrast > 2 * least, _THIN + 2).sum() > _MOST_FILLED * sum(contrast[tile].size for tile in tiles):
        return ceiling  # a solid figure with square bounds
    pattern, pen = np.quantile(peaks, _PATTERN_AND_PEN)
    cores = np.minimum(contrast, np.roll(contrast, 1, 0))
    cores = np.minimum(cores, np.roll(cores, 1, 1))  # a line of one pixel has none
    fine, broad = np.quantile([cores[tile].max() for tile in tiles], _PATTERN_AND_PEN)
    if pen > _PEN * pattern:
        ceiling[:] = min((pattern + pen) / 2, _PEN * pattern + least)
    elif broad > max(_PEN * fine, least):
        ceiling[~masks.grown(cores > (fine + broad) / 2, 1)] = np.inf
    sizes = masks.sizes(labels := masks.labelled(contrast > max(least, pattern / 2)))
    if len(sizes) > _FEWEST_DOTS and (dot := np.median(sizes)) < _LARGEST_DOT:
        ceiling[masks.grown((labels > 0) & (sizes[labels] < 2 * dot), 1)] = np.inf
    return ceiling


def _tiles(ink: Mask, within: Mask) -> list[tuple[slice, slice]]:
    """Squares over all that has ink, if that is most of the image."""
    if (side := masks.span(ink) // _TILES) < max(ink.shape) / (2 * _TILES):
        return []
    inked = (np.flatnonzero(ink.any(axis)) for axis in (1, 0))
    rows, columns = (range(found[0], found[-1] - side + 2, side) for found in inked)
    tiles = ((slice(y, y + side), slice(x, x + side)) for y in rows for x in columns)
    return [tile for tile in tiles if within[tile].all()]


def _raised_over_rules(pattern: Floats, contrast: Floats, least: float, within: Mask) -> Floats:
    """A pattern's ceiling, raised over the straight lines that it leaves, which may be as dark as the pen."""
    ink, ceiling = contrast > least, pattern.copy()
    thin = ink & ~masks.grown(masks.thick(ink, _THIN), 1)
    if masks.rim(thin).sum() < _FEWEST_RULES * min(ink.shape):
        return ceiling
    found = list(_rules(ink, thin, within))
    quarters = np.exp(4j * np.array([slant for _, slant in found]))  # rules that are square to each other point alike
    askew = abs(np.angle(quarters * quarters.sum().conj()) / 4)
    rules = [rule for (rule, _), off in zip(found, askew) if off < _ASKEW]
    for rule in rules if len(rules) >= _FEWEST_RULES else ():
        across, alone = contrast[rule], thin[rule].any(axis=1)
        if (across >= pattern[rule]).any(axis=1).mean() < _INKED:
            continue
        peaks, totals = across.max(axis=1), across.sum(axis=1)
        low, high = np.quantile(peaks[alone], (0.2, 0.7))
        most = _DARKER * (_DARKER * low if high > _ALONG * low else high) + least / 2
        # A stroke that is no stronger than the rule shows only as more ink across it.
        is_crossed = (peaks < most) & (totals > _WIDER * np.median(totals[alone]))
        ceiling[rule] = np.maximum(ceiling[rule], (most * ~is_crossed)[:, None])
    return ceiling


def _rules(ink: Mask, thin: Mask, within: Mask) -> Iterator[tuple[_Pixels, float]]:
    """The lines across the sheet, with their slants. Each thin pixel votes for lines, until its own is found."""
    points = np.argwhere(thin).astype(np.float32)
    points = points[np.arange(min(_VOTERS, len(points))) * 104729 % len(points)]  # a prime stride shuns the pattern
    angles = np.arange(_SLANTS) * np.pi / _SLANTS
    normals = np.array([np.cos(angles), np.sin(angles)], np.float32)
    reach = float(np.hypot(*ink.shape))
    bins = int(2 * reach / _BIN) + 1
    ballots = ((points @ normals + reach) / _BIN).astype(np.int32) + np.arange(_SLANTS) * bins
    votes, free, misses = np.bincount(ballots.ravel()), np.ones(len(points), bool), 0
    for _ in range(_MOST_RULES):
        best = int(votes.argmax())
        if votes[best] < _FEWEST_VOTES or misses == _MISSES:
            return
        near = free & (ballots[:, best // bins] == best)
        for _ in range(2):
            middle = points[near].mean(axis=0)
            along, across = np.linalg.svd(points[near] - middle, full_matrices=False)[2]
            near |= free & (abs((points - middle) @ across) < _BIN)
        np.subtract.at(votes, ballots[near].ravel(), 1)
        free &= ~near
        rule = _rule_through(middle, along, within)
        inked, bare = (mask[rule][:, abs(_ACROSS) < _BIN].max(axis=1) for mask in (ink, thin))
        is_rule = inked.sum() > _INKED * len(inked) and bare.sum() > _BARE * len(bare)
        misses = 0 if is_rule else misses + 1
        if is_rule:
            yield rule, float(np.arctan2(*along))


def _rule_through(middle: Floats, along: Floats, within: Mask) -> _Pixels:
    major, longest = int(abs(along).argmax()), max(within.shape)
    line = np.rint(middle + np.outer(np.arange(-longest, longest), along / along[major])).astype(np.intp)
    line = line[((line >= 0) & (line < within.shape)).all(axis=1)]
    line = line[within[line[:, 0], line[:, 1]]]
    return tuple(np.clip(line[:, n, None] + _ACROSS * (n != major), 0, within.shape[n] - 1) for n in (0, 1))
