"""What of a figure stays drawn, and what is left for the maze. Lengths are shares of the figure's span.

A detail is a dot, a short stroke or a window. Details that lie near each other are kept together, as a cluster.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, closed, extent, opened, polygons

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


def body(silhouette: MultiPolygon, ink: BaseGeometry, rooms: list[Polygon], inner: BaseGeometry) -> MultiPolygon:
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


def trimmed(figure: MultiPolygon, radius: float) -> MultiPolygon:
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
