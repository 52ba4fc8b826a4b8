"""The scene's own landmarks and props, which stand on the surface of the earth or round a building."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.scenes import Thing
from bookbuilder.paint.pictures import VARIANTS, Placed, outline
from bookbuilder.views.cutaway.page import CutawayPage, full_name
from bookbuilder.views.cutaway.shells import THICK
from bookbuilder.views.scenic.page import ScenePage

TURF, FROM_FRAME = 3, 2.5
_COVER = 7  # the earth over the top floor
_FALL, _SLOPE, _BROW = 17, 50, 10  # the most that a hill falls to each side; over what width; from how far in
_LANDMARK, _PROP, _SMALLEST = 36, 16, 6  # of size 1; and the least of anything
_LEAST_LANDMARK = 22  # a smaller one would look like a toy
_GAPS = (1, 3, 9, 16)  # between two things in a row
_LYING = ("pond", "frozen-pond", "chocolate-lake", "lava-pool", "lawn", "park", "field", "pumpkin-patch", "mud", "reef")
_PLANTS = (Thing(None, "oak", 1.5), Thing(None, "bush", 0.8), Thing(None, "daisy", 0.7), Thing(None, "toadstool", 0.6))


class Surface:
    """The top of the earth: a hill over the top floor, or a level street over drains."""

    def __init__(self, cut: CutawayPage) -> None:
        line, dice = cut.outline(_COVER), cut.page.dice("surface")
        self.crest, self.is_level = line.top, cut.material.inside == "drains"
        self._falls = [min(self.crest.top - side[-3][1], _FALL * dice.between(0.5, 1)) for side in line]
        self.lowest = self.crest.top - max(self._falls) * (not self.is_level)
        self.depth = self.lowest - 2 * TURF  # below it, all is earth

    def height(self, x: float) -> float:
        share = clamped((max(self.crest.left - x, x - self.crest.right) + _BROW) / _SLOPE, 0, not self.is_level)
        return self.crest.top - self._falls[x > self.crest.center[0]] * share * share * (3 - 2 * share)


def _upright(cut: CutawayPage, things: Sequence[Thing], dice: Dice) -> list[Thing]:
    """The things that can stand on a line, as a pond cannot."""
    return dice.shuffled(cut.page.unlike(thing for thing in things if thing.drawing not in _LYING))


def _on_floor(thing: Thing, room: Box, most: float, dice: Dice) -> Placed:
    bounds = Box.around(outline(thing, facing := dice.choice((-1, 1))))
    size = min(Transform.fitting(bounds, room).scale, most)
    return Placed(thing, (room.center[0], room.bottom - size * bounds.bottom), size, facing, dice.below(VARIANTS))


def _row(props: Iterator[Thing], start: float, end: float, most: float, dice: Dice) -> Iterator[tuple[Thing, Box]]:
    """Yields things from one x toward another, each with a box of no height that is as wide as it may be."""
    way = 1 if end > start else -1
    for thing in props:
        size = min(_PROP * thing.size, most)
        start += way * (size + dice.choice(_GAPS))
        if (end - start) * way < 0:
            return
        yield thing, Box.at((start - way * size / 2, 0), size, 0)


def _on_surface(cut: CutawayPage, landmark: Thing, props: Iterator[Thing], dice: Dice) -> Iterator[Placed]:
    """Yields the material's own drawing or else the landmark on the crest, and props to either side."""
    surface, frame = Surface(cut), cut.frame.inset(FROM_FRAME)
    first = dice.choice([Thing(None, full_name(name)) for name in cut.material.top] or [landmark])
    crown = Box.at((surface.crest.center[0] + dice.between(-0.2, 0.2) * surface.crest.width, 0), _LANDMARK, 0)
    left, right = (
        _row(props, *ends, _LANDMARK, dice) for ends in ((crown.left, frame.left), (crown.right, frame.right))
    )
    for thing, box in ((first, crown), *left, *right):
        foot = min(surface.height(box.center[0] + way * box.width / 4) for way in (-1, 1)) - TURF / 2
        yield _on_floor(thing, box._replace(bottom=foot, top=frame.top), box.width, dice)


def _in_front(cut: CutawayPage, landmark: Thing, props: Iterator[Thing], dice: Dice) -> Iterator[Placed]:
    """Yields the landmark beside the building, if it has room there, and props that are lower than the lowest floor."""
    frame, line = cut.frame.inset(FROM_FRAME), cut.outline(THICK / 2)
    left, right, walls = line.left[0][0], line.right[0][0], line.box.inset(-THICK, 0)
    room = dice.choice((frame._replace(right=walls.left), frame._replace(left=walls.right)))
    if cut.page.scene.landmarks and room.width > _LEAST_LANDMARK:
        yield _on_floor(landmark, room._replace(bottom=walls.bottom / 2), _LANDMARK, dice)
    for thing, box in _row(props, left, right, line.box.bottom, dice):
        room = box._replace(bottom=dice.between(1.5, 3.5), top=line.box.bottom)
        yield _on_floor(thing, room, box.width, dice)


def standing_things(cut: CutawayPage) -> list[Placed]:
    """The landmark and the props, in millimeters. A ship and a rocket have none."""
    page, dice, material = cut.page, cut.page.dice("things"), cut.material
    landmark = [*_upright(cut, page.scene.landmarks, dice), *_PLANTS][0]
    props = _upright(cut, page.scene.props, dice) or list(_PLANTS)
    if not material.shell:
        found = _on_surface(cut, landmark, cycle(props), dice)
    else:
        small = [thing for thing in props if thing.size < 1] or props
        found = _in_front(cut, landmark, cycle(small), dice)
    return [one for one in found if one.size >= _SMALLEST and material.shell in ("", "house", "castle", "block")]


def things(page: ScenePage) -> list[Placed]:
    """The standing things, in the mesh's units. An answer has none."""
    units = Transform(page.land.millimeter)
    placed = [] if page.look.quiet else standing_things(CutawayPage(page))
    return [one._replace(center=units.point(one.center), size=one.size * units.scale) for one in placed]
