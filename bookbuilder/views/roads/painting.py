"""Paints the roads of a scene, and the first maze that the page on how to solve may show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.art.drawings.colors import PAPER, mixed
from bookbuilder.art.subjects import Color
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import COLORS, MID, WHITE, Ink, luma
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.paint.pictures import Placed
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, has_dead_ends
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.recipe import Recipe, Road
from bookbuilder.scenery.paints import ink_of, lightened
from bookbuilder.views.roads.centerpieces import (
    compass,
    great_landmark,
    inside_border,
    landmark_ground_marks,
    map_marks,
    taken_by,
)
from bookbuilder.views.roads.compositions import HORIZON, ISLAND, LANDMARK, MAP, Composition, composition_of
from bookbuilder.views.roads.drills.cells import drill, drill_of
from bookbuilder.views.roads.first_mazes import FIRST_DEAD_END, first_maze
from bookbuilder.views.roads.island import coast_of, island_marks, sea_margin_marks
from bookbuilder.views.roads.therapy import guide_marks, road_end_marks, sharp_corners, true_to_size
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.land import ONE_ROAD
from bookbuilder.views.scenic.page import DOT, VERGE, ScenePage, scene_page
from bookbuilder.views.scenic.picture import Painter, Painters, painting_of, scene_marks
from bookbuilder.views.scenic.props import Taken, placed_things

_WORKED_CRAYON = 0.22  # of the road's width
_BENDS_ONLY = 0.1  # the level of a worked example with no dead end
_WORKED_DRILL = 15  # the width of its road in millimeters, if it is a drill
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this


class _Paving(NamedTuple):
    """How one of the scenes' sorts of road looks. Lengths are road widths."""

    light_verge: bool
    bumps: float = 0  # how far apart the stones are that its verge is made of
    marking: float = 0  # its weight
    dashes: tuple[float, ...] = ()
    hue: Color | None = None  # of the marking, if not the ground's


_PAVINGS = {
    "lane": _Paving(False),
    "stream": _Paving(True, marking=0.1, dashes=(0.9, 0.2, DOT, 0.2, DOT, 1.3), hue=(90, 180, 230)),
    "tunnel": _Paving(False, bumps=0.72),
    "street": _Paving(True, marking=0.09, dashes=(0.55, 0.6)),
    "star-trail": _Paving(True, marking=0.17, dashes=(DOT, 0.85), hue=(255, 200, 40)),
}


def _road_marks(page: ScenePage) -> list[Mark]:
    ways, at, pen, paving = page.ways, page.at, page.pen, _PAVINGS[page.scene.path]
    if page.look.quiet:
        return ways.marks(at, pen._replace(route=None), False)
    colors, road, surface = page.look.colors, ways.width * at.scale, page.surface
    if page.look.in_color:
        deeper = lightened(mixed(colors.road, paving.hue or colors.dark, 0.5), _MARKING)
        verge = ink_of(colors.light if paving.light_verge else colors.dark)
        marking = ink_of(PAPER if luma(*colors.road) < _PALE_ROAD else deeper)
    else:
        verge = marking = WHITE
    further = pen.weight + VERGE * road

    def dashed(ink: Ink, width: float, *dashes: float) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(ways.middles, stroke=line, at=at, shared=ways.land.box)

    marks = ways.band(at, verge, further * (0.75 if paving.bumps else 1)) if page.look.in_color else []
    if paving.bumps and page.look.in_color:
        marks.append(dashed(verge, road + 2.3 * further, DOT, paving.bumps))
    marks += ways.band(at, pen.wall, pen.weight) + ways.band(at, surface, 0)
    if paving.marking and not (page.entry.order.has_guide or drill_of(page.puzzle.mesh)):
        bare = Path(ways.fillets, stroke=Stroke(surface, 0.9 * road), at=at, shared=ways.land.box)  # a fork has none
        marks += (dashed(marking, paving.marking * road, *paving.dashes), bare, Path(ways.clearings, surface, at=at))
    return marks + ways.crossings(at, pen, surface) + guide_marks(page)


def _composition(page: ScenePage) -> Composition:
    """The composition of a page's maze. A plain ground has only the roads on it, and so shows none."""
    return composition_of(page.land) if page.scene.is_place else HORIZON


def road_things(page: ScenePage) -> list[Placed]:
    """All that stands on the ground between the roads."""
    composition = _composition(page)
    if composition == LANDMARK:
        great = great_landmark(page)
        props = [thing for thing in page.scene.props if all(thing[:2] != one.thing[:2] for one in great)]
        rest = page.with_scene(landmarks=(), props=tuple(props))
        return great + placed_things(rest, Taken(taken_by(great)))
    if composition == MAP:
        return placed_things(page, Taken([_outside(inside_border(page).corners, page), *taken_by(compass(page))]))
    return placed_things(
        page, Taken([_outside(coast_of(page.ways).grass, page)] if composition == ISLAND else sharp_corners(page))
    )


def _outside(ring: Sequence[Point], page: ScenePage) -> list[Point]:
    """A polygon that covers all of a page's frame but what is within a ring."""
    return [*page.frame.corners, page.frame.corners[0], *ring, ring[0]]


def _ground_marks(page: ScenePage) -> list[Mark]:
    """An answer shows only the land, and so no sea and no border."""
    own: dict[Composition, Painter] = {ISLAND: island_marks, LANDMARK: landmark_ground_marks, MAP: map_marks}
    return ground_marks(page) if page.look.quiet else own.get(_composition(page), ground_marks)(page)


_PAINTERS = Painters(
    _road_marks,
    road_things,
    ground=_ground_marks,
    ends=road_end_marks,
    true_to_size=true_to_size,
    margin=lambda page: sea_margin_marks(page) if _composition(page) == ISLAND else margin_marks(page),
)


def _worked_example(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """A solved first maze with the pictures of the book's maze 1. Nothing, unless that is a first maze too."""
    if entries[0].puzzle.mesh.grid != ONE_ROAD:
        return []
    level = FIRST_DEAD_END if has_dead_ends(entries) else _BENDS_ONLY
    recipe = Recipe("how", proportions="square", target=level)
    road, dice = entries[0].order.recipe.road, Dice(recipe.key, 0)
    is_drill = road and not has_dead_ends(entries)
    puzzle = drill(recipe, Road(_WORKED_DRILL, road.stroke), dice) if road and is_drill else first_maze(recipe, dice, 0)
    puzzle = replace(puzzle, view=entries[0].puzzle.view)
    shown = entries[0]._replace(puzzle=puzzle, diagram=diagram_of(puzzle, solution(puzzle), DiagramOptions()))
    frame = Transform.fitting(shown.diagram.bounds, room).box(shown.diagram.bounds)
    page = scene_page(design, shown, frame)
    crayon = Stroke(COLORS["blue"] if design.inks.in_color else MID, _WORKED_CRAYON * page.ways.width * page.at.scale)
    over_crayon = (mark for mark in road_end_marks(page) if not isinstance(mark, Text))
    return [*scene_marks(_PAINTERS, page), Path(page.ways.route, stroke=crayon, at=page.at), *over_crayon]


PAINTING = painting_of(_PAINTERS)._replace(worked_example=_worked_example)
