"""Ways that are dug in the earth: a burrow, the galleries of a mine, or drains."""

from collections.abc import Callable, Sequence
from functools import partial
from math import pi, sin

from bookbuilder.art import paths
from bookbuilder.art.drawings.outlines import smooth
from bookbuilder.art.paths import PathData, lines
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.mesh.cells import UNIT
from bookbuilder.views.cutaway import hollows
from bookbuilder.views.cutaway.hollows import ALONG, TIMBER, UP, Hollow, filled, hollowed, room_hollows
from bookbuilder.views.cutaway.page import CutawayPage
from bookbuilder.views.scenic.lattice import SiteBlock, beside
from bookbuilder.views.scenic.page import DOT

# In road widths.
_BEND, _EASY_BEND = 0.45, 3  # how far from a corner a tunnel starts to turn
_CORE_BEND = 0.2  # a wider one would bring a burrow's wall too near the middle of the cell at a corner
_LINING = 0.26  # beyond a tunnel's edge
_CORE, _GLEAM, _MOST_SWERVE = 0.8, 0.55, 0.42  # a burrow's straight part; the light along it; how far it swerves
_LUMPS = (DOT, 0.45, DOT, 0.7)  # the dashes that make rock round a gallery
_CORNER, _FLOOR, _BRACE = 0.25, 0.62, 0.3  # of a gallery: a radius; the most under its middle; each arm of a pit prop
_BRICKS = (0.04, 0.4)  # the lengths of a joint and a brick, round a drain
_WATER, _FOOT = 0.26, 0.2  # in a drain: the water's depth, and how far below its middle a ladder stands
_WAVE, _INTO_WALLS = 2.9, 1.25  # rows from one swerve to the next; times the room that its cells leave for them
_HEADROOM = 0.85  # of a hall's, in a gallery
_LEAST_PROPPED = 5  # millimeters: rails and pit props would clog a narrower way
_CAVE = ((0.34, 0), (0.465, 0.03), (0.5, 0.36), (0.45, 0.78), (0.25, 0.97))  # its right side, in shares of its size


def _slack(cut: CutawayPage) -> Box:
    """How far a tunnel's middle may swerve each way. It may go a little into its walls, unless pads do."""
    section, most = cut.section, _MOST_SWERVE * cut.road
    (x, y), room = section.center((0, 0)), section.inside(SiteBlock(0, 0)).inset(cut.road / 2)
    return Box(*(clamped(side * (1 if section.pad else _INTO_WALLS), -most, most) for side in room.moved(-x, -y)))


def _middles(cut: CutawayPage, bend: float = _BEND, moved: Callable[[Point], Point] = lambda p: p) -> PathData:
    """The middle lines of all ways, and of the doorways into the furnished rooms."""
    ways, units, centers = cut.page.ways, Transform(cut.millimeter), set(cut.page.puzzle.mesh.centers)
    runs = [[run[0], *(p for p in run[1:-1] if p in centers), run[-1]] for run in ways.runs]
    runs += ([door[:2], door[2:]] for door in map(units.box, hollows.doorways(cut)[2:]))
    return paths.traced((list(map(moved, run)) for run in runs), bend * ways.width)


def _swerving(cut: CutawayPage, seed: str) -> PathData:
    """The middles, moved by waves that are out of step with the rows and with each other."""
    slack, dice = Transform(cut.millimeter).box(_slack(cut)), cut.page.dice(seed)
    first, second, turn = dice.between(0, 2 * pi), dice.between(0, 2 * pi), 2 * pi / _WAVE / UNIT

    def moved(p: Point) -> Point:
        x, y = p[0] * turn, p[1] * turn
        across, up = sin(y + first + 2 * sin(x / 2.3 + second)), sin(x + second + 2 * sin(y / 1.7 + first))
        return p[0] + slack.center[0] + across * slack.width / 2, p[1] + slack.center[1] + up * slack.height / 2

    return _middles(cut, _EASY_BEND, moved)


def _lining(
    cut: CutawayPage, some: Sequence[Hollow], color: str, share: float, cap: str = "round", dashes: Sequence[float] = ()
) -> list[Mark]:
    """A band round the hollows, in color only. It is that share of the usual width."""
    further = share * (_LINING * cut.road + cut.page.pen.weight / cut.at.scale)
    lengths = (length * cut.road for length in dashes)
    return hollows.widened(cut, some, cut.look.fill(color), further, cap, *lengths) * cut.look.is_colored


def _cave(box: Box) -> PathData:
    ring = [(0, 0), *_CAVE, (0, 1), *((-x, y) for x, y in _CAVE[::-1])]
    return smooth([(box.center[0] + x * box.width, box.bottom + y * box.height) for x, y in ring], closed=True)


def _vault(share: float, box: Box) -> PathData:
    """A room whose upper corners are rounded by a share of its height, and its lower ones by less."""
    radius = share * min(box.height, box.width)
    foot, top = paths.rounded(box, radius / 3), paths.rounded(box, radius)
    half = len(foot.numbers) // 2
    return PathData(foot.steps, foot.numbers[:half] + top.numbers[half:])


