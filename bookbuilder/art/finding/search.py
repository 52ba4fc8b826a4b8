"""Which pixels are the figure. The search goes inward, past clear margins, tables and frames.

The gaps in a drawn outline are closed, by carrying each loose end on to the ink before it.
"""

from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageFilter
from shapely import MultiPoint, Polygon

from bookbuilder.art.artwork import extent, polygons
from bookbuilder.art.finding import ground, masks
from bookbuilder.art.finding.masks import Floats, Mask, rough_area
from bookbuilder.art.images import on_white

CRUMB = 0.02  # a piece that is under this share of the largest is dropped
_CLEAR = 0.005  # the least share of clear pixels in an image that is cut out
_MOST_FRAMES = 4
_SPECK, _SMALLEST = 12, 24  # the pixels of a speck, and the least span of a figure
_PEN = 0.035  # half the width of the widest line, as a share of the figure's span
_GAPS = (0.14, 0.4)  # the longest gap that is closed, likewise: the second if the first leaves the outline open
_ENCLOSED = 0.3  # the least share of its hull that a closed outline encloses
_SOLID_INK, _SOLID_WHOLE = 0.8, 0.6  # a solid figure: the share of its ink that is no line, and of its area that is ink
_ROOMY, _ROOMY_IF_BOLD = 0.1, 0.35  # the least paper that an outline encloses, against the ink of its lines
_RECTANGLE, _SLANTED_RECTANGLE = 0.95, 0.85  # the share that a rectangle fills of the true one round it
_FRAME = 0.6  # a rectangle that is this much of the image is only a frame or a backing
_MOTIF = 0.4  # so is a smaller one, if what it holds is one figure and spans this much of it
_ONE_FIGURE, _ONE_RECTANGLE = 0.8, 0.85  # the share of all pieces that the largest has
_OPENING = 0.7  # the least share of a frame that is open
_BLACK, _FAINTEST_OPACITY = 40, 16  # of 255
_FAINTEST_INK, _NOISE_TIMES = 16, 3.5  # ink differs by this much, and by so many times the paper's own unevenness
_GRAIN = 2  # of 255: the most that a clean ground typically differs from itself
_PAPER_TINT = 50  # of 255, between the strongest and the weakest of red, green and blue

_HAIRLINE = 2  # gaps of twice so many pixels close wherever they are
_TIP = 2.3  # how far the edge turns round a loose end, in radians
_AHEAD, _FACING = 0.8, 0.3  # cosines: how squarely an end must point at a line, or at another end
_TO_A_LINE = 0.4  # an end reaches only this share as far for a line as for another end
_MOST_ENDS = 300


class FoundFigure(NamedTuple):
    figure: Mask  # with what its outline encloses
    ink: Mask
    colors: Floats  # as they would be on white paper, in an even light
    within: Mask  # the sheet, or the inside of the frame
    pen: float = 0  # the width of its lines, if it is a line drawing
    is_cut_out: bool = False  # its ground is clear, so a white part is no hole
    is_on_dark: bool = False  # it is lighter than its ground


def search(image: Image.Image) -> FoundFigure | None:
    """The figure in an RGBA image: None if that has no plain ground, and empty if nothing is on the ground."""
    flat, opacity = on_white(image), np.asarray(image.getchannel("A"), np.float32)
    whole = np.ones(opacity.shape, bool)
    if (opacity < opacity.max() / 2).mean() < _CLEAR:
        return _inward(flat, _on_ground(flat, whole))
    ink = ground.standing_out(opacity, max(_FAINTEST_OPACITY, opacity.max() / 3))
    return _inward(flat, _figure(ink, np.asarray(flat, np.float32), whole)._replace(is_cut_out=True))


