"""Makes a shape a silhouette, and lays that over a mesh as a stencil that one route can fill.

A silhouette is the shape in one ink. Its *features*, such as eyes, windows and spots, are left white, so that it can be
told from a blot. A cell's *depth* is how far it lies inside the silhouette, and is negative outside.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, fsum, sqrt
from typing import NamedTuple

import shapely
from shapely import MultiPolygon, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, Color, areas, closed, opened, polygons, strands
from bookbuilder.art.sources import artwork_for_maze, lines_of, row_of, runs_leftward
from bookbuilder.art.subjects import Shape
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import Box, between, clamped, distance
from bookbuilder.catalog.pictures import PixelPicture
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import parts_of
from bookbuilder.puzzles.hiding.lacing import EDGE_WORTH, VITAL_WORTH
from bookbuilder.puzzles.hiding.stencils import Stencil

# For a silhouette. Bare lengths are those of the artwork's canvas.
_ALIKE, _FEATURES_ALIKE = 0.93, 0.6  # the share in common with its mirror image that makes an area symmetric
_SQUARE = 100  # the side of a square of a pixel picture

_LETTER_GAP, _LINE_GAP = 0.11, 0.16  # ems
_LONGEST_LINE = 6  # letters
_WORDS_ASPECT, _MOST_STRETCH = 1.5, 2  # wider words are stretched taller, since they are far wider than a page's frame

_SMALLEST, _LARGEST, _IN_ALL = 0.0004, 0.13, 0.3  # shares of the figure's area: of one feature, and of all
_SMALLEST_PATCH = 0.004  # a smaller patch of color is a highlight, where a dark one is an eye
_SAME_SIZE = 0.8  # features within this share of each other's area are a pair
_MOST_FEATURES = 9  # more are a pattern, which would eat the figure away
_THINNEST = 10  # half the width of a patch of color
_STRINGIEST, _STRINGIEST_PATCH = 45, 25  # a thinner feature would look like a crack
_CRACK = 3  # half the widest gap between two areas of one color that is closed
_ROUND_ABOUT = 14  # the width of a feature's surroundings
_AT_EDGE = 0.22  # the share of its surroundings that may be paper; with more it is a limb, and must be shaded
_SAME_COLOR, _OTHER_HUE, _OTHER_SHADE = 45, 70, 150  # distances between colors; the last two stand out
_DARK = 330  # red, green and blue together

# For a stencil. Lengths and areas are in cells.
_LIMB = 2.0  # the least width, since the route must go out along a limb and come back
_SMALLEST_LIMB, _SMALLEST_FEATURE, _SMALLEST_GAP = 1.5, 0.12, 0.9  # areas
_SMALL_FEATURE = 5  # a feature of less area needs only the narrower rim
_RIMS = (1.2, 2.0)  # what is left shaded outside a small feature, and a large one
_FLAT = 0.03  # a wobble too small to matter
_MOSTLY = 0.8  # the share of the cells that have a mirror image, in a symmetric mesh

_DEEP = 2.0  # beyond this depth, cells are all worth the same
_FOR_DEPTH, _FOR_COMPANY = 3 * EDGE_WORTH, 3 * EDGE_WORTH  # what adds to a cell's worth

_SMALLEST_PART, _LARGEST_SPECK = 4, 2  # a smaller shaded part is dropped; so small a white one is shaded
_JOINING_DEPTH, _WIDENING_DEPTH = -0.45, -1.3  # the least of a cell that may join two parts, or widen a neck
_WIDENINGS = 2  # rounds


class Silhouette(NamedTuple):
    shaded: MultiPolygon
    features: MultiPolygon  # eyes, windows and the like, which lie in it
    is_symmetric: bool
    features_are_symmetric: bool


@lru_cache(maxsize=32)
def silhouette_of(shape: Shape) -> Silhouette:
    art = artwork_for_maze(shape)
    shaded = _words(shape) if shape.kind == "text" else art.silhouette
    return _measured(shaded, _features(art))


def smoothed(pixels: PixelPicture) -> Silhouette:
    """A pixel picture with slopes in place of its staircases, so that it can be enlarged."""
    squares = (shapely.box(x * _SQUARE, -y * _SQUARE, (x + 1) * _SQUARE, (1 - y) * _SQUARE) for x, y in pixels.squares)
    [whole] = polygons(shapely.union_all(list(squares)))
    ring = [(x, y) for x, y in whole.exterior.coords[:-1]]
    corners, points = set(whole.exterior.simplify(0).coords), []
    for before, at, after in zip(ring[-1:] + ring, ring, ring[1:] + ring):
        if before not in corners and after not in corners:  # it is no step of a staircase
            points.append(at)
        points.append(between(at, after, 0.5))
    return _measured(areas(Polygon(points).buffer(0)), MultiPolygon([Polygon(ring) for ring in whole.interiors]))


def _measured(shaded: MultiPolygon, white: MultiPolygon) -> Silhouette:
    axis = (shaded.bounds[0] + shaded.bounds[2]) / 2
    return Silhouette(shaded, white, _likeness(shaded, axis) > _ALIKE, _likeness(white, axis) > _FEATURES_ALIKE)


def _likeness(area: BaseGeometry, axis: float) -> float:
    image = affinity.scale(area, -1, 1, origin=(axis, 0))
    return area.intersection(image).area / (area.union(image).area or 1)


def _short_lines(text: str, font: OwnFile | None) -> Iterator[BaseGeometry]:
    """Sets a text in short lines, with white between its letters. Arabic ones must stay joined."""
    row = row_of(text, font)
    if any(unicodedata.bidirectional(character) == "AL" for character in text):
        yield shapely.union_all(row)
        return
    length = ceil(len(row) / ceil(len(row) / _LONGEST_LINE))
    for first in range(0, len(row), length)[:: -1 if runs_leftward(text) else 1]:
        letters = row[first : first + length]
        line: list[BaseGeometry] = [letters[0]]
        for last, letter in pairwise(letters):
            gap = max(letter.bounds[0] - last.bounds[2], _LETTER_GAP)
            line.append(affinity.translate(letter, line[-1].bounds[2] + gap - letter.bounds[0]))
        yield shapely.union_all(line)


def _words(shape: Shape) -> MultiPolygon:
    lines, top = list[BaseGeometry](), 0.0
    for line in (line for text in lines_of(shape.name) for line in _short_lines(text, shape.font)):
        lines.append(affinity.translate(line, -(line.bounds[0] + line.bounds[2]) / 2, top - line.bounds[3]))
        top = lines[-1].bounds[1] - _LINE_GAP
    left, bottom, right, top = (words := shapely.union_all(lines)).bounds
    stretch = clamped((right - left) / (top - bottom) / _WORDS_ASPECT, 1, _MOST_STRETCH)
    return areas(affinity.scale(words, SIDE / (right - left), stretch * SIDE / (right - left)))


def _features(art: Artwork) -> MultiPolygon:
    whole = art.silhouette
    darks = [Polygon(part.exterior) for part in polygons(art.darks) if part.area > _SMALLEST * whole.area]
    others = _patches(art) if art.layers else polygons(shapely.polygonize(strands(shapely.union_all([art.lines]))))
    compact = [(part, _round_about(part)) for part in darks + others if _stringiness(part) < _STRINGIEST]
    found = [part for part, around in compact if around.difference(whole).area < _AT_EDGE * around.area]
    apart = polygons(shapely.union_all([Polygon(), *(part for part in found if part.area < _LARGEST * whole.area)]))
    kept = sorted(apart, key=lambda part: -round(part.area))[:_MOST_FEATURES]
    while fsum(part.area for part in kept) > _IN_ALL * whole.area:  # two eyes go or stay together
        kept = [part for part in kept if part.area < _SAME_SIZE * kept[0].area]
    return MultiPolygon(kept)


def _round_about(part: Polygon) -> BaseGeometry:
    return part.buffer(_ROUND_ABOUT, quad_segs=3).difference(part)


def _stringiness(part: Polygon) -> float:
    """The square of a part's girth over its area, which is 13 for a disc."""
    girth = part.convex_hull.length
    return girth * girth / part.area


