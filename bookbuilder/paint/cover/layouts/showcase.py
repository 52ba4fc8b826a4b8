"""Pages of the book fan out in a burst of rays, behind the hero on a hill."""

from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.catalog.colors import WHITE
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.artist import DEEP, Artist, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.parts.badges import badge_boxes, badges
from bookbuilder.paint.cover.parts.heroes import standing
from bookbuilder.paint.cover.parts.samples import CARD_ASPECT, sample
from bookbuilder.paint.cover.parts.scenery import below_wave, colors_for, road, shadow, strewn
from bookbuilder.paint.cover.parts.titles import byline, loud_title, with_ribbon
from bookbuilder.paint.pictures.arranging import Room

_RAYS = 18
# In shares of the picture, across and down. A card also has its size and its tilt; the first is on top.
_CARDS = ((0.52, 0.3, 1, -1), (0.2, 0.27, 0.84, 11), (0.815, 0.31, 0.84, -12))
_ROAD = (
    (0.25, 0.93),
    (0.42, 0.945),
    (0.53, 0.88),
    (0.55, 0.78),
    (0.64, 0.745),
    (0.7, 0.82),
    (0.75, 0.92),
    (0.88, 0.93),
)
_BADGES = ((0.93, 0.61), (0.93, 0.09), (0.06, 0.09))
_HILL = 0.64


def _rays(artist: Artist, sheet: Box, center: Point) -> list[Mark]:
    def ray(number: int) -> paths.PathData:
        return paths.polygon(
            [center, *(along(center, heading((number + k) / _RAYS), 1.2 * sheet.width) for k in (0, 0.5))]
        )

    light = artist.tone if artist.is_light else artist.ground.tint(0.74)
    return [filled(sheet, artist.ground), Path(paths.combined(map(ray, range(_RAYS))), light)]


def _front(artist: Artist, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, star, colors = panel, panel.unit, artist.star, colors_for(artist)
    title = with_ribbon(artist, loud_title(artist, safe.band(0, 0.32), rainbow=True), safe, unit)
    art = safe._replace(top=title.box.bottom - 2 * unit).less(bottom=4.5 * unit * bool(artist.design.book.author))
    size, hill = (art.width * art.height) ** 0.5 / 100, artist.within(art, 0, _HILL)[1]
    ground = _rays(artist, sheet, artist.within(art, 0.5, 0.45))
    ground.append(below_wave(sheet, hill + 4 * unit, unit, ink_of(colors.near), 2.2))
    ground.append(below_wave(sheet, hill, unit, ink_of(colors.ground), 0, Stroke(ink_of(colors.light), unit)))

    room = Room(trim._replace(top=hill + 3 * unit, bottom=art.bottom).inset(unit, 0), unit)
    way = [artist.within(art, *place) for place in _ROAD]
    marks = road(colors, [way], min(6.2 * size, 0.07 * art.height), room)
    hero = standing(artist, star.hero, artist.part(art, -0.02, 0.4, 0.5, 0.98), artist.way)
    goal = standing(artist, star.goal, Box.at(way[-1], 20 * size).moved(0, 6 * size), -artist.way)
    spots = [artist.within(art, *place) for place in _BADGES]
    spots[0] = spots[0][0], max(spots[0][1], goal.box.top + 13 * unit)  # a low picture would have it on the goal
    badged = badge_boxes(artist, spots, 21 * unit, safe)
    room.take_hull(hero.hull)
    room.take_hull(goal.hull)
    room.take_discs([box.center for box in badged], 1.1 * badged[0].width)
    marks += strewn(artist, colors, room, size, most=5)

    across = min(0.41 * art.width, 0.56 * art.height / CARD_ASPECT)
    cards = _CARDS[::2] if len(artist.mazes) == 2 else _CARDS
    for entry, (x, y, share, tilt) in reversed(list(zip(artist.mazes, cards))):
        box = Box.at(artist.within(art, x, y), share * across, CARD_ASPECT * share * across)
        marks.append(sample(artist, entry, box, artist.way * tilt))
    marks += [shadow(colors, goal.box), *goal.marks, *hero.marks, *title.marks]
    marks += badges(artist, spots, 21 * unit, safe) + byline(artist, safe.foot(4.6 * unit), WHITE, halo=DEEP)
    return Front(ground, marks, ink_of(colors.ground))


LAYOUT = FrontLayout(_front, is_loud=True)
