"""The hero sets out across a landscape, on a road with wrong turns, past pages of the book."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, Transform, along, between, direction, distance
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.group import group, marks_of
from bookbuilder.paint.cover.illustration import Landscape, is_sky, sticker
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.samples import sample
from bookbuilder.paint.cover.words import badge_boxes, badges, loud_title, outlined_byline
from bookbuilder.paint.vignettes import FreeSpace

_Place = tuple[float, float]  # in the art under the title, in shares across and down


class _Staging(NamedTuple):
    heroes: tuple[_Place, _Place]  # two corners of their box
    horizon: float
    roads: tuple[tuple[tuple[_Place, ...], ...], ...]  # each set is the way, and then its dead ends
    cards: tuple[tuple[float, float, float], ...]  # each also has its tilt
    badges: tuple[_Place, ...]
    card_height: float = 0.33  # the most


# One hero at one side, and the pages at the other.
_BESIDE = _Staging(
    heroes=((-0.01, 0.01), (0.56, 0.645)),
    horizon=0.34,
    roads=(
        (
            ((0.27, 0.6), (0.45, 0.61), (0.55, 0.68), (0.48, 0.765), (0.35, 0.8),
             (0.32, 0.9), (0.44, 0.935), (0.56, 0.885), (0.69, 0.92)),
            ((0.55, 0.68), (0.66, 0.73), (0.77, 0.705), (0.86, 0.72)),
            ((0.37, 0.79), (0.28, 0.735), (0.17, 0.725)),
        ),
        (
            ((0.14, 0.625), (0.27, 0.625), (0.325, 0.7), (0.29, 0.82), (0.35, 0.93), (0.45, 0.88),
             (0.48, 0.74), (0.58, 0.67), (0.68, 0.74), (0.69, 0.9)),
            ((0.315, 0.71), (0.23, 0.735), (0.14, 0.72)),
            ((0.66, 0.715), (0.76, 0.7), (0.86, 0.725)),
        ),
    ),
    cards=((0.885, 0.46, -6), (0.675, 0.44, 5)),
    badges=((0.08, 0.93), (0.92, 0.93), (0.92, 0.14)),
)  # fmt: skip
# A group from edge to edge, and all else at its feet. Like every road, this one passes under the lead from the side.
_ACROSS = _Staging(
    heroes=((-0.02, 0.0), (1.02, 0.7)),
    horizon=0.36,
    roads=(
        (
            ((0.29, 0.78), (0.37, 0.705), (0.5, 0.69), (0.59, 0.72), (0.575, 0.79), (0.495, 0.85),
             (0.52, 0.94), (0.62, 0.925), (0.69, 0.86), (0.76, 0.9), (0.88, 0.95)),
            ((0.57, 0.705), (0.67, 0.72), (0.77, 0.735)),
        ),
    ),
    cards=((0.285, 0.845, -5), (0.105, 0.84, 7)),
    badges=((0.07, 0.11), (0.93, 0.11), (0.07, 0.88)),
)  # fmt: skip
# A group from top to bottom, at one side of a wide front.
_ABREAST = _Staging(
    heroes=((-0.015, 0.02), (0.64, 0.95)),
    horizon=0.38,
    roads=(
        (
            (
                (0.2, 0.94),
                (0.36, 0.935),
                (0.52, 0.95),
                (0.62, 0.92),
                (0.68, 0.76),
                (0.76, 0.79),
                (0.79, 0.93),
                (0.91, 0.94),
            ),
            ((0.62, 0.92), (0.66, 0.98), (0.71, 0.99)),
        ),
    ),
    cards=((0.75, 0.3, -5), (0.89, 0.5, 6)),
    badges=((0.04, 0.06), (0.96, 0.06), (0.04, 0.97)),
    card_height=0.36,
)
_TITLE_HEIGHT, _OVER_GROUP, _HIGHEST_ART = 0.34, 0.27, 0.24  # shares of the front's height, from the top
_BADGE, _BYLINE, _FOR_BYLINE, _HORIZON_RISE, _BEHIND_FEET = 20, 4.6, 5.5, 7, 5  # units
_UNDER_AWNING, _SCALLOP, _AWNING_RIM = 0.5, 12, 2.2  # units
_SCALLOP_OVERLAP = 1.15
_CARD_WIDTH, _WIDEST_ROAD = 0.235, 0.075  # the most, in shares of the art; the last of its height
_ROAD, _GOAL, _GOAL_LIFT = 7, 21, 5  # in art units: hundredths of the root of the art's area
_BLOCKER, _BLOCKER_ROOM, _PAST_ROAD = 1.6, 1.8, 0.7  # in widths of the road: what stands at a dead end
_SHORTER = (1, 0.85, 0.7, 0.55)  # shares of a dead end's length
_BADGE_REACH = 0.57  # of its size: from its middle to past its points and its shadow


def _is_clear(center: Point, width: float, badged: list[Box]) -> bool:
    """Whether a round thing keeps off the badges in those boxes."""
    return all(distance(center, box.center) > width / 2 + _BADGE_REACH * box.width for box in badged)


def _blocked_at(line: list[Point], width: float) -> Point:
    return along(line[-1], direction(*line[-2:]), _PAST_ROAD * width)


def _dead_ends(lines: list[list[Point]], width: float, badged: list[Box]) -> Iterator[list[Point]]:
    """The lines, each shortened to stop before the badges, or else left out."""
    for line in lines:
        tries = ([between(line[0], point, share) for point in line] for share in _SHORTER)
        yield from islice((one for one in tries if _is_clear(_blocked_at(one, width), _BLOCKER * width, badged)), 1)


def _goal_box(end: Point, art_unit: float, badged: list[Box], forward: int) -> Box:
    """The goal's box on the road's end. It shrinks away from a badge, an art unit at a time."""
    tries = [Box.at((-forward * n / 2, _GOAL_LIFT - n / 4), _GOAL - n) for n in range(9)]
    boxes = list(map(Transform(art_unit, *end).box, tries))
    return next((box for box in boxes if _is_clear(box.center, 1.1 * box.width, badged)), boxes[-1])


def _awning(cover: CoverPlan, panel: FrontPanel, y: float) -> list[Mark]:
    """The cover's color from the top of the sheet down to a scalloped edge."""
    sheet, width, middle = panel.sheet, _SCALLOP * panel.unit, panel.trim.center[0]
    reach = ceil(sheet.width / width)
    scallops = (Box.at((middle + n * width, y + width / 3), _SCALLOP_OVERLAP * width) for n in range(-reach, reach + 1))
    discs = [paths.circle(box.center, box.width / 2) for box in scallops if box.overlaps(sheet)]
    edge = paths.combined(discs)
    rim = Path(edge, None, Stroke(WHITE, _AWNING_RIM * panel.unit))
    return [rim, Path(edge, cover.ground), filled(sheet._replace(bottom=y + width / 3), cover.ground)]


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, forward = panel, panel.unit, cover.forward
    land = Landscape(cover, own_sky=not is_sky(cover.ground))
    is_group = cover.adventure.is_group
    title = loud_title(cover, panel, _OVER_GROUP if is_group else _TITLE_HEIGHT)
    art = safe._replace(top=min(title.box.bottom - unit, safe.band(_HIGHEST_ART, 1).top))
    art = art.less(bottom=cover.for_author(_FOR_BYLINE * unit))
    staging = _BESIDE if not is_group else _ABREAST if panel.is_wide else _ACROSS
    badged = badge_boxes(cover, [cover.within(art, *place) for place in staging.badges], _BADGE * unit, safe)
    heroes = group(cover, Box.around(cover.within(art, *at) for at in staging.heroes), badged)
    art_unit, horizon = (art.width * art.height) ** 0.5 / 100, art.band(0, staging.horizon)
    horizon = horizon.less(top=-_HORIZON_RISE * unit)
    horizon = horizon.moved(0, max(0, *(one.box.bottom + _BEHIND_FEET * unit - horizon.bottom for one in heroes)))
    space = FreeSpace(trim._replace(top=horizon.bottom + 2 * unit, bottom=art.bottom).inset(unit, 0), gap=unit)

    roads = staging.roads[cover.variant // 3 % len(staging.roads)]
    way, *turnings = ([cover.within(art, *place) for place in line] for line in roads)
    width = min(_ROAD * art_unit, _WIDEST_ROAD * art.height)
    dead_ends = list(_dead_ends(turnings, width, badged))
    marks = land.shadows(heroes) + land.roads([way, *dead_ends], width, space)
    for line, blocker in zip(dead_ends, cycle(cover.dice.shuffled(land.unlike_ends(land.scene.blockers)))):
        marks += land.thing(blocker, center := _blocked_at(line, width), _BLOCKER * width)
        space.take_discs([center], _BLOCKER_ROOM * width)

    goal = sticker(cover, cover.adventure.goal, _goal_box(way[-1], art_unit, badged, forward), -forward)
    across = min(_CARD_WIDTH * art.width, staging.card_height * art.height / cover.card_aspect)
    cards = [
        (entry, Box.at(cover.within(art, x, y), across, cover.card_aspect * across), forward * tilt)
        for entry, (x, y, tilt) in zip(cover.mazes, staging.cards)
        if _is_clear(cover.within(art, x, y), 0, badged)
    ]
    for taken in (*(one.hull for one in heroes), goal.hull, *(box.corners for _, box, _ in cards)):
        space.take_hull(taken)
    space.take_discs([box.center for box in badged], width=1.1 * badged[0].width)

    marks += land.props(space, art_unit) + marks_of(heroes) + [sample(cover, *card) for card in reversed(cards)]
    marks += [*land.shadows([goal]), *goal.marks, *title.marks, *badges(cover, badged)]
    marks += outlined_byline(cover, safe.foot(_BYLINE * unit))
    ground = land.backdrop(sheet, horizon, unit)
    if not is_sky(cover.ground):
        ground += _awning(cover, panel, art.top - _UNDER_AWNING * unit)
    return Front(ground, marks, land.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
