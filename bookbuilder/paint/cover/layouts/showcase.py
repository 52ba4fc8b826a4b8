"""Pages of the book fan out in a burst of rays, behind the hero on a hill."""

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.illustration import Landscape, below_wave, sticker
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.samples import CARD_ASPECT, sample
from bookbuilder.paint.cover.words import badge_boxes, badges, loud_title, outlined_byline
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.scenery.paints import ink_of

_RAYS = 18
_TITLE_HEIGHT = 0.32  # of the front's
_UNDER_TITLE, _BADGE, _BADGE_OVER_GOAL, _BYLINE, _FOR_BYLINE = 2, 21, 13, 4.6, 4.5  # units
_FAR_HILL, _HIGHEST_PROP = 4, 3  # units above the hill
# Places in the art under the title, in shares across and down. A card also has its size and tilt; the first is on top.
_CARDS = ((0.52, 0.3, 1, -1), (0.2, 0.27, 0.84, 11), (0.815, 0.31, 0.84, -12))
_WAY = ((0.25, 0.93), (0.42, 0.945), (0.53, 0.88), (0.55, 0.78), (0.64, 0.745), (0.7, 0.82), (0.75, 0.92), (0.88, 0.93))
_BADGES = ((0.93, 0.61), (0.93, 0.09), (0.06, 0.09))
_HERO_CORNERS, _BURST, _HILL = ((-0.02, 0.4), (0.5, 0.98)), (0.5, 0.45), 0.64
_CARD_WIDTH, _CARD_HEIGHT, _WIDEST_ROAD = 0.41, 0.56, 0.07  # the most, in shares of the art; the last of its height
_ROAD, _GOAL, _GOAL_LIFT = 6.2, 20, 6  # in art units: hundredths of the root of the art's area


def _rays(cover: CoverPlan, sheet: Box, center: Point) -> list[Mark]:
    length, light = 1.2 * sheet.width, cover.pattern_ink if cover.is_light else cover.ground.tint(0.74)
    tips = [along(center, heading(n / 2 / _RAYS), length) for n in range(2 * _RAYS)]
    rays = paths.combined(paths.polygon([center, *ends]) for ends in zip(tips[::2], tips[1::2]))
    return [filled(sheet, cover.ground), Path(rays, light)]


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, land, forward = panel, panel.unit, Landscape(cover), cover.forward
    title = loud_title(cover, panel, _TITLE_HEIGHT, rainbow=True)
    art = safe._replace(top=title.box.bottom - _UNDER_TITLE * unit).less(bottom=cover.for_author(_FOR_BYLINE * unit))
    art_unit, hill = (art.width * art.height) ** 0.5 / 100, cover.within(art, 0, _HILL)[1]
    ground = _rays(cover, sheet, cover.within(art, *_BURST))
    ground.append(below_wave(sheet, hill + _FAR_HILL * unit, unit, ink_of(land.colors.near), phase=2.2))
    ground.append(below_wave(sheet, hill, unit, land.ground, edge=Stroke(ink_of(land.colors.light), unit)))

    space = FreeSpace(trim._replace(top=hill + _HIGHEST_PROP * unit, bottom=art.bottom).inset(unit, 0), gap=unit)
    way = [cover.within(art, *place) for place in _WAY]
    marks = land.roads([way], min(_ROAD * art_unit, _WIDEST_ROAD * art.height), space)
    goal_box = Box.at(way[-1], _GOAL * art_unit).moved(0, _GOAL_LIFT * art_unit)
    hero = sticker(cover, cover.adventure.hero, Box.around(cover.within(art, *at) for at in _HERO_CORNERS), forward)
    goal = sticker(cover, cover.adventure.goal, goal_box, -forward)
    (x, y), *others = (cover.within(art, *place) for place in _BADGES)
    first = x, max(y, goal.box.top + _BADGE_OVER_GOAL * unit)  # in low art it would lie on the goal
    badged = badge_boxes(cover, [first, *others], _BADGE * unit, safe)
    space.take_hull(hero.hull)
    space.take_hull(goal.hull)
    space.take_discs([box.center for box in badged], width=1.1 * badged[0].width)
    marks += land.props(space, art_unit, most=5)

    across = min(_CARD_WIDTH * art.width, _CARD_HEIGHT * art.height / CARD_ASPECT)
    cards = _CARDS[::2] if len(cover.mazes) == 2 else _CARDS
    for entry, (x, y, share, tilt) in reversed(list(zip(cover.mazes, cards))):
        box = Box.at(cover.within(art, x, y), share * across, CARD_ASPECT * share * across)
        marks.append(sample(cover, entry, box, forward * tilt))
    marks += [land.shadow(goal.box), *goal.marks, *hero.marks, *title.marks, *badges(cover, badged)]
    return Front(ground, marks + outlined_byline(cover, safe.foot(_BYLINE * unit)), land.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
