"""The hero sets out across a landscape, on a road with wrong turns, past pages of the book."""

from collections.abc import Iterator
from itertools import cycle, islice

from bookbuilder.base.geometry import Box, Point, Transform, along, between, direction, distance
from bookbuilder.paint.cover.illustration import Landscape, sticker
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel
from bookbuilder.paint.cover.samples import CARD_ASPECT, sample
from bookbuilder.paint.cover.words import badge_boxes, badges, loud_title, outlined_byline
from bookbuilder.paint.vignettes import FreeSpace

_TITLE_HEIGHT, _HIGHEST_ART = 0.34, 0.24  # shares of the front's height, from the top
_BADGE, _BYLINE, _FOR_BYLINE, _HORIZON_RISE = 21, 4.6, 4.5, 7  # units
# Places in the art under the title, in shares across and down. Each set of roads is the way, then its dead ends.
_ROADS = (
    (
        ((0.27, 0.6), (0.45, 0.61), (0.55, 0.68), (0.48, 0.765), (0.35, 0.8),
         (0.32, 0.9), (0.44, 0.935), (0.56, 0.885), (0.69, 0.92)),
        ((0.55, 0.68), (0.66, 0.73), (0.77, 0.705), (0.86, 0.72)),
        ((0.37, 0.79), (0.28, 0.735), (0.17, 0.725)),
    ),
    (
        ((0.25, 0.6), (0.32, 0.69), (0.29, 0.82), (0.35, 0.93), (0.45, 0.88),
         (0.48, 0.74), (0.58, 0.67), (0.68, 0.74), (0.69, 0.9)),
        ((0.315, 0.71), (0.23, 0.735), (0.14, 0.72)),
        ((0.66, 0.715), (0.76, 0.7), (0.86, 0.725)),
    ),
)  # fmt: skip
_HERO_CORNERS, _HORIZON = ((-0.01, 0.01), (0.56, 0.645)), 0.34
_CARDS, _ONE_CARD = ((0.885, 0.46, -6), (0.675, 0.44, 5)), ((0.8, 0.44, -6),)  # each also has its tilt
_BADGES = ((0.08, 0.93), (0.92, 0.93), (0.92, 0.14))
_CARD_WIDTH, _CARD_HEIGHT, _WIDEST_ROAD = 0.235, 0.33, 0.075  # the most, in shares of the art; the last of its height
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


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, land, forward = panel, panel.unit, Landscape(cover), cover.forward
    title = loud_title(cover, panel, _TITLE_HEIGHT)
    art = safe._replace(top=min(title.box.bottom - unit, safe.band(_HIGHEST_ART, 1).top))
    art = art.less(bottom=cover.for_author(_FOR_BYLINE * unit))
    art_unit, horizon = (art.width * art.height) ** 0.5 / 100, art.band(0, _HORIZON).less(top=-_HORIZON_RISE * unit)
    space = FreeSpace(trim._replace(top=horizon.bottom + 2 * unit, bottom=art.bottom).inset(unit, 0), gap=unit)
    badged = badge_boxes(cover, [cover.within(art, *place) for place in _BADGES], _BADGE * unit, safe)

    way, *turnings = (
        [cover.within(art, *place) for place in line] for line in _ROADS[cover.variant // 3 % len(_ROADS)]
    )
    width = min(_ROAD * art_unit, _WIDEST_ROAD * art.height)
    dead_ends = list(_dead_ends(turnings, width, badged))
    marks = land.roads([way, *dead_ends], width, space)
    for line, blocker in zip(dead_ends, cycle(cover.dice.shuffled(land.unlike_ends(land.scene.blockers)))):
        marks += land.thing(blocker, center := _blocked_at(line, width), _BLOCKER * width)
        space.take_discs([center], _BLOCKER_ROOM * width)

    hero = sticker(cover, cover.adventure.hero, Box.around(cover.within(art, *at) for at in _HERO_CORNERS), forward)
    goal = sticker(cover, cover.adventure.goal, _goal_box(way[-1], art_unit, badged, forward), -forward)
    across = min(_CARD_WIDTH * art.width, _CARD_HEIGHT * art.height / CARD_ASPECT)
    cards = [
        (entry, Box.at(cover.within(art, x, y), across, CARD_ASPECT * across), forward * tilt)
        for entry, (x, y, tilt) in zip(cover.mazes, _CARDS if len(cover.mazes) > 1 else _ONE_CARD)
    ]
    for taken in (hero.hull, goal.hull, *(box.corners for _, box, _ in cards)):
        space.take_hull(taken)
    space.take_discs([box.center for box in badged], width=1.1 * badged[0].width)

    marks += land.props(space, art_unit) + [sample(cover, *card) for card in reversed(cards)]
    marks += [land.shadow(goal.box), *goal.marks, *hero.marks, *title.marks, *badges(cover, badged)]
    marks += outlined_byline(cover, safe.foot(_BYLINE * unit))
    return Front(land.backdrop(sheet, horizon, unit), marks, land.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