def _color_gap(one: Color, other: Color) -> float:
    return sqrt(sum((a - b) * (a - b) for a, b in zip(one, other)))


def _stands_out(one: Color, other: Color) -> bool:
    """Whether two colors contrast. A lighter or darker patch of the same hue is mostly a highlight or a shadow."""
    p, q = ([3 * value - sum(color) for value in color] for color in (one, other))
    agreement = sum(a * b for a, b in zip(p, q))
    is_same_hue = agreement > 0 and 2 * agreement * agreement > sum(a * a for a in p) * sum(b * b for b in q)
    return _color_gap(one, other) > (_OTHER_SHADE if is_same_hue else _OTHER_HUE)


def _colors(art: Artwork) -> dict[Color, BaseGeometry]:
    """The area where each color shows. The shades of a gradient count as one."""
    above: BaseGeometry = Polygon()
    showing = []
    for area, color in reversed(art.layers):
        rough = area.simplify(_CRACK / 2)
        showing.append((rough.difference(above), color))
        above = above.union(rough)
    alike: dict[Color, list[BaseGeometry]] = {}
    for shown, color in sorted(showing, key=lambda pair: -round(pair[0].area)):
        main = next((other for other in alike if _color_gap(color, other) < _SAME_COLOR), color)
        alike.setdefault(main, []).append(areas(shown))
    return {color: closed(shapely.union_all(parts), _CRACK).simplify(1) for color, parts in alike.items()}


