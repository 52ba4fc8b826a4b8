"""What stands in a network's two yards: the hero and the goal, or else a dot and a star."""

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import picture
from bookbuilder.views.network.measures import yard_box
from bookbuilder.views.scenic.ends import arrow_marks, dot_and_star, start_arrow
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import Ways

_FROM_WALLS, _FROM_ARROW = (0.2, 0.1), 0.05  # in half heights of a yard's floor; the first across and up
_SIGNS = 0.4, 0.72  # the radii of a dot and a star, likewise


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


def ends_of(page: ScenePage) -> list[Mark]:
    rooms = [_room_in_yard(page.ways, is_goal) for is_goal in (False, True)]
    if not page.pair:
        return dot_and_star(page, rooms[0].center, rooms[1].center, _SIGNS)
    marks = arrow_marks(page)
    for what, room, mouth in zip(page.pair[:2], rooms, page.ways.mouths):
        marks += picture(page.design, what, page.at.box(room), facing=round(mouth.way[0]), quiet=page.look.quiet)
    return marks
