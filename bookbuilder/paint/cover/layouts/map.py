"""A maze of the book fills the landscape, with its route begun and the hero and the goal at its ends.

The title is on a band below. Several mazes, or turns of one, are tried with the two pictures beside them, and the one
that comes out largest is painted.
"""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, between, convex_hull, heading, is_in_convex
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.config.keys.assets import Pair
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Mark, Stroke, moved, turned
from bookbuilder.mesh.cells import is_inside
from bookbuilder.paint.cover.choosing import misfit, pictured, sort_of
from bookbuilder.paint.cover.illustration import Landscape, below_wave, rim, sticker, sticker_hull
from bookbuilder.paint.cover.plan import DEEP, YELLOW, CoverPlan, Front, FrontLayout, FrontPanel, in_color
from bookbuilder.paint.cover.samples import CARD_ASPECT, begun, sample, walls
from bookbuilder.paint.cover.words import badge_boxes, badges, byline, facts, loud_title
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.puzzle import PLAIN

_TITLE_HEIGHT = 0.235  # of the front's
# In units.
_SKY, _INTO_SKY, _OVER_SHORE, _OVER_TITLE, _BYLINE, _FOR_BYLINE = 18, 2, 3, 2, 4, 6.2  # heights, from the top down
_BADGE, _BADGE_DROP, _CLEAR_OF_HERO = 20, 7, 22
_ROUND_BADGES, _ROUND_ENDS = 26, 24  # widths that are kept free of props, of which one might be taken for the goal
_LEAST_CARD, _MOST_CARD = 8.5, 12  # the radius of the room for a card
_BADGES = (1, 0, 0.5)  # shares across the sky
_CARD_TILTS = (6, -5)  # degrees

_CANDIDATES = 5
_HERO, _GOAL, _LEAST_PICTURE = 0.66, 0.27, 0.15  # of the maze's size
_START_ANGLES = (100, 40)  # degrees back from straight up, in which the start is tried
_WAYS, _STEPS, _REACH = 12, 12, 0.8  # the places tried for a picture: directions, and distances up to so many sizes
_FAR, _HIDING = 1.1, 2  # against a place: its distance from its end, and the share of the roads under it
_DOTS, _ACROSS = 160, 12  # the points that stand for a maze's body: of its cells, and each way over its bounds


class _TurnedMaze(NamedTuple):
    """A maze that has been turned about its middle, in its own units."""

    entry: Entry
    turn: float  # degrees
    bounds: Box
    ends: list[Point]
    looked_at: list[Point]  # by the picture at each end
    clear: list[Point]  # what no picture may cover: all of a walled maze, and the way through a scene
    roads: Sequence[Point] = ()  # what a picture should cover little of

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
    return _TurnedMaze(entry, turn, bounds, spun([gate.point for gate in drawn.gates[:2]]), [bounds.center] * 2, clear)


def _candidates(cover: CoverPlan) -> Iterator[_TurnedMaze]:
    """Mazes that are pictures, since they can lie in the hero's scene; or else the cover's first maze."""
    roads = [entry for entry in cover.entries if sort_of(entry) == "scene" and entry.puzzle.kind == PLAIN]
    roads.sort(key=lambda entry: misfit(entry, cover.design.theme.cover.hero_cells))
    for entry in roads[:_CANDIDATES] if roads and not cover.config.maze else cover.mazes[:1]:
        drawn = entry.diagram
        if own := pictured(entry):
            footing, gates = own.footing(entry), [gate.point for gate in drawn.gates[:2]]
            yield _TurnedMaze(entry, 0, drawn.bounds, footing.ends, gates, footing.clear, footing.ways)
        elif drawn.shape or drawn.tokens.are_any or not (outward := drawn.gates[0].outward):
            yield _walled_maze(entry, 0)
        else:  # bare walls may be turned, so that the start is at the side or on top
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
    """The place near the end and off the roads, where the hull and all that is `taken` shrink least to fit `art`."""
    bounds = Box.around(hull)

    def cost(center: Point) -> float:
        hidden = sum(_covers(hull, center, maze.roads)) / max(len(maze.roads), 1)
        scale = Transform.fitting(Box.around([*taken.corners, *bounds.moved(*center).corners]), art).scale
        return (1 + _FAR * dist(center, end) / maze.size + _HIDING * hidden) / scale

    return min(places, key=cost, default=end)


def _with_pictures(cover: CoverPlan, maze: _TurnedMaze, art: Box) -> _MazeWithPictures:
    """Places the hero and the goal at the maze's ends, and fits all three into `art`."""
    drawn, taken, placed = maze.entry.diagram, maze.bounds, list[tuple[Box, int]]()
    scale = Transform.fitting(maze.bounds, art).scale
    round_goal = [along(maze.ends[1], heading(n / 8), _GOAL * maze.size / 2) for n in range(8)]
    hero = cover.adventure.hero, _HERO, drawn.gates[0], maze.clear + round_goal
    goal = cover.adventure.goal, _GOAL, drawn.gates[1], maze.clear
    for (what, share, gate, clear), end, looked_at in zip((hero, goal), maze.ends, maze.looked_at):
        size_inside = max(2.2 * gate.clearance, _LEAST_PICTURE * maze.size)
        size, facing = share * maze.size if gate.outward else size_inside, 1 if end[0] < looked_at[0] else -1
        hull = [(x / scale, y / scale) for x, y in sticker_hull(cover, what, size * scale, facing)]
        center = _best_place(maze, end, hull, _places(end, hull, size, clear), taken, art) if gate.outward else end
        placed.append((box := Box.around(hull).moved(*center), facing))
        taken = Box.around([*taken.corners, *box.corners])
    at = Transform.fitting(taken, art)
    return _MazeWithPictures(maze, at, [(at.box(box), facing) for box, facing in placed])


def _maze_marks(land: Landscape, maze: _TurnedMaze, at: Transform) -> tuple[list[Mark], Sequence[Point]]:
    """The maze with its route begun, and its hull. A walled one lies on a white floor with a rim."""
    design, adventure, box = in_color(land.cover.design), land.cover.adventure, at.box(maze.bounds)
    entry = begun(design, maze.entry, share=0.4)._replace(pair=Pair(adventure.hero, adventure.goal))
    if own := pictured(entry):
        return own.in_landscape(design, entry, land.scene, land.look, at), box.corners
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


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    sheet, safe, unit, land = panel.sheet, panel.safe, panel.unit, Landscape(cover, paling=0.5)
    title = loud_title(cover, panel, _TITLE_HEIGHT)
    drop = safe.bottom + cover.for_author(_FOR_BYLINE * unit) - title.box.bottom
    shore, sky = title.box.top + drop + _OVER_TITLE * unit, sheet._replace(bottom=safe.top - _SKY * unit)
    art = safe._replace(top=sky.bottom + _INTO_SKY * unit, bottom=shore + _OVER_SHORE * unit).inset(-1.5 * unit, 0)

    tries = (_with_pictures(cover, maze, art) for maze in _candidates(cover))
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
    marks += [moved(title.marks, 0, drop), *badges(cover, badge_boxes(cover, spots, _BADGE * unit, safe))]
    marks += byline(cover, safe.foot(_BYLINE * unit), cover.lettering)
    band = below_wave(sheet, shore, unit, cover.ground, edge=Stroke(WHITE, width=1.2 * unit))
    return Front([*land.backdrop(sheet, sky, unit), band], marks, cover.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
