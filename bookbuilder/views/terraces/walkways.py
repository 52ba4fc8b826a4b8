"""Paints all that is walked on: the tops with their stairs and pads, and the bridges with the ways under them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import KAPPA, Point, between
from bookbuilder.base.lines import chains
from bookbuilder.catalog.colors import WHITE, Ink, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.cells import Corner
from bookbuilder.scenery.paints import FINE_LINE, ink_of, lightened, mixed
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import pad_rim
from bookbuilder.views.terraces.material import CONTOUR, TerraceMaterial
from bookbuilder.views.terraces.measures import SLANT, YARD, diamond, pad_radius, yard_under
from bookbuilder.views.terraces.tops import Edge, Tops, Walkway

_RISER, _JOINT, _INLAY = 180, 220, 200  # the least lumas of what crosses a way
_RISER_IN_BLACK = grey(0.32)
_STEPS_FROM = (0, 0, 0, 13, 22)  # points across a stair, from which it has each of its steps
_LEAST_PAVING = 12  # points across a walkway
_CROWN, _SHADOW = 0.26, 0.3  # in widths of a way: the thickness of an arch, and the length of its shadow
_HAUNCH = 1.8  # how far down an arch springs, in half heights of a platform or of the gap between two
_ONTO_PLATFORM = 0.05  # of its length: how far an underpass runs on at each end, so that no seam shows
_TURRET = 0.32  # the depth of the wall under a pad, against its radius
_INLAYS = (0.88, 0.8, 0.74, 0.71)  # in reaches of a yard: the rims of two bands


class _Inks(NamedTuple):
    top: Ink
    riser: Ink  # and the shadow of a bridge
    inlay: Ink
    bridge: Ink
    turret: Ink


def _inks(page: ScenePage, material: TerraceMaterial) -> _Inks:
    if page.look.quiet:
        return _Inks(*[WHITE] * 5)
    if not page.look.in_color:
        top = WHITE if page.is_line_drawing else page.surface
        return _Inks(top, _RISER_IN_BLACK, _RISER_IN_BLACK, material.fill("hole"), material.fill("wall"))
    riser, inlay = lightened(material.color("wall"), _RISER), lightened(material.color("bridge"), _INLAY)
    return _Inks(material.fill("top"), ink_of(riser), ink_of(inlay), material.fill("bridge"), material.fill("roof"))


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


def _crossings(page: ScenePage, tops: Tops, inks: _Inks, edge: Stroke) -> list[Path]:
    """The ways that go under, and the arches over them. A bridge's own floor is among the other tops."""
    at, road = page.at, page.ways.width
    floors = (under.part(-_ONTO_PLATFORM, 1 + _ONTO_PLATFORM).corners for under in tops.underpasses)
    shaded = min((tops.reach + _SHADOW * road) / (2 * tops.gap + tops.reach), 0.5)
    shadows = (under.part(0.5 - shaded, 0.5).corners for under in tops.underpasses)
    sides = (side for under in tops.underpasses for side in (under[:2], [under.behind(p) for p in under[:2]]))
    crown = 0 if page.look.quiet else _CROWN * road + edge.width / at.scale
    arches = paths.combined(
        _arch(bridge, crown, _HAUNCH * SLANT * min(tops.gap, tops.reach)) for bridge in tops.bridges
    )
    return [
        Path(paths.polylines(floors, "h"), inks.top, at=at),
        Path(paths.polylines(shadows, "h"), inks.riser, at=at),
        Path(paths.polylines(sides), stroke=edge, at=at),
        Path(arches, inks.bridge, edge._replace(width=min(edge.width, CONTOUR)), at),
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
