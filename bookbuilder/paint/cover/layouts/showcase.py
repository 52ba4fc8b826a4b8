"""Pages of the book fan out in a burst of rays, behind the heroes on a hill."""

from statistics import fmean
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.group import group, marks_of
from bookbuilder.paint.cover.illustration import Landscape, Sticker, below_wave, brightened, sticker
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.samples import sample
from bookbuilder.paint.cover.words import badge_boxes, badges, loud_title, outlined_byline
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.scenery.paints import ink_of

_Place = tuple[float, float]  # in the art under the title, in shares across and down


class _Staging(NamedTuple):
    heroes: tuple[_Place, _Place]  # two corners of their box
    cards: tuple[tuple[float, float, float, float], ...]  # each also has its size and tilt; the first is on top
    badges: tuple[_Place, ...]
    way: tuple[_Place, ...] = ()  # a road to the goal


_ALONE = _Staging(
    heroes=((-0.02, 0.4), (0.5, 0.98)),
    cards=((0.52, 0.3, 1, -1), (0.2, 0.27, 0.84, 11), (0.815, 0.31, 0.84, -12)),
    badges=((0.93, 0.61), (0.93, 0.09), (0.06, 0.09)),
    way=((0.25, 0.93), (0.42, 0.945), (0.53, 0.88), (0.55, 0.78),
         (0.64, 0.745), (0.7, 0.82), (0.75, 0.92), (0.88, 0.93)),
)  # fmt: skip
_GROUP = _Staging(
    heroes=((-0.02, 0.36), (1.02, 0.98)),
    cards=((0.5, 0.29, 1.06, -1), (0.18, 0.36, 0.88, 11), (0.82, 0.36, 0.88, -12)),
    badges=((0.96, 0.08), (0.04, 0.08), (0.96, 0.35)),
)
_WIDE_GROUP = _Staging(
    heroes=((0.12, 0.14), (0.88, 0.98)),
    cards=((0.85, 0.32, 0.95, -9), (0.5, 0.27, 0.95, 1), (0.15, 0.32, 0.95, 9)),
    badges=((0.96, 0.92), (0.04, 0.92), (0.82, 0.92)),
)
_RAYS = 18
_TITLE_HEIGHT, _OVER_GROUP = 0.32, 0.27  # of the front's
_UNDER_TITLE, _BADGE, _BADGE_OVER_GOAL, _BYLINE, _FOR_BYLINE = 2, 20, 13, 4.6, 5.5  # units
_FAR_HILL, _HIGHEST_PROP, _BEHIND_FEET = 4, 3, 5  # units: above the hill; and of the hill above a hero's feet
_BURST, _HILL = (0.5, 0.45), 0.64  # in shares of the art
_CARD_WIDTH, _CARD_HEIGHT, _WIDEST_ROAD = 0.41, 0.56, 0.07  # the most, in shares of the art; the last of its height
_ROAD, _GOAL, _GOAL_LIFT = 6.2, 20, 6  # in art units: hundredths of the root of the art's area


def _rays(cover: CoverPlan, sheet: Box, center: Point) -> list[Mark]:
    length, light = 1.2 * sheet.width, cover.pattern_ink if cover.is_light else brightened(cover.ground)
    tips = [along(center, heading(n / 2 / _RAYS), length) for n in range(2 * _RAYS)]
    rays = paths.combined(paths.polygon([center, *ends]) for ends in zip(tips[::2], tips[1::2]))
    return [filled(sheet, cover.ground), Path(rays, light)]


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, land, forward = panel, panel.unit, Landscape(cover), cover.forward
    staging = _ALONE if not cover.adventure.is_group else _WIDE_GROUP if panel.is_wide else _GROUP
    title = loud_title(cover, panel, _TITLE_HEIGHT if staging is _ALONE else _OVER_GROUP, rainbow=True)
    art = safe._replace(top=title.box.bottom - _UNDER_TITLE * unit).less(bottom=cover.for_author(_FOR_BYLINE * unit))
    way, spots, corners = (
        [cover.within(art, *at) for at in some] for some in (staging.way, staging.badges, staging.heroes)
    )
    art_unit, goals = (art.width * art.height) ** 0.5 / 100, list[Sticker]()
    if way:
        goal_box = Box.at(way[-1], _GOAL * art_unit).moved(0, _GOAL_LIFT * art_unit)
        goals.append(goal := sticker(cover, cover.adventure.goal, goal_box, -forward))
        spots[0] = spots[0][0], max(spots[0][1], goal.box.top + _BADGE_OVER_GOAL * unit)  # in low art it would hide it
    badged = badge_boxes(cover, spots, _BADGE * unit, safe)
    stickers = goals + group(cover, Box.around(corners), badged)

    hill = max(cover.within(art, 0, _HILL)[1], *(one.box.bottom + _BEHIND_FEET * unit for one in stickers))
    ground = _rays(cover, sheet, cover.within(art, *_BURST))
    ground.append(below_wave(sheet, hill + _FAR_HILL * unit, unit, ink_of(land.colors.near), phase=2.2))
    ground.append(below_wave(sheet, hill, unit, land.ground, edge=Stroke(ink_of(land.colors.light), unit)))
    space = FreeSpace(trim._replace(top=hill + _HIGHEST_PROP * unit, bottom=art.bottom).inset(unit, 0), gap=unit)
    marks = land.shadows(stickers)
    marks += land.roads([way], min(_ROAD * art_unit, _WIDEST_ROAD * art.height), space) if way else []
    for one in stickers:
        space.take_hull(one.hull)
    space.take_discs([box.center for box in badged], width=1.1 * badged[0].width)
    marks += land.props(space, art_unit, most=5)

    across = min(_CARD_WIDTH * art.width, _CARD_HEIGHT * art.height / cover.card_aspect)
    cards = (staging.cards[::2] if len(cover.mazes) == 2 else staging.cards)[: len(cover.mazes)]
    aside = 0 if way else 0.5 - fmean(x for x, *_ in cards)  # a short book has too few to fan out evenly
    for entry, (x, y, share, tilt) in reversed(list(zip(cover.mazes, cards))):
        box = Box.at(cover.within(art, x + aside, y), share * across, cover.card_aspect * share * across)
        marks.append(sample(cover, entry, box, forward * tilt))
    marks += [*marks_of(stickers), *title.marks, *badges(cover, badged)]
    return Front(ground, marks + outlined_byline(cover, safe.foot(_BYLINE * unit)), land.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
