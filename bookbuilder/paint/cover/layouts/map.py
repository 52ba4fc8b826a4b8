"""A maze of the book fills the front above a band with the title. Its route is begun.

A maze that is a picture brings its own place, which runs off the cover's edges. Bare walls lie on a landscape, with the
hero and the goal beside their ends, and are turned in the way that leaves them largest.
"""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.geometry import Box, Point, Transform, along, between, convex_hull, heading, is_in_convex
from bookbuilder.base.lines import is_clear
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.config.keys.assets import Pair, named_pairs
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Mark, Stroke, moved, turned
from bookbuilder.mesh.cells import is_inside
from bookbuilder.paint.cover.choosing import misfit, pictured
from bookbuilder.paint.cover.illustration import Landscape, below_wave, rim, sticker, sticker_hull
from bookbuilder.paint.cover.plan import DEEP, YELLOW, CoverPlan, Front, FrontLayout, FrontPanel, in_color
from bookbuilder.paint.cover.samples import CARD_ASPECT, begun, sample, walls
from bookbuilder.paint.cover.words import badge_boxes, badges, byline, facts, loud_title
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.puzzle import PLAIN

_TITLE_HEIGHT = 0.235  # of the front's
_BEGUN = 0.4  # of the route
# In units.
_SKY, _INTO_SKY, _OVER_SHORE, _OVER_TITLE, _BYLINE, _FOR_BYLINE = 18, 2, 3, 2, 4, 6.2  # heights, from the top down
_BADGE, _BADGE_DROP, _CLEAR_OF_HERO = 20, 7, 22
_ROUND_BADGES, _ROUND_ENDS = 26, 24  # widths that are kept free of props, of which one might be taken for the goal
_LEAST_CARD, _MOST_CARD = 8.5, 12  # the radius of the room for a card
_BADGES = (1, 0, 0.5)  # shares across the sky
_CARD_TILTS = (6, -5)  # degrees

# For a maze that is a picture.
_OVER_PLACE, _BADGE_PITCH = 3, 21.5  # units: from the safe top down to its frame; from one badge to the next
_CARD_PITCH = 1.07  # the least, in heights of a card
_BADGE_REACH, _END = 13.5, 10  # radii in units: of a badge and half a way; of a clearing
_AWAY, _OTHER_HERO = 1.2, 0.6  # against a maze, beside its misfit: its page has another scene, or another hero
# For bare walls.
_HERO, _GOAL, _LEAST_PICTURE = 0.66, 0.27, 0.15  # of the maze's size
_START_ANGLES = (100, 40)  # degrees back from straight up, in which the start is tried
_WAYS, _STEPS, _REACH = 12, 12, 0.8  # the places tried for a picture: directions, and distances up to so many sizes
_FAR = 1.1  # against a place: its distance from its end
_DOTS, _ACROSS = 160, 12  # the points that stand for a maze's body: of its cells, and each way over its bounds


class _Art(NamedTuple):
    """All that is above the title."""

    ground: list[Mark]
    marks: list[Mark]
    spots: list[Point]  # for the badges, the best first


class _TurnedMaze(NamedTuple):
    """A maze that has been turned about its middle, in its own units."""

    entry: Entry
    turn: float  # degrees
    bounds: Box
    ends: list[Point]
    clear: list[Point]  # all of it, which no picture may cover

    @property
    def size(self) -> float:
        return sqrt(self.bounds.width * self.bounds.height)


class _MazeWithPictures(NamedTuple):
    maze: _TurnedMaze
    at: Transform
    places: list[tuple[Box, int]]  # of hero and goal on the sheet, and the way that each faces


