"""An emoji as artwork: its silhouette, its colors, its line art, and the body that is left for a maze.

kept.toml says what stays drawn in the listed shapes: a head, wheels or windows. For any other emoji that is guessed,
and no maze goes into a face: an animal keeps its whole head, if there is a neck to cut at, and any other figure with a
face has no body. Nor has one that is too thin for a maze, or that nobody would know by its outline.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import sqrt
from typing import NamedTuple, get_args

import numpy as np
import shapely
from shapely import LineString, MultiLineString, MultiPolygon, Polygon
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import artwork, emoji
from bookbuilder.art.artwork import (
    FLATNESS,
    SIDE,
    WHITE,
    Artwork,
    Layer,
    areas,
    closed,
    filled,
    opened,
    polygons,
    strands,
)
from bookbuilder.art.color.coats import Coat, blended, coats, opaque_layers, without_emblems
from bookbuilder.art.color.lineart import Inking, Part, Thresholds, eyes_among, glints, is_eye, line_art, parts
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Point
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.lines import EMOJI

_SEAM = 3  # half the widest gap between two colors that was not meant as one
_WHISKER = 10  # half the width of the thickest line that is no part of a silhouette
_SHORTEST_WHISKER = 40
_FINE_WHISKER = 5  # the width of one at a muzzle: as wide as the font has them, they would clot
_PUPIL = (35, 35, 35)
_PINHOLE, _SMALLEST_GAP = 900, 30  # the areas of a hole that the silhouette passes over, and of one painted white
_SLIVER = 7  # half the width of a gap that would look like a flaw
_LIGHTER = (*WHITE, 0.36)  # the clear paint that lightens a black coat
_DARKEST_FUR = 60  # of 255: what is darker in red, green and blue is an eye or a nose, and is not lightened

NARROWEST = 15  # half the width under which a limb, or a gap beside something kept, holds no path
_CORNER = 700  # the area of a tip that is not worth taking from the body
_JOINT = 14  # half the widest stroke between two parts that are taken as one
_CURVE_STEPS = 12  # between two points of a spline

_LEAST_BODY = 0.55  # as a share of the silhouette
_WIDEST_NECK = 1.35  # as a share of the side of a square as large as the head
_FACE = 110  # how far from an eye the rest of its face may begin
_CHIN = 25  # the least room between a face and a cut
_LEAST_WIDTH = 0.22 * SIDE  # at its widest: a little less than the slimmest listed shape, the giraffe
_LACE = SIDE / 45  # half the widest gap that a maze fills in
_PLAIN_OUTLINE = 0.84  # a figure that fills this share of a disc or a box has no outline of its own
_LEAST_LINES = 300  # the length of the lines on a figure that is drawn on
_SAMPLES = 120  # round the outline
_BOW, _OVERHANG = 0.1, 0.06  # of a collar, as shares of the neck

Numbers = Sequence[float]
"""x, y, x, y and so on."""


class Hints(NamedTuple):
    """What stays drawn in one emoji, and what is mended in its line art. kept.toml explains each field."""

    cuts: Sequence[Numbers] = ()
    parts: Sequence[Numbers] = ()
    ovals: Sequence[Numbers] = ()
    polygons: Sequence[Numbers] = ()
    added: Sequence[Numbers] = ()
    inside: Numbers = ()
    only: Numbers = ()
    black: Numbers = ()
    outlined: Numbers = ()
    stroke: Numbers = ()
    plain: Numbers = ()
    pupils: Sequence[Numbers] | None = None
    erased: Sequence[Numbers] = ()
    spots: Sequence[Numbers] = ()
    lines: Sequence[Numbers] = ()
    lighter: bool = False
    whole: bool = False

    @property
    def roles(self) -> dict[Point, Inking]:
        return {(x, y): role for role in get_args(Inking) for x, y in np.reshape(getattr(self, role), (-1, 2)).tolist()}


@cache
def hints_by_emoji() -> dict[str, Hints]:
    return {emoji.names().get(name, name): Hints(**table) for name, table in toml("emoji/kept").items()}


def spline(numbers: Numbers) -> LineString:
    """Catmull and Rom's spline through the points. It closes smoothly if it ends where it began."""
    points = np.array(numbers, dtype=float).reshape(-1, 2)
    loop = (points[0] == points[-1]).all()
    ends = (points[-2], points[1]) if loop else (2 * points[0] - points[1], 2 * points[-1] - points[-2])
    padded = np.vstack([ends[0], points, ends[1]])
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    t = (np.arange(_CURVE_STEPS) / _CURVE_STEPS)[:, None]
    along = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return LineString([*along.reshape(-1, 2), points[-1]])


