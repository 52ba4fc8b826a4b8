"""The pixels of a figure as artwork: its silhouette, its lines, its few flat colors, and the body for a maze.

A detail is a dot, a short stroke or a window. It stays drawn, and details that lie near each other make one cluster.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image
from shapely import MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import artwork
from bookbuilder.art.artwork import Artwork, Layer, areas, as_color, closed, extent, opened, polygons
from bookbuilder.art.finding import masks
from bookbuilder.art.finding.ground import strongest
from bookbuilder.art.finding.masks import Floats, Mask, rough_area, smooth_area
from bookbuilder.art.finding.search import CRUMB, FoundFigure
from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import clamped

# Shares of the figure's span:
_WHISKER = (0.006, 0.026)  # the least and most for half the width of a whisker, which goes by the pen
_PINHOLE = 0.012  # the smallest hole, dot or patch of color
_WIDEST_OUTLINE = 0.03
# Shares of its area:
_EYE = 0.03  # in a colored figure, a smaller white spot is no hole
_LEAST_COLOR, _LEAST_FILL = 0.0015, 0.02  # for a color to count at all, and as a broad fill
_TEXTURED = 0.3  # with more than this that is not flat, it is like a photograph
# Of 255:
_PAPER, _DARK = 225, 95  # a color that is lighter in red, green and blue is paper; one that is darker may be a line
_APART = 42  # nearer colors are one
_COLORFUL = 28  # between the strongest and the weakest of red, green and blue
_FLAT = 14  # the most that a fill changes from pixel to pixel
_MOST_COLORS = 8

# For details. Lengths are shares of the figure's span.
_LEAST_BODY = 0.6  # of the silhouette
_MARGIN = 0.018  # round a detail
_NEAR = 0.05  # details within twice this are one cluster
_THIN, _THIN_BY_A_FACE = 0.032, 0.08  # half the narrowest band of maze that is left beside a cluster
_SHORTEST = 0.014  # of a detail
_FREE, _ATTACHED = (_SHORTEST, 0.6), (0.05, 0.22)  # the lengths of a detail, and of one that meets the outline
_SWEEP = 0.2  # the tightest curve by which the maze's edge leaves the outline to go round a cluster
_SMALL_ROOM, _HEAD = 0.07, 0.36  # of the silhouette: a window or a wheel; a room that a face may claim
_PATTERN = 7  # so many strokes are hatching, and so many rooms of one size are scales or bricks
_MOST_CLUSTERS = 6
_INTRICATE = 10  # details in one cluster
_FACE = 0.25  # how far a face reaches from an eye
_FINE = 0.0003  # a length that does not show
_ROUND = 0.36 * 3.14  # a round thing's least area, against the square of the radius of the circle round it
_SOLID_DOT, _CONVEX_WINDOW = 0.6, 0.85  # the shares of their hulls that they fill
_STRAIGHT = 0.15  # the most area in a straight stroke's hull, against the square of its length


class _FlatColor(NamedTuple):
    color: Color
    where: Mask

    @property
    def is_dark(self) -> bool:
        return max(self.color) < _DARK


def figure_artwork(found: FoundFigure, grain: float) -> Artwork:
    """The artwork of a figure, in pixels. `grain` is the size of the file's own pixels."""
    span, fills = masks.span(found.figure), _fills(found)
    pinhole = _PINHOLE * span
    if len(fills) > 1 and not found.is_cut_out and (whites := _white_parts(found)).any():
        found = found._replace(figure=found.figure | whites)
        fills = _fills(found)
    silhouette, whiskers = _outlined(found, grain, span)
    if not silhouette:
        return Artwork(silhouette, silhouette)

    # The lines, and those of them that lie clear of the outline.
    broad = [fill for fill in fills if _is_broad(fill, found)]
    lines = _lines(found, fills, bool(broad)) & found.figure
    widest = round(_WIDEST_OUTLINE * span)
    pen = found.pen or min(masks.line_width(lines & masks.rim(found.figure, widest)), widest)
    inner, inked = silhouette.buffer(-1.3 * pen - 2), smooth_area(lines, grain, pinhole**2 / 2)
    strokes = MultiPolygon([stroke for stroke in polygons(inked & inner) if extent(stroke) > pinhole])

    # The patches of other colors than the main one, and the rooms that they and the lines bound.
    others = fills[1:] if broad else []
    smoothed = (smooth_area(_without_lines(fill, lines, pen), 1.5 * grain, pinhole**2) for fill in others)
    patches = [(fill, shown) for fill, area in zip(others, smoothed) if (shown := areas(area & silhouette))]
    things = [] if is_textured(found) else [area for fill, area in patches if _has_edge(fill, found)]
    leak = round(pinhole) // 2 + 2  # lines that miss each other by twice this still part two rooms
    cores = polygons(rough_area(masks.shrunk(found.figure & ~lines, leak), 4)) if strokes else []
    rooms = [Polygon(core.exterior).buffer(leak, join_style="mitre", mitre_limit=2) for core in cores]
    rooms += [Polygon(part.exterior) for area in things for part in area.geoms if part.area > (3 * pen) ** 2]
    body = _body(silhouette, strokes, rooms, inner)

    # Beside the maze, its outer wall stands for the drawn outline.
    darks = areas(shapely.union_all([strokes, whiskers, areas(inked & areas(silhouette - body.buffer(0.5)))]))
    seams = _seams(things, inner - darks.buffer(3 * grain), pinhole)
    if not any(np.ptp(fill.color) > _COLORFUL and not fill.is_dark for fill in broad):
        return Artwork(silhouette, body, (), seams, darks)
    layers = [Layer(silhouette, fills[0].color), *(Layer(area, fill.color) for fill, area in patches)]
    if shown := areas(darks - body):  # under the maze, even a pale line would pass for a wall
        pen_colors = found.colors[lines if lines.any() else masks.rim(found.ink)]
        layers.append(Layer(shown, as_color(np.median(pen_colors, axis=0))))
    return Artwork(silhouette, body, tuple(layers), seams, darks)


