"""The ways and the rooms, hollowed out of a building or of the earth, and the ladders and fittings in them.

Every hollow is painted first in dark ink and a little larger, and then pale, so their edge is unbroken wherever they
meet. Whatever lies across a way is pale too.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from math import pi, sin
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE, Ink, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, Tracer
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.drawing import smooth
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.cutaway.brush import Brush, boxes, fine, lines
from bookbuilder.views.cutaway.section import Block

_PALE_LINE = 0.33  # the grey of a ladder in black ink
_THICKEST_EDGE = 0.22  # of a wall in a building
# In road widths.
_DOOR, _RAILS, _RUNGS, _TIMBER, _POKE = 0.62, 0.3, 0.42, 0.13, 0.3  # half the height and the width; apart; thick; above
_LINING, _SURE, _MOST_WOBBLE = 0.26, 0.8, 0.42  # round a tunnel; the straight core of a burrow; and its swerves
_PROPS_APART, _LEAST_PROPPED = 34, 5  # millimeters; the second is a gallery's height, under which they would clog it
_WAVE, _INTO_WALLS = 2.9, 1.25  # columns or rows from one swerve to the next; times the room in its cells
_LEAST_HUNG, _SMALL_HUNG, _MOST_HUNG, _HUNG_APART = (
    3.8,
    6,
    12,
    0.45,
)  # millimeters high; and from the way and the ceiling
_HATCH, _LEAST_SILL = 1.1, 0.9  # road widths; millimeters
_SKIRTING, _LEAST_STRIPED = 0.16, 9  # of a hall's height; millimeters high: in a lower one, stripes hide the ladders


class Hollow(NamedTuple):
    data: PathData  # an area in millimeters; or a line in the mesh's units, if it has a width
    ink: Ink
    width: float = 0


def _runs(brush: Brush, step: tuple[int, int]) -> Iterator[Block]:
    """Yields each floor, or each shaft, from end to end. A cell that has none is one by itself."""
    onward = {a for a, b in brush.joins if (b[0] - a[0], b[1] - a[1]) == step}
    for x, y in sorted(brush.sites):
        if (x - step[0], y - step[1]) not in onward:
            more = next(n for n in range(len(onward) + 1) if (x + n * step[0], y + n * step[1]) not in onward)
            yield Block(x, y, 1 + more * step[0], 1 + more * step[1])


def _floors(brush: Brush) -> list[Block]:
    return list(_runs(brush, (1, 0)))


def _spanned(brush: Brush, run: Block) -> Box:
    """From the center of a run's first cell to that of its last."""
    return Box(*brush.section.center(run.sites[0]), *brush.section.center(run.sites[-1]))


def _shafts(brush: Brush) -> list[Box]:
    return [_spanned(brush, run) for run in _runs(brush, (0, 1)) if run.rows > 1]


def _doorways(brush: Brush) -> list[Box]:
    """The middle line of each, from a cell's center to a little way into its room."""
    ends = (
        (brush.section.center(site), brush.section.box(room).inset(brush.road)) for room, site in brush.doors.items()
    )
    return [Box.around([(x, y), (clamped(x, box.left, box.right), y)]) for (x, y), box in ends]


def _pale(brush: Brush, color: str) -> Ink:
    """In black ink a tunnel is tinted, so that no earth is taken for one. A hall is white between dark walls."""
    return brush.look.fill(color) if brush.look.is_colored or brush.material.shell else brush.page.surface


def room_box(brush: Brush, room: Block) -> Box:
    """The inside of a room. In the earth it keeps farther from the tunnels, which swerve."""
    box = brush.section.inside(room)
    return box if brush.material.shell else box.inset(brush.section.wall / 4, 0).less(top=brush.section.wall / 4)


def _vault(box: Box, share: float) -> PathData:
    """A room with a flat floor, whose upper corners are rounded by a share of its height."""
    high, low = min(share * box.height, box.width / 2.5), 0.12 * min(box.height, box.width)
    top, foot = paths.rounded(box._replace(bottom=box.top - 2 * high), high), paths.rounded(box, low)
    return PathData(foot.steps, foot.numbers[:16] + top.numbers[16:], False)


def _rooms(brush: Brush, shape: Callable[[Box], PathData]) -> list[Hollow]:
    """In black ink only a room that is open to the ways can be tinted as they are."""
    papers = cycle(brush.page.dice("papers").shuffled(brush.palette.papers))
    colors = (brush.palette.ways[0] if number < 2 else next(papers) for number, _ in enumerate(brush.section.rooms))
    return [
        Hollow(
            fine(shape(room_box(brush, room))), _pale(brush, color) if room in brush.doors else brush.look.fill(color)
        )
        for room, color in zip(brush.section.rooms, colors)
    ]