def _inward(image: Image.Image, found: FoundFigure | None, frames: int = 0) -> FoundFigure | None:
    """The figure inside what was found, if that is only a frame or a backing; or else what was found."""
    if not found or frames == _MOST_FRAMES or not (frame := _rectangle(found.figure)):
        return found
    inside = masks.painted(frame.buffer(-3), found.ink)
    opening = rough_area(masks.thick(inside & ~found.ink, 4)).convex_hull
    if opening.area > _OPENING * frame.area:  # it is a frame, and no solid backing
        inside = masks.painted(opening.buffer(-3), found.ink)
    if not (inner := _inward(image, _on_ground(image, inside), frames + 1)):
        return None
    if not inner.figure.any():
        return found
    is_one = masks.sizes(masks.labelled(inner.figure)).max() > _ONE_FIGURE * inner.figure.sum()
    is_motif = is_one and masks.span(inner.figure) > _MOTIF * masks.span(found.figure)
    is_backing = frame.area > _FRAME * found.within.sum() and (is_one or not found.pen)
    return inner if is_motif or is_backing else found


def _rectangle(figure: Mask) -> Polygon | None:
    """The outline of a figure that is one rectangle, or else None."""
    pieces = polygons(rough_area(masks.filled(figure)))
    largest = max(pieces, key=lambda piece: piece.area, default=None)
    if not largest or largest.area < _ONE_RECTANGLE * sum(piece.area for piece in pieces):
        return None
    corners = largest.convex_hull.simplify(0.01 * largest.length)  # seen at a slant, it has no right angles
    is_slanted = shapely.get_num_coordinates(corners) == 5 and abs(corners.area / largest.area - 1) < 0.02
    least = _SLANTED_RECTANGLE if is_slanted else _RECTANGLE
    return largest if largest.area > least * largest.oriented_envelope.area else None


def _on_ground(image: Image.Image, within: Mask) -> FoundFigure | None:
    """The figure in a part of the image: on a sheet of paper, if one lies there, or else on all of that part."""
    seen = ground.patches(image, within)
    if sheet := ground.sheet_of_paper(seen):
        paper = within & masks.painted(sheet, within)
        found = _against(image, ground.patches(image, paper), paper)
        # With nothing on it, white on black is a figure and no sheet.
        if (found and found.figure.any()) or seen.color(masks.rim(seen.within)).max() > _BLACK:
            return found
    return _against(image, seen, within)


def _against(image: Image.Image, seen: ground.Patches, within: Mask) -> FoundFigure | None:
    """The figure that stands out from the ground of some patches. None if they have no plain ground."""
    if (known := ground.ground_patches(seen)) is None:
        return None
    behind, colors = ground.ground_colors(seen, known, image.size), np.asarray(image, np.float32)
    contrast = ground.strongest(colors - behind)
    if np.median(contrast[within][::7]) > _GRAIN:  # a slight blur calms that more than it does a line
        colors = np.asarray(image.filter(ImageFilter.GaussianBlur(0.8)), np.float32)
        contrast = ground.strongest(colors - behind)
    unevenness = float(np.median(contrast[:: ground.COARSE, :: ground.COARSE][known]))  # rules are too few to count
    least = max(_FAINTEST_INK, _NOISE_TIMES * unevenness)
    light = np.maximum(ground.strongest(behind), ground.DIMMEST_PAPER)
    gain = np.median(light[within][::7]) / light  # a stroke in shadow has less contrast than a rule in the light
    ink = ground.standing_out(ground.unruled(contrast * within * gain, least, within) / gain, least) & within
    paper = seen.color(known)
    is_on_dark = bool(ink.any() and colors[ink].mean() > paper.mean())
    if paper.min() > ground.DIMMEST_PAPER and np.ptp(paper) < _PAPER_TINT:  # make it white
        colors = np.minimum(colors * 255 / np.maximum(behind, 1), 255)
    found = _figure(ink, np.where(ink[..., None], colors, np.float32(255)), within)
    return found._replace(is_on_dark=is_on_dark)


def _figure(ink: Mask, colors: Floats, within: Mask) -> FoundFigure:
    """The figure that some ink makes, without specks, and filled in if it is a line drawing."""
    labels = masks.labelled(ink)
    ink = masks.sizes(labels)[labels] > _SPECK
    main = _without_strays(masks.filled(masks.grown(ink, 2)), within, CRUMB / 4) & ink
    if masks.span(main) < _SMALLEST:
        return FoundFigure(np.zeros_like(ink), ink, colors, within)
    figure, pen = _line_drawing(main, ink) or (main, 0)
    return FoundFigure(_without_strays(figure, within), ink, colors, within, pen)


