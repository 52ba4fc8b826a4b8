"""The outside of a building, drawn round its outline: a house, a castle, a ship or a rocket."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, convex_hull
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData, points_of, polygon
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.drawing import scalloped, smooth
from bookbuilder.views.cutaway.brush import Brush, Outline, boxes, drawing, lines

THICK = 4.2  # from the outermost cells to the outside
_UNDER_FRAME = 2  # what the highest thing keeps from the frame
_COURSES = {"bricks": (3, 7), "stones": (5, 9), "planks": (4.2, 34), "plates": (22, 30), "tiles": (4, 5)}  # high; long
_JOINT = 0.32  # the weight of the lines between them
_EAVES, _BOARD, _LOWEST_ROOF = 3.6, 2.2, 9
_MERLON, _RAIL = 4.6, 5  # a castle's are so wide and so high; a ship's rail so high


def _courses(brush: Brush, box: Box, pattern: str, color: str) -> list[Mark]:
    """Bricks, planks or tiles over a box. The joints of a course are the dashes of one line."""
    high, long = _COURSES[pattern]
    heights = [box.bottom + n * high for n in range(ceil(box.height / high) + 1)]
    starts = [(box.left - long * (1 + n % 2 / 2), y) for n, y in enumerate(heights)]
    if pattern == "tiles":
        rows = ([(x + k * long, y) for k in range(ceil(box.width / long) + 3)] for x, y in starts)
        data = paths.combined(scalloped(row, -0.55) for row in rows)
        return [brush.line(PathData(data.steps, data.numbers, False), color + "--", _JOINT)]
    beds = brush.line(lines(((box.left, y), (box.right, y)) for y in heights), color + "--", _JOINT)
    assert beds.stroke
    joint = beds.stroke.width / brush.at.scale
    middles = lines(((x, y + high / 2), (box.right, y + high / 2)) for x, y in starts)
    odd = brush.pen(brush.look.fill(color + "-"), high, "butt", long, 2 * long, long, 4 * long)
    shaded = lines(((x - long * (n * n % 7), y + high / 2), (box.right, y + high / 2)) for n, (x, y) in enumerate(starts))
    marks: list[Mark] = [Path(shaded, None, odd, brush.at)] * (brush.look.is_colored and pattern != "plates")
    return [*marks, beds, Path(middles, None, brush.pen(beds.stroke.ink, high, "butt", joint, long - joint), brush.at)]


def _faced(brush: Brush, data: PathData, color: str, pattern: str, more: Sequence[Mark] = ()) -> list[Mark]:
    """A part of a building with its pattern, and any more marks on it. An answer has only its outline."""
    data = PathData(data.steps, data.numbers, False)
    solid = brush.solid(data, color)
    if brush.look.quiet:
        return [solid]
    courses = _courses(brush, Box.around(points_of(data.numbers)), pattern, color) if pattern else []
    return [solid._replace(stroke=None), brush.within(data, [*courses, *more]), solid._replace(fill=None)]


def _board(brush: Brush, points: Sequence[Point], color: str, width: float = _BOARD) -> list[Mark]:
    """A plank with round ends along a line."""
    data, edge = paths.line(*points), brush.solid(PathData(), color).stroke
    assert edge
    inner = brush.pen(brush.look.fill(color), width)
    return [Path(data, None, pen, brush.at) for pen in (edge._replace(width=inner.width + 2 * edge.width), inner)]


def _ornaments(brush: Brush, outline: Outline, dice: Dice, spread: float, lift: float = 0) -> list[Mark]:
    """What stands on the top and on each ledge, behind the building. It may be `spread` times as wide as its ledge."""
    material, ceiling, top, marks = brush.material, brush.frame.top - _UNDER_FRAME, outline.top, list[Mark]()
    names = cycle(dice.shuffled(material.ledges))
    for ledge in sorted(outline.ledges, key=lambda ledge: -ledge.y):
        edge = brush.frame.center[0] + ledge.outward * (brush.frame.width / 2 - _UNDER_FRAME)
        width = min(spread * ledge.width, 2 * abs(edge - (middle := (ledge.outer + ledge.inner) / 2)))
        height = min(ceiling - ledge.y, (ledge.rise + 16) * spread * dice.between(0.9, 1.15))
        room = Box(middle - width / 2, ledge.y, middle + width / 2, ledge.y + height)
        marks.append(brush.standing(next(names), room, dice.below(VARIANTS)))
    name = dice.choice(material.top)
    room = top._replace(bottom=top.top + lift, top=ceiling)
    spare = max(room.width - room.height * drawing(name).bounds.width / drawing(name).bounds.height, 0)
    return [*marks, brush.standing(name, room.moved(dice.between(-0.3, 0.3) * spare, 0), dice.below(VARIANTS))]


def _to_the_ground(outline: Outline) -> list[Point]:
    """The outline with the keel's notches filled."""
    box = outline.box
    return [(box.left, box.bottom), *outline.left[3:], *outline.right[:2:-1], (box.right, box.bottom)]