def burrow_marks(cut: CutawayPage) -> list[Mark]:
    """A burrow. Two tunnels swerve about one line, and so make one that narrows and swells."""
    color, road, rooms = cut.palette.ways[0], cut.road, room_hollows(cut, _cave)
    swerving = [Hollow(_swerving(cut, seed), cut.look.fill(color), road) for seed in ("one", "other")]
    core = Hollow(_middles(cut, _CORE_BEND), cut.look.fill(color), _CORE * road)
    marks = _lining(cut, swerving + rooms, cut.palette.beam, 0.62) + hollowed(cut, [*swerving, core, *rooms])
    gleams = [Hollow(one.data, cut.look.fill(color + "++"), _GLEAM * road) for one in swerving]
    is_lit = cut.look.is_colored and not cut.page.roles  # white pads must stand out
    return marks + filled(cut, gleams + rooms) * is_lit


def _rails(cut: CutawayPage, drop: float) -> list[Mark]:
    """Rails that run on sleepers from cell to cell, and stop at the brink of each shaft."""
    holes, thick, rails = {beside(site, UP) for site in cut.joined(UP)}, TIMBER * cut.road, []
    for one in sorted(cut.joined(ALONG)):
        (left, y), (right, _) = map(cut.section.center, (one, other := beside(one, ALONG)))
        left, right = left + cut.road / 2 * (one in holes), right - cut.road / 2 * (other in holes)
        rails.append(((left, y - drop + 1.5 * thick), (right, y - drop + 1.5 * thick)))
    pen = cut.pen(cut.look.fill(cut.palette.ladder), thick, "butt", 1.6 * thick)
    sleepers = Path(lines(rails), None, pen, cut.at.moved(0, -thick * cut.at.scale))
    return [sleepers, *hollows.timber(cut, rails, "stone", 0.8)]


def _pit_props(cut: CutawayPage, drop: float, ceiling: float) -> list[Mark]:
    thick, arm, bars = TIMBER * cut.road, _BRACE * cut.road, list[tuple[Point, Point]]()
    for x, y in hollows.between_cells(cut)[::2]:
        top = y + ceiling - thick
        bars += (((x, y - drop + thick), (x, top)), ((x - 1.4 * arm, top), (x + 1.4 * arm, top)))
        bars += (((x, top - arm), (x + way * arm, top)) for way in (-1, 1))
    return hollows.timber(cut, bars, cut.palette.ladder, 1.3)


def gallery_marks(cut: CutawayPage) -> list[Mark]:
    """Level galleries in rough rock."""
    road, ink = cut.road, cut.look.fill(cut.palette.ways[0])
    drop, ceiling = min(cut.section.drop, _FLOOR * road), road / 2 + _HEADROOM * (cut.section.ceiling - road / 2)
    spans = [hollows.spanned(cut, floor).inset(-road / 2, 0) for floor in hollows.runs(cut, ALONG)]
    spans += (door.inset(-road / 2, 0) for door in hollows.doorways(cut)[:2])  # the ends have doors of full height
    galleries = (paths.rounded(span.less(bottom=-drop, top=-ceiling), _CORNER * road) for span in spans)
    every = [Hollow(_middles(cut, _CORNER), ink, road), Hollow(paths.combined(galleries), ink)]
    every += room_hollows(cut, partial(_vault, 0.3))
    marks = _lining(cut, every, cut.palette.beam, 0.75, dashes=_LUMPS) + hollowed(cut, every)
    if road > _LEAST_PROPPED and cut.look.is_colored:  # in grey they would only be clutter
        marks += _pit_props(cut, drop, ceiling) + _rails(cut, drop)
    return marks + hollows.ladders(cut, drop - TIMBER * road) + hollows.hung(cut, ceiling)


def drain_marks(cut: CutawayPage) -> list[Mark]:
    """Round drains in a ring of bricks. Each is filled with water, and then with air that lies a little higher."""
    palette, slack, rooms = cut.palette, _slack(cut), room_hollows(cut, partial(_vault, 0.4))
    drain = Hollow(_middles(cut), cut.look.fill("water+"), cut.road + min(slack.right, -slack.bottom))
    every, depth = [drain, *rooms], _WATER * drain.width
    marks = _lining(cut, every, palette.beam, 1.15) + _lining(cut, every, palette.trim, 1)
    marks += _lining(cut, every, palette.beam, 1, "butt", _BRICKS) + hollowed(cut, every)
    if cut.look.is_colored:
        pen = cut.pen(cut.look.fill(palette.ways[0]), drain.width - depth)
        marks += (
            Path(drain.data, None, pen, cut.page.at.moved(0, 0.48 * depth * cut.at.scale)),
            *filled(cut, rooms),
        )
    return marks + hollows.ladders(cut, _FOOT * cut.road)
