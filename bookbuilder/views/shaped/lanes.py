"""The pale ground under a bare maze's markers: a clearing for each sign, and a lane from there to its opening."""

from collections.abc import Iterable, Sequence

from bookbuilder.base.geometry import Box, Point, Transform, along, convex_hull, heading
from bookbuilder.base.lines import on_cubic
from bookbuilder.diagrams.markers import Marker
from bookbuilder.marks import paths
from bookbuilder.mesh.cells import AMPLE_OPENING
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.ways import Ray, Ways
from bookbuilder.views.shaped.placing import CLEARING_BY_SIGN, ROUND_SIGN

_LANE, _NECK = 2.5, 1.6  # in lengths of an arrow's head: a lane's width, and how far from an opening it has that
_SQUARENESS = 0.55  # the power that pushes a circle out toward the corners of a sign's square
_ROUND_WORD = 0.3  # of its height
_STEPS, _CORNERS = 6, 64  # along a lane; round a clearing
_CIRCLE = [heading(n / _CORNERS) for n in range(_CORNERS)]


def _discs(centers: Iterable[Point], radius: float) -> list[Point]:
    return [along(center, way, radius) for center in centers for way in _CIRCLE[::2]]


def _plump(box: Box) -> list[Point]:
    """Points round a sign's square, on a line between a circle and a square."""
    reach = CLEARING_BY_SIGN * box.width + ROUND_SIGN
    ways = ([abs(part) ** _SQUARENESS * (1 if part > 0 else -1) for part in way] for way in _CIRCLE)
    return [along(box.center, (x, y), reach) for x, y in ways]


def _funnel(gate: Point, outward: Point, door: float, head: float) -> list[Point]:
    """Points round the start of a lane, which is as wide as its opening so that no edge of it parts that in two."""
    aside, behind = (-outward[1], outward[0]), along(gate, outward, -door / 6)
    posts = [along(point, aside, side * door / 2) for point in (gate, behind) for side in (-1, 1)]
    return posts + _discs([along(gate, outward, _NECK * head)], _LANE * head / 2)


def _areas(marker: Marker, door: float, head: float) -> list[Sequence[Point]]:
    """The convex pieces of a marker's ground, in its own coordinates."""
    areas = [_plump(marker.box)]
    if word := marker.word:  # that of a room stands under the maze, after a copy of its sign
        word = word if marker.outward else word.less(left=-1.2 * word.height)
        areas.append(_discs(word.corners, _ROUND_WORD * word.height))
    if marker.arrow and marker.outward:
        shaft = [on_cubic(marker.arrow.shaft, n / _STEPS) for n in range(_STEPS + 1)]
        areas[0] += _discs([*shaft, marker.arrow.tip], _LANE * head / 2)
        areas.append(_funnel(marker.gate, marker.outward, door, head))
    return list(map(convex_hull, areas))


def _door(slot: Slot, side: int | None) -> float:
    """The width of an opening as it is drawn, in the mesh's units."""
    mesh = slot.entry.puzzle.mesh
    if side is None or slot.entry.diagram.style == "roads":
        return mesh.road
    return max(mesh.sides[side].width, AMPLE_OPENING * mesh.is_fitted)


def lanes_of(slot: Slot, land: Land, to_land: Transform) -> Ways:
    """The ground of a slot's markers, as the only ways of a land that `to_land` takes the page's points to."""
    (at, markers, head), entry = slot.fitted, slot.entry
    place = Transform(to_land.scale, *to_land.point((at.dx, at.dy)))
    areas = (_areas(one, _door(slot, end.side) * at.scale, head) for one, end in zip(markers, entry.puzzle.ends))
    rims = tuple(tuple((round(x), round(y)) for x, y in map(place.point, area)) for own in areas for area in own)
    start, finish = (Ray(to_land.point(at.point(gate.point)), (0, 1)) for gate in entry.diagram.gates[:2])
    return Ways(
        land=land,
        width=_LANE * head * place.scale,
        middles=paths.polylines([[(round(x), round(y))] for (x, y), _ in (start, finish)]),  # they seed its dice
        clearings=paths.polylines(rims, "h"),
        mouths=(start, finish),
        rims=rims,
        has_sky=False,
    )