def _fills(found: FoundFigure) -> list[_FlatColor]:
    """The flat colors of a figure, the largest first. Lines, and the blends along edges, give no color."""
    figure, image = found.figure, Image.fromarray(found.colors.astype(np.uint8))
    small = masks.calmed(image.reduce(2), 7 if is_textured(found) else 1)
    calm = np.asarray(small, np.float32)
    steps = strongest(calm - np.roll(calm, 1, 0)) + strongest(calm - np.roll(calm, 1, 1))
    flat = masks.shrunk((steps < 2 * _FLAT) & figure[::2, ::2], max(1, round(found.pen / 4)))
    palette = _palette(calm[flat][::3], _LEAST_COLOR * figure.sum() / 12)
    if len(palette) < 2:
        return [_FlatColor(as_color(color), figure) for color in palette]
    full = np.asarray(small.resize(figure.shape[::-1], Image.Resampling.BILINEAR), np.float32)[figure]
    nearest = np.full(figure.shape, -1)
    nearest[figure] = np.argmin([((full - color) ** 2) @ np.ones(3, np.float32) for color in palette], axis=0)
    # A blend of two colors may pass for a third, but only in a thin seam.
    near = ((as_color(color), nearest == k) for k, color in enumerate(palette))
    fills = [_FlatColor(color, mask & masks.grown(masks.thick(mask, 2), 2)) for color, mask in near]
    return sorted(fills, key=lambda fill: -fill.where.sum())