def _fronts(brush: Brush, outline: Outline, dice: Dice) -> Iterator[Mark]:
    """Yields a door and a window, or what else the material has, in the wall on either side of the keel."""
    for notch, name in zip(outline.notches, dice.shuffled(brush.material.corners)):
        yield brush.standing(name, notch.inset(1.5, 0).moved((THICK if notch.left < outline.top.left else -THICK) / 3, 0), dice.below(VARIANTS))


def _house(brush: Brush, outline: Outline, dice: Dice) -> list[Mark]:
    palette, top = brush.palette, outline.top
    marks = _ornaments(brush, outline, dice, 0.8)[: -1 if dice.below(3) == 0 else None]
    marks += _faced(brush, polygon(_to_the_ground(outline)), palette.wall, brush.material.pattern)
    for ledge in outline.ledges:
        eave = ledge.outer + ledge.outward * _EAVES
        rise = min(ledge.rise - _BOARD, ledge.width * dice.between(0.7, 1))
        corners = [(ledge.inner, ledge.y), (eave, ledge.y), (ledge.inner - 0.3 * (ledge.inner - eave), ledge.y + rise), (ledge.inner, ledge.y + rise)]
        marks += _faced(brush, polygon(corners), palette.trim, "tiles") + _board(brush, corners[:2], "white")
    high = max(min((brush.frame.top - top.top) * dice.between(0.66, 0.8), 0.5 * top.width), _LOWEST_ROOF)
    left, right, ridge, y = top.left - _EAVES, top.right + _EAVES, dice.choice((0, 0.3, 0.5)) * top.width / 2, top.top
    corners = [(left, y), (top.center[0] - ridge, y + high), (top.center[0] + ridge, y + high), (right, y)]
    marks += _faced(brush, polygon(corners), palette.trim, "tiles")
    for x in (top.center[0] - 0.8 * ridge, top.center[0] + 0.8 * ridge)[: 1 + (ridge > high / 3)]:
        x = x if ridge > high / 3 else top.center[0]
        marks.append(brush.standing("dormer", Box.at((x, y + 0.38 * high), 0.6 * high)))
    return [*marks, *_board(brush, [corners[0], corners[3]], "white"), *_fronts(brush, outline, dice)]


def _battlements(left: float, right: float, y: float) -> PathData:
    count = 2 * max(round((right - left) / _MERLON / 2 - 0.5), 1) + 1
    xs = [left + (right - left) * n / count for n in range(count + 1)]
    teeth = [(x, y + _MERLON * (1.1 if n % 2 == 0 else 0.3)) for n in range(count) for x in xs[n : n + 2]]
    return polygon([(left, y - _BOARD), *teeth, (right, y - _BOARD)])


def _castle(brush: Brush, outline: Outline, dice: Dice) -> list[Mark]:
    wall, top = brush.palette.wall, outline.top
    marks = _ornaments(brush, outline, dice, 1.15)
    marks += _faced(brush, polygon(_to_the_ground(outline)), wall, brush.material.pattern)
    walks = [(*sorted((one.inner, one.outer + one.outward * _BOARD)), one.y) for one in outline.ledges]
    for walk in (*walks, (top.left - _BOARD, top.right + _BOARD, top.top)):
        marks.append(brush.solid(_battlements(*walk), wall + "+"))
    return [*marks, *_fronts(brush, outline, dice)]


def _rail(brush: Brush, one: float, other: float, y: float) -> list[Mark]:
    count = max(round(abs(other - one) / _RAIL), 1)
    posts = [((x, y), (x, y + _RAIL)) for n in range(count + 1) for x in [one + (other - one) * n / count]]
    return [brush.line(lines(posts), "contour", 0.7), *_board(brush, [(one, y + _RAIL), (other, y + _RAIL)], "gold", 1)]


