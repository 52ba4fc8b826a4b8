"""Finds room for the towers, posts or trees that flank each gate and stand at the corners. None may hide a way."""

from collections.abc import Iterable, Iterator
from itertools import product

from bookbuilder.base.geometry import Box, Point, along, between, convex_hull, cosine_at, direction, distance, is_in_convex
from bookbuilder.mesh.cells import UNIT
from bookbuilder.scenery.drawing import DRAWINGS
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.walled.grounds import drives, forecourt_radius
from bookbuilder.views.walled.walls import Walls

_WIDTH, _WIDTH_BY_TOP = 5.5, 0.95  # millimeters of a Letter page, and widths of a wall's top
_SHRINKING = (1, 0.85, 0.7, 0.55)
_APART = 30  # millimeters, from one at a corner to any other
_OUTWARD = (0, 0.15, 0.3, 0.45, 0.6, 0.8, 1)  # how far it is tried from its wall, in its own half sizes
_OVER_FORECOURT = 0.86  # of its radius: so near to the middle may a pier reach
_ROUND_A_BOX = [(x, y) for x, y in product((0, 0.5, 1), (0, 0.33, 0.67, 1))]


class _Room:
    def __init__(self, page: ScenePage, walls: Walls, drawing: str) -> None:
        self.page, self.walls, self.found = page, walls, list[Box]()
        bounds = DRAWINGS[drawing].bounds
        width = _WIDTH * page.ways.land.millimeter + _WIDTH_BY_TOP * walls.measures.top
        self.size = width, width * bounds.height / bounds.width
        self.drives = [between(a, b, step / 4) for a, b, _ in drives(page) for step in range(5)]

    def _is_clear(self, box: Box) -> bool:
        page, (top, face, _) = self.page, self.walls.measures
        if any(box.gap_to(Box.at(point, 0)) < 0.55 * page.ways.width for point in self.drives):
            return False
        nearest = min(box.gap_to(Box.at(middle, 0)) for middle in page.ways.land.clearings)
        room = page.frame.less(top=page.sky / 2)
        if nearest < _OVER_FORECOURT * forecourt_radius(page) or Box.around(room.corners + box.corners) != room:
            return False
        # It may cover a wall, but no floor: so what is left of it within half a wall must lie in no cell.
        core, around = box.inset(min(top, box.width) / 2, min(top + face, box.height) / 2), box.inset(-1.5 * UNIT)
        points = [(core.left + x * core.width, core.bottom + y * core.height) for x, y in _ROUND_A_BOX]
        near = [
            convex_hull(corners)
            for _, (x, y), corners in self.walls.mesh.cells
            if around.left < x < around.right and around.bottom < y < around.top
        ]
        return not any(is_in_convex(point, cell) for cell in near for point in points)

    def stand(self, at: complex, outward: complex, aside: complex = 0) -> Iterator[Box]:
        """Yields the places for a pier by a corner, the best first. It is moved `aside` until it is clear of that."""
        for share, out in product(_SHRINKING, _OUTWARD):
            width, height = share * self.size[0], share * self.size[1]

            def reach(way: complex, width: float = width, height: float = height) -> float:
                return (abs(way.real) * width + abs(way.imag) * height) / 2

            middle = at + outward * out * reach(outward) + aside * (reach(aside) - 0.3 * self.walls.measures.top)
            if self._is_clear(box := Box.at((middle.real, middle.imag), width, height)):
                yield box

    def add(self, places: Iterable[Box]) -> None:
        self.found += [box for box in [next(iter(places), None)] if box]


def pier_boxes(page: ScenePage, walls: Walls, drawing: str) -> list[Box]:
    """Their places, from the back forward."""
    room, mm = _Room(page, walls, drawing), page.ways.land.millimeter
    for a, b, *_ in walls.gates:
        aside = complex(*direction(a, b))
        room.add(room.stand(complex(*a), -1j * aside, -aside))
        room.add(room.stand(complex(*b), -1j * aside, aside))
    hull = convex_hull(corner for rim in walls.rims for corner in rim)
    for before, corner, after in sorted(zip(hull[-1:] + hull, hull, hull[1:] + hull), key=_bluntness):
        outward = direction(along(along(corner, direction(corner, before), 1), direction(corner, after), 1), corner)
        if all(distance(corner, box.center) > _APART * mm for box in room.found):
            room.add(room.stand(complex(*corner), complex(*outward)))
    return sorted(room.found, key=lambda box: -box.bottom)


def _bluntness(corners: tuple[Point, Point, Point]) -> float:
    before, corner, after = corners
    return -round(cosine_at(corner, before, after), 1)
