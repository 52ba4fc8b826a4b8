"""The hero sets out across a landscape, on a road with wrong turns, past pages of the book."""

from collections.abc import Iterator
from itertools import cycle, islice

from bookbuilder.base.geometry import Box, Point, along, between, direction
from bookbuilder.catalog.colors import WHITE
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.paint.cover.artist import DEEP, Artist, Front, FrontLayout, FrontPanel
from bookbuilder.paint.cover.parts.badges import badge_boxes, badges, is_clear
from bookbuilder.paint.cover.parts.heroes import standing
from bookbuilder.paint.cover.parts.samples import CARD_ASPECT, sample
from bookbuilder.paint.cover.parts.scenery import colors_for, landscape, others, road, shadow, strewn, thing
from bookbuilder.paint.cover.parts.titles import byline, loud_title, with_ribbon
from bookbuilder.paint.pictures.arranging import Room

# In shares of the picture, across and down: the way, then its dead ends.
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
_CARDS, _ONE_CARD = ((0.885, 0.46, -6), (0.675, 0.44, 5)), ((0.8, 0.44, -6),)  # each also has its tilt
_BADGES = ((0.08, 0.93), (0.92, 0.93), (0.92, 0.14))
_BLOCKER = 1.6  # in widths of the road
_SHORTER = (1, 0.85, 0.7, 0.55)  # shares of a dead end's length


def _blocked_at(line: list[Point], width: float) -> Point:
    return along(line[-1], direction(*line[-2:]), 0.7 * width)


def _dead_ends(lines: list[list[Point]], width: float, taken: list[Box]) -> Iterator[list[Point]]:
    """Each stops short of the badges, or else is left out."""
    for line in lines:
        tries = ([between(line[0], point, share) for point in line] for share in _SHORTER)
        yield from islice((one for one in tries if is_clear(_blocked_at(one, width), _BLOCKER * width, taken)), 1)


def _goal_box(end: Point, size: float, taken: list[Box], way: int) -> Box:
    """On the road's end. It shrinks away from a badge."""
    box = Box.at(end, 21 * size).moved(0, 5 * size)
    tries = [Box.at(box.center, (21 - n) * size).moved(-way * n * size / 2, -n * size / 4) for n in range(9)]
    return next((one for one in tries if is_clear(one.center, 1.1 * one.width, taken)), tries[-1])


def _front(artist: Artist, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit, star, colors = panel, panel.unit, artist.star, colors_for(artist)
    title = with_ribbon(artist, loud_title(artist, safe.band(0, 0.34)), safe, unit)
    art = safe._replace(top=title.box.bottom - unit).less(bottom=4.5 * unit * bool(artist.design.book.author))
    art = art._replace(top=min(art.top, safe.band(0.24, 1).top))
    size = (art.width * art.height) ** 0.5 / 100
    band = art.band(0, 0.34).less(top=-7 * unit)
    room = Room(trim._replace(top=band.bottom + 2 * unit, bottom=art.bottom).inset(unit, 0), unit)

    spots = [artist.within(art, *place) for place in _BADGES]
    badged, width = badge_boxes(artist, spots, 21 * unit, safe), min(7 * size, 0.075 * art.height)
    way, *turnings = ([artist.within(art, *place) for place in line] for line in _ROADS[artist.turn // 3 % len(_ROADS)])
    dead_ends = list(_dead_ends(turnings, width, badged))
    marks = road(colors, [way, *dead_ends], width, room)
    for line, blocker in zip(dead_ends, cycle(artist.dice.shuffled(others(artist, star.scene.blockers)))):
        center = _blocked_at(line, width)
        marks += thing(artist, colors, blocker, center, _BLOCKER * width)
        room.take_discs([center], 1.8 * width)

    hero = standing(artist, star.hero, artist.part(art, -0.01, 0.01, 0.56, 0.645), artist.way)
    goal = standing(artist, star.goal, _goal_box(way[-1], size, badged, artist.way), -artist.way)
    across = min(0.235 * art.width, 0.33 * art.height / CARD_ASPECT)
    cards = [
        (entry, Box.at(artist.within(art, x, y), across, CARD_ASPECT * across), artist.way * tilt)
        for entry, (x, y, tilt) in zip(artist.mazes, _CARDS if len(artist.mazes) > 1 else _ONE_CARD)
    ]
    for taken in (hero.hull, goal.hull, *(box.corners for _, box, _ in cards)):
        room.take_hull(taken)
    room.take_discs([box.center for box in badged], 1.1 * badged[0].width)

    marks += strewn(artist, colors, room, size)
    marks += [sample(artist, *one) for one in reversed(cards)]
    marks += [shadow(colors, goal.box), *goal.marks, *hero.marks, *title.marks]
    marks += badges(artist, spots, 21 * unit, safe) + byline(artist, safe.foot(4.6 * unit), WHITE, halo=DEEP)
    return Front(landscape(artist, colors, sheet, band, unit), marks, ink_of(colors.ground))


LAYOUT = FrontLayout(_front, is_loud=True)