def _ship(brush: Brush, outline: Outline, dice: Dice) -> list[Mark]:
    palette, top, keel = brush.palette, outline.top, outline.box.bottom - _BOARD
    marks = _ornaments(brush, outline, dice, 1.9)
    for one, other, y in (*(ledge[:3] for ledge in outline.ledges), (top.left, top.right, top.top)):
        marks += _rail(brush, one, other, y)
    marks += _faced(brush, polygon(outline.left[2:] + outline.right[:1:-1]), palette.trim, brush.material.pattern)
    sides, bulwarks, flare = list[list[Point]](), list[Mark](), min(outline.box.left - _UNDER_FRAME, 10)
    for side, outward in zip(outline, (-1, 1)):
        (inner, _), (x, bilge), (_, deck) = side[0], side[2], side[3]
        peak = x + outward * flare, deck + _RAIL
        belly = (x + outward * flare / 4, (deck + bilge) / 2), (x + outward * flare / 8, bilge + _RAIL), (x - outward, bilge)
        forefoot = (x - outward * _RAIL, (bilge + 2 * keel) / 3), ((x + 2 * inner) / 3, keel), (inner - outward * _RAIL, keel)
        sides.append([(side[4][0], deck), peak, *belly, *forefoot])
        bulwarks += _board(brush, sides[-1][:2], "gold")
    points = sides[0] + sides[1][::-1]
    hull = PathData("mlcclcclh", tuple(number for point in points for number in point))
    marks += _faced(brush, hull, palette.wall, brush.material.pattern) + bulwarks
    for notch, name, outward in zip(outline.notches, dice.shuffled(brush.material.corners), (-1, 1)):
        size = 0.62 * min(notch.width, notch.height)
        marks.append(brush.drawn(name, (notch.center[0] - outward * notch.width / 5, notch.top - size / 2), size))
    return marks


def _rocket(brush: Brush, outline: Outline, dice: Dice) -> list[Mark]:
    palette, box, top = brush.palette, outline.box, outline.top.top
    middle, tip = box.center[0], top + (brush.frame.top - _UNDER_FRAME - top) * dice.between(0.9, 1)
    folded = [(abs(x - middle), y) for x, y in outline.ring]
    ring = convex_hull([*folded, (0, box.bottom), (0, tip)])
    half = [p for p in ring if p[0]]
    half.insert(2, (half[1][0] + _BOARD, (half[1][1] + half[2][1]) / 2))  # which keeps the long side from bulging
    right = smooth([*((middle + x, y) for x, y in half), (middle, tip)])
    left = smooth([(middle, tip), *((middle - x, y) for x, y in half[::-1])])
    body = PathData(right.steps + left.steps[1:] + "h", right.numbers + left.numbers[2:])
    (foot, _), (wide, bilge), marks = half[0], half[1], list[Mark]()
    reach = min(wide + 12, middle - _UNDER_FRAME)
    for way in (-1, 1):
        fin = [(wide - 2, bilge + 62), (reach, bilge + 40), (reach + 1, bilge), (reach - 2, _UNDER_FRAME + 1)]
        fin += [(reach - 10, box.bottom), (foot + 10, box.bottom + 6), (foot - 2, box.bottom + 6)]
        data = PathData("mcch", tuple(number for x, y in fin for number in (middle + way * x, y)), False)
        marks.append(brush.solid(data, palette.trim))
    engines = Box(middle - foot, 0, middle + foot, box.bottom + _BOARD)
    for engine in engines.tiles(max(round(engines.width / 34), 1), 1, 0):
        marks.append(brush.standing(brush.material.corners[0], engine.less(bottom=1)))
    cone = paths.curve((box.left, top + 10), (middle - 30, top + 1), (middle + 30, top + 1), (box.right, top + 10))
    cone += PathData("llh", (box.right, tip, box.left, tip))
    bands = boxes([box.foot(bilge - box.bottom - 14).inset(-THICK)])
    more = [brush.solid(cone, palette.trim), brush.solid(bands, palette.beam + "+")]
    marks += _faced(brush, body, palette.wall, brush.material.pattern, more)
    size = min(0.42 * (tip - top), 15)
    return [*marks, brush.drawn(dice.choice(brush.material.top), (middle, top + 0.42 * (tip - top)), size)]


_SHELLS = {"house": _house, "castle": _castle, "ship": _ship, "rocket": _rocket}


def shell_marks(brush: Brush) -> list[Mark]:
    """The building, and the cut face of its floors and walls, in which the ways are still to be hollowed out."""
    marks = _SHELLS[brush.material.shell](brush, brush.outline(THICK), brush.page.dice("shell"))
    face = brush.solid(polygon(brush.outline(min(brush.section.wall / 2, THICK / 2.5)).ring), brush.palette.beam, 0)
    return [*marks, face._replace(fill=brush.mass) if brush.look.quiet else face]