def _polygon(corners: Numbers) -> Polygon:
    return Polygon(np.reshape(corners, (-1, 2)))


def _oval(numbers: Numbers) -> Polygon:
    x, y, across, up = numbers
    return scale(shapely.Point(x, y).buffer(1, quad_segs=24), across, up)


def fattest(area: BaseGeometry, inside: Numbers = ()) -> MultiPolygon:
    """The largest piece of an area that a path can run through, with its corners but without its slivers.

    A point `inside` another piece picks that one.
    """
    pieces = [p for p in polygons(opened(area, NARROWEST)) if not inside or p.contains(shapely.Point(inside))]
    if not pieces:
        return MultiPolygon()
    main = max(pieces, key=lambda piece: piece.area).buffer(0.3)
    corners = [tip for tip in polygons(area - main) if tip.area < _CORNER and tip.length < 9 * NARROWEST]
    whole = shapely.union_all([main, *(tip.buffer(0.1) for tip in corners)]) & area
    return areas(artwork.largest(whole).simplify(FLATNESS))


def _hinted_body(silhouette: MultiPolygon, parts: Sequence[Part], hints: Hints) -> MultiPolygon:
    if hints.whole:
        return MultiPolygon()
    room = silhouette & _picked(parts, hints.only) if hints.only else silhouette
    kept = [spline(cut).buffer(0.5) for cut in hints.cuts] + [_picked(parts, points) for points in hints.parts]
    kept += map(_oval, hints.ovals)
    kept += map(_polygon, hints.polygons)
    return fattest(room - shapely.union_all([Polygon(), *kept]), hints.inside)


def _picked(parts: Sequence[Part], numbers: Numbers) -> BaseGeometry:
    """The parts at some points, with the strokes between them and all that is drawn on them."""
    pieces = [piece for part in parts for piece in polygons(part.area)]
    found = [piece for piece in pieces if shapely.contains_xy(piece, numbers[::2], numbers[1::2]).any()]
    return filled(closed(shapely.union_all(found), _JOINT if len(numbers) > 2 else 1))


def _guessed_body(character: str, art: Artwork, parts: Sequence[Part]) -> MultiPolygon:
    figure = artwork.largest(art.silhouette)
    if emoji.has_trait("animal", character):
        body = _below_head(figure, parts, art.darks)
        return MultiPolygon() if _is_thin(body) else body
    # A disc or a box with lines on it, like a ball, a flag or a sign, is known by its inside alone.
    frames = shapely.minimum_bounding_circle(figure), figure.envelope
    is_drawn_on = art.lines.length + art.darks.length > _LEAST_LINES
    has_no_outline = is_drawn_on and any(figure.area > _PLAIN_OUTLINE * frame.area for frame in frames)
    if emoji.has_face(character) or has_no_outline or _is_thin(filled(closed(art.silhouette, _LACE))):
        return MultiPolygon()
    rings = (Polygon(piece.exterior) for part in parts for piece in polygons(part.area) if piece.interiors)
    wheels = [ring for ring in rings if is_eye(ring) and ring.bounds[1] < figure.bounds[1] + _CHIN]
    bodies = (fattest(figure - shapely.union_all(kept).buffer(1)) for kept in (wheels if len(wheels) > 1 else [], []))
    return next((body for body in bodies if body.area > _LEAST_BODY * figure.area), MultiPolygon([figure]))


def _is_thin(area: BaseGeometry) -> bool:
    return area.is_empty or 2 * artwork.widest_radius(area).length < _LEAST_WIDTH


def _below_head(figure: Polygon, parts: Sequence[Part], darks: MultiPolygon) -> MultiPolygon:
    """An animal's body without its head. Empty if no eye or no neck is found."""
    spots = [spot for spot in polygons(filled(darks)) if figure.contains(spot.centroid)]
    if not (eyes := eyes_among(spots)):
        return MultiPolygon()
    features = [*spots, *(part.area for part in parts if part.role == "stroke")]
    gaze = shapely.union_all(eyes)
    near = [one for one in features if one.distance(gaze) < _FACE and sqrt(one.envelope.area) < 3 * _FACE]
    neck = _neck(figure, shapely.union_all([gaze, *near]).convex_hull)
    body = fattest(figure - neck.buffer(0.5)) if neck else MultiPolygon()
    return body if body.area > _LEAST_BODY * figure.area and not body.intersects(gaze) else MultiPolygon()