def _pads(brush: Brush) -> Hollow:
    back = Transform(1 / brush.millimeter)
    discs = (paths.circle(back.point(s.center), s.room * back.scale) for s in brush.page.entry.diagram.tokens.spots)
    return Hollow(paths.combined(discs), _pale(brush, "white"))


def _coat(brush: Brush, hollows: list[Hollow], ink: Ink | None, further: float, *dashes: float) -> list[Mark]:
    """The hollows in one ink or each in its own, so many millimeters wider on each side."""
    marks, page = list[Mark](), brush.page
    for data, own, width in hollows:
        pen = brush.pen(ink or own, width + 2 * further, "butt" if dashes[:1] > (0.1,) else "round", *dashes)
        if width:
            marks.append(Path(data, None, pen, page.at, page.ways.land.box.inset(-UNIT)))
        else:
            marks.append(Path(data, None, pen, brush.at) if further else Path(data, own, at=brush.at))
    return marks


def _hollowed(brush: Brush, hollows: list[Hollow], most_edge: float = UNIT) -> list[Mark]:
    pen = brush.page.pen
    edge = max(min(pen.weight, most_edge * brush.at.scale), FINE_LINE) / brush.at.scale
    return _coat(brush, hollows, pen.wall, edge) + _coat(brush, hollows, None, 0)


def _timber(brush: Brush, data: PathData, color: str, width: float) -> list[Mark]:
    """Pale bars, which may cross a way. They have an edge where they are thick enough. An answer has none."""
    if brush.look.quiet:
        return []
    edge, core = (
        (brush.look.fill(color), brush.look.fill(color + "+")) if brush.look.in_color else (grey(_PALE_LINE), WHITE)
    )
    outer, bounds = brush.pen(edge, width), brush.frame
    inner = [Stroke(core, outer.width - 2 * FINE_LINE)] * (outer.width > 3 * FINE_LINE)
    return [Path(data, None, pen, brush.at, bounds) for pen in (outer, *inner)]


def _ladders(brush: Brush, drop: float) -> list[Mark]:
    """One up each shaft, from a floor that lies so far under the way's middle."""
    road, bars = brush.road, list[tuple[Point, Point]]()
    for shaft in _shafts(brush):
        box = shaft.inset(-_RAILS * road, 0).moved(0, -drop).less(bottom=_TIMBER * road / 2, top=-_POKE * road)
        count = round(box.height / (_RUNGS * road))
        heights = (box.bottom + box.height * (n + 0.55) / count for n in range(count))
        bars += (((box.left, y), (box.right, y)) for y in heights)
        bars += (((x, box.bottom), (x, box.top)) for x in (box.left, box.right))
    return _timber(brush, lines(bars), brush.palette.ladder, _TIMBER * road)


def _hung(brush: Brush, ceiling: float) -> list[Mark]:
    """Lamps and pictures between two cells of a floor, if there is room under a ceiling so far above their middle."""
    section, names, dice = brush.section, brush.unlike(brush.material.hung), brush.page.dice("hung")
    size = min(ceiling - brush.road / 2 - _HUNG_APART, _MOST_HUNG, section.across - brush.road)
    if size < _LEAST_HUNG or brush.look.quiet or brush.page.puzzle.tokens:
        return []
    climbed, most = {a for a, b in brush.joins if a[0] == b[0]}, size > _SMALL_HUNG
    places = (section.center(a) for a, b in brush.joins if a[1] == b[1] and len(climbed & {a, b}) <= most)
    return [
        brush.drawn(name, (x + section.across / 2, y + ceiling - size / 2), size, dice.below(VARIANTS))
        for (x, y), name in zip(places, cycle(dice.shuffled(names)))
    ]


def _wallpaper(brush: Brush, halls: list[Box], color: str) -> list[Mark]:
    """Stripes, and a skirting board."""
    if not (halls and brush.look.is_colored):
        return []
    skirting = brush.shade(boxes(box.foot(_SKIRTING * min(box.height, brush.section.up)) for box in halls), color + "-")
    if halls[0].height < _LEAST_STRIPED or brush.material.shell != "house":
        return skirting
    height, stripe = halls[0].height, brush.section.across / 2 / max(round(brush.section.across / 5), 1)
    middles = lines(((box.left, box.center[1]), (box.right, box.center[1])) for box in halls)
    stripes = Path(middles, None, brush.pen(brush.look.fill(color + "+"), height, "butt", stripe), brush.at)
    return [stripes, *skirting]


