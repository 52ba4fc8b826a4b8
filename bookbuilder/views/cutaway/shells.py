"""The outside of a building, drawn round its outline: a house, a castle, a block, a ship or a rocket."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil

from bookbuilder.art import paths
from bookbuilder.art.drawings.outlines import scalloped
from bookbuilder.art.paths import PathData, lines, points_of, polygon
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.cutaway.outline import Outline
from bookbuilder.views.cutaway.page import CONTOUR, CutawayPage, stood

THICK = 4.2  # from the outermost cells to the outside
_UNDER_FRAME = 2  # what the highest thing keeps from the frame
_COURSES = {"bricks": (3, 7), "stones": (5, 9), "planks": (4.2, 34), "plates": (22, 30), "tiles": (4, 5)}  # high; long
_JOINT = 0.32  # the weight of the lines between them
_BOARD = 2.2  # the width of a plank
_EAVES, _LOWEST_ROOF, _DORMER = 3.6, 9, 15  # on a house
_MERLON = 4.6  # the width of one, on a castle
_RAIL, _FLARE = 5, 10  # the height of a ship's rail, and how far its bows lean
_FIN = 16  # the width of one, on a rocket
_BLUNTEST = 3.2  # a nose's width against its height; in a wider place stand several
_SPREADS = {
    "house": 0.9,
    "castle": 1.05,
    "block": 1.05,
    "ship": 1.9,
    "rocket": 1,
}  # an ornament's width against its ledge's
_OFF_THE_RIDGE, _OFF_THE_MIDDLE = 0.45, 0.2  # of the room that the top one has to spare: how far aside it stands
_LEAST_LEDGE, _TALLER, _TALLEST = 16, 18, 48  # what any counts as; an ornament over the next step, and over the top


def _courses(cut: CutawayPage, box: Box, pattern: str, color: str) -> list[Mark]:
    """Bricks, planks or tiles over a box. A course's joints and darker bricks are the dashes of one line."""
    (high, long), look = _COURSES[pattern], cut.look
    heights = [box.bottom + n * high for n in range(ceil(box.height / high) + 1)]
    starts = [(box.left - long * (1 + n % 2 / 2 + n * n % 7), y) for n, y in enumerate(heights)]
    if pattern == "tiles":
        rows = ([(x + k * long, y) for k in range(ceil((box.right - x) / long) + 1)] for x, y in starts)
        return [cut.line(paths.combined(scalloped(row, -0.55) for row in rows), color + "--", _JOINT)]
    middles = lines(((x, y + high / 2), (box.right, y + high / 2)) for x, y in starts)
    joint = max(_JOINT * look.is_colored, FINE_LINE / cut.at.scale)
    pens = [cut.pen(look.fill(color + "-"), high, "butt", long, 2 * long, long, 4 * long)]
    pens = pens * (look.is_colored and pattern != "plates")
    pens.append(cut.pen(look.line(color + "--"), high, "butt", joint, long - joint))
    beds = cut.line(lines(((box.left, y), (box.right, y)) for y in heights), color + "--", _JOINT)
    return [*(Path(middles, None, pen, cut.at) for pen in pens), beds]


def _faced(cut: CutawayPage, data: PathData, color: str, pattern: str, more: Sequence[Mark] = ()) -> list[Mark]:
    """A part of a building with its pattern, and any more marks on it. An answer has only its outline."""
    solid = cut.solid(data, color)
    if cut.look.quiet:
        return [solid]
    courses = _courses(cut, Box.around(points_of(data.numbers)), pattern, color) if pattern else []
    return [solid._replace(stroke=None), cut.within(data, [*courses, *more]), solid._replace(fill=None)]


def _board(cut: CutawayPage, points: Sequence[Point], color: str, width: float = _BOARD) -> list[Mark]:
    """A plank with round ends along a line."""
    edge = max(CONTOUR, FINE_LINE / cut.at.scale)
    pens = cut.pen(cut.look.line("contour"), width + 2 * edge), cut.pen(cut.look.fill(color), width)
    return [Path(paths.line(*points), None, pen, cut.at) for pen in pens]


