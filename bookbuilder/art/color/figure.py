"""Puts the artwork of an emoji together: its silhouette, its colors, its line art and its body."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely import MultiLineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import artwork, emoji
from bookbuilder.art.artwork import FLATNESS, SIDE, WHITE, Artwork, Layer, areas, closed, opened, polygons
from bookbuilder.art.color.body import Hints, guessed_body, hinted_body, hints_by_emoji, polygon, spline
from bookbuilder.art.color.coats import Coat, coats, flattened, without_emblems
from bookbuilder.art.color.lineart import glints, line_art
from bookbuilder.art.color.parts import Part, Thresholds, parts

_SEAM = 3  # half the widest gap between two colors that was not meant as one
_WHISKER = 10  # half the width of the thickest line that is no part of a silhouette
_SHORTEST_WHISKER = 40
_PUPIL = (35, 35, 35)
_PINHOLE, _SMALLEST_GAP = 900, 30  # the areas of a hole that the silhouette passes over, and of one painted white
_SLIVER = 7  # half the width of a gap that would look like a flaw
_LIGHTER = 0.36  # of the way to white
_DARKEST_FUR = 60  # of 255: what is darker in red, green and blue is an eye or a nose, and is not lightened


@lru_cache(maxsize=128)
def emoji_artwork(character: str) -> Artwork:
    """The artwork of anything that `emoji.find` returns, as the shape of a maze."""
    hints = hints_by_emoji().get(character)
    art, found = assembled(character, coats(character), hints or Hints(), Thresholds())
    if not found:
        return art
    layers = tuple(map(_lightened, art.layers)) if hints and hints.lighter else art.layers
    body = hinted_body(art.silhouette, found, hints) if hints else guessed_body(character, art, found)
    return art._replace(body=body, layers=_without_slivers(layers), has_face=emoji.has_face(character))


def assembled(character: str, painted: Sequence[Coat], hints: Hints, limits: Thresholds) -> tuple[Artwork, list[Part]]:
    """An emoji's artwork, all of which is body, and the parts that it was drawn from."""
    painted = without_emblems(character, painted)
    if not (found := parts(painted, hints.roles, limits)):
        return _from_black_font(character), found
    ink = shapely.union_all([part.area for part in found])
    silhouette, whiskers = _outlines(shapely.union_all([ink, *map(polygon, hints.added)]), limits.crumb)
    gaps = MultiPolygon([gap for gap in polygons(silhouette - ink) if gap.area > _SMALLEST_GAP])
    pupils = MultiPolygon([shapely.Point(x, y).buffer(radius) for x, y, radius in hints.pupils or ()])

    # A whisker is drawn alike on both sides of the outline.
    drawn = [p._replace(role="black") if p.role == "stroke" and p.area.intersects(whiskers) else p for p in found]
    lines, darks = line_art([*drawn, Part(pupils, "black")], silhouette)
    lines = MultiLineString([*lines.geoms, *map(spline, hints.lines)])
    darks = areas((darks & silhouette | whiskers).simplify(FLATNESS).buffer(0))
    lights = glints(darks if hints.pupils is None else pupils)

    colors = flattened(painted, (silhouette | whiskers).buffer(1))
    layers = (Layer(gaps, WHITE), *colors, Layer(pupils, _PUPIL), Layer(lights, WHITE))
    shown = tuple(layer for layer in layers if layer.area)
    return Artwork(silhouette, silhouette, shown, lines, areas(darks - lights)), found


def _from_black_font(character: str) -> Artwork:
    """Plain artwork, for an emoji that only the black font has."""
    scale = SIDE / 2600  # that font's advance
    ink = artwork.enclosed(emoji.contours(character), np.array([[scale, 0, 0], [0, scale, SIDE / 5], [0, 0, 1]]))
    return artwork.plain(_main_pieces(artwork.filled(closed(ink, _WHISKER)), Thresholds().crumb))


def _outlines(ink: BaseGeometry, crumb: float) -> tuple[MultiPolygon, MultiPolygon]:
    """The silhouette, and the whiskers that stick out of it."""
    whole = _main_pieces(closed(ink, _SEAM).simplify(FLATNESS), crumb)
    silhouette = _main_pieces(opened(whole, _WHISKER), crumb)
    if silhouette.area < whole.area / 2:  # it is all lines, like a web
        return whole, MultiPolygon()
    rest = polygons(whole - silhouette.buffer(1))
    whiskers = [piece.buffer(1.5) & whole for piece in rest if piece.length > 2 * _SHORTEST_WHISKER + 2 * _WHISKER]
    return areas(silhouette.simplify(FLATNESS)), areas(shapely.union_all(whiskers))


def _main_pieces(area: BaseGeometry, crumb: float) -> MultiPolygon:
    """The pieces of an area that are over `crumb` times the largest, without their pinholes."""
    pieces = polygons(area)
    least = crumb * max((piece.area for piece in pieces), default=0)
    return areas(shapely.union_all([_without_pinholes(piece) for piece in pieces if piece.area > least]))


def _without_pinholes(piece: Polygon) -> Polygon:
    return Polygon(piece.exterior, [hole for hole in piece.interiors if Polygon(hole).area > _PINHOLE])


def _without_slivers(layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    """Where two limbs meet, the silhouette passes over a thin wedge of paper. This gives it the color beside it."""
    if not layers or layers[0].color != WHITE:
        return layers
    paper, *colors = layers
    slivers = [gap for gap in polygons(paper.area) if gap.area < _PINHOLE and opened(gap, _SLIVER).is_empty]
    beside = (max(reversed(colors), key=lambda layer: (layer.area & gap.buffer(_SEAM)).area) for gap in slivers)
    return paper, *(Layer(areas(gap.buffer(1)), layer.color) for gap, layer in zip(slivers, beside)), *colors


def _lightened(layer: Layer) -> Layer:
    lighter = artwork.as_color(channel + _LIGHTER * (255 - channel) for channel in layer.color)
    return Layer(layer.area, lighter) if max(layer.color) > _DARKEST_FUR else layer