def _neck(figure: Polygon, face: BaseGeometry) -> LineString | None:
    """The cut that is shortest for the size of the head. It bows away from the face, and reaches past the outline."""
    inside = figure.buffer(3)
    shapely.prepare(inside)
    for chord, head in _narrows(figure, least_head=2 * face.area):
        if head.contains(face.centroid) and chord.distance(face) > _CHIN and inside.contains(chord):
            a, b = shapely.get_coordinates(chord)
            middle, bow = (a + b) / 2, _BOW * (b - a)[::-1] * (1, -1)
            bow *= np.sign(bow @ (middle - face.centroid.coords[0]))
            return spline([*(a + _OVERHANG * (a - b)), *(middle + bow), *(b + _OVERHANG * (b - a))])
    return None


def _narrows(figure: Polygon, least_head: float) -> Iterator[tuple[LineString, Polygon]]:
    """Chords that could be a neck, the narrowest first; each with the smaller of the parts that it cuts off."""
    dots = shapely.line_interpolate_point(figure.exterior, np.arange(_SAMPLES) / _SAMPLES, normalized=True)
    points = shapely.get_coordinates(dots)
    x, y = points.T
    first, last = np.triu_indices(_SAMPLES, 3)
    # The shoelace formula, as a running sum, gives the area between each chord and the outline from first to last.
    swept = np.concatenate([[0], np.cumsum(x[:-1] * y[1:] - x[1:] * y[:-1])])
    cut_off = np.abs(swept[last] - swept[first] + x[last] * y[first] - x[first] * y[last]) / 2
    whole = Polygon(points).area
    heads = np.minimum(cut_off, np.abs(whole - cut_off)) + 1
    widths = np.hypot(x[last] - x[first], y[last] - y[first]) / np.sqrt(heads)
    fit = np.flatnonzero((widths < _WIDEST_NECK) & (heads < (1 - _LEAST_BODY) * whole) & (heads > least_head))
    for n in fit[np.argsort(widths[fit], kind="stable")]:
        start, end = first[n], last[n]
        head = np.vstack([points[end:], points[: start + 1]]) if cut_off[n] > whole / 2 else points[start : end + 1]
        yield LineString(points[[start, end]]), Polygon(head)


@lru_cache(maxsize=256)  # a hundred figures are listed
def emoji_artwork(character: str) -> Artwork:
    """The artwork of anything that `emoji.find` returns, as the shape of a maze."""
    hints = hints_by_emoji().get(character)
    art, found = assembled(character, coats(character), hints or Hints(), Thresholds())
    if not found:
        return art
    layers = art.layers
    if hints and hints.lighter:
        layers = tuple(Layer(area, blended(_LIGHTER, c) if max(c) > _DARKEST_FUR else c) for area, c in layers)
    body = _hinted_body(art.silhouette, found, hints) if hints else _guessed_body(character, art, found)
    return art._replace(body=body, layers=_without_slivers(layers), has_face=emoji.has_face(character))


def assembled(character: str, painted: Sequence[Coat], hints: Hints, limits: Thresholds) -> tuple[Artwork, list[Part]]:
    """An emoji's artwork, all of which is body, and the parts that it was drawn from."""
    painted = without_emblems(character, painted)
    if not (found := parts(painted, hints.roles, limits)):
        return _from_black_font(character), found
    ink = shapely.union_all([part.area for part in found])
    silhouette, whiskers = _outlines(shapely.union_all([ink, *map(_polygon, hints.added)]), limits.crumb)
    gaps = MultiPolygon([gap for gap in polygons(silhouette - ink) if gap.area > _SMALLEST_GAP])
    pupils = MultiPolygon([shapely.Point(x, y).buffer(radius) for x, y, radius in hints.pupils or ()])

    # A whisker is drawn alike on both sides of the outline.
    drawn = [p._replace(role="black") if p.role == "stroke" and p.area.intersects(whiskers) else p for p in found]
    lines, darks = line_art([*drawn, Part(pupils, "black")], silhouette)
    darks = areas((darks & silhouette | whiskers).simplify(FLATNESS).buffer(0))
    lights = glints(darks if hints.pupils is None else pupils)

    colors = opaque_layers(painted, (silhouette | whiskers).buffer(1))
    layers = (Layer(gaps, WHITE), *colors, Layer(pupils, _PUPIL), Layer(lights, WHITE))
    shown = tuple(layer for layer in layers if layer.area)
    return _redrawn(Artwork(silhouette, silhouette, shown, lines, areas(darks - lights)), whiskers, hints), found