def ornaments(cut: CutawayPage) -> list[tuple[str, Box]]:
    """What stands on each ledge and on the top, behind the building."""
    material, outline, dice = cut.material, cut.outline(THICK), cut.page.dice("ornaments")
    frame, spread, found = cut.frame.inset(_UNDER_FRAME), _SPREADS[material.shell], []
    for ledge, name in zip(outline.ledges, cycle(dice.shuffled(material.ledges))):
        middle, height = (ledge.outer + ledge.inner) / 2, (ledge.rise + _TALLER) * spread * dice.between(0.9, 1.15)
        half = min(spread * max(ledge.width, _LEAST_LEDGE) / 2, middle - frame.left, frame.right - middle)
        found.append((name, stood(name, Box(middle - half, ledge.y, middle + half, min(ledge.y + height, frame.top)))))
    for name in dice.shuffled(material.top)[:1]:
        box = stood(name, outline.top._replace(top=min(frame.top, outline.top.top + _TALLEST)))
        aside = _OFF_THE_RIDGE if material.shell == "house" else _OFF_THE_MIDDLE
        found.append((name, box.moved(dice.choice((-aside, aside)) * (outline.top.width - box.width), 0)))
    return sorted(found, key=lambda one: -one[1].bottom)


def _to_the_ground(outline: Outline) -> list[Point]:
    """The outline with the keel's notches filled."""
    box = outline.box
    return [(box.left, box.bottom), *outline.left[3:], *outline.right[:2:-1], (box.right, box.bottom)]


def _fronts(cut: CutawayPage, dice: Dice) -> Iterator[Mark]:
    """Yields a door in the wall on one side of the keel, and a window on the other."""
    for notch, name in zip(dice.shuffled(cut.outline(THICK).notches), cut.material.corners):
        inward = THICK / 3 * (1 if notch.center[0] < cut.frame.center[0] else -1)
        yield cut.standing(name, notch.moved(inward, 0).inset(1, 0), dice.below(VARIANTS))


def _roof(cut: CutawayPage, top: Box, dice: Dice) -> list[Mark]:
    """A gable, or a hipped roof with a dormer at each end of its ridge."""
    palette, (x, y) = cut.palette, top.center
    high = max(min((cut.frame.top - y) * dice.between(0.68, 0.84), 0.55 * top.width), _LOWEST_ROOF)
    ridge = dice.choice((0, 0.14, 0.24)) * top.width
    corners = [(top.left - _EAVES, y), (x - ridge, y + high), (x + ridge, y + high), (top.right + _EAVES, y)]
    if not ridge:
        gable = _faced(cut, polygon(corners), palette.wall + "+", "planks")
        window = cut.drawn("attic", (x, y + 0.38 * high), 0.46 * high)
        return [*gable, window, *_board(cut, corners, palette.trim, 1.6 * _BOARD)]
    size = min(0.6 * high, _DORMER)
    places = (x - ridge, x + ridge) if ridge > size / 2 else (x,)
    dormers = [cut.standing("dormer", Box.at((place, y + _BOARD + size / 2), size)) for place in places]
    return [*_faced(cut, polygon(corners), palette.trim, "tiles"), *dormers, *_board(cut, corners[::3], "white")]


