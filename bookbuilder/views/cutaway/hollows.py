"""What halls and tunnels share: how they are hollowed out with their rooms, and the ladders and lamps in them.

Every hollow is painted first in dark ink and a little larger, and then pale, so their edge is unbroken wherever they
meet. Whatever lies across a way is pale too.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from math import inf
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData, fine, lines
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import WHITE, Ink, grey
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.cutaway.page import CutawayPage
from bookbuilder.views.cutaway.section import pad_radius
from bookbuilder.views.scenic.lattice import Site, SiteBlock, beside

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


def runs(cut: CutawayPage, step: Site) -> Iterator[SiteBlock]:
    """Yields each floor, or each shaft, from end to end. A cell that has none is one by itself."""
    onward, (dx, dy) = cut.joined(step), step
    for x, y in sorted(cut.sites):
        if (x - dx, y - dy) not in onward:
            more = next(n for n in count() if (x + n * dx, y + n * dy) not in onward)
            yield SiteBlock(x, y, 1 + more * dx, 1 + more * dy)


def spanned(cut: CutawayPage, run: SiteBlock) -> Box:
    """The box from the center of a run's first cell to that of its last."""
    return Box(*cut.section.center(run.sites[0]), *cut.section.center(run.sites[-1]))


def shafts(cut: CutawayPage) -> list[Box]:
    return [spanned(cut, run) for run in runs(cut, UP) if run.rows > 1]


def doorways(cut: CutawayPage) -> list[Box]:
    """Each doorway's middle line, from a cell's center to a little way into its room. The first two are the ends'."""
    ends = ((cut.section.center(site), cut.section.box(room)) for room, site in cut.doors.items())
    return [Box.around([(x, y), (clamped(x, box.left + cut.road, box.right - cut.road), y)]) for (x, y), box in ends]


def between_cells(cut: CutawayPage, most_ladders: int = 0) -> list[Point]:
    """The points midway between two cells of a floor, of which no more than so many have a ladder up."""
    climbed, section = cut.joined(UP), cut.section
    clear = (site for site in sorted(cut.joined(ALONG)) if len(climbed & {site, beside(site, ALONG)}) <= most_ladders)
    return [(x + section.across / 2, y) for x, y in map(section.center, clear)]


def room_box(cut: CutawayPage, room: SiteBlock) -> Box:
    """The inside of a room. In the earth it keeps farther from the tunnels, which swerve."""
    box = cut.section.inside(room)
    return box if cut.material.shell else box.inset(cut.section.wall / 4, 0).less(top=cut.section.wall / 4)


def room_hollows(cut: CutawayPage, shape: Callable[[Box], PathData]) -> list[Hollow]:
    """All rooms. The hero's and the goal's have the ways' color."""
    papers, rooms = cut.page.dice("papers").shuffled(cut.palette.papers), cut.section.rooms
    colors = zip(rooms, [cut.palette.ways[0]] * 2 + papers * len(rooms))
    return [Hollow(fine(shape(room_box(cut, room))), cut.look.fill(color)) for room, color in colors]


def pads(cut: CutawayPage) -> Hollow:
    """The pads under the tokens, which a small answer keeps without them; and those under an answer's numbers."""
    back, puzzle = Transform(1 / cut.millimeter), cut.page.entry.puzzle
    places = list[tuple[Point, float]]()
    places += [(puzzle.mesh.centers[token.cell], pad_radius(puzzle.mesh, token)) for token in puzzle.tokens]
    places += [(spot.center, spot.room) for spot in cut.page.entry.diagram.tokens.turns * cut.look.quiet]
    discs = (paths.circle(back.point(center), radius * back.scale) for center, radius in places)
    return Hollow(paths.combined(discs), WHITE)


def filled(cut: CutawayPage, hollows: Sequence[Hollow]) -> list[Mark]:
    return [widened(cut, [one], one.ink, 0)[0] if one.width else Path(one.data, one.ink, at=cut.at) for one in hollows]


def widened(
    cut: CutawayPage, hollows: Sequence[Hollow], ink: Ink, further: float, cap: str = "round", *dashes: float
) -> list[Mark]:
    """A line along each hollow or round it, which reaches so many millimeters beyond it."""
    bounds, page = cut.page.land.box.inset(-UNIT), cut.page
    pens = (cut.pen(ink, one.width + 2 * further, cap, *dashes) for one in hollows)
    return [
        Path(one.data, None, pen, page.at, bounds) if one.width else Path(one.data, None, pen, cut.at)
        for one, pen in zip(hollows, pens)
    ]


def hollowed(cut: CutawayPage, hollows: Sequence[Hollow], most_edge: float = inf) -> list[Mark]:
    """The hollows and the tokens' pads, with their edge."""
    pen, every = cut.page.pen, [*hollows, pads(cut)]
    edge = max(min(pen.weight, most_edge * cut.at.scale), FINE_LINE) / cut.at.scale
    return widened(cut, every, pen.wall, edge) + filled(cut, every)


def timber(cut: CutawayPage, bars: Sequence[tuple[Point, Point]], color: str, share: float = 1) -> list[Mark]:
    """Pale bars, which may cross a way. They have an edge where they are thick enough. An answer has none."""
    look = cut.look
    edge, core = (look.fill(color), look.fill(color + "+")) if look.in_color else (_PALE_LINE, WHITE)
    outer = cut.pen(edge, share * TIMBER * cut.road)
    inner = [Stroke(core, outer.width - 2 * FINE_LINE)] * (outer.width > 3 * FINE_LINE)
    return [] if look.quiet else [Path(lines(bars), None, pen, cut.at, cut.frame) for pen in (outer, *inner)]


def ladders(cut: CutawayPage, drop: float) -> list[Mark]:
    """A ladder up each shaft, from a floor that lies so far under the way's middle."""
    road, bars = cut.road, list[tuple[Point, Point]]()
    for shaft in shafts(cut):
        box = shaft.inset(-_RAILS * road, 0).moved(0, -drop).less(bottom=TIMBER * road / 2, top=-_POKE * road)
        rungs = (step.center[1] for step in box.tiles(1, round(box.height / (_RUNGS * road)), 0))
        bars += (((box.left, y), (box.right, y)) for y in rungs)
        bars += (((x, box.bottom), (x, box.top)) for x in (box.left, box.right))
    return timber(cut, bars, cut.palette.ladder)


def hung(cut: CutawayPage, ceiling: float) -> list[Mark]:
    """Lamps and pictures, if there is room over the ways under a ceiling so far above their middle.

    There are none among tokens, for which they might be taken.
    """
    size, dice = min(ceiling - cut.road / 2 - _OVER_WAY, _MOST_HUNG), cut.page.dice("hung")
    if size < _LEAST_HUNG or cut.look.quiet or cut.page.roles:
        return []
    places = zip(between_cells(cut, size > _BY_A_HATCH), cycle(dice.shuffled(cut.unlike(cut.material.hung))))
    return [cut.drawn(name, (x, y + ceiling - size / 2), size, dice.below(VARIANTS)) for (x, y), name in places]