def _redrawn(art: Artwork, whiskers: MultiPolygon, hints: Hints) -> Artwork:
    """The artwork with its line art erased and drawn anew, where the hints say so. Whiskers there get finer."""
    lines, darks = strands(art.lines), art.darks
    if hints.erased:
        boxes = [shapely.box(left, bottom, right, top) for left, bottom, right, top in hints.erased]
        blank = shapely.union_all(boxes) & art.silhouette.buffer(_SEAM)
        near = [one for one in whiskers.geoms if one.dwithin(blank, _SHORTEST_WHISKER)]
        whole = art.silhouette | whiskers  # so that a whisker is pared from both sides, and not from its root
        fine = (whole.buffer(min(_FINE_WHISKER / 2 - one.area / one.length, 0)) & one for one in near)
        left = opened(darks - shapely.union_all([blank, *near]), 1)
        spots = shapely.union_all([Polygon(), *map(_oval, hints.spots)]) & art.silhouette
        darks = areas(shapely.union_all([left, spots, *fine]).simplify(FLATNESS).buffer(0))
        lines = [line for line in strands(art.lines - blank) if line.length > 2 * _WHISKER]
    return art._replace(lines=MultiLineString([*lines, *map(spline, hints.lines)]), darks=darks)


def _from_black_font(character: str) -> Artwork:
    """Plain artwork, for an emoji that only the black font has."""
    font, scale = bundled_font(EMOJI), SIDE / 2600  # that font's advance
    glyph, placing = font.shape(character)[0][0].id, np.array([[scale, 0, 0], [0, scale, SIDE / 5], [0, 0, 1]])
    ink = artwork.enclosed(font.contours(glyph), placing)
    return artwork.plain(main_pieces(artwork.filled(closed(ink, _WHISKER)), Thresholds().crumb))


def _outlines(ink: BaseGeometry, crumb: float) -> tuple[MultiPolygon, MultiPolygon]:
    """The silhouette, and the whiskers that stick out of it."""
    whole = main_pieces(closed(ink, _SEAM).simplify(FLATNESS), crumb)
    silhouette = main_pieces(opened(whole, _WHISKER), crumb)
    if silhouette.area < whole.area / 2:  # it is all lines, like a web
        return whole, MultiPolygon()
    rest = polygons(whole - silhouette.buffer(1))
    whiskers = [piece.buffer(1.5) & whole for piece in rest if piece.length > 2 * _SHORTEST_WHISKER + 2 * _WHISKER]
    return areas(silhouette.simplify(FLATNESS)), areas(shapely.union_all(whiskers))


def main_pieces(area: BaseGeometry, crumb: float) -> MultiPolygon:
    """The pieces of an area that are over `crumb` times the largest, without their pinholes."""
    pieces = polygons(area)
    least = crumb * max((piece.area for piece in pieces), default=0)
    large = (piece for piece in pieces if piece.area > least)
    rings = ((piece.exterior, [hole for hole in piece.interiors if Polygon(hole).area > _PINHOLE]) for piece in large)
    return areas(shapely.union_all([Polygon(outline, holes) for outline, holes in rings]))


def _without_slivers(layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    """Where two limbs meet, the silhouette passes over a thin wedge of paper. This gives it the color beside it."""
    if not layers or layers[0].color != WHITE:
        return layers
    paper, *colors = layers
    slivers = [gap for gap in polygons(paper.area) if gap.area < _PINHOLE and opened(gap, _SLIVER).is_empty]
    beside = (max(reversed(colors), key=lambda layer: (layer.area & gap.buffer(_SEAM)).area) for gap in slivers)
    return paper, *(Layer(areas(gap.buffer(1)), layer.color) for gap, layer in zip(slivers, beside)), *colors
