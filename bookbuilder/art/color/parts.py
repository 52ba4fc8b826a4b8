"""A color emoji as someone would see it who draws it with a pen: outlined parts, single strokes and black spots.

Its patches of color are found first. Those that are only a shadow, a highlight or a sliver then join a neighbour.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import dist, pi, sqrt
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import WHITE, polygons
from bookbuilder.art.color.coats import Coat
from bookbuilder.art.color.layers import SOLID, blended
from bookbuilder.art.color.tones import Tone, is_gleam, is_shade, tone
from bookbuilder.base.geometry import Point

PROBE, STEP = 2, 8  # how far outside an edge its neighbours are looked up, and how often
SPECK = 12  # an area
# Mean widths.
SLIVER = 5
STROKE = 21  # under which a patch is one line, not two
WIDEST_GLEAM = 70
LONG = 10  # an edge, in widths
# Lightness.
DARKER, MUCH_DARKER = 7, 20
SAME_COLOR = 4
# Shares of an edge.
MOST, LITTLE = 0.7, 0.12
LONGEST_DARK = 800  # round its edge: a smile is solid, and the web on a turtle's shell is lines
LARGEST_DARK, LARGEST_DARK_TIP = 12000, 4500  # areas: within the figure, and at its edge
EYE_RADII = (11, 115)
PAPER = -1

Role = Literal["outlined", "stroke", "black", "plain"]


class Part(NamedTuple):
    area: BaseGeometry
    role: Role


class Taste(NamedTuple):
    """How much of a picture is drawn. The defaults suit the shape of a maze."""

    shade: float = 19  # the most lightness between a color and its shadow; a deeper one is a part in its own right
    gleam: float = 34  # and between a color and a highlight on it
    dark: float = 41  # the lightest that is drawn solid
    darks: float = 1  # times the usual size of the largest solid spot
    solid: float = 0  # all that is darker is solid, whatever its size
    crumb: float = 0.06  # the least piece, as a share of the largest: no sparkle, bubble or drop


class _Patch(NamedTuple):
    area: Polygon  # as much as shows
    tone: Tone


def is_eye(spot: Polygon) -> bool:
    """Or anything else that is a small oval."""
    whole = Polygon(spot.exterior)
    radius = sqrt(whole.area / pi)
    oval = whole.length < 2.3 * pi * radius and whole.area > 0.95 * whole.convex_hull.area
    return oval and EYE_RADII[0] < radius < EYE_RADII[1] and spot.area > 0.78 * whole.area


def _patches(coats: Sequence[Coat]) -> list[_Patch]:
    """The lowest first."""
    paints = ((coat.area, coat.fill.mean(coat.area)) for coat in coats)
    whole = [
        _Patch(piece, tone(blended(paint, WHITE)))
        for area, paint in paints
        if paint[3] >= SOLID
        for piece in area.geoms
    ]
    tree = shapely.STRtree([patch.area for patch in whole])
    found = []
    for index, patch in enumerate(whole):
        above = [whole[other].area for other in sorted(tree.query(patch.area, "intersects")) if other > index]
        shown = shapely.orient_polygons(patch.area - shapely.union_all(above) if above else patch.area)
        found += [patch._replace(area=piece) for piece in polygons(shown) if piece.area > SPECK]
    return found


def _outside(ring: shapely.LinearRing) -> NDArray[np.float64]:
    shares = np.linspace(0, 1, max(round(ring.length / STEP), 8) + 1)
    points = shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
    run = np.diff(points, axis=0)
    return np.asarray(points[:-1] + run / 2 + PROBE * run[:, ::-1] * (1, -1) / (np.hypot(*run.T)[:, None] + 1e-9))


def _borders(patches: Sequence[_Patch]) -> list[dict[int, float]]:
    """For each patch, the share of its edge that each neighbour has, the largest first."""
    rims = [np.concatenate([_outside(ring) for ring in shapely.get_rings(patch.area)]) for patch in patches]
    x, y = np.concatenate(rims).T
    owners = np.full(len(x), PAPER)
    for index, patch in enumerate(patches):
        shapely.prepare(patch.area)
        owners[shapely.contains_xy(patch.area, x, y)] = index
    borders = []
    for index, others in enumerate(np.split(owners, np.cumsum([len(rim) for rim in rims]))[:-1]):
        counts = Counter(others[others != index].tolist())
        borders.append({other: count / counts.total() for other, count in counts.most_common()})
    return borders


def _mean_width(area: Polygon) -> float:
    """A ribbon's width, or a disc's radius."""
    return 2 * area.area / area.length


def _darker_than(patch: _Patch, border: Mapping[int, float], patches: Sequence[_Patch], by: float) -> float:
    """The share of its edge along which it is that much darker than its neighbours."""
    lighter = (n for n in border if n != PAPER and patches[n].tone.lightness > patch.tone.lightness + by)
    return sum(border[n] for n in lighter)


def _is_black(patch: _Patch, border: Mapping[int, float], patches: Sequence[_Patch], taste: Taste) -> bool:
    """Only an eye, a mouth, a nose or a hoof: a black coat or a tire is left white, to be colored."""
    area, width, on_paper = patch.area, _mean_width(patch.area), border.get(PAPER, 0)
    if patch.tone.lightness < taste.solid:
        return True
    if patch.tone.lightness + patch.tone.chroma / 5 > taste.dark or width < SLIVER / 2:
        return False
    if is_eye(area) and _darker_than(patch, border, patches, DARKER) > MOST:
        return True
    if area.interiors and Polygon(area.exterior).area > taste.darks * LARGEST_DARK:
        return False
    if _darker_than(patch, border, patches, MUCH_DARKER) + on_paper < MOST or on_paper > MOST:
        return False
    if on_paper > LITTLE:
        return area.area < taste.darks * LARGEST_DARK_TIP and area.length < taste.darks * 2 * LONG * width
    return area.area < taste.darks * LARGEST_DARK and area.length < taste.darks * LONGEST_DARK


def _role(patch: _Patch, border: Mapping[int, float], patches: Sequence[_Patch], taste: Taste) -> Role:
    if _is_black(patch, border, patches, taste):
        return "black"
    width = _mean_width(patch.area)
    thin = SLIVER / 2 < width < STROKE and patch.area.length > LONG * width
    if thin and _darker_than(patch, border, patches, DARKER) > MOST:
        return "stroke"
    return "plain" if width < SLIVER else "outlined"


def _host(
    index: int, border: Mapping[int, float], patches: Sequence[_Patch], roles: Sequence[Role], taste: Taste
) -> int:
    """The neighbour that a patch is only a shade of, or else itself."""
    patch, width = patches[index], _mean_width(patches[index].area)
    others = [n for n in border if n != PAPER and roles[n] in ("outlined", "plain")]
    larger = [n for n in others if patches[n].area.area > patch.area.area and border[n] > LITTLE]
    alike = (
        n
        for n in larger
        if is_shade(patch.tone, patches[n].tone, taste.shade)
        or (width < WIDEST_GLEAM and border[n] > MOST and is_gleam(patch.tone, patches[n].tone, taste.gleam))
    )
    ribbon = width < STROKE / 2 and patch.area.length > 2 * LONG * width
    fallback = (larger or others or [index])[0] if roles[index] == "plain" or ribbon else index
    return next(alike, fallback)


def parts(coats: Sequence[Coat], chosen: Mapping[Point, Role], taste: Taste) -> list[Part]:
    """`chosen` sets the role of the patch at a point, where the rules here would judge it wrongly."""
    patches = _patches(coats)
    if not patches:
        return []
    borders = _borders(patches)
    fixed = {n: role for at, role in chosen.items() for n, p in enumerate(patches) if shapely.contains_xy(p.area, *at)}
    roles = [fixed.get(n) or _role(patch, borders[n], patches, taste) for n, patch in enumerate(patches)]
    groups = list(range(len(patches)))
    for index, patch in enumerate(patches):
        if roles[index] in ("stroke", "black") or fixed.get(index) == "outlined":
            continue
        neighbours = (n for n in borders[index] if n != PAPER and roles[n] == "outlined" and n not in fixed)
        same = [n for n in neighbours if dist(patch.tone, patches[n].tone) < SAME_COLOR]
        for other in (_host(index, borders[index], patches, roles, taste), *same):
            old, new = groups[index], groups[other]
            groups = [new if group == old else group for group in groups]
    members: dict[int, list[Polygon]] = defaultdict(list)
    for group, patch in zip(groups, patches):
        members[group].append(patch.area)
    return [Part(_joined(pieces), roles[group]) for group, pieces in members.items()]


def _joined(pieces: Sequence[Polygon]) -> BaseGeometry:
    if len(pieces) == 1:
        return pieces[0]
    return shapely.union_all(shapely.buffer(pieces, 1, quad_segs=2)).buffer(-1, quad_segs=2)
