"""A maze of the book, large enough to trace, with the hero at its start and the goal at its finish."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.geometry import (
    Box,
    Point,
    Transform,
    convex_hull,
)
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.catalog.scenes import Colors
from bookbuilder.config.keys.pictures import Pair
from bookbuilder.figures.pen import Pen
from bookbuilder.figures.scenery.look import Look
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.figures.shaped.backdrop import own_floor
from bookbuilder.marks.marks import Mark, turned
from bookbuilder.paint.cover.artist import DEEP, Artist
from bookbuilder.paint.cover.choosing import misfit
from bookbuilder.paint.cover.parts.heroes import Sticker, rim, standing
from bookbuilder.paint.cover.parts.posing import best_tableau
from bookbuilder.paint.cover.parts.samples import begun, in_color, walls
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.scenes.placing import arranged
from bookbuilder.paint.scenes.roadways import road_marks
from bookbuilder.paint.scenes.things import thing_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.puzzle import PLAIN

_BEGUN = 0.4  # of its route
_CANDIDATES = 5


class Playfield(NamedTuple):
    marks: list[Mark]
    stickers: tuple[Sticker, Sticker]  # the hero and the goal
    hull: Sequence[Point]  # of the maze
    ends: list[Point]


def _candidates(artist: Artist) -> list[Entry]:
    """Roads if the book has any, since they can lie in the hero's own scene."""
    first, cells = artist.mazes[0], artist.design.theme.cover.hero_cells
    roads = [entry for entry in artist.plan.entries if entry.scene and entry.puzzle.kind == PLAIN]
    if artist.cover.maze or not roads:
        return [first]
    return sorted(roads, key=lambda entry: misfit(entry, cells))[:_CANDIDATES]


def _roads(artist: Artist, entry: Entry, colors: Colors, at: Transform) -> list[Mark]:
    design = in_color(artist.design)
    view = view_of(design, entry._replace(scene=artist.star.scene), at.box(entry.figure.bounds).inset(-1))
    pen = view.pen._replace(wall=ink_of(colors.edge), weight=1.4 * view.pen.weight, paper=ink_of(colors.road))
    view = view._replace(look=Look(colors, True), pen=pen)
    marks = road_marks(view)
    if entry.puzzle.kind == PLAIN:
        marks += view.lanes.answer(
            view.at, pen._replace(route=COLORS["red"], route_weight=0.26 * view.lanes.width * at.scale)
        )
    marks += (mark for placed in arranged(view) for mark in thing_marks(design, view.look, placed, view.at))
    return marks + token_marks(design, entry._replace(is_example=True), view.at, pen._replace(wall=DEEP), answer=False)


def _walled(artist: Artist, entry: Entry, at: Transform) -> list[Mark]:
    design, side = in_color(artist.design), at.scale * entry.figure.bounds.width
    accent = COLORS["yellow"]
    pen = Pen(side / 48, entry.rounded, COLORS["red"], accent.tint(0.45), DEEP, accent=accent)
    marks = own_floor(entry.puzzle.mesh, at, Pen(0, pen.rounded, own_fill=WHITE)) + walls(design, entry, at, pen)
    return [*rim(marks[:2], WHITE, side / 45), *marks]


def playfield(artist: Artist, colors: Colors, art: Box) -> Playfield:
    hero, goal = artist.star.hero, artist.star.goal
    pose, at, places = best_tableau(artist, _candidates(artist), art)
    entry, box = begun(artist.design, pose.entry, _BEGUN)._replace(pair=Pair(hero, goal)), at.box(pose.bounds)
    stickers = standing(artist, hero, *places[0], on_floor=False), standing(artist, goal, *places[1], on_floor=False)
    ends = list(map(at.point, pose.ends))
    if entry.scene:
        return Playfield(_roads(artist, entry, colors, at), stickers, box.corners, ends)
    marks = turned(_walled(artist, entry, at), pose.turn, box.center)
    return Playfield([marks], stickers, convex_hull(map(at.point, pose.clear)), ends)
