"""A maze of the book fills the front above a band with the title. Its route is begun.

A maze that is a picture brings its own place, which runs off the cover's edges. Bare walls lie on a landscape, with the
hero and the goal beside their ends, and are turned in the way that leaves them largest.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.geometry import Box, Point, Transform, along, convex_hull, heading
from bookbuilder.base.lines import is_clear
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.config.keys.assets import Pair, named_pairs
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Mark, Stroke, moved, turned
from bookbuilder.paint.cover.choosing import misfit, pictured
from bookbuilder.paint.cover.group import group, marks_of
from bookbuilder.paint.cover.illustration import Landscape, Sticker, below_wave, rim, sticker
from bookbuilder.paint.cover.plan import DEEP, YELLOW, CoverPlan, Front, FrontLayout, FrontPanel, in_color
from bookbuilder.paint.cover.samples import begun, sample, walls
from bookbuilder.paint.cover.shore import BADGE, BADGE_PITCH, BADGE_REACH, Shore, shore_of
from bookbuilder.paint.cover.walls_with_ends import TurnedMaze, largest_in
from bookbuilder.paint.cover.words import badge_boxes, badges, byline, facts, loud_title
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN

_TITLE_HEIGHT, _UNDER_GROUP = 0.235, 0.215  # of the front's
_BEGUN = 0.4  # of the route
# In units.
_SKY, _INTO_SKY, _OVER_SHORE, _OVER_TITLE, _BYLINE, _FOR_BYLINE = 18, 2, 3, 2, 4, 6.2  # heights, from the top down
_BADGE_DROP, _CLEAR_OF_HERO = 7, 22
_ROUND_BADGES, _ROUND_ENDS = 26, 24  # widths that are kept free of props, of which one might be taken for the goal
_LEAST_CARD, _MOST_CARD = 8.5, 12  # the radius of the room for a card
_BADGES = (1, 0, 0.5)  # shares across the sky
_CARD_TILTS = (6, -5)  # degrees

# For a maze that is a picture.
_OVER_PLACE, _END = 3, 10  # units: from the safe top down to its frame; the radius of a clearing
_EDGE_STEP = 5  # of the points on the outline of a shape
_CARD_PITCH = 1.07  # the least, in heights of a card
_AWAY, _OTHER_HERO = 1.2, 0.6  # against a maze, beside its misfit: its page has another scene, or another hero
_FINE, _SHRUNK = 1, 6  # likewise behind a group: it is a shape or has stairs; each share of its height that it loses
_ABSURD = 20
_TRIED = 8  # mazes, behind a group


class _Art(NamedTuple):
    """All that is above the title."""

    ground: list[Mark]
    marks: list[Mark]
    spots: list[Point]  # for the badges, the best first


class _Placed(NamedTuple):
    """A maze that is a picture, and what is in front of it."""

    entry: Entry
    frame: Box
    marks: list[Mark]
    spots: list[Point]


def _maze_marks(land: Landscape, maze: TurnedMaze, at: Transform) -> tuple[list[Mark], Sequence[Point]]:
    """The maze with its route begun, and its hull. It lies on a white floor with a rim."""
    design, adventure, box = in_color(land.cover.design), land.cover.adventure, at.box(maze.bounds)
    entry = begun(design, maze.entry, _BEGUN)._replace(pair=Pair(adventure.hero, adventure.goal))
    side = at.scale * entry.diagram.bounds.width
    weight, rim_width = side / 48, side / 45
    pen = Pen(weight, entry.rounded, COLORS["red"], YELLOW.tint(0.45), DEEP, accent=YELLOW)
    marks = own_floor(entry.puzzle.mesh, at, Pen(0, pen.rounded, own_fill=WHITE)) + walls(design, entry, at, pen)
    rimmed = turned([*rim(marks[:2], WHITE, rim_width), *marks], maze.turn, box.center)
    return [rimmed], convex_hull(map(at.point, maze.clear))


def _cards(cover: CoverPlan, space: FreeSpace, unit: float) -> Iterator[Mark]:
    """Up to two samples, where the maze leaves room for them."""
    for entry, tilt in zip(cover.mazes[1:], _CARD_TILTS):
        center, radius = space.widest()
        if radius > _LEAST_CARD * unit:
            width = 1.7 * min(radius, _MOST_CARD * unit)
            yield sample(cover, entry, box := Box.at(center, width, cover.card_aspect * width), tilt)
            space.take_hull(box.inset(-unit).corners)


def _on_landscape(cover: CoverPlan, panel: FrontPanel, shore: float) -> _Art:
    sheet, safe, unit, land = panel.sheet, panel.safe, panel.unit, Landscape(cover, paling=0.5)
    sky = sheet._replace(bottom=safe.top - _SKY * unit)
    art = safe._replace(top=sky.bottom + _INTO_SKY * unit, bottom=shore + _OVER_SHORE * unit).inset(-1.5 * unit, 0)
    space, frame, heroes = FreeSpace(art.inset(-2 * unit), gap=unit / 2), art, list[Sticker]()
    if cover.adventure.is_group:
        heroes, spots, _, _ = front = shore_of(cover, panel, shore, cover.forward)
        maze, at, places = largest_in(cover, room := front.room(art._replace(top=safe.top), aspect=1))
        frame = front.frame(room, [*map(at.point, maze.clear), *(box.center for box, _ in places)])
    maze, at, places = largest_in(cover, frame)
    hero = sticker(cover, cover.adventure.hero, *places[0], on_floor=False)
    goal = sticker(cover, cover.adventure.goal, *places[1], on_floor=False)
    marks, hull = _maze_marks(land, maze, at)
    if not heroes:
        spots = [cover.within(safe.moved(0, -_BADGE_DROP * unit), across, 0) for across in _BADGES]
        spots.sort(key=lambda spot: hero.box.overlaps(Box.at(spot, _CLEAR_OF_HERO * unit)))

    for taken in (hull, *(one.hull for one in (hero, goal, *heroes))):
        space.take_hull(taken)
    space.take_discs([*map(at.point, maze.ends), goal.box.center], _ROUND_ENDS * unit)
    space.take_discs(spots[: len(facts(cover))], _ROUND_BADGES * unit)
    marks += [*_cards(cover, space, unit), *land.props(space, unit), *marks_of([goal, hero, *heroes])]
    return _Art(land.backdrop(sheet, sky, unit), marks, spots)


def _flaw(cover: CoverPlan, entry: Entry) -> float:
    """How poorly a maze that is a picture suits the heroes."""
    hero, home, is_on_foot = cover.adventure.hero, cover.adventure.scene, views.laying(entry.puzzle.view).is_on_foot
    riding, walking = ({pair.start for pair in named_pairs(pairs)} for pairs in (home.pairs, home.on_foot))
    is_away, is_other = entry.order.scene != home, not entry.pair or entry.pair.start != hero
    is_shape = bool(entry.diagram.shape)
    is_absurd = (is_on_foot and hero in riding - walking) or (is_away and is_shape)  # such as a whale on a farm
    is_fine = cover.adventure.is_group and (is_shape or is_on_foot)
    doubts = _ABSURD * is_absurd + _FINE * is_fine + _AWAY * is_away + _OTHER_HERO * is_other
    return doubts + misfit(entry, cover.design.theme.cover.hero_cells)


def _best_pictures(cover: CoverPlan) -> list[Entry]:
    """The maze that is asked for; or else the plain pictures that best suit the heroes, if the book has any."""
    pictures = [entry for entry in cover.entries if pictured(entry) and entry.puzzle.kind == PLAIN]
    if cover.config.maze or not pictures:
        return cover.mazes[:1]
    return sorted(pictures, key=partial(_flaw, cover))[:_TRIED]


def _recast(cover: CoverPlan, entry: Entry) -> Entry:
    """The maze with the cover's hero, goal and scene."""
    adventure = cover.adventure
    order = entry.order._replace(scene=adventure.scene)
    return entry._replace(pair=Pair(adventure.hero, adventure.goal), order=order, casting=())


