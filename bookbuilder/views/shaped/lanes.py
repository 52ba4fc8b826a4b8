"""The pale ground under a bare maze's markers: a round clearing for each sign, and a lane from there to its opening."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bookbuilder.art import paths
from bookbuilder.base.geometry import Point, Transform, along, convex_hull, distance
from bookbuilder.base.lines import on_cubic
from bookbuilder.catalog.colors import Ink
from bookbuilder.diagrams.markers import Marker
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import AMPLE_OPENING
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.ways import Ray, Ways
from bookbuilder.views.shaped.panels import grown
from bookbuilder.views.shaped.placing import clearing_radius

_LANE, _NECK = 2.1, 1.5  # in lengths of an arrow's head: a lane's least width, and how far a wider opening narrows
_WIDEST_LANE = 0.8  # of its clearing's radius
_ROUND_WORD = 0.3  # of its height
_STEPS = 12  # along a lane
_PROPS_BY = 7.5  # millimeters of a Letter page: props are as large as by a road so wide


class Lane:
    """The ground of one marker, in points on the page."""

    def __init__(self, slot: Slot, marker: Marker, side: int | None) -> None:
        (at, _, head), mesh = slot.fitted, slot.entry.puzzle.mesh
        place = at._replace(scale=1)
        self.center, self.radius = place.point(marker.box.center), clearing_radius(marker.box.width)
        self.width, self.middle = _LANE * head, list[Point]()
        self.areas: list[Sequence[Point]] = []  # under its word, and before its opening
        if word := marker.word:  # that of a room stands under the maze, after a copy of its sign
            word = word if marker.outward else word.less(left=-1.2 * word.height)
            self.areas.append(grown(place.box(word).corners, _ROUND_WORD * word.height))
        if not (marker.arrow and (outward := marker.outward)) or side is None:
            return
        is_road = slot.entry.diagram.style == "roads"
        door = at.scale * (mesh.road if is_road else max(mesh.sides[side].width, AMPLE_OPENING * mesh.is_fitted))
        self.width = max(self.width, min(door, _WIDEST_LANE * self.radius))
        gate, aside = place.point(marker.gate), (-outward[1], outward[0])
        shaft = [place.point(on_cubic(marker.arrow.shaft, n / _STEPS)) for n in range(_STEPS + 1)]
        self.middle = [along(gate, outward, -head / 3), gate, *shaft, self.center]
        # It starts as wide as its opening, which in a mosaic lies at the back of a bay.
        doors = at.point(mesh.middle(side)), along(gate, outward, -door / 6)
        neck = next((point for point in shaft if distance(point, gate) > _NECK * head), shaft[-1])
        posts = (along(point, aside, way * door / 2) for point in doors for way in (-1, 1))
        self.areas.append(convex_hull([*posts, *grown([neck], self.width / 2)]))

    def rims(self) -> Iterator[Sequence[Point]]:
        """Yields convex pieces that together cover it."""
        yield from (grown([self.center], self.radius), *self.areas)
        yield from (grown(step, self.width / 2) for step in pairwise(self.middle[::2]))

    def marks(self, ink: Ink, further: float) -> list[Mark]:
        """All of it in one ink, so many points wider on each side."""
        areas = [paths.circle(self.center, self.radius), *map(paths.polygon, self.areas)]
        marks: list[Mark] = [Path(area, ink, Stroke(ink, 2 * further) if further else None) for area in areas]
        lane = Stroke(ink, self.width + 2 * further, "butt")
        return marks + ([Path(paths.line(*self.middle), stroke=lane)] if self.middle else [])


def lanes_of(slot: Slot) -> list[Lane]:
    return [Lane(slot, marker, end.side) for marker, end in zip(slot.fitted.markers, slot.entry.puzzle.ends)]


def as_ways(slot: Slot, land: Land, to_land: Transform) -> Ways:
    """The ground of a slot's markers, as the only ways of a land that `to_land` takes the page's points to."""
    at, gates = slot.fitted.at, slot.entry.diagram.gates
    start, finish = (Ray(to_land.point(at.point(gate.point)), (0, 1)) for gate in gates[:2])
    return Ways(
        land=land,
        width=_PROPS_BY * land.millimeter,
        middles=paths.polylines([[(round(x), round(y))] for (x, y), _ in (start, finish)]),  # they seed its dice
        clearings=paths.PathData(),
        mouths=(start, finish),
        rims=tuple(tuple(map(to_land.point, rim)) for lane in lanes_of(slot) for rim in lane.rims()),
        has_sky=False,
    )
