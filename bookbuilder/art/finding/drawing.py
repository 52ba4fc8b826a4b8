"""The pixels of a figure as artwork: its silhouette, its lines and its colors."""

import shapely
from shapely import MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import Artwork, Layer, areas, polygons, strands
from bookbuilder.art.finding import colors, details, masks
from bookbuilder.art.finding.colors import Tint
from bookbuilder.art.finding.masks import Mask
from bookbuilder.art.finding.outlines import rough, smooth
from bookbuilder.art.finding.search import CRUMB, Sighting
from bookbuilder.base.geometry import clamped

# Shares of the figure's span:
_WHISKER = (0.006, 0.026)  # half the width of the widest, which goes by the pen
_PINHOLE = 0.012  # the smallest hole, dot or patch of color
_WIDEST_OUTLINE = 0.03
# Shares of its area:
_EYE = 0.03  # in a colored figure, a smaller white spot is no hole
_LEAST_FILL = 0.02
_PAPER = 225  # a fill that is lighter in red, green and blue is none


def drawing(found: Sighting, grain: float) -> Artwork:
    """`grain` is the size of the file's own pixels."""
    span, fills = masks.span(found.figure), colors.fills(found.colors, found.figure, found.pen)
    pinhole = _PINHOLE * span
    if len(fills) > 1 and not found.is_cut_out and (whites := _white_parts(found)).any():
        found = found._replace(figure=found.figure | whites)
        fills = colors.fills(found.colors, found.figure, found.pen)
    silhouette, whiskers = _outlined(found, grain, span)
    if not silhouette:
        return Artwork(silhouette, silhouette)

    broad = [fill for fill in fills if _is_broad(fill, found)]
    lines = _lines(found, fills, bool(broad)) & found.figure
    widest = round(_WIDEST_OUTLINE * span)
    pen = found.pen or min(masks.line_width(lines & masks.rim(found.figure, widest)), widest)
    inner, inked = silhouette.buffer(-1.3 * pen - 2), smooth(lines, grain, pinhole**2 / 2)
    marks = MultiPolygon([mark for mark in polygons(inked & inner) if details.extent(mark) > pinhole])

    patches = _patches(fills[1:], lines, silhouette, pen, grain, pinhole) if broad else []
    flat = [] if colors.is_textured(found.colors, found.figure) else patches
    things = [area for fill, area in flat if colors.has_edge(fill, found.colors, found.figure)]
    rooms = _rooms(found.figure & ~lines, round(pinhole)) if marks else []
    rooms += [Polygon(part.exterior) for area in things for part in area.geoms if part.area > (3 * pen) ** 2]
    body = details.body(silhouette, marks, rooms, inner)

    # Beside the maze, its outer wall stands for the drawn outline.
    darks = areas(shapely.union_all([marks, whiskers, areas(inked & areas(silhouette - body.buffer(0.5)))]))
    seams = _seams(things, inner - darks.buffer(3 * grain), pinhole)
    if not any(fill.is_colorful for fill in broad):
        return Artwork(silhouette, body, (), seams, darks)
    layers = [Layer(silhouette, fills[0].color), *(Layer(area, fill.color) for fill, area in patches)]
    if shown := areas(darks - body):  # under the maze, even a pale line would pass for a wall
        layers.append(Layer(shown, colors.usual(found.colors, lines if lines.any() else masks.rim(found.ink))))
    return Artwork(silhouette, body, tuple(layers), seams, darks)


def _patches(
    fills: list[Tint], lines: Mask, silhouette: MultiPolygon, pen: float, grain: float, pinhole: float
) -> list[tuple[Tint, MultiPolygon]]:
    """Each fill with its area, if any of it shows."""
    smoothed = (smooth(_without_lines(fill, lines, pen), 1.5 * grain, pinhole**2) for fill in fills)
    return [(fill, shown) for fill, area in zip(fills, smoothed) if (shown := areas(area & silhouette))]


def _without_lines(fill: Tint, lines: Mask, pen: float) -> Mask:
    """Where lines meet they are wide enough to give a color, which would show as scraps."""
    if fill.is_dark and lines.any():
        return fill.where & masks.grown(masks.thick(fill.where, round(pen)), round(pen))
    return fill.where


def _white_parts(found: Sighting) -> Mask:
    """The holes that are small, or have something drawn in them, or have only a line between them and the ground."""
    figure = found.figure
    holes = masks.labelled(masks.filled(figure) & ~figure)
    walled = masks.filled(masks.thick(figure, round(_WIDEST_OUTLINE * masks.span(figure) / 2)))
    return masks.holding(holes > 0, (masks.sizes(holes)[holes] < _EYE * figure.sum()) | found.ink | ~walled)


def _outlined(found: Sighting, grain: float, span: int) -> tuple[MultiPolygon, MultiPolygon]:
    """The silhouette, and the ink that sticks out of it."""
    whole = smooth(found.figure, grain, (_PINHOLE * span) ** 2)
    trimmed = details.trimmed(whole, clamped(1.1 * found.pen, _WHISKER[0] * span, _WHISKER[1] * span))
    largest = max((part.area for part in trimmed.geoms), default=0)
    silhouette = MultiPolygon([part for part in trimmed.geoms if part.area > CRUMB * largest])
    outside = [part for part in polygons(whole - silhouette) if details.extent(part) > 3 * _PINHOLE * span]
    whiskers = MultiPolygon([part for part in outside if part.dwithin(silhouette, 2)])
    return silhouette, smooth(found.ink & masks.grown(masks.painted(whiskers, found.ink), 2), grain)


def _is_broad(fill: Tint, found: Sighting) -> bool:
    """Neither the paper nor the pen."""
    if min(fill.color) > _PAPER or (found.pen and fill.is_dark):
        return False
    return bool(masks.thick(fill.where, round(found.pen)).sum() > _LEAST_FILL * found.figure.sum())


def _lines(found: Sighting, fills: list[Tint], is_filled: bool) -> Mask:
    """What is drawn on the fills."""
    if found.pen and not is_filled:
        return found.ink
    is_on_light = bool(fills) and fills[0].is_light
    dark = found.ink & colors.dark(found.colors) & is_on_light
    if not found.pen:
        return dark
    thin = found.ink & ~masks.thick(found.ink, round(found.pen) + 1)
    return dark | thin


def _rooms(paper: Mask, leak: int) -> list[Polygon]:
    """Lines that miss each other by about `leak` still part two rooms."""
    cores = rough(masks.shrunk(paper, leak // 2 + 2), 4).geoms
    return [Polygon(core.exterior).buffer(leak // 2 + 2, join_style="mitre", mitre_limit=2) for core in cores]


def _seams(patches: list[MultiPolygon], where: BaseGeometry, shortest: float) -> MultiLineString:
    """Where colors meet with no line between them: in black ink, one is needed."""
    seams = []
    for patch in patches:
        seams += strands(shapely.line_merge(MultiLineString(strands(patch.boundary & where))))
        where = where - patch.buffer(shortest / 2)
    return MultiLineString([seam for seam in seams if seam.length > 2 * shortest])
