"""The hero and the goal in their clearings, and the arrow at the start."""

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, Transform, along, direction, distance, is_in_convex
from bookbuilder.config.keys.assets import Picture
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.views.scenic.land import CLEARING, bulge
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import Ways

# Lengths are millimeters of a Letter page, in a clearing of the usual size.
_LARGEST, _FROM_RIM, _FROM_ARROW = 46, 0.9, 1.3  # a picture in a clearing, and the gaps that it keeps
_SHIFTS = (0, 1.5, -1.5, 3, -3)  # from the middle of the clearing, where that picture is tried
_ARROW, _ARROW_BY_ROAD = 7.5, 0.42  # its length; the second in road widths
_SIGNS = 0.45, 0.75  # the radii of a dot and a star, in half sides of a clearing
_UPRIGHT = 0.25  # a cosine: by a road that leaves so steeply, each end looks toward the other


def start_arrow(ways: Ways) -> list[Point]:
    """The arrow in the first clearing's mouth. Where the road is narrow, it stands back to where that is wide."""
    (mouth, way), mm = ways.mouths[0], ways.land.clearing / CLEARING
    length = _ARROW * mm + _ARROW_BY_ROAD * ways.width
    tip, aside = along(mouth, way, 0.4 * ways.width - 2.2 * mm), (-way[1], way[0])
    half = [(0.55, 0.37), (0.55, 0.16), (1, 0.16)]
    corners = [(0, 0), *half, *((back, -out) for back, out in reversed(half))]
    return [along(along(tip, way, -back * length), aside, out * length) for back, out in corners]


def place_in_clearing(ways: Ways, what: Picture, is_goal: bool) -> tuple[Box, int]:
    """The largest square for a picture in its clearing, and the way that it faces to look along the road."""
    land, mm, mouth = ways.land, ways.land.clearing / CLEARING, ways.mouths[is_goal]
    x, y = land.clearings[is_goal]
    toward = mouth.way[0] if abs(mouth.way[0]) > _UPRIGHT else land.clearings[not is_goal][0] - x
    corners = hull(what, facing := 1 if toward > 0 else -1)
    tail = [] if is_goal else [along(p, mouth.way, -_FROM_ARROW * mm) for p in start_arrow(ways)[1:]]

    def fits(center: Point, size: float) -> bool:
        placed = list(map(Transform(size, *center).point, corners))
        room = (land.clearing * bulge(direction((x, y), p)) - distance((x, y), p) for p in placed)
        return min(room) > _FROM_RIM * mm and not any(is_in_convex(p, placed) for p in tail)

    centers = sorted(((x + a * mm, y + b * mm) for a in _SHIFTS for b in _SHIFTS), key=lambda p: distance(p, (x, y)))
    sizes = (size * mm for size in range(_LARGEST, 0, -1))
    return next(Box.at(center, size) for size in sizes for center in centers if fits(center, size)), facing


def end_marks(page: ScenePage) -> list[Mark]:
    """The hero and the goal, or else a dot and a star; and in a puzzle, the arrow."""
    if not page.pair:
        return dot_and_star(page, *page.land.clearings, _SIGNS)
    marks = list[Mark]()
    for is_goal, what in enumerate(page.pair[:2]):
        box, facing = place_in_clearing(page.ways, what, bool(is_goal))
        marks += picture(page.design, what, page.at.box(box), facing=facing, quiet=page.look.quiet)
    return marks + arrow_marks(page)


def dot_and_star(page: ScenePage, start: Point, finish: Point, radii: tuple[float, float]) -> list[Mark]:
    """The ends of a maze with no pictures, and its arrow. Their `radii` are in half sides of a clearing."""
    dot, star = (radius * page.land.clearing for radius in radii)
    return [Path(paths.circle(start, dot) + paths.star(finish, star), page.pointer, at=page.at), *arrow_marks(page)]


def arrow_marks(page: ScenePage) -> list[Mark]:
    """The arrow at the start. An answer has none."""
    ink = page.pointer
    return [] if page.look.quiet else [Path(paths.polygon(start_arrow(page.ways)), ink, Stroke(ink, 1), page.at)]