def _patches(art: Artwork) -> list[Polygon]:
    """The patches of color that stand out from most of what is round them."""
    colors, found, whole = _colors(art), [], art.silhouette.area
    for color, area in colors.items():
        unlike = [shown for other, shown in colors.items() if _stands_out(color, other)]
        is_dark = sum(color) < _DARK
        smallest = _SMALLEST if is_dark else _SMALLEST_PATCH
        for part in polygons(opened(area, _THINNEST)):
            solid = Polygon(part.exterior)
            if solid.area > smallest * whole and _stringiness(solid) < (_STRINGIEST if is_dark else _STRINGIEST_PATCH):
                around = _round_about(solid)
                if 3 * sum(round(around.intersection(shown).area) for shown in unlike) > 2 * around.area:
                    found.append(solid)
    return found


@lru_cache(maxsize=16)
def sampled_stencil(mesh: Mesh, silhouette: Silhouette, scale: float, narrowing: float, rise: float) -> Stencil:
    """The silhouette in the middle of the mesh, with `scale` of the mesh's units to one of its own.

    Its width is multiplied by `narrowing`, and it lies higher by `rise`.
    """
    shaded, features, is_symmetric, features_are_symmetric = silhouette
    axis, mirror = _mirror(mesh) if is_symmetric else (mesh.bounds.center[0], {})
    x, y = Box(*shaded.bounds).center
    pitch = UNIT * sqrt(GRIDS[mesh.grid].sizes.area)
    wide, high = narrowing * scale / pitch, scale / pitch
    matrix = (wide, 0, 0, high, axis / pitch - x * wide, (mesh.bounds.center[1] + rise) / pitch - y * high)
    whole = _thickened(affinity.affine_transform(shaded, matrix).simplify(_FLAT))
    holes = _holes(whole, affinity.affine_transform(features, matrix))
    at = [(x / pitch, y / pitch) for x, y in mesh.centers]
    depths, paired = _evened(_depths(whole, at), mirror), mirror if features_are_symmetric else {}
    if holes:
        depths = [min(a, -b) for a, b in zip(depths, _evened(_depths(shapely.union_all(holes), at), paired))]
    # A hole that falls between the middles of cells still gets one.
    gaps = [shapely.Polygon(ring) for part in polygons(whole) for ring in part.interiors]
    dots = {_nearest(at, hole) for hole in holes + [gap for gap in gaps if gap.area > _SMALLEST_GAP]}
    dots |= {paired[cell] for cell in dots if cell in paired}
    picture = _tidied(mesh, depths, dots, mirror)
    worth = [-VITAL_WORTH if cell in dots else _worth(mesh, picture, cell, depth) for cell, depth in enumerate(depths)]
    return Stencil(mesh, worth, {a: b for a, b in mirror.items() if (a in picture) == (b in picture)})


def _holes(whole: BaseGeometry, features: BaseGeometry) -> list[shapely.Polygon]:
    """The features, cut back so that the route can pass between each and the edge. A long one needs more room."""
    narrow, wide = (whole.buffer(-rim) for rim in _RIMS)
    cut = (part.intersection(narrow if part.area < _SMALL_FEATURE else wide) for part in polygons(features))
    return [hole for part in cut for hole in polygons(part) if hole.area > _SMALLEST_FEATURE]


def _evened(depths: list[float], mirror: dict[int, int]) -> list[float]:
    """Gives each cell and its mirror image the mean of their depths."""
    return [(depth + depths[mirror.get(cell, cell)]) / 2 for cell, depth in enumerate(depths)]


def _thickened(area: BaseGeometry) -> BaseGeometry:
    """The area with its thin limbs made wide enough for the route."""
    thin = polygons(opened(area.difference(opened(area, 0.45 * _LIMB)), 0.02))
    limbs = [part for part in thin if part.area > _SMALLEST_LIMB]
    return shapely.union_all([area, *(part.buffer(max(_LIMB / 2 - part.area / part.length, 0)) for part in limbs)])


def _depths(area: BaseGeometry, at: list[tuple[float, float]]) -> list[float]:
    """The depth of each point, rounded so that a last bit of difference between machines seldom matters."""
    points = shapely.points(at)
    gaps, inside = shapely.distance(area.boundary, points).tolist(), shapely.contains(area, points).tolist()
    return [round(gap if is_inside else -gap, 2) for gap, is_inside in zip(gaps, inside)]


def _nearest(at: list[tuple[float, float]], hole: BaseGeometry) -> int:
    middle = hole.centroid if hole.contains(hole.centroid) else hole.representative_point()
    x, y = round(middle.x, 2), round(middle.y, 2)
    return min(range(len(at)), key=lambda cell: distance(at[cell], (x, y)))