def _palette(samples: Floats, least: float) -> list[Floats]:
    """The colors that over `least` samples have. The commonest takes those near it, and so on with the rest."""
    palette: list[Floats] = []
    while len(samples) > least and len(palette) < _MOST_COLORS:
        boxes = (samples // 16).astype(int) @ np.array([256, 16, 1])
        color = samples[boxes == np.bincount(boxes).argmax()].mean(axis=0)
        near = strongest(samples - color) < _APART
        if near.sum() < least:
            break
        palette.append(np.median(samples[near], axis=0))
        samples = samples[~near]
    return palette


def is_textured(found: FoundFigure) -> bool:
    """Whether much of a figure is neither flat nor gently shaded, as in a photograph or in crayon."""
    steps = strongest(found.colors[2::2, 2::2] - found.colors[:-2:2, :-2:2])
    inside = masks.shrunk(found.figure, 3)[2::2, 2::2]
    return bool((steps[inside] > _FLAT / 2).sum() > _TEXTURED * inside.sum())


def _has_edge(fill: _FlatColor, found: FoundFigure) -> bool:
    """Whether a fill is a thing of its own, and not a band of some shading."""
    colors, (rows, columns) = found.colors, np.nonzero(masks.rim(fill.where) & masks.shrunk(found.figure, 4))
    steps = [colors[rows + dy, columns + dx] - colors[rows - dy, columns - dx] for dy, dx in ((3, 0), (0, 3))]
    return len(rows) > 0 and bool(np.median(np.maximum(*map(strongest, steps))) > 0.8 * _APART)


def _white_parts(found: FoundFigure) -> Mask:
    """The holes that are small, or have something drawn in them, or have only a line between them and the ground."""
    figure = found.figure
    holes = masks.labelled(masks.filled(figure) & ~figure)
    walled = masks.filled(masks.thick(figure, round(_WIDEST_OUTLINE * masks.span(figure) / 2)))
    return masks.holding(holes > 0, (masks.sizes(holes)[holes] < _EYE * figure.sum()) | found.ink | ~walled)


def _outlined(found: FoundFigure, grain: float, span: int) -> tuple[MultiPolygon, MultiPolygon]:
    """The silhouette, and the ink that sticks out of it."""
    whole = smooth_area(found.figure, grain, (_PINHOLE * span) ** 2)
    trimmed = _without_whiskers(whole, clamped(1.1 * found.pen, _WHISKER[0] * span, _WHISKER[1] * span))
    largest = max((part.area for part in trimmed.geoms), default=0)
    silhouette = MultiPolygon([part for part in trimmed.geoms if part.area > CRUMB * largest])
    outside = [part for part in polygons(whole - silhouette) if extent(part) > 3 * _PINHOLE * span]
    whiskers = MultiPolygon([part for part in outside if part.dwithin(silhouette, 2)])
    return silhouette, smooth_area(found.ink & masks.grown(masks.painted(whiskers, found.ink), 2), grain)


def _is_broad(fill: _FlatColor, found: FoundFigure) -> bool:
    """Whether a fill covers a fair part of the figure, and is neither the paper nor the pen."""
    if min(fill.color) > _PAPER or (found.pen and fill.is_dark):
        return False
    return bool(masks.thick(fill.where, round(found.pen)).sum() > _LEAST_FILL * found.figure.sum())


def _lines(found: FoundFigure, fills: list[_FlatColor], is_filled: bool) -> Mask:
    """The ink that is drawn on the fills."""
    if found.pen and not is_filled:
        return found.ink
    is_on_light = bool(fills) and max(fills[0].color) > 1.25 * _DARK  # enough for a dark line to show
    dark = found.ink & (strongest(found.colors) < _DARK) & is_on_light
    return dark | (found.ink & ~masks.thick(found.ink, round(found.pen) + 1)) if found.pen else dark


def _without_lines(fill: _FlatColor, lines: Mask, pen: float) -> Mask:
    """A fill's pixels, less any crossings of lines: those are wide enough to give a color, and show as scraps."""
    if fill.is_dark and lines.any():
        return fill.where & masks.grown(masks.thick(fill.where, round(pen)), round(pen))
    return fill.where


def _seams(patches: list[MultiPolygon], where: BaseGeometry, shortest: float) -> MultiLineString:
    """Lines for black ink, where two colors meet with no line between them."""
    seams = []
    for patch in patches:
        seams += artwork.merged_strands(patch.boundary & where)
        where = where - patch.buffer(shortest / 2)
    return MultiLineString([seam for seam in seams if seam.length > 2 * shortest])


def _body(silhouette: MultiPolygon, ink: BaseGeometry, rooms: list[Polygon], inner: BaseGeometry) -> MultiPolygon:
    """The silhouette without the details that stay drawn.

    `ink` is the lines and dots in `inner`, which is clear of the outline. `rooms` are what lines or colors bound.
    """
    span = extent(silhouette)
    dots, strokes = _dots_and_strokes(ink, inner, span)
    details = [*dots, *strokes, *_windows(rooms, silhouette.area, span)]
    eyes = _eyes(dots, span)
    heads = [room for room in rooms if room.area < _HEAD * silhouette.area and _is_round(room)]
    together = shapely.union_all(details)
    clusters = polygons(closed(together, _NEAR * span) | together)
    groups = [[detail for detail in details if detail.intersects(cluster)] for cluster in clusters]
    groups.sort(key=lambda group: (not any(eye in group for eye in eyes), -sum(detail.area for detail in group)))
    left: BaseGeometry = silhouette
    for group in groups[:_MOST_CLUSTERS]:
        for kept, thin in _choices(group, [eye for eye in eyes if eye in group], heads, span):
            rest = _without(left, kept, thin * span, span)
            if rest.area > _LEAST_BODY * silhouette.area and len(polygons(rest)) <= len(polygons(left)):
                left = rest
                break
    return areas(left)


def _dots_and_strokes(ink: BaseGeometry, inner: BaseGeometry, span: float) -> tuple[list[Polygon], list[Polygon]]:
    """The dots and the strokes that are worth keeping."""
    edge = inner.boundary.buffer(_FINE * span)

    def is_detail(spot: Polygon) -> bool:
        least, most = _ATTACHED if spot.intersects(edge) else _FREE
        return least * span < extent(spot) < most * span

    dots, curves, straights = list[Polygon](), list[Polygon](), list[Polygon]()
    for spot in polygons(ink):
        whole, hull = Polygon(spot.exterior), spot.convex_hull
        if spot.area > _SOLID_DOT * hull.area and _is_round(whole):
            dots.append(whole)
        elif extent(spot) > _ATTACHED[0] * span:
            (straights if hull.area < _STRAIGHT * extent(spot) ** 2 else curves).append(whole)
    strokes = [spot for alike in (curves, straights) if len(alike) < _PATTERN for spot in alike]
    return list(filter(is_detail, dots)), list(filter(is_detail, strokes))


def _windows(rooms: list[Polygon], whole: float, span: float) -> list[Polygon]:
    """The small, round and convex rooms, unless there are so many alike that they are a pattern."""
    small = [room for room in rooms if (_SHORTEST * span) ** 2 < room.area < _SMALL_ROOM * whole and _is_round(room)]
    small = [room for room in small if room.area > _CONVEX_WINDOW * room.convex_hull.area]
    return [room for room in small if sum(0.7 < other.area / room.area < 1.4 for other in small) < 2 * _PATTERN]


def _is_round(area: BaseGeometry) -> bool:
    """Whether an area is round or square, and not long."""
    return bool(area.area > _ROUND * shapely.minimum_bounding_radius(area) ** 2)


def _eyes(dots: list[Polygon], span: float) -> list[Polygon]:
    """The highest pair of like dots side by side, or else the largest dot."""
    dots = sorted(dots, key=lambda dot: -dot.area)[:_INTRICATE]
    pairs = [
        [one, other]
        for one, other in combinations(dots, 2)
        if other.area > one.area / 2
        and 2 * abs(one.centroid.y - other.centroid.y) < one.centroid.distance(other.centroid) < 1.5 * _FACE * span
    ]
    return min(pairs, key=lambda pair: pair[0].centroid.y, default=dots[:1])


def _choices(
    group: list[Polygon], eyes: list[Polygon], heads: list[Polygon], span: float
) -> Iterator[tuple[Sequence[BaseGeometry], float]]:
    """What to keep of a cluster, the most first; each with the thinnest band to leave beside it."""
    if len(group) > _INTRICATE:  # fur or foliage, in which only a face counts
        group = [detail for detail in group if any(extent(detail | eye) < _FACE * span for eye in eyes)]
    if not group:
        return
    hull = shapely.union_all(group).convex_hull
    head = [room for room in heads if eyes and (room & hull).area > 0.7 * hull.area]
    if len(eyes) == 2:
        yield [*head, hull], _THIN_BY_A_FACE
    if head:
        yield [*head, hull], _THIN
    yield [hull], _THIN
    yield group, _THIN / 2
    if eyes:
        yield eyes, _THIN / 2


def _without(area: BaseGeometry, details: Sequence[BaseGeometry], thin: float, span: float) -> BaseGeometry:
    """An area less some details and their margin, the thin bands beside them, and the scraps that they cut off."""
    taken = closed(shapely.union_all(details).buffer(_MARGIN * span), _MARGIN * span).simplify(_FINE * span)
    rest, touch = area - taken, 10 * _FINE * span
    roomy = polygons(opened(rest, thin).buffer(_FINE * span))
    largest = max((part.area for part in roomy), default=0)
    kept = MultiPolygon([part for part in roomy if part.area > largest / 6 or not part.dwithin(taken, touch)])
    bands = [piece for piece in polygons(rest - kept) if piece.dwithin(taken, touch)]
    gone = polygons(shapely.union_all([taken, *bands]).buffer(_FINE * span))
    swept = [part if area.contains(part) else part | closed(part, _SWEEP * span) for part in gone]
    parts = polygons(area - shapely.union_all(swept))
    return MultiPolygon([part for part in parts if part.area > (thin / 2) ** 2 or not part.dwithin(taken, thin)])


def _without_whiskers(figure: MultiPolygon, radius: float) -> MultiPolygon:
    """A figure without its whiskers. Sharp corners stay, and so do the necks between its parts."""
    core = figure.buffer(-radius)
    parts = polygons(core.buffer(1.05 * radius))
    pointed = core.buffer(1.05 * radius, join_style="mitre", mitre_limit=8)
    whiskers = [
        piece
        for piece in polygons(figure - MultiPolygon(parts))
        if piece.area > radius * radius / 2
        and (piece & pointed).area < 0.6 * piece.area
        and shapely.dwithin(parts, piece, radius / 10).sum() < 2
    ]
    return areas(figure - MultiPolygon(whiskers).buffer(radius / 50))
