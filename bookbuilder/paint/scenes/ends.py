"""The hero and the goal in their clearings, and the arrow at the start."""

from bookbuilder.base.geometry import Box, Point, Transform, along, direction, distance, is_in_convex
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, Ink
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.diagrams.lanes import Lanes
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.land import bulge
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.paint.scenes.view import View

# Millimeters of a Letter page.
_LARGEST, _FROM_RIM, _FROM_ARROW = 46, 0.9, 1.3
_SHIFTS = (0, 1.5, -1.5, 3, -3)
_ARROW, _ARROW_BY_ROAD = 7.5, 0.42  # its length; the second in road widths
_UPRIGHT = 0.25  # a cosine: by a road that leaves so steeply, each end looks toward the other


def _arrow(lanes: Lanes) -> list[Point]:
    """In the mouth of the first clearing. Where the road is narrow, it stands back to where the mouth is wide."""
    (mouth, way), mm = lanes.mouths[0], lanes.land.millimeter
    length = _ARROW * mm + _ARROW_BY_ROAD * lanes.width
    tip, aside = along(mouth, way, 0.4 * lanes.width - 2.2 * mm), (-way[1], way[0])
    half = [(0.55, 0.37), (0.55, 0.16), (1, 0.16)]
    corners = [(0, 0), *half, *((back, -out) for back, out in reversed(half))]
    return [along(along(tip, way, -back * length), aside, out * length) for back, out in corners]


def place_in_clearing(lanes: Lanes, what: Picture, is_goal: bool) -> tuple[Box, int]:
    """The largest square for it, and the way that it faces to look along the road."""
    land, mm, mouth = lanes.land, lanes.land.millimeter, lanes.mouths[is_goal]
    x, y = land.clearings[is_goal]
    toward = mouth.way[0] if abs(mouth.way[0]) > _UPRIGHT else land.clearings[not is_goal][0] - x
    corners = hull(what, facing := 1 if toward > 0 else -1)
    tail = [] if is_goal else [along(p, mouth.way, -_FROM_ARROW * mm) for p in _arrow(lanes)[1:]]

    def fits(center: Point, size: float) -> bool:
        placed = list(map(Transform(size, *center).point, corners))
        room = (land.clearing * bulge(direction((x, y), p)) - distance((x, y), p) for p in placed)
        return min(room) > _FROM_RIM * mm and not any(is_in_convex(p, placed) for p in tail)

    centers = sorted(((x + a * mm, y + b * mm) for a in _SHIFTS for b in _SHIFTS), key=lambda p: distance(p, (x, y)))
    sizes = (size * mm for size in range(_LARGEST, 0, -1))
    return next(Box.at(center, size) for size in sizes for center in centers if fits(center, size)), facing


def _plain(lanes: Lanes, at: Transform, ink: Ink) -> list[Mark]:
    land = lanes.land
    dot, star = paths.circle(land.start, 0.45 * land.clearing), paths.star(land.finish, 0.75 * land.clearing)
    return [Path(dot + star, ink, at=at)]


def end_marks(view: View) -> list[Mark]:
    lanes, at, (_, in_color, quiet) = view.lanes, view.at, view.look
    ink = LIGHT if quiet else COLORS["red"] if in_color else BLACK
    marks = [] if view.pair else _plain(lanes, at, ink)
    for is_goal, what in enumerate(view.pair[:2] if view.pair else ()):
        box, facing = place_in_clearing(lanes, what, bool(is_goal))
        marks += picture(view.design, what, at.box(box), facing=facing, quiet=quiet)
    return marks if quiet else [*marks, Path(paths.polygon(_arrow(lanes)), ink, Stroke(ink, 1), at)]
