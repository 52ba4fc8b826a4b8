"""What is left white in a figure of one ink, so that it can be told from a blot: eyes, windows, doors and spots."""

from math import fsum

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import Artwork, Color, areas, closed, opened, polygons, strands

# Lengths are those of the artwork's canvas, and shares are of the figure's area.
_SMALLEST, _LARGEST, _IN_ALL = 0.0004, 0.13, 0.3  # shares
_SMALLEST_PATCH = 0.004  # a share; a smaller patch of color is a highlight, where a dark one is an eye
_THINNEST = 10  # half the width of a patch of color
_SEAM, _ROUND_ABOUT = 3, 14
_SAME_COLOR, _OTHER_HUE, _OTHER_SHADE = 45, 70, 150  # distances between colors; the last two stand out
_DARK = 330  # red, green and blue together
_SAME_SIZE = 0.8
_AT_EDGE = 0.22  # the share of its surroundings that may be paper; with more it is a limb, and must be shaded
_STRINGIEST, _STRINGIEST_PATCH = 45, 25  # a thinner feature would look like a crack
_MOST = 9  # more are a pattern, which would eat the figure away


def features(art: Artwork) -> MultiPolygon:
    whole = art.silhouette
    darks = [_solid(part) for part in polygons(art.darks) if part.area > _SMALLEST * whole.area]
    others = _patches(art) if art.layers else polygons(shapely.polygonize(strands(shapely.union_all([art.lines]))))
    found = [part for part in darks + others if _stringiness(part) < _STRINGIEST and _is_inland(part, whole)]
    apart = polygons(shapely.union_all([Polygon(), *(part for part in found if part.area < _LARGEST * whole.area)]))
    kept = sorted(apart, key=lambda part: -round(part.area))[:_MOST]
    while fsum(part.area for part in kept) > _IN_ALL * whole.area:  # two eyes go or stay together
        kept = [part for part in kept if part.area < _SAME_SIZE * kept[0].area]
    return MultiPolygon(kept)


def _solid(part: Polygon) -> Polygon:
    return Polygon(part.exterior)


def _surroundings(part: Polygon) -> BaseGeometry:
    return part.buffer(_ROUND_ABOUT, quad_segs=3).difference(part)


def _stringiness(part: Polygon) -> float:
    """13 for a disc."""
    girth = part.convex_hull.length
    return girth * girth / part.area


def _is_inland(part: Polygon, whole: BaseGeometry) -> bool:
    around = _surroundings(part)
    return around.difference(whole).area < _AT_EDGE * around.area


def _gap(one: Color, other: Color) -> int:
    """Squared."""
    return sum((a - b) * (a - b) for a, b in zip(one, other))


def _stands_out(one: Color, other: Color) -> bool:
    """A lighter or darker patch of the same hue is mostly a highlight or a shadow."""
    p, q = ([3 * value - sum(color) for value in color] for color in (one, other))
    agreement = sum(a * b for a, b in zip(p, q))
    is_same_hue = agreement > 0 and 2 * agreement * agreement > sum(a * a for a in p) * sum(b * b for b in q)
    least = _OTHER_SHADE if is_same_hue else _OTHER_HUE
    return _gap(one, other) > least * least


def _colors(art: Artwork) -> dict[Color, BaseGeometry]:
    """Where each shows. The shades of a gradient count as one."""
    above: BaseGeometry = Polygon()
    showing = []
    for area, color in reversed(art.layers):
        rough = area.simplify(_SEAM / 2)
        showing.append((rough.difference(above), color))
        above = above.union(rough)
    alike: dict[Color, list[BaseGeometry]] = {}
    for shown, color in sorted(showing, key=lambda pair: -round(pair[0].area)):
        main = next((other for other in alike if _gap(color, other) < _SAME_COLOR * _SAME_COLOR), color)
        alike.setdefault(main, []).append(areas(shown))
    return {color: closed(shapely.union_all(parts), _SEAM).simplify(1) for color, parts in alike.items()}


def _patches(art: Artwork) -> list[Polygon]:
    """Those that stand out from most of what is round them."""
    colors, found, whole = _colors(art), [], art.silhouette.area
    for color, area in colors.items():
        unlike = [shown for other, shown in colors.items() if _stands_out(color, other)]
        is_dark = sum(color) < _DARK
        smallest = _SMALLEST if is_dark else _SMALLEST_PATCH
        for part in polygons(opened(area, _THINNEST)):
            solid = _solid(part)
            if solid.area > smallest * whole and _stringiness(solid) < (_STRINGIEST if is_dark else _STRINGIEST_PATCH):
                around = _surroundings(solid)
                if 3 * sum(round(around.intersection(shown).area) for shown in unlike) > 2 * around.area:
                    found.append(solid)
    return found
