"""From an area and a grid's lines to cells that can all be reached, by ways that are nowhere pinched."""

from collections.abc import Collection, Iterable, Sequence
from math import fsum
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import strands
from bookbuilder.base.geometry import Box
from bookbuilder.base.lines.curves import Polyline
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Cell, Corner, Layout, corners_of
from bookbuilder.mesh.fitting import doorways
from bookbuilder.mesh.fitting.pieces import Edge, Pieces
from bookbuilder.mesh.fitting.seams import Seam, seams_of
from bookbuilder.mesh.walks import links_of, parts_of

_MENDINGS = 4
_MOST_OUT_OF_REACH = 0.06  # of the area; it becomes the far end of some cell
_UNSEEN = 1 / 7000  # of the area's size: a fortieth of a millimeter on a full page
_FEWEST_CELLS, _FEWEST_OPENINGS = 4, 2


class Widths(NamedTuple):
    opening: int
    road: int


def tolerance_for(area: BaseGeometry) -> float:
    """How far a line may stray from a curve."""
    bounds = Box(*area.bounds)
    return max(_UNSEEN * max(bounds.width, bounds.height), 1)


def _groups(pieces: Collection[int], seams: Iterable[Seam]) -> list[list[int]]:
    """Those that the seams join, the largest first."""
    ways = links_of(max(pieces) + 1, ((seam.left, seam.right) for seam in seams))
    return sorted(parts_of(ways, pieces), key=len, reverse=True)


def _mend(pieces: Pieces, groups: list[list[int]], room: int | None) -> None:
    """Each group that is cut off takes down the longest wall that it has with another."""
    touched = {room}
    for group in reversed(groups[1:]):
        own = set(group)
        walls = [
            (length / (pieces.polygons[piece].area + pieces.polygons[other].area), piece, other)
            for piece in group
            if piece not in touched
            for other, length in pieces.borders(piece).items()
            if other not in own and other not in touched
        ]
        if walls:
            _, piece, other = max(walls)
            pieces.merge(piece, other)
            touched |= {piece, other}


def _absorb(pieces: Pieces, reached: list[int], room: int | None) -> None:
    """No center moves and walls only go, so every door stays as good as it was."""
    hosts = set(reached)
    for shunned in (room, None):
        waiting = [piece for piece in pieces.polygons if piece not in hosts]
        for _ in range(len(waiting)):
            for piece in (piece for piece in waiting if piece in pieces.polygons):
                others = [other for other in pieces.borders(piece) if other in hosts and other != shunned]
                if (host := pieces.best_partner(piece, others)) is not None:
                    pieces.merge(piece, host, keeping_center=True)


def _connected(
    pieces: Pieces, widths: Widths, tolerance: float, room: int | None
) -> tuple[list[Seam], dict[int, Corner]] | None:
    for turn in range(_MENDINGS + 2):
        seams = seams_of(pieces, tolerance)
        doors = doorways.doors(seams, pieces.centers, *widths)
        groups = _groups(pieces.polygons, map(seams.__getitem__, doors))
        if len(groups) == 1:
            return seams, doors
        areas = [fsum(pieces.polygons[piece].area for piece in group) for group in groups]
        if turn < _MENDINGS:
            _mend(pieces, groups, room)
        elif areas[0] < (1 - _MOST_OUT_OF_REACH) * fsum(areas) or (room is not None and room not in groups[0]):
            break
        else:
            _absorb(pieces, groups[0], room)
    return None


def _layout(pieces: Pieces, seams: list[Seam], ways: dict[int, Corner], room: int | None) -> Layout:
    edges: dict[int, list[Edge]] = {piece: [] for piece in (*pieces.polygons, OUTSIDE)}
    for points, left, right in seams:
        edges[left].append((points[0], points[-1]))
        edges[right].append((points[-1], points[0]))
    top = max(pieces.centers[piece][1] for piece in pieces.polygons)
    rows = {piece: (top - pieces.centers[piece][1] + UNIT // 2) // UNIT for piece in pieces.polygons}
    if room is not None:
        rows[room] = max(rows.values()) + 1
    order = sorted(rows, key=lambda piece: (rows[piece], pieces.centers[piece]))
    return Layout(
        [Cell(rows[piece], pieces.centers[piece], corners_of(sorted(edges[piece]))) for piece in order],
        {(points[0], points[-1]): Polyline(tuple(points[1:-1])) for points, _, _ in seams if len(points) > 2},
        {(seams[side].points[0], seams[side].points[-1]): point for side, point in ways.items()},
    )


def fitted_layout(
    area: Polygon, lines: Sequence[LineString], widths: Widths, drawn: BaseGeometry, disc: Polygon | None
) -> Layout | None:
    """`drawn` is all that is on the paper. A `disc` becomes the last cell. None if the cells are too large for it."""
    if disc:
        lines = [*strands(shapely.MultiLineString(lines).difference(disc.buffer(-2))), LineString(disc.exterior)]
    pieces, room = Pieces(area, lines, widths.opening), None
    if disc:
        room = next(piece for piece, polygon in pieces.polygons.items() if polygon.intersects(disc.centroid))
    pieces.merge_slivers(room)
    if not (found := _connected(pieces, widths, tolerance_for(area), room)) or len(pieces.polygons) < _FEWEST_CELLS:
        return None
    seams, doors = found
    openings = doorways.openings(seams, pieces.centers, *widths, drawn)
    openings = {side: point for side, point in openings.items() if seams[side].left != room}
    if len({seams[side].left for side in openings}) < _FEWEST_OPENINGS:
        return None
    return _layout(pieces, seams, doors | openings, room)
