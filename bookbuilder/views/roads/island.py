"""Paints roads as an island. Its coast follows the roads, so it needs no record. Lengths are the mesh's units."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import atan2, sqrt, tau
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.outlines import smooth, transformed
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, along, direction, heading
from bookbuilder.catalog.colors import WHITE
from bookbuilder.catalog.scenes import Sea
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.page import DOT, VERGE, ScenePage
from bookbuilder.views.scenic.props import Placer, Taken
from bookbuilder.views.scenic.ways import Ways

_RAYS = 60  # from the land's middle, each to a point of the coast
_EASINGS = 4  # rounds of filling its narrow bays
_AFLOAT, _WAVE = 1.25, 2  # the size of a thing at sea and of a wave, against a prop's and a tuft's
_WAVES_APART = 1.7  # against tufts
_CALM_SEA = 0.42  # it has fewer things than the land has, and one group of each
# Millimeters of a Letter page.
_GRASS, _BAY = 1.4, 1.1  # beyond the verges; how far a point of the coast may lie inside its neighbours
_BEACH = (2.6, 5.6)  # its least and most width
_FOAM, _SHALLOWS, _CLIFF, _JAGS = 0.9, 4.2, 3.4, 1.4
_COAST, _DOT_WEIGHT, _DOTS_APART = 0.5, 0.15, 2  # the weight of its line; in black ink, the dots along its grass
_RIPPLE, _RIPPLES = 1.8, (13, 4, 5, 4)  # in black ink: how far they are from the beach, and their dashes
_OFF_BEACH = 1.4  # to a thing at sea


class Coast(NamedTuple):
    grass: list[Point]  # the edge of the scene's own ground
    beach: list[Point]  # the edge of the water


def _discs(ways: Ways) -> Iterator[tuple[Point, float]]:
    """Discs that cover all which must be on dry land: the roads, the clearings, and what closes each dead end."""
    verge = ways.edge + VERGE * ways.width + _GRASS * ways.land.millimeter
    yield from ((point, ways.width / 2 + verge) for run in ways.runs for point in run)
    yield from ((point, verge) for rim in ways.rims for point in rim)
    half = ways.land.blocker(ways.width) / 2
    yield from ((along(*tip, ways.width / 2 + half), half + ways.land.millimeter) for tip in ways.tips)


def _reaches(ways: Ways, rays: Sequence[Point]) -> list[float]:
    """How far along each ray the last of the discs ends."""
    land, reaches = ways.land.box, [0.0] * _RAYS
    least, (middle_x, middle_y) = 0.2 * land.height, land.center
    for (x, y), radius in _discs(ways):
        x, y = x - middle_x, y - middle_y
        nearest = round(_RAYS * atan2(y / land.height, x / land.width) / tau)
        for n in (n % _RAYS for n in range(nearest - 3, nearest + 4)):
            ahead, aside = x * rays[n][0] + y * rays[n][1], abs(x * rays[n][1] - y * rays[n][0])
            if aside < radius or n == nearest % _RAYS:
                reaches[n] = max(reaches[n], ahead + sqrt(max(radius * radius - aside * aside, 0)))
    return [max(reach, least) for reach in reaches]


@lru_cache(maxsize=4)
def coast_of(ways: Ways) -> Coast:
    land, mm, dice = ways.land.box, ways.land.millimeter, Dice(ways.seed, "coast")
    rays = [direction((0, 0), (x * land.width, y * land.height)) for x, y in (heading(n / _RAYS) for n in range(_RAYS))]
    reaches = _reaches(ways, rays)
    for _ in range(_EASINGS):
        around = zip([reaches[-1], *reaches], reaches, [*reaches[1:], reaches[0]])
        reaches = [max(own, (before + after) / 2 - _BAY * mm) for before, own, after in around]
    grass = [along(land.center, ray, reach) for ray, reach in zip(rays, reaches)]
    widths = [dice.between(*_BEACH) * mm for _ in range(_RAYS // 2)]
    beach = []
    for n, point in enumerate(grass):
        x, y = direction(grass[n - 1], grass[(n + 1) % _RAYS])
        beach.append(along(point, (y, -x), (widths[n // 2] + widths[(n + 1) // 2 % len(widths)]) / 2))
    return Coast(grass, beach)


def _at_sea(page: ScenePage, sea: Sea) -> list[Mark]:
    """Boats and waves. A scene of one's own has none of our creatures."""
    mm, beach = page.land.millimeter, coast_of(page.ways).beach
    rims = tuple(tuple((x, y - drop) for x, y in (*beach, beach[0])) for drop in (0, _CLIFF * mm * bool(sea.cliff)))
    shore = page.ways._replace(rims=rims, runs=(), width=0)
    placer = Placer(page._replace(ways=shore, calm=_CALM_SEA), Taken(verge=_OFF_BEACH * mm))
    things = placer.props(page.unlike(one._replace(size=_AFLOAT * one.size) for one in sea.things))
    waves = placer.texture(sea.texture, _WAVES_APART)
    return page.marks_of([*(wave._replace(size=_WAVE * wave.size) for wave in waves), *things])


def island_marks(page: ScenePage) -> list[Mark]:
    """The sea, which fills the sheet, and the island's ground in it."""
    sea, coast, look, at, mm = page.scene.sea, coast_of(page.ways), page.look, page.at, page.mm
    grass, beach = (transformed(smooth(line, closed=True), 1, 1) for line in coast)
    if sea.is_jagged:
        dice, jags = page.dice("jags"), _JAGS * page.land.millimeter
        beach = transformed(paths.polygon(along(p, heading(dice.random()), jags) for p in coast.beach), 1, 1)
    foot = at.moved(0, -_CLIFF * mm * bool(sea.cliff))
    edge = Stroke(look.line((sea.cliff or sea.beach) + "---"), max(_COAST * mm, THINNEST))
    marks = list[Mark]()
    if look.in_color:
        marks.append(Path(paths.polygon(at.box(page.sheet).corners), look.fill(sea.deep)))
        marks.append(Path(beach, stroke=Stroke(look.fill(sea.shallows), 2 * _SHALLOWS * mm), at=foot))
        marks.append(Path(beach, stroke=Stroke(look.fill(sea.foam), 2 * _FOAM * mm + edge.width), at=foot))
    elif not sea.is_jagged:  # ripples, which are the rim of a wide line in dashes
        ripples = Stroke(edge.ink, 2 * (_RIPPLE * mm + THINNEST), "butt", dash=tuple(one * mm for one in _RIPPLES))
        marks += (Path(beach, stroke=line, at=foot) for line in (ripples, Stroke(WHITE, 2 * _RIPPLE * mm)))
    if sea.cliff:
        marks.append(Path(beach, look.fill(sea.cliff), edge, foot))
    marks.append(Path(beach, look.fill(sea.beach), edge, at))
    if not look.in_color:  # dots, since a second line would make a way of the beach
        marks.append(
            Path(grass, stroke=edge._replace(width=THINNEST + _DOT_WEIGHT * mm, dash=(DOT, _DOTS_APART * mm)), at=at)
        )
    elif sea.land:
        marks.append(Path(grass, look.fill(sea.land), at=at))
    else:
        clip = paths.fine(smooth(list(map(at.point, coast.grass)), closed=True))
        marks.append(Group(ground_marks(page), clip=clip))
    return marks + _at_sea(page, sea)


def sea_margin_marks(page: ScenePage) -> list[Mark]:
    """The waves beyond the frame of a page that bleeds."""
    return margin_marks(page.with_scene(texture=page.scene.sea.texture))