def _ways(cover: CoverPlan, entry: Entry, frame: Box, cells: Iterable[int], unit: float) -> list[Point]:
    """Where those cells of a maze lie in that frame, and points round its ends and its shape."""
    at, markers, _ = views.placing(entry.puzzle.view).fit(in_color(cover.design), _recast(cover, entry), frame)
    ends = [along(at.point(gate.point), gate.outward or (0, 0), _END * unit) for gate in entry.diagram.gates]
    ends += (marker.box.moved(at.dx, at.dy).center for marker in markers)
    rings = (along(end, heading(n / 8), _END * unit) for end in ends for n in range(8))
    edge = (point for loop in entry.puzzle.mesh.outline for point in loop[::_EDGE_STEP]) if entry.diagram.shape else ()
    return [*map(at.point, (*(entry.puzzle.mesh.centers[cell] for cell in cells), *edge)), *rings]


def _cards_under(cover: CoverPlan, entries: Iterator[Entry], column: Box) -> Iterator[Mark]:
    """Up to two samples, in the column under the badges."""
    height = cover.card_aspect * column.width
    fitting = min(int(column.height / (_CARD_PITCH * height)), len(_CARD_TILTS))
    for entry, tilt, tile in zip(entries, _CARD_TILTS, column.tiles(1, fitting, 0) if fitting > 0 else ()):
        yield sample(cover, entry, Box.at(tile.center, column.width, height), tilt)