def _halls(brush: Brush) -> list[Mark]:
    """Each floor is a hall with its own wallpaper, and each shaft a hatch with a ladder."""
    section, road, colors, dice = brush.section, brush.road, brush.palette.ways, brush.page.dice("halls")
    drop, ceiling = section.lift - section.wall / 2, section.up - section.lift - section.wall / 2
    width = section.across - section.wall  # of a hatch, unless that leaves the floor a sill on each side
    width = _HATCH * road if width > _HATCH * road + 2 * _LEAST_SILL else width
    gaps = [shaft.inset(-width / 2, 0) for shaft in _shafts(brush)]
    gaps += (door.less(bottom=-drop, top=-min(_DOOR * road, ceiling)) for door in _doorways(brush))
    papered = {color: list[Box]() for color in colors}
    for floor in _floors(brush):
        papered[dice.choice(colors) if floor.columns > 1 else colors[0]].append(section.inside(floor))
    hollows = [Hollow(boxes(gaps), _pale(brush, colors[0]))]
    hollows += (Hollow(boxes(halls), _pale(brush, color)) for color, halls in papered.items())
    rooms = _rooms(brush, lambda box: paths.polygon(box.corners))
    marks = _hollowed(brush, [*hollows, *rooms, _pads(brush)], _THICKEST_EDGE * section.wall)
    for color, halls in papered.items():
        marks += _wallpaper(brush, halls, color)
    for room in section.rooms[:2]:
        marks += _wallpaper(brush, [section.inside(room)], colors[0])
    return marks + _ladders(brush, drop) + _hung(brush, ceiling)


def _slack(brush: Brush) -> Box:
    """How far a tunnel's middle may swerve each way. It may go a little into its walls, unless pads do."""
    section, most = brush.section, _MOST_WOBBLE * brush.road
    (x, y), room = section.center((0, 0)), section.inside(Block(0, 0)).inset(brush.road / 2)
    return Box(*(clamped(side * (1 if section.pad else _INTO_WALLS), -most, most) for side in room.moved(-x, -y)))


def _tunnel_lines(brush: Brush, rounding: float, moved: Callable[[Point], Point] = lambda p: p) -> PathData:
    """The middles of all ways, those into the rooms included, with bends of so many road widths."""
    page, tracer, units = brush.page, Tracer(rounding * brush.page.ways.width), Transform(brush.millimeter)
    centers = set(page.puzzle.mesh.centers)
    runs = [[run[0], *(p for p in run[1:-1] if p in centers), run[-1]] for run in page.ways.runs]
    for run in runs + [[door[:2], door[2:]] for door in map(units.box, _doorways(brush)[2:])]:
        tracer.stroke(list(map(moved, run)), [None] * (len(run) - 1))
    return tracer.path()


def _swerving(brush: Brush, name: str) -> PathData:
    slack, dice = Transform(brush.millimeter).box(_slack(brush)), brush.page.dice(name)
    first, second, turn = dice.between(0, 2 * pi), dice.between(0, 2 * pi), 2 * pi / _WAVE / UNIT

    def moved(p: Point) -> Point:
        x, y = p[0] * turn, p[1] * turn
        across, up = sin(y + first + 2 * sin(x / 2.3 + second)), sin(x + second + 2 * sin(y / 1.7 + first))
        return p[0] + slack.center[0] + across * slack.width / 2, p[1] + slack.center[1] + up * slack.height / 2

    return _tunnel_lines(brush, 3, moved)


def _lining(brush: Brush, hollows: list[Hollow], color: str, share: float, *dashes: float) -> list[Mark]:
    further = share * (_LINING * brush.road + brush.page.pen.weight / brush.at.scale)
    return _coat(brush, hollows, brush.look.fill(color), further, *dashes) if brush.look.is_colored else []


def _burrow(brush: Brush) -> list[Mark]:
    """Two tunnels that swerve about one line, and so make one that narrows and swells."""
    color, road, dice = brush.palette.ways[0], brush.road, brush.page.dice("caves")

    def cave(box: Box) -> PathData:
        half = [(0.34, 0), (0.465, 0.03), (0.5, 0.36), (0.45, 0.78), (0.25, 0.97)]
        ring = [(0, 0), *half, (0, 1), *((-x, y) for x, y in half[::-1])]
        dented = ((x, y * dice.between(0.96, 1)) for x, y in ring)
        return smooth([(box.center[0] + x * box.width, box.bottom + y * box.height) for x, y in dented], closed=True)

    swerving = [Hollow(_swerving(brush, name), _pale(brush, color), road) for name in ("one", "other")]
    core = Hollow(_tunnel_lines(brush, 0.45), _pale(brush, color), _SURE * road)
    rooms = _rooms(brush, cave)
    hollows = [*swerving, core, *rooms, _pads(brush)]
    marks = _lining(brush, [*swerving, *rooms], brush.palette.beam, 0.62) + _hollowed(brush, hollows)
    if brush.look.is_colored:  # light along the middle makes it round
        marks += _coat(
            brush, [one._replace(ink=brush.look.fill(color + "++"), width=0.55 * road) for one in swerving], None, 0
        )
        marks += _coat(brush, rooms, None, 0)
    return marks


