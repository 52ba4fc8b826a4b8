"""The inside of a building. Each floor is a hall with its own wallpaper, and each shaft a hatch with a ladder."""

from bookbuilder.art import paths
from bookbuilder.art.paths import boxes, lines
from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.views.cutaway import hollows
from bookbuilder.views.cutaway.hollows import ALONG, Hollow
from bookbuilder.views.cutaway.page import CutawayPage

_THICKEST_EDGE, _SKIRTING = 0.22, 0.16  # of a wall; of a hall's height
_HATCH, _LINTEL = 1.1, 0.62  # road widths: across a hatch; from a way's middle to the top of a door
# Millimeters.
_LEAST_SILL, _STRIPE = 0.9, 2.5  # of the floor beside a hatch; about how wide one is
_LEAST_STRIPED = 9  # a hall's height: in a lower one, stripes would hide the ladders


def _wallpaper(cut: CutawayPage, halls: list[Box], color: str) -> list[Mark]:
    """A skirting board along halls of one height; and in a house, stripes."""
    section = cut.section
    marks = cut.shade(boxes(box.foot(_SKIRTING * min(box.height, section.up)) for box in halls), color + "-")
    if marks and halls and halls[0].height > _LEAST_STRIPED and cut.material.shell == "house":
        stripe = section.across / 2 / max(round(section.across / 2 / _STRIPE), 1)  # so that those of two floors line up
        middles = lines(((box.left, box.center[1]), (box.right, box.center[1])) for box in halls)
        pen = cut.pen(cut.look.fill(color + "+"), halls[0].height, "butt", stripe)
        marks.insert(0, Path(middles, None, pen, cut.at))
    return marks


def hall_marks(cut: CutawayPage) -> list[Mark]:
    section, road, colors, dice = cut.section, cut.road, cut.palette.ways, cut.page.dice("halls")
    cell = section.across - section.wall
    hatch = _HATCH * road if cell > _HATCH * road + 2 * _LEAST_SILL else cell
    gaps = [shaft.inset(-hatch / 2, 0) for shaft in hollows.shafts(cut)]
    lintels = [section.ceiling] * 2 + [min(_LINTEL * road, section.ceiling)] * len(section.rooms)  # the ends' are high
    gaps += (door.less(bottom=-section.drop, top=-lintel) for door, lintel in zip(hollows.doorways(cut), lintels))
    papered = {color: list[Box]() for color in colors}
    for floor in hollows.runs(cut, ALONG):
        papered[dice.choice(colors) if floor.columns > 1 else colors[0]].append(section.inside(floor))
    every = [Hollow(boxes(some), cut.look.fill(color)) for color, some in ((colors[0], gaps), *papered.items())]
    every += hollows.room_hollows(cut, lambda box: paths.polygon(box.corners))
    marks = hollows.hollowed(cut, every, _THICKEST_EDGE * section.wall)
    for color, some in (*papered.items(), (colors[0], list(map(section.inside, section.rooms[:2])))):
        marks += _wallpaper(cut, some, color)
    return marks + hollows.ladders(cut, section.drop) + hollows.hung(cut, section.ceiling)