def _without_strays(mask: Mask, within: Mask, crumb: float = CRUMB) -> Mask:
    """A mask without its crumbs. If its largest piece is clear of the rim, what reaches in over the rim goes too."""
    labels = masks.labelled(mask)
    counts = masks.sizes(labels)
    kept, at_rim = counts > crumb * counts.max(), np.unique(labels[masks.rim(within, 2)])
    if counts.argmax() not in at_rim:
        kept[at_rim] = False
    return np.asarray(kept[labels])


def _line_drawing(main: Mask, ink: Mask) -> tuple[Mask, float] | None:
    """All that a drawing's outline encloses, and the width of its pen. None for a solid or a slender figure."""
    rough = rough_area(main)
    longest = max(map(extent, rough.geoms))
    solid = masks.thick(main, max(2, round(_PEN * longest)))
    if solid.sum() > _SOLID_INK * main.sum() and main.sum() > _SOLID_WHOLE * masks.filled(main).sum():
        return None
    lines = main & ~solid
    pen = masks.line_width(lines)
    is_bold = pen > _PEN * longest  # as in an icon, whose openings are meant
    span, hull = masks.span(main), rough.convex_hull.area
    for gap in (0, *_GAPS) if is_bold else _GAPS:  # ever longer gaps are bridged, until enough is enclosed
        outlined = masks.filled(_bridged(ink, pen, gap * span))
        if masks.thick(outlined, round(pen) + 1).sum() > _ENCLOSED * hull:
            break
    paper = outlined & ~masks.grown(ink, 2)
    if paper.sum() < (_ROOMY_IF_BOLD if is_bold else _ROOMY) * lines.sum():
        return None
    holes = masks.filled(solid) & ~solid & ~ink
    return outlined & ~holes, pen


def _bridged(ink: Mask, width: float, longest: float) -> Mask:
    """The ink with its gaps of up to `longest` closed. `width` is that of the pen."""
    closed = ink | masks.shrunk(masks.grown(ink, _HAIRLINE), _HAIRLINE)
    edges = [masks.evenly(outline, 1) for outline, *_ in masks.loops(masks.filled(closed), 3 * width * width)]
    ends = [end for edge in edges for end in _loose_ends(edge, width)][:_MOST_ENDS]
    if not ends:
        return closed
    tips, ways = np.array([tip for tip, _, _ in ends]), np.array([way for _, way, _ in ends])
    points, bridges = np.vstack(edges)[::2], []
    for tip, way, edge in ends:
        facing = np.flatnonzero(np.sum((tip - tips) * ways, axis=1) > _FACING * np.hypot(*(tip - tips).T))
        if (k := _nearest(tips[facing], tip, way, _FACING, longest)) is not None:
            bridges.append(MultiPoint(np.vstack([edge, ends[facing[k]][2]])))
        elif (k := _nearest(points, tip + way * width, way, _AHEAD, _TO_A_LINE * longest)) is not None:
            bridges.append(MultiPoint(np.vstack([edge, edge + points[k] - tip + way])))
    return closed | masks.painted(shapely.union_all([bridge.convex_hull for bridge in bridges]), ink)


def _loose_ends(edge: Floats, width: float) -> list[tuple[Floats, Floats, Floats]]:
    """Each loose end along an edge: its tip, the direction in which it points, and the points round the tip."""
    arm = round(2.5 * width + 4)
    if len(edge) < 3 * arm:
        return []
    ways = edge - (np.roll(edge, arm, axis=0) + np.roll(edge, -arm, axis=0)) / 2
    lengths, near = np.hypot(*ways.T), np.arange(-arm // 2, arm // 2 + 1)
    tips = masks.peaks(lengths * (masks.turns(edge, arm) > _TIP), arm)
    return [(edge[k], ways[k] / lengths[k], edge[(k + near) % len(edge)]) for k in tips]


def _nearest(points: Floats, start: Floats, way: Floats, cosine: float, farthest: float) -> int | None:
    """The index of the nearest point that lies ahead of `start`, within an angle and a distance."""
    distances = np.hypot(*(points - start).T)
    ahead = np.flatnonzero(((points - start) @ way > cosine * distances) & (distances < farthest))
    return int(ahead[distances[ahead].argmin()]) if len(ahead) else None
