"""What halls and tunnels share: how they are hollowed out with their rooms, and the ladders and lamps in them.

Every hollow is painted first in dark ink and a little larger, and then pale, so their edge is unbroken wherever they
meet. Whatever lies across a way is pale too.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from math import inf
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE, Ink, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.cutaway.brush import Brush, fine, lines
from bookbuilder.views.cutaway.section import RoomBlock
from bookbuilder.views.scenic.lattice import Site, beside

ALONG, UP = (1, 0), (0, 1)
_PALE_LINE = grey(0.33)  # of a ladder in black ink
# In road widths.
TIMBER = 0.13  # thick
_RAILS, _RUNGS, _POKE = 0.3, 0.42, 0.3  # of a ladder: from its middle; apart; how far it ends above the upper floor
# Millimeters.
_LEAST_HUNG, _MOST_HUNG, _OVER_WAY = 3.8, 12, 0.45
_BY_A_HATCH = 6  # the size from which a thing has room to hang beside one


class Hollow(NamedTuple):
    data: PathData  # an area in millimeters; or a line in the mesh's units, if it has a width
    ink: Ink
    width: float = 0


def runs(brush: Brush, step: Site) -> Iterator[RoomBlock]:
    """Yields each floor, or each shaft, from end to end. A cell that has none is one by itself."""
    onward, (dx, dy) = brush.joined(step), step
    for x, y in sorted(brush.sites):
        if (x - dx, y - dy) not in onward:
            more = next(n for n in count() if (x + n * dx, y + n * dy) not in onward)
            yield RoomBlock(x, y, 1 + more * dx, 1 + more * dy)


def spanned(brush: Brush, run: RoomBlock) -> Box:
    """From the center of a run's first cell to that of its last."""
    return Box(*brush.section.center(run.sites[0]), *brush.section.center(run.sites[-1]))


def shafts(brush: Brush) -> list[Box]:
    return [spanned(brush, run) for run in runs(brush, UP) if run.rows > 1]


def doorways(brush: Brush) -> list[Box]:
    """The middle line of each, from a cell's center to a little way into its room. The ends' come first."""
    ends = ((brush.section.center(site), brush.section.box(room)) for room, site in brush.doors.items())
    return [
        Box.around([(x, y), (clamped(x, box.left + brush.road, box.right - brush.road), y)]) for (x, y), box in ends
    ]


def bays(brush: Brush, most_ladders: int = 0) -> list[Point]:
    """The points midway between two cells of a floor, of which no more than so many have a ladder up."""
    climbed, section = brush.joined(UP), brush.section
    clear = (site for site in sorted(brush.joined(ALONG)) if len(climbed & {site, beside(site, ALONG)}) <= most_ladders)
    return [(x + section.across / 2, y) for x, y in map(section.center, clear)]


def pale(brush: Brush, color: str) -> Ink:
    """In black ink a tunnel is tinted, so that no earth is taken for one. A hall is white between dark walls."""
    return brush.look.fill(color) if brush.look.is_colored or brush.material.shell else brush.page.surface


def room_box(brush: Brush, room: RoomBlock) -> Box:
    """The inside of a room. In the earth it keeps farther from the tunnels, which swerve."""
    box = brush.section.inside(room)
    return box if brush.material.shell else box.inset(brush.section.wall / 4, 0).less(top=brush.section.wall / 4)


def room_hollows(brush: Brush, shape: Callable[[Box], PathData]) -> list[Hollow]:
    """The hero's and the goal's have the color of the ways. In black ink, no room that is closed off is tinted."""
    papers, rooms = brush.page.dice("papers").shuffled(brush.palette.papers), brush.section.rooms
    colors = zip(rooms, [brush.palette.ways[0]] * 2 + papers * len(rooms))
    inks = (pale(brush, color) if room in brush.doors else brush.look.fill(color) for room, color in colors)
    return [Hollow(fine(shape(room_box(brush, room))), ink) for room, ink in zip(rooms, inks)]