@lru_cache(maxsize=8)
def _mirror(mesh: Mesh) -> tuple[float, dict[int, int]]:
    """An upright axis near the middle, and each cell's image in it; no images if the grid has no such axis."""
    middle = mesh.bounds.center
    cell = mesh.cells[min(range(len(mesh)), key=lambda cell: distance(mesh.centers[cell], middle))]
    # With the axis between squares, a symmetric picture has as many black as white, and one route can fill it.
    axes = {x for x, _ in cell.corners} if mesh.is_ruled else {cell.center[0], *(x for x, _ in cell.corners)}
    cell_at = {(x + slip, y): cell for cell, (x, y) in enumerate(mesh.centers) for slip in (-1, 0, 1)}
    for axis in sorted(axes, key=lambda x: (abs(x - middle[0]), x)):
        images = {cell: cell_at.get((2 * axis - x, y)) for cell, (x, y) in enumerate(mesh.centers)}
        mirror = {cell: image for cell, image in images.items() if image is not None}
        if len(mirror) > _MOSTLY * len(mesh):
            return axis, mirror
    return middle[0], {}


def _worth(mesh: Mesh, picture: set[int], cell: int, depth: float) -> int:
    """What a cell is worth to the picture. To change one shows least at a corner, and most among its like."""
    is_in, around = cell in picture, mesh.neighbours[cell]
    alike = sum((other in picture) == is_in for other in around) / len(around)
    if is_in and alike == 1:
        return VITAL_WORTH
    plainness = _FOR_DEPTH * clamped(depth if is_in else -depth, 0, _DEEP) + _FOR_COMPANY * max(2 * alike - 1, 0)
    return round(EDGE_WORTH / 2 + plainness) * (1 if is_in else -1)


def _tidied(mesh: Mesh, depths: list[float], dots: set[int], mirror: dict[int, int]) -> set[int]:
    """The cells of the picture, such that one route can fill them. `dots` must stay white."""
    free = {cell for cell in range(len(mesh)) if mesh.depths[cell]} - dots
    picture = _joined(mesh, {cell for cell, depth in enumerate(depths) if depth > 0} - dots, depths, free)
    picture -= _bumps(mesh, picture)
    for _ in range(_WIDENINGS):
        before = set(picture)
        for cell in sorted(cell for cell in before if not before.issuperset(_touching(mesh, cell))):
            more = _widening(mesh, cell, picture, depths, free)
            images = [mirror[other] for other in more if other in mirror and mirror.get(cell) in before]
            picture.update(more, free.intersection(images))
    while bumps := _bumps(mesh, picture):
        picture -= bumps
    picture = {cell for part in parts_of(mesh.neighbours, picture) if len(part) >= _SMALLEST_PART for cell in part}
    white = parts_of(mesh.neighbours, set(range(len(mesh))) - picture)
    return picture.union(*(part for part in white if len(part) <= _LARGEST_SPECK and free.issuperset(part)))


def _joined(mesh: Mesh, picture: set[int], depths: list[float], free: set[int]) -> set[int]:
    """Adds the cells that join two parts, since a thin slanting limb may fall into cells that only meet at corners."""
    part_of = {cell: number for number, part in enumerate(parts_of(mesh.neighbours, picture)) for cell in part}
    near = (cell for cell in free if depths[cell] > _JOINING_DEPTH)
    return picture | {cell for cell in near if len({part_of[n] for n in mesh.neighbours[cell] if n in part_of}) > 1}


def _touching(mesh: Mesh, cell: int) -> Iterator[int]:
    return (other for corner in mesh.cells[cell].corners for other in mesh.cells_at[corner])


def _bumps(mesh: Mesh, picture: set[int]) -> set[int]:
    return {cell for cell in picture if len(picture.intersection(mesh.neighbours[cell])) < 2}


def _widening(mesh: Mesh, neck: int, picture: set[int], depths: list[float], free: set[int]) -> list[int]:
    """The white cells of the best way round a neck: few, and near the shape.

    A neck is where the picture is only one cell wide, so that a route could pass but not come back.
    """
    if not (around := [cell for cell in mesh.neighbours[neck] if cell in picture]):
        return []
    near = {other for cell in _touching(mesh, neck) for other in (cell, *mesh.neighbours[cell])} - {neck}
    ways: dict[int, list[int]] = {}
    queue: list[tuple[float, int, list[int]]] = [(0, around[0], [])]
    while queue and not all(cell in ways for cell in around):
        price, cell, white = heappop(queue)
        if cell not in ways:
            ways[cell] = white
            for other in near.intersection(mesh.neighbours[cell]):
                if other in picture:
                    heappush(queue, (price, other, white))
                elif other in free and depths[other] > _WIDENING_DEPTH:
                    heappush(queue, (price + 1 - min(depths[other], 0), other, [*white, other]))
    return [white for cell in around for white in ways.get(cell, ())]
