"""Paints all that is walked on: the tops with their stairs and pads, and the bridges with the ways under them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.colors import mixed
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import KAPPA, Point, along, between
from bookbuilder.base.lines import chains
from bookbuilder.catalog.colors import PALE, WHITE, Ink, grey
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.cells import Corner
from bookbuilder.scenery.paints import FINE_LINE, ink_of, lightened
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import pad_rim
from bookbuilder.views.terraces.material import CONTOUR, TerraceMaterial
from bookbuilder.views.terraces.measures import SLANT, YARD, diamond, pad_radius, yard_under
from bookbuilder.views.terraces.tops import Edge, Tops, Walkway

_RISER, _JOINT, _INLAY = 180, 220, 200  # the least lumas of what crosses a way
_DARK = grey(0.7)  # in black ink: the sides of a bridge, and the wall under a pad
_SHADOWS = (0.95, 228, 0.1), (0.75, 202, 0.21), (0.55, 174, 0.33)  # each: its share of a gap, its luma, and its black
_STEPS_FROM = (0, 0, 0, 13, 22)  # points across a stair, from which it has each of its steps
_LEAST_PAVING = 12  # points across a walkway
_CROWN, _PARAPET = (
    0.33,
    (0.2, 0.42),
)  # in widths of a way: an arch's thickness; a parapet's height at its ends and middle
_HAUNCH = 1.8  # how far down an arch springs, in half heights of a platform or of the gap between two
_ONTO_PLATFORM = 0.05  # of its length: how far an underpass runs on at each end, so that no seam shows
_TURRET = 0.32  # the depth of the wall under a pad, against its radius
_INLAYS = (0.88, 0.8, 0.74, 0.71)  # in reaches of a yard: the rims of two bands


class _Inks(NamedTuple):
    top: Ink
    riser: Ink
    inlay: Ink
    bridge: Ink
    turret: Ink
    shadows: tuple[Ink, ...] = ()  # of a bridge, from the longest


def _inks(page: ScenePage, material: TerraceMaterial) -> _Inks:
    if page.look.quiet:
        return _Inks(WHITE, WHITE, WHITE, page.pen.wall, WHITE)
    if not page.look.in_color:
        shadows = tuple(page.tint(black) for _, _, black in _SHADOWS)
        return _Inks(WHITE, PALE, PALE, _DARK, _DARK, shadows)
    top, bridge, turret = map(material.fill, ("top", "bridge", "roof"))
    riser, inlay = lightened(material.color("wall"), _RISER), lightened(material.color("bridge"), _INLAY)
    shade = mixed(material.color("bridge"), page.look.colors.edge, 0.55)
    shadows = tuple(ink_of(lightened(shade, luma)) for _, luma, _ in _SHADOWS)
    return _Inks(top, ink_of(riser), ink_of(inlay), bridge, turret, shadows)


def _traced(outline: Iterable[Edge], stairs: list[Walkway], count: int) -> PathData:
    """A line along some edges, with a notch for each step of a stair."""
    sides = (side for stair in stairs for side in (stair.steps(count), stair.back_steps(count)))
    notched = {(way[0], way[-1]): way for side in sides for way in (side, side[::-1])}
    runs = chains(list(outline))
    return paths.traced([run[0], *(p for edge in pairwise(run) for p in notched.get(edge, edge)[1:])] for run in runs)


def _risers(stair: Walkway, count: int) -> Iterator[list[Corner]]:
    front, back = stair.steps(count), stair.back_steps(count)
    return ([front[n], back[n], back[n + 1], front[n + 1]] for n in range(1, 2 * count, 2))


def _arch(bridge: Walkway, crown: float, haunch: float) -> PathData:
    """The side of a bridge, from pier to pier."""

    def at(share: float, down: float) -> Point:
        x, y = between(bridge.near, bridge.far, share)
        return x, y - down

    low, near = haunch - KAPPA * (haunch - crown), (1 - KAPPA) / 2
    points = [at(0, 0), at(0, haunch), at(0, low), at(near, crown), at(0.5, crown)]
    points += [at(1 - near, crown), at(1, low), at(1, haunch), at(1, 0)]
    return PathData("mlcclh", tuple(round(number) for point in points for number in point))


def _parapet(bridge: Walkway, road: float) -> PathData:
    """The humped wall along the back of a bridge, behind which the way under it goes out of sight."""
    near, far, (low, high) = bridge.behind(bridge.near), bridge.behind(bridge.far), _PARAPET
    handle = low + 4 / 3 * (high - low)
    heights = (0, 0), (0, low), (0.3, handle), (0.7, handle), (1, low), (1, 0)
    points = (along(between(near, far, share), (0, 1), up * road) for share, up in heights)
    return PathData("mlclh", tuple(round(number) for point in points for number in point))


def _crossings(page: ScenePage, tops: Tops, inks: _Inks, edge: Stroke) -> list[Path]:
    """The ways that go under, each with a shadow on both sides of its bridge; and the sides of those bridges.

    A bridge's own floor is among the other tops.
    """
    at, road = page.at, page.ways.width
    floors = (under.part(-_ONTO_PLATFORM, 1 + _ONTO_PLATFORM).corners for under in tops.underpasses)
    marks = [Path(paths.polylines(floors, "h"), inks.top, at=at)]
    for ink, (share, _, _) in zip(inks.shadows, _SHADOWS):
        half = (tops.reach / 2 + share * tops.gap) / (tops.reach + 2 * tops.gap)
        shadows = (under.part(0.5 - half, 0.5 + half).corners for under in tops.underpasses)
        marks.append(Path(paths.polylines(shadows, "h"), ink, at=at))
    edges = (side for under in tops.underpasses for side in (under[:2], [under.behind(p) for p in under[:2]]))
    crown, haunch = _CROWN * road, _HAUNCH * SLANT * min(tops.gap, tops.reach)
    sides = paths.combined(_arch(bridge, crown, haunch) + _parapet(bridge, road) for bridge in tops.bridges)
    return [
        *marks,
        Path(paths.polylines(edges), stroke=edge, at=at),
        Path(sides, inks.bridge, None if page.look.quiet else edge._replace(width=min(edge.width, CONTOUR)), at),
    ]


def _paving(page: ScenePage, tops: Tops, material: TerraceMaterial, inks: _Inks) -> list[Path]:
    """The bands round the yards, and the joints between the slabs or planks of the level ways."""
    land, slabs = page.land, material.table.get("paving", 0)
    middles = [yard_under(clearing, land.clearing) for clearing in land.clearings]
    rims = (diamond(middle, share * YARD * land.clearing) for middle in middles for share in _INLAYS)
    marks = [Path(paths.polylines(rims, "h"), inks.inlay, at=page.at, even_odd=True)]
    if slabs and page.look.is_colored and tops.gap * page.at.scale > _LEAST_PAVING:
        level = (walkway for walkway in tops.walkways if not walkway.rise)
        joints = ([p, way.behind(p)] for way in level for n in range(slabs + 1) for p in [way.part(0, n / slabs).far])
        ink = ink_of(lightened(mixed(material.color("top"), material.color("wall"), 0.4), _JOINT))
        marks.append(Path(paths.polylines(joints), stroke=Stroke(ink, FINE_LINE), at=page.at))
    return marks


def walkway_marks(page: ScenePage, tops: Tops, material: TerraceMaterial, weight: float) -> list[Mark]:
    """All the tops, stairs and bridges, with edges of that weight."""
    at, mesh, inks, edge = page.at, page.puzzle.mesh, _inks(page, material), Stroke(page.pen.wall, weight)
    stairs = [] if page.look.quiet else [walkway for walkway in tops.walkways if walkway.rise]
    count = sum(tops.gap * at.scale >= least for least in _STEPS_FROM)
    mouths = {frozenset((p, under.behind(p))) for under in tops.underpasses for p in under[:2]}
    pads = [(mesh.centers[token.cell], pad_radius(mesh, token)) for token in page.puzzle.tokens]

    def discs(further: float, drop: float = 0) -> PathData:
        return paths.cubics((pad_rim((x, y - drop * radius), radius + further) for (x, y), radius in pads), "h")

    marks = [
        *_crossings(page, tops, inks, edge),
        Path(PathData() if page.look.quiet else discs(0, _TURRET), inks.turret, edge._replace(width=FINE_LINE), at),
        Path(discs(weight / at.scale / 2), stroke=edge, at=at),
        Path(_traced(tops.outline, stairs, count), inks.top, at=at, even_odd=True),
        Path(paths.polylines((riser for stair in stairs for riser in _risers(stair, count)), "h"), inks.riser, at=at),
        *_paving(page, tops, material, inks),
        Path(_traced((e for e in tops.outline if frozenset(e) not in mouths), stairs, count), stroke=edge, at=at),
        Path(discs(0), inks.top, at=at),
    ]
    return [mark for mark in marks if mark.data]
