"""What stands in a network's two yards: the hero and the goal, or else medallions with a dot and a star."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import picture
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.network.measures import yard_box
from bookbuilder.views.scenic.ends import arrow_marks, start_arrow
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import Ways

_FROM_WALLS, _FROM_ARROW = (0.2, 0.1), 0.05  # in half heights of a yard's floor; the first across and up
_POINTS = 16  # of a medallion
_WAIST, _RINGS, _DOT, _STAR = 0.66, (0.66, 0.58), 0.3, 0.5  # in its radii


def _room_in_yard(ways: Ways, is_goal: bool) -> Box:
    """The box for what stands in a yard, clear of its round corners and of the arrow."""
    size, (x, _) = ways.land.clearing, ways.mouths[is_goal].way
    room = yard_box(ways.land, ways.land.clearings[is_goal]).inset(_FROM_WALLS[0] * size, _FROM_WALLS[1] * size)
    if is_goal:
        return room
    arrow = Box.around(start_arrow(ways)).inset(-_FROM_ARROW * size)
    return (
        room._replace(right=min(room.right, arrow.left)) if x > 0 else room._replace(left=max(room.left, arrow.right))
    )


def _medallion(page: ScenePage, room: Box, is_goal: bool) -> list[Mark]:
    center, radius, line = room.center, min(room.width, room.height) / 2, Stroke(page.pen.wall, FINE_LINE)
    sign = paths.star(center, _STAR * radius) if is_goal else paths.circle(center, _DOT * radius)
    star, shaded = (shape(center, radius, _POINTS, _WAIST) for shape in (paths.star, paths.star_facets))
    rings = (Path(paths.circle(center, share * radius), WHITE, line) for share in _RINGS)
    return [Path(star, WHITE, line), Path(shaded, line.ink), *rings, Path(sign, page.pointer)]


def ends_of(page: ScenePage) -> list[Mark]:
    marks, ways = arrow_marks(page), page.ways
    for is_goal in (False, True):
        room = page.at.box(_room_in_yard(ways, is_goal))
        toward = round(ways.mouths[is_goal].way[0])
        if page.pair:
            what = page.pair.finish if is_goal else page.pair.start
            marks += picture(page.design, what, room, facing=toward, quiet=page.look.quiet)
        else:
            marks += _medallion(page, room, is_goal)
    return marks