def pads(brush: Brush) -> Hollow:
    """Those under the tokens; and in an answer, under the numbers along its line."""
    back, tokens = Transform(1 / brush.millimeter), brush.page.entry.diagram.tokens
    spots = tokens.spots + tokens.turns * brush.look.quiet
    discs = (paths.circle(back.point(spot.center), spot.room * back.scale) for spot in spots)
    return Hollow(paths.combined(discs), pale(brush, "white"))


def filled(brush: Brush, hollows: Sequence[Hollow]) -> list[Mark]:
    return [
        widened(brush, [one], one.ink, 0)[0] if one.width else Path(one.data, one.ink, at=brush.at) for one in hollows
    ]


def widened(
    brush: Brush, hollows: Sequence[Hollow], ink: Ink, further: float, cap: str = "round", *dashes: float
) -> list[Mark]:
    """A line along each hollow or round it, which reaches so many millimeters beyond it."""
    bounds, page = brush.page.ways.land.box.inset(-UNIT), brush.page
    pens = (brush.pen(ink, one.width + 2 * further, cap, *dashes) for one in hollows)
    return [
        Path(one.data, None, pen, page.at, bounds) if one.width else Path(one.data, None, pen, brush.at)
        for one, pen in zip(hollows, pens)
    ]


def hollowed(brush: Brush, hollows: Sequence[Hollow], most_edge: float = inf) -> list[Mark]:
    """The hollows and the tokens' pads, with their edge."""
    pen, every = brush.page.pen, [*hollows, pads(brush)]
    edge = max(min(pen.weight, most_edge * brush.at.scale), FINE_LINE) / brush.at.scale
    return widened(brush, every, pen.wall, edge) + filled(brush, every)


def timber(brush: Brush, bars: Sequence[tuple[Point, Point]], color: str, share: float = 1) -> list[Mark]:
    """Pale bars, which may cross a way. They have an edge where they are thick enough. An answer has none."""
    look = brush.look
    edge, core = (look.fill(color), look.fill(color + "+")) if look.in_color else (_PALE_LINE, WHITE)
    outer = brush.pen(edge, share * TIMBER * brush.road)
    inner = [Stroke(core, outer.width - 2 * FINE_LINE)] * (outer.width > 3 * FINE_LINE)
    return [] if look.quiet else [Path(lines(bars), None, pen, brush.at, brush.frame) for pen in (outer, *inner)]


def ladders(brush: Brush, drop: float) -> list[Mark]:
    """One up each shaft, from a floor that lies so far under the way's middle."""
    road, bars = brush.road, list[tuple[Point, Point]]()
    for shaft in shafts(brush):
        box = shaft.inset(-_RAILS * road, 0).moved(0, -drop).less(bottom=TIMBER * road / 2, top=-_POKE * road)
        rungs = (step.center[1] for step in box.tiles(1, round(box.height / (_RUNGS * road)), 0))
        bars += (((box.left, y), (box.right, y)) for y in rungs)
        bars += (((x, box.bottom), (x, box.top)) for x in (box.left, box.right))
    return timber(brush, bars, brush.palette.ladder)


def hung(brush: Brush, ceiling: float) -> list[Mark]:
    """Lamps and pictures, if there is room over the ways under a ceiling so far above their middle.

    There are none among tokens, for which they might be taken.
    """
    size, dice = min(ceiling - brush.road / 2 - _OVER_WAY, _MOST_HUNG), brush.page.dice("hung")
    if size < _LEAST_HUNG or brush.look.quiet or brush.page.roles:
        return []
    places = zip(bays(brush, size > _BY_A_HATCH), cycle(dice.shuffled(brush.unlike(brush.material.hung))))
    return [brush.drawn(name, (x, y + ceiling - size / 2), size, dice.below(VARIANTS)) for (x, y), name in places]