def _house(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    """A house, in which each ledge has a roof that leans on the wall above it."""
    marks = _faced(cut, polygon(_to_the_ground(outline)), cut.palette.wall, cut.material.pattern)
    for ledge in outline.ledges:
        eave, y = ledge.outer + ledge.outward * _EAVES, ledge.y
        top = y + min(ledge.rise - _BOARD, ledge.width * dice.between(0.7, 1.1))
        corners = [(ledge.inner, y), (eave, y), (ledge.inner + dice.choice((0, 0.4)) * (eave - ledge.inner), top)]
        marks += _faced(cut, polygon([*corners, (ledge.inner, top)]), cut.palette.trim, "tiles")
        marks += _board(cut, corners[:2], "white")
    return [*marks, *_roof(cut, outline.top, dice), *_fronts(cut, dice)]


def _battlements(left: float, right: float, y: float) -> PathData:
    count = 2 * max(round((right - left) / _MERLON / 2 - 0.5), 1) + 1
    xs = [left + (right - left) * n / count for n in range(count + 1)]
    teeth = [(x, y + _MERLON * (1.1 if n % 2 == 0 else 0.3)) for n in range(count) for x in xs[n : n + 2]]
    return polygon([(left, y - _BOARD), *teeth, (right, y - _BOARD)])


def _castle(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    wall, top = cut.palette.wall, outline.top
    marks = _faced(cut, polygon(_to_the_ground(outline)), wall, cut.material.pattern)
    walks = [(*sorted((one.inner, one.outer + one.outward * _BOARD)), one.y) for one in outline.ledges]
    for walk in (*walks, (top.left - _BOARD, top.right + _BOARD, top.top)):
        marks.append(cut.solid(_battlements(*walk), wall + "+"))
    return [*marks, *_fronts(cut, dice)]


def _rail(cut: CutawayPage, one: float, other: float, y: float) -> list[Mark]:
    count = max(round(abs(other - one) / _RAIL), 1)
    posts = [((x, y), (x, y + _RAIL)) for n in range(count + 1) for x in [one + (other - one) * n / count]]
    return [cut.line(lines(posts), "contour", 0.7), *_board(cut, [(one, y + _RAIL), (other, y + _RAIL)], "gold", 1)]


def _block(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    """A building with flat roofs, and a rail along each."""
    marks, top = _faced(cut, polygon(_to_the_ground(outline)), cut.palette.wall, cut.material.pattern), outline.top
    for one, other, y in [*((one.inner, one.outer, one.y) for one in outline.ledges), (top.left, top.right, top.top)]:
        marks += _rail(cut, one, other, y) + _board(cut, [(one, y), (other, y)], cut.palette.trim)
    return [*marks, *_fronts(cut, dice)]


def _ship(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    """A hull up to the lowest ledge on each side, and cabins with rails above that."""
    palette, top, keel = cut.palette, outline.top, outline.box.bottom - _BOARD
    marks = list[Mark]()
    for one, other, y in (*(ledge[:3] for ledge in outline.ledges), (top.left, top.right, top.top)):
        marks += _rail(cut, one, other, y)
    marks += _faced(cut, polygon(outline.left[2:] + outline.right[:1:-1]), palette.trim, cut.material.pattern)
    sides, bulwarks, flare = list[list[Point]](), list[Mark](), min(outline.box.left - _UNDER_FRAME, _FLARE)
    for side, outward in zip(outline, (-1, 1)):
        (inner, _), (x, bilge), (_, deck) = side[0], side[2], side[3]
        peak = x + outward * flare, deck + _RAIL
        belly = (x + outward * flare / 3, deck - 3 * _RAIL), (x + outward * flare / 2, bilge + 6 * _RAIL)
        forefoot = (x + outward / 2, (bilge + keel) / 2), ((x + inner) / 2, keel), (inner - outward * _RAIL, keel)
        sides.append([(side[4][0], deck), peak, *belly, (x + outward, bilge), *forefoot])
        bulwarks += _board(cut, sides[-1][:2], "gold")
    hull = _curves("mlcclcclh", *sides[0], *sides[1][::-1])
    marks += _faced(cut, hull, palette.wall, cut.material.pattern) + bulwarks
    for notch, name, outward in zip(outline.notches, dice.shuffled(cut.unlike(cut.material.corners)), (-1, 1)):
        size = 0.62 * min(notch.width, notch.height)
        marks.append(cut.drawn(name, (notch.center[0] - outward * notch.width / 5, notch.top - size / 2), size))
    return marks


def _curves(steps: str, *points: Point) -> PathData:
    return PathData(steps, tuple(number for point in points for number in point))


def _fins_and_flames(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    """A fin on each side, a booster in each notch of the keel, and engines between them in their smoke."""
    engines = Box(outline.left[0][0], 1.5, outline.right[0][0], outline.box.bottom + 1)
    smoke = cut.frame._replace(bottom=1, top=engines.top).inset(_UNDER_FRAME, 0)
    puffs = ((one.center[0], one.height * dice.between(0.2, 0.7)) for one in smoke.tiles(round(smoke.width / 13), 1, 0))
    cloud = scalloped([(smoke.left, 1), *puffs, (smoke.right, 1)], 0.42) + paths.CLOSE
    marks: list[Mark] = [cut.solid(cloud, "white", 0)] * (not cut.look.quiet)
    for side, notch, way in zip(outline, outline.notches, (-1, 1)):
        (x, bilge), edge = side[2], cut.frame.center[0] + way * (cut.frame.width / 2 - _UNDER_FRAME)
        tip, high = x + way * min(abs(edge - x), _FIN), min(3 * _FIN, side[3][1] - bilge)
        front = (x, bilge + high), (tip, bilge + 0.6 * high), (tip + way, bilge), (tip, _UNDER_FRAME)
        back = (x, 0.4 * bilge), (x - way * 2, 0.7 * bilge), (notch.center[0], bilge)
        marks.append(cut.solid(_curves("mcch", *front, *back), cut.palette.trim))
        marks.append(cut.drawn("booster", (notch.center[0] - way * _BOARD, (bilge + 4) / 2), bilge))
    return [*marks, *(cut.standing("engine", one) for one in engines.tiles(round(engines.width / 28), 1, 0))]


def _nose(cut: CutawayPage, box: Box, tip: float) -> list[Mark]:
    """A pointed nose in a box, with a window. That share of it, from the top, has the color of the fins."""
    (x, _), (left, low, right, high) = box.center, box
    belly, neck, near = low + 0.42 * box.height, high - 0.22 * box.height, 0.22 * box.width
    up, down = ((left, belly), (x - near, neck), (x, high)), ((x + near, neck), (right, belly), (right, low))
    cap, size = box.head(tip * box.height), min(0.5 * box.width, 0.7 * (1 - tip) * box.height)
    more: list[Mark] = [cut.solid(polygon(cap.corners), cut.palette.trim)]
    more += [cut.drawn("porthole", (x, (low + cap.bottom) / 2), size)]
    marks = _faced(cut, _curves("mcch", (left, low), *up, *down), cut.palette.wall, "", more)
    return marks + _board(cut, [(left, low), (right, low)], cut.palette.trim)


def _rocket(cut: CutawayPage, outline: Outline, dice: Dice) -> list[Mark]:
    """A core with a nose, and a booster's nose on each ledge."""
    marks, ceiling = _fins_and_flames(cut, outline, dice), cut.frame.top - _UNDER_FRAME
    marks += _faced(cut, polygon(outline.ring), cut.palette.wall, cut.material.pattern)
    core = outline.top._replace(top=min(outline.top.top + outline.top.width, ceiling))
    tips = (min(one.y + dice.between(1.7, 2.1) * one.width, core.center[1]) for one in outline.ledges)
    boosters = [Box.around([(one.outer, one.y), (one.inner, tip)]) for one, tip in zip(outline.ledges, tips)]
    noses = (one for box in (*boosters, core) for one in box.tiles(ceil(box.width / box.height / _BLUNTEST), 1, 0))
    return marks + [mark for box in noses for mark in _nose(cut, box, dice.between(0.42, 0.5))]


_SHELLS = {"house": _house, "castle": _castle, "block": _block, "ship": _ship, "rocket": _rocket}


def shell_marks(cut: CutawayPage) -> list[Mark]:
    """The building, and the cut face of its floors and walls, in which the ways are still to be hollowed out."""
    dice = cut.page.dice("shell")
    behind = [cut.drawn(name, box.center, box.longer_side, dice.below(2)) for name, box in ornaments(cut)]
    marks = [*behind, *_SHELLS[cut.material.shell](cut, cut.outline(THICK), dice)]
    face = cut.solid(polygon(cut.outline(min(cut.section.wall / 2, THICK / 2.5)).ring), cut.palette.beam, 0)
    return [*marks, face if cut.look.is_colored else face._replace(fill=cut.mass)]