def _beside_badges(cover: CoverPlan, panel: FrontPanel, art: Box, entry: Entry) -> _Placed:
    """A maze that moves aside for badges that would hide it, or for the user's picture."""
    safe, unit, size = panel.safe, panel.unit, BADGE * panel.unit
    room, needed = safe._replace(bottom=art.bottom).inset(0.45 * size), len(facts(cover))
    ways = _ways(cover, entry, art, range(len(entry.puzzle.mesh)), unit)
    corners = (cover.within(room, x, y) for y in (0, 1) for x in (1, 0))
    spots = [spot for spot in corners if is_clear(spot, ways, BADGE_REACH * unit)]
    if len(spots) >= needed and not cover.config.picture:
        return _Placed(entry, art, [], spots)
    abreast, (x, y), pitch = 2 if cover.config.picture else 1, cover.within(room, 0, 0), BADGE_PITCH * unit
    column, frame = cover.design.page.split(art, abreast * pitch)
    spots = [(x + cover.forward * pitch * (n % abreast), y - pitch * (n // abreast)) for n in range(needed)]
    below = column._replace(top=spots[-1][1] - pitch / 2)
    if cover.config.picture:
        return _Placed(entry, frame, marks_of(group(cover, below)), spots)
    others = (other for other in cover.mazes if other.number != entry.number)
    cards = _cards_under(cover, others, Box.at((x, below.center[1]), size, below.height))
    return _Placed(entry, frame, list(cards), spots)


def _behind_group(cover: CoverPlan, panel: FrontPanel, art: Box, entries: Sequence[Entry]) -> _Placed:
    """The maze that shows best behind the heroes. They may hide a wrong turn, but not the way, nor part of a shape."""
    unit = panel.unit

    def placed(entry: Entry, shore: Shore) -> _Placed:
        cells = range(len(entry.puzzle.mesh)) if entry.diagram.shape else solution(entry.puzzle)
        room = shore.room(art, entry.diagram.bounds.height / entry.diagram.bounds.width)
        frame = shore.frame(room, _ways(cover, entry, room, cells, unit))
        return _Placed(entry, frame, marks_of(shore.heroes), shore.spots)

    shores = [shore_of(cover, panel, art.bottom - _OVER_SHORE * unit, way) for way in (cover.forward, -cover.forward)]
    tries = starmap(placed, product(entries, shores))
    return min(tries, key=lambda one: _flaw(cover, one.entry) - _SHRUNK * one.frame.height / art.height)


def _in_own_place(cover: CoverPlan, panel: FrontPanel, shore: float, entries: Sequence[Entry]) -> _Art:
    """One of the mazes, which are pictures, in the heroes' scene."""
    safe, unit, design = panel.safe, panel.unit, in_color(cover.design)
    art = safe._replace(top=safe.top - _OVER_PLACE * unit, bottom=shore + _OVER_SHORE * unit).inset(-unit, 0)

    if cover.adventure.is_group:
        entry, frame, marks, spots = _behind_group(cover, panel, art, entries)
    else:
        entry, frame, marks, spots = _beside_badges(cover, panel, art, entries[0])
    own = pictured(entry)
    assert own
    sheet = panel.sheet._replace(bottom=shore - _OVER_SHORE * unit)
    crayon = COLORS["red"] if entry.puzzle.kind == PLAIN else None
    return _Art(own.marks(design, begun(design, _recast(cover, entry), _BEGUN), frame, sheet, crayon), marks, spots)


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    safe, unit = panel.safe, panel.unit
    title = loud_title(cover, panel, _UNDER_GROUP if cover.adventure.is_group else _TITLE_HEIGHT)
    drop = safe.bottom + cover.for_author(_FOR_BYLINE * unit) - title.box.bottom
    shore, entries = title.box.top + drop + _OVER_TITLE * unit, _best_pictures(cover)
    art = _in_own_place(cover, panel, shore, entries) if pictured(entries[0]) else _on_landscape(cover, panel, shore)
    ground, marks, spots = art
    marks += [moved(title.marks, 0, drop), *badges(cover, badge_boxes(cover, spots, BADGE * unit, safe))]
    marks += byline(cover, safe.foot(_BYLINE * unit), cover.lettering)
    band = below_wave(panel.sheet, shore, unit, cover.ground, edge=Stroke(WHITE, width=1.2 * unit))
    return Front([*ground, band], marks, cover.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
