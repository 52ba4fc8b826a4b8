"""Finds room for the towers, posts or trees that flank each gate and stand at the corners. None may crowd a way."""

from itertools import pairwise, product
from math import copysign

from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box, between, convex_hull, direction, distance, heading, is_in_convex
from bookbuilder.mesh.cells import UNIT
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.walled.floor import drives, yard_radius
from bookbuilder.views.walled.walls import WallLines

_WIDTH, _WIDTH_BY_TOP = 6.5, 0.95  # millimeters of a Letter page, and widths of a wall's top
_SHRINKING = (1, 0.88, 0.76, 0.64, 0.52)
_WAYS = 8  # one stands at the corner that is furthest out in each of so many directions
_APART, _FROM_FRAME = 22, 1.2  # millimeters, from such a one to any other, and to the frame
_OUTWARD = (0, 0.15, 0.3, 0.45, 0.6, 0.8, 1)  # how far it is tried from its wall, in its own half sizes
_OVER_YARD = 0.86  # of its radius: so near to the middle may a pier reach
_FROM_GATE = 0.15  # widths of a top, from the end of a wall back to the pier on it
_ALONG_DRIVE = 6  # points on each of its two legs
_ROUND_A_BOX = list(product((0, 0.5, 1), (0, 0.33, 0.67, 1)))


class _PierPlacer:
    """Keeps the places that have been found for piers, and tries others."""

    def __init__(self, page: ScenePage, walls: WallLines, drawing: str) -> None:
        self.page, self.walls, self.found = page, walls, list[Box]()
        bounds = DRAWINGS[drawing].bounds
        width = _WIDTH * page.land.millimeter + _WIDTH_BY_TOP * walls.measures.top
        self.size = width, width * bounds.height / bounds.width
        self.drives = [
            (Box.at(between(a, b, step / _ALONG_DRIVE), 0), gate.width / 2)
            for gate, drive in zip(walls.gates, drives(page))
            for (a, b), step in product(pairwise(drive), range(_ALONG_DRIVE))
        ]

    def _is_clear(self, box: Box) -> bool:
        page, (top, face, _) = self.page, self.walls.measures
        if any(box.gap_to(point) < half for point, half in self.drives):
            return False
        nearest = min(box.gap_to(Box.at(middle, 0)) for middle in page.land.clearings)
        room = page.frame.less(top=page.sky / 2).inset(_FROM_FRAME * page.land.millimeter * (1 + page.is_line_drawing))
        if nearest < _OVER_YARD * yard_radius(page) or Box.around(room.corners + box.corners) != room:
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

    def _place(self, at: complex, outward: complex, aside: complex, share: float) -> Box | None:
        """The nearest place to a corner for a pier of that share of its size. It is moved `aside` to be clear of it."""
        width, height = share * self.size[0], share * self.size[1]
        out_by, aside_by = ((abs(way.real) * width + abs(way.imag) * height) / 2 for way in (outward, aside))
        first = at + aside * (aside_by + _FROM_GATE * self.walls.measures.top)
        middles = (first + outward * out * out_by for out in _OUTWARD)
        return next(filter(self._is_clear, (Box.at((p.real, p.imag), width, height) for p in middles)), None)

    def add(self, outward: complex, *corners: tuple[complex, complex]) -> None:
        """Piers of one size at as many of the corners as have room. Each corner comes with its way aside."""
        best: list[Box] = []
        for share in _SHRINKING:
            boxes = [box for at, aside in corners if (box := self._place(at, outward, aside, share))]
            if len(best := max(best, boxes, key=len)) == len(corners):
                break
        self.found += best


def pier_boxes(page: ScenePage, walls: WallLines, drawing: str) -> list[Box]:
    """The places of a maze's piers, from the back forward."""
    placer, mm = _PierPlacer(page, walls, drawing), page.land.millimeter
    for a, b, *_ in walls.gates:
        aside = complex(*direction(a, b))
        placer.add(-1j * aside, (complex(*a), -aside), (complex(*b), aside))
    for x, y in (heading((way + 0.5) / _WAYS) for way in range(_WAYS)):
        _, corner = max((p[0] * x + p[1] * y, p) for rim in walls.rims for p in rim)
        outward = complex(copysign(1, x), copysign(1, y)) if walls.are_ruled else complex(x, y)
        if all(distance(corner, box.center) > _APART * mm for box in placer.found):
            placer.add(outward / abs(outward), (complex(*corner), 0))
    return sorted(placer.found, key=lambda box: -box.bottom)