def _galleries(brush: Brush) -> list[Mark]:
    """Level galleries in rough rock, with rails and pit props."""
    section, road, ink = brush.section, brush.road, _pale(brush, brush.palette.ways[0])
    drop = min(section.lift - section.wall / 2, _DOOR * road)
    ceiling = min(section.up - section.lift - section.wall / 2, road / 2 + _MOST_HUNG * 0.7)
    ceiling -= 0.15 * (ceiling - road / 2)
    spans = [_spanned(brush, floor) for floor in _floors(brush)]
    galleries = [span.inset(-road / 2, 0).less(bottom=-drop, top=-ceiling) for span in spans]
    hollows = [
        Hollow(_tunnel_lines(brush, 0.3), ink, road),
        Hollow(paths.combined(paths.rounded(box, 0.25 * road) for box in galleries), ink),
        *_rooms(brush, lambda box: _vault(box, 0.3)),
    ]
    marks = _lining(brush, hollows, brush.palette.beam, 0.75, 0.01, 0.45 * road, 0.01, 0.7 * road)
    marks += _hollowed(brush, [*hollows, _pads(brush)])
    apart = round(_PROPS_APART / section.across)
    thick, props, rails = _TIMBER * road, list[tuple[Point, Point]](), list[tuple[Point, Point]]()
    for span in (span for span in spans if span.width and road > _LEAST_PROPPED):
        floor, top, arm = span.bottom - drop + thick, span.bottom + ceiling - 0.8 * thick, 0.3 * road
        rails.append(((span.left - 0.2 * road, floor), (span.right + 0.2 * road, floor)))
        for x in (span.left + (n + 0.5) * section.across for n in range(0, round(span.width / section.across), apart)):
            props += (((x, floor), (x, top)), ((x - 1.4 * arm, top), (x + 1.4 * arm, top)))
            props += (((x, top - arm), (x + way * arm, top)) for way in (-1, 1))
    marks += _timber(brush, lines(props), brush.palette.ladder, 1.3 * thick)
    if brush.look.is_colored:
        sleepers = brush.pen(brush.look.fill(brush.palette.ladder), thick, "butt", 1.6 * thick)
        marks.append(Path(lines(rails), None, sleepers, brush.at.moved(0, -0.5 * thick * brush.at.scale)))
    marks += _timber(
        brush, lines(((a, y + thick / 2), (b, y + thick / 2)) for (a, y), (b, _) in rails), "stone", 0.8 * thick
    )
    return marks + _ladders(brush, drop - 0.1 * road) + _hung(brush, ceiling)


def _drains(brush: Brush) -> list[Mark]:
    """Round drains in a ring of bricks, with water along their floors."""
    road = brush.road + min(_slack(brush).right, -_slack(brush).bottom)
    hollows = [Hollow(_tunnel_lines(brush, 0.45), _pale(brush, brush.palette.ways[0]), road)]
    hollows += _rooms(brush, lambda box: _vault(box, 0.5))
    marks = _lining(brush, hollows, brush.palette.beam, 1.15) + _lining(brush, hollows, brush.palette.trim, 1)
    marks += _lining(brush, hollows, brush.palette.beam, 1, 0.11 + 0.03 * road, 0.4 * road)
    marks += _hollowed(brush, [*hollows, _pads(brush)])
    spans = (_spanned(brush, floor).moved(0, -0.34 * road) for floor in _floors(brush) if floor.columns > 1)
    water = lines(((span.left + 0.2 * road, span.top), (span.right - 0.2 * road, span.top)) for span in spans)
    return marks + [brush.line(water, "water+", 0.3 * road)] * brush.look.is_colored + _ladders(brush, 0.2 * road)


_INSIDES = {"halls": _halls, "burrow": _burrow, "galleries": _galleries, "drains": _drains}


def inside_marks(brush: Brush) -> list[Mark]:
    return _INSIDES[brush.material.inside](brush) + _coat(brush, [_pads(brush)], None, 0)
