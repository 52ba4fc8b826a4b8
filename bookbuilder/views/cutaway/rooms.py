"""What is in the rooms: furniture, the hero and the goal."""

from collections.abc import Sequence
from itertools import count, cycle

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import VARIANTS, hull, picture
from bookbuilder.views.cutaway.hollows import room_box
from bookbuilder.views.cutaway.material import Names
from bookbuilder.views.cutaway.page import CutawayPage, drawing
from bookbuilder.views.scenic.ends import arrow_marks, end_marks, start_arrow
from bookbuilder.views.scenic.page import ScenePage

_GRID = 500  # a room's height in the units of a drawing of furniture, whose floor is so far below its origin
_TALLEST, _LEAST_SHARE = 24, 0.74  # millimeters, for that height; and how far furniture shrinks to let more in
_IN_A_VAULT = (0.07, 0.1)  # of a dug room's width and height, which its round ceiling takes
_VAULT, _SHRINKING = 0.33, 0.97  # of a dug room's shorter side, across each upper corner; each try at a picture's size
_LAMP = (7, 13)  # millimeters: the least and the most size of what hangs over a low hero or goal
_FROM_WALL, _FROM_ARROW, _LARGEST = 1, 0.8, 44  # millimeters, for the hero and the goal


def _furnished(cut: CutawayPage, room: Box, names: Names, variant: int, is_mirrored: bool) -> list[Mark]:
    """The first of those things, and each later one that there is room for, evenly along the floor."""
    scale, chosen, width = min(room.height, _TALLEST) / _GRID, list[str](), 0.0
    for name in cut.unlike(names):
        if not chosen or (width + drawing(name).bounds.width) * scale * _LEAST_SHARE <= room.width:
            chosen.insert(len(chosen) * (len(chosen) % 2), name)  # on either side of the first
            width += drawing(name).bounds.width
    scale = min(scale, room.width / width)
    gap, marks = (room.width - width * scale) / len(chosen), list[Mark]()
    x = room.left + gap / 2
    for name in chosen[:: -1 if is_mirrored else 1]:
        thing = drawing(name)
        box = Transform(scale, 0, room.bottom + _GRID * scale).box(thing.bounds)
        turn = variant % thing.variants + thing.variants * is_mirrored
        marks.append(cut.drawn(name, (x + box.width / 2, box.center[1]), box.longer_side, turn))
        x += box.width + gap
    return marks


def furniture_marks(cut: CutawayPage) -> list[Mark]:
    if cut.look.quiet:
        return []
    dice = cut.page.dice("furniture")
    across, up = (0.01, 0) if cut.material.shell else _IN_A_VAULT
    wholes = (room_box(cut, room) for room in cut.section.rooms[2:])
    rooms = (box.inset(across * box.width, 0).less(top=up * box.height) for box in wholes)
    sets = zip(rooms, cycle(dice.shuffled(cut.material.rooms)))
    return [m for room, names in sets for m in _furnished(cut, room, names, dice.below(VARIANTS), not dice.below(2))]


def _largest(cut: CutawayPage, corners: Sequence[Point], room: Box, whole: Box) -> Box:
    """The square for a picture with that hull, on the floor of part of a room and clear of any vault over the whole."""
    bounds, vault = Box.around(corners), 0 if cut.material.shell else _VAULT * min(whole.width, whole.height)

    def square(size: float) -> Box:
        return Box.at((room.center[0], room.bottom + size * bounds.height / 2), size)

    def is_clear(box: Box) -> bool:
        placed = map(Transform(box.width, *box.center).point, corners)
        return all(whole.top - y + min(x - whole.left, whole.right - x) > vault for x, y in placed)

    most = min(Transform.fitting(bounds, room).scale, _LARGEST)
    return next(box for tries in count() if is_clear(box := square(most * _SHRINKING**tries)))


def hero_and_goal(page: ScenePage) -> list[Mark]:
    """The hero and the goal, each on the floor of its room and facing the door. The hero keeps behind the arrow."""
    if not page.pair:
        return end_marks(page)
    cut, marks = CutawayPage(page), list[Mark]()
    arrow = Transform(1 / cut.millimeter).box(Box.around(start_arrow(page.ways))).inset(-_FROM_ARROW)
    for is_goal, (what, block, mouth) in enumerate(zip(page.pair[:2], cut.section.rooms, page.ways.mouths)):
        whole, facing = room_box(cut, block), round(mouth.way[0])
        room, corners = whole.inset(_FROM_WALL, _FROM_WALL / 2), hull(what, facing)
        if not is_goal:
            room = room._replace(right=arrow.left) if facing > 0 else room._replace(left=arrow.right)
        box = _largest(cut, corners, room, whole)
        lamp = min(room.height - box.height * Box.around(corners).height - _FROM_WALL, _LAMP[1])
        if lamp > _LAMP[0] and not page.look.quiet:
            place = room.center[0], whole.top - lamp / 2
            marks += (cut.drawn(name, place, lamp) for name in cut.material.hung[:1])
        marks += picture(page.design, what, cut.at.box(box), facing=facing, quiet=page.look.quiet)
    return marks + arrow_marks(page)