def _edge(entry: Entry) -> list[Point]:
    """Points round a walled maze, on its outline or just inside its bounds."""
    bounds, outline = entry.diagram.bounds, entry.puzzle.mesh.outline
    if outline:
        return [p for loop in outline for p in loop[:: 1 + 3 * len(loop) // _DOTS]]
    inner = bounds.inset(0.02 * bounds.width)
    if entry.diagram.is_disc:
        return [along(inner.center, heading(n / 4 / _ACROSS), inner.width / 2) for n in range(4 * _ACROSS)]
    corners = inner.corners
    return [between(corners[n - 1], corner, k / _ACROSS) for n, corner in enumerate(corners) for k in range(_ACROSS)]


def _walled_maze(entry: Entry, turn: float) -> _TurnedMaze:
    drawn, mesh = entry.diagram, entry.puzzle.mesh
    (x, y), spin = drawn.bounds.center, complex(*heading(turn / 360))

    def spun(points: Sequence[Point]) -> list[Point]:
        return [(x + z.real, y + z.imag) for z in (complex(a - x, b - y) * spin for a, b in points)]

    dots = (tile.center for tile in drawn.bounds.tiles(_ACROSS, _ACROSS, 0))
    body = [p for p in dots if is_inside(mesh.outline, p)] if mesh.outline else []  # a figure's head has no cells
    bounds = drawn.bounds if drawn.is_disc else Box.around(spun(drawn.bounds.corners))
    clear = spun([*mesh.centers[:: 1 + len(mesh) // _DOTS], *_edge(entry), *body])
    return _TurnedMaze(entry, turn, bounds, spun([gate.point for gate in drawn.gates[:2]]), clear)


def _turns(cover: CoverPlan, entry: Entry) -> Iterator[_TurnedMaze]:
    """Plain walls may be turned, so that the start is at the side or on top."""
    drawn = entry.diagram
    if drawn.shape or drawn.tokens.are_any or not (outward := drawn.gates[0].outward):
        yield _walled_maze(entry, 0)
        return
    for angle in _START_ANGLES:
        turn = 90 + angle * cover.forward - degrees(atan2(*outward[::-1]))
        yield _walled_maze(entry, turn if drawn.is_disc else 90 * round(turn / 90))


def _covers(hull: Sequence[Point], center: Point, points: Sequence[Point]) -> Iterator[bool]:
    """For each of the points that is within its bounds, whether the hull covers it when it stands there."""
    (left, bottom, right, top), (x, y) = Box.around(hull), center
    return (is_in_convex((a - x, b - y), hull) for a, b in points if left < a - x < right and bottom < b - y < top)


def _places(end: Point, hull: Sequence[Point], size: float, clear: Sequence[Point]) -> Iterator[Point]:
    """In each direction, the place nearest to the end where the hull covers none of the points."""
    for way in range(_WAYS):
        for step in range(_STEPS):
            center = along(end, heading(way / _WAYS), _REACH * size * step / _STEPS)
            if not any(_covers(hull, center, clear)):
                yield center
                break


def _best_place(
    maze: _TurnedMaze, end: Point, hull: Sequence[Point], places: Iterator[Point], taken: Box, art: Box
) -> Point:
    """The place near the end where the hull and all that is `taken` shrink least to fit `art`."""
    bounds = Box.around(hull)

    def cost(center: Point) -> float:
        scale = Transform.fitting(Box.around([*taken.corners, *bounds.moved(*center).corners]), art).scale
        return (1 + _FAR * dist(center, end) / maze.size) / scale

    return min(places, key=cost, default=end)


def _with_pictures(cover: CoverPlan, maze: _TurnedMaze, art: Box) -> _MazeWithPictures:
    """Places the hero and the goal at the maze's ends, and fits all three into `art`."""
    drawn, taken, placed = maze.entry.diagram, maze.bounds, list[tuple[Box, int]]()
    scale = Transform.fitting(maze.bounds, art).scale
    round_goal = [along(maze.ends[1], heading(n / 8), _GOAL * maze.size / 2) for n in range(8)]
    hero = cover.adventure.hero, _HERO, drawn.gates[0], maze.clear + round_goal
    goal = cover.adventure.goal, _GOAL, drawn.gates[1], maze.clear
    for (what, share, gate, clear), end in zip((hero, goal), maze.ends):
        size_inside = max(2.2 * gate.clearance, _LEAST_PICTURE * maze.size)
        size, facing = share * maze.size if gate.outward else size_inside, 1 if end[0] < maze.bounds.center[0] else -1
        hull = [(x / scale, y / scale) for x, y in sticker_hull(cover, what, size * scale, facing)]
        center = _best_place(maze, end, hull, _places(end, hull, size, clear), taken, art) if gate.outward else end
        placed.append((box := Box.around(hull).moved(*center), facing))
        taken = Box.around([*taken.corners, *box.corners])
    at = Transform.fitting(taken, art)
    return _MazeWithPictures(maze, at, [(at.box(box), facing) for box, facing in placed])


def _maze_marks(land: Landscape, maze: _TurnedMaze, at: Transform) -> tuple[list[Mark], Sequence[Point]]:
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
            yield sample(cover, entry, box := Box.at(center, width, CARD_ASPECT * width), tilt)
            space.take_hull(box.inset(-unit).corners)


def _on_landscape(cover: CoverPlan, panel: FrontPanel, shore: float) -> _Art:
    sheet, safe, unit, land = panel.sheet, panel.safe, panel.unit, Landscape(cover, paling=0.5)
    sky = sheet._replace(bottom=safe.top - _SKY * unit)
    art = safe._replace(top=sky.bottom + _INTO_SKY * unit, bottom=shore + _OVER_SHORE * unit).inset(-1.5 * unit, 0)
    tries = (_with_pictures(cover, maze, art) for maze in _turns(cover, cover.mazes[0]))
    maze, at, places = max(tries, key=lambda one: one.at.scale**2 * one.maze.bounds.width * one.maze.bounds.height)
    hero = sticker(cover, cover.adventure.hero, *places[0], on_floor=False)
    goal = sticker(cover, cover.adventure.goal, *places[1], on_floor=False)
    marks, hull = _maze_marks(land, maze, at)
    spots = [cover.within(safe.moved(0, -_BADGE_DROP * unit), across, 0) for across in _BADGES]
    spots.sort(key=lambda spot: hero.box.overlaps(Box.at(spot, _CLEAR_OF_HERO * unit)))

    space = FreeSpace(art.inset(-2 * unit), gap=unit / 2)
    for taken in (hull, hero.hull, goal.hull):
        space.take_hull(taken)
    space.take_discs([*map(at.point, maze.ends), goal.box.center], _ROUND_ENDS * unit)
    space.take_discs(spots[: len(facts(cover))], _ROUND_BADGES * unit)
    marks += [*_cards(cover, space, unit), *land.props(space, unit), *goal.marks, *hero.marks]
    return _Art(land.backdrop(sheet, sky, unit), marks, spots)


def _best_picture(cover: CoverPlan) -> Entry:
    """The maze that is asked for; or else the plain picture that best suits the hero, if the book has any."""
    hero, _, home = cover.adventure
    riding, walking = ({pair.start for pair in named_pairs(pairs)} for pairs in (home.pairs, home.on_foot))

    def flaw(entry: Entry) -> tuple[bool, float]:
        is_away, is_other = entry.order.scene != home, not entry.pair or entry.pair.start != hero
        drives_on_stairs = hero in riding - walking and views.laying(entry.puzzle.view).is_on_foot
        is_absurd = drives_on_stairs or (is_away and bool(entry.diagram.shape))  # such as a whale on a farm
        return is_absurd, _AWAY * is_away + _OTHER_HERO * is_other + misfit(entry, cover.design.theme.cover.hero_cells)

    pictures = (entry for entry in cover.entries if pictured(entry) and entry.puzzle.kind == PLAIN)
    return cover.mazes[0] if cover.config.maze else min(pictures, key=flaw, default=cover.mazes[0])


def _free_corners(design: Design, entry: Entry, frame: Box, corners: list[Point], unit: float) -> list[Point]:
    """Those of the places for badges that hide none of a maze in that frame, and neither of its ends."""
    (at, markers, _), reach = views.placing(entry.puzzle.view).fit(design, entry, frame), _BADGE_REACH * unit
    ends = [along(at.point(gate.point), gate.outward or (0, 0), _END * unit) for gate in entry.diagram.gates]
    ends += (marker.box.moved(at.dx, at.dy).center for marker in markers)
    cells = list(map(at.point, entry.puzzle.mesh.centers))
    return [spot for spot in corners if is_clear(spot, cells, reach) and is_clear(spot, ends, reach + _END * unit)]


def _cards_under(cover: CoverPlan, entries: Iterator[Entry], column: Box) -> Iterator[Mark]:
    """Up to two samples, in the column under the badges."""
    height = CARD_ASPECT * column.width
    count = min(int(column.height / (_CARD_PITCH * height)), len(_CARD_TILTS))
    for entry, tilt, tile in zip(entries, _CARD_TILTS, column.tiles(1, count, 0) if count > 0 else ()):
        yield sample(cover, entry, Box.at(tile.center, column.width, height), tilt)


def _in_own_place(cover: CoverPlan, panel: FrontPanel, shore: float, entry: Entry, own: views.Pictured) -> _Art:
    """A maze in the hero's scene. It moves aside for badges that would hide it, or for the user's picture."""
    safe, unit, design, (hero, goal, home) = panel.safe, panel.unit, in_color(cover.design), cover.adventure
    entry = begun(design, entry, _BEGUN)._replace(pair=Pair(hero, goal), order=entry.order._replace(scene=home))
    frame = art = safe._replace(top=safe.top - _OVER_PLACE * unit, bottom=shore + _OVER_SHORE * unit).inset(-unit, 0)
    marks, size, count = list[Mark](), _BADGE * unit, len(facts(cover))
    room = safe._replace(bottom=art.bottom).inset(0.45 * size)
    spots = _free_corners(design, entry, frame, [cover.within(room, x, y) for y in (0, 1) for x in (1, 0)], unit)
    if cover.config.picture or len(spots) < count:
        abreast, (x, y), pitch = 2 if cover.config.picture else 1, cover.within(room, 0, 0), _BADGE_PITCH * unit
        column, frame = design.page.split(art, abreast * pitch)
        spots = [(x + cover.forward * pitch * (n % abreast), y - pitch * (n // abreast)) for n in range(count)]
        below = column._replace(top=spots[-1][1] - pitch / 2)
        if cover.config.picture:
            marks = sticker(cover, hero, below, cover.forward).marks
        else:
            others = (other for other in cover.mazes if other.number != entry.number)
            marks += _cards_under(cover, others, Box.at((x, below.center[1]), size, below.height))
    sheet, crayon = panel.sheet._replace(bottom=shore - _OVER_SHORE * unit), COLORS["red"]
    return _Art(own.marks(design, entry, frame, sheet, crayon if entry.puzzle.kind == PLAIN else None), marks, spots)


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    safe, unit, title = panel.safe, panel.unit, loud_title(cover, panel, _TITLE_HEIGHT)
    drop = safe.bottom + cover.for_author(_FOR_BYLINE * unit) - title.box.bottom
    shore, entry = title.box.top + drop + _OVER_TITLE * unit, _best_picture(cover)
    own = pictured(entry)
    ground, marks, spots = _in_own_place(cover, panel, shore, entry, own) if own else _on_landscape(cover, panel, shore)
    marks += [moved(title.marks, 0, drop), *badges(cover, badge_boxes(cover, spots, _BADGE * unit, safe))]
    marks += byline(cover, safe.foot(_BYLINE * unit), cover.lettering)
    band = below_wave(panel.sheet, shore, unit, cover.ground, edge=Stroke(WHITE, width=1.2 * unit))
    return Front([*ground, band], marks, cover.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
