"""Paints a maze's scene from the ground up: on its page, alone, as a worked example, or on a cover."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Transform, along, between, clamped, distance, heading
from bookbuilder.catalog.colors import BLACK, COLORS, MID, WHITE, Ink
from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.diagram import Dress, diagram_of
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.diagrams.tokens import Spot
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.cover.plan import DEEP
from bookbuilder.paint.maze.alone import Trimmings, layer_tokens
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.pictures import thing_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, has_dead_ends
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.scenery.paints import Look, ink_of
from bookbuilder.views import Footing, Painting, Pictured
from bookbuilder.views.roads.first_mazes import FIRST_DEAD_END, ROAD, first_maze
from bookbuilder.views.roads.lanes import Lanes
from bookbuilder.views.roads.page import ScenePage, colors_of, end_marks, ground_marks, road_marks, scene_page
from bookbuilder.views.roads.props import arranged

_ROUNDING, _FRAME = 6, 0.6  # millimeters of a Letter page
_OF_ROAD, _BOLDEST = 0.42, 12  # a route through a scene: its share of the road, and points at most
_WORKED_CRAYON, _CARD_CRAYON, _LANDSCAPE_CRAYON = 0.22, 0.4, 0.26  # of the road's width
_LANDSCAPE_EDGE = 1.4  # times the usual weight
_BENDS_ONLY = 0.1  # a level
_WAY_DOTS = 160  # the points that stand for all of a maze's roads
_HEAVIEST_FRAME = 2  # points
_RING, _RING_WEIGHT = 0.945, 0.15  # in radii of a token's pad


def _discs(page: ScenePage, spots: Iterable[Spot]) -> Iterator[Path]:
    """White discs for tokens to stand out on. In black ink the ground is white too, so a picture's has a ring."""
    for spot in spots:
        if page.look.in_color and spot.role.signs:
            yield Path(paths.circle(spot.center, spot.room), WHITE, at=page.at)
        elif spot.role.pictures:
            ring = Stroke(BLACK, max(_RING_WEIGHT * spot.room * page.at.scale, THINNEST))
            yield Path(paths.circle(spot.center, _RING * spot.room), WHITE, ring, page.at)


def _land_marks(page: ScenePage, entry: Entry, with_ground: bool = True) -> list[Mark]:
    """All of a scene but its ends and tokens. The line round it goes with the ground."""
    frame, answer = paths.rounded(page.at.box(page.frame), _ROUNDING * page.mm), page.look.quiet
    marks = page.lanes.marks(page.at, page.pen, False) if answer else road_marks(page)
    if with_ground:
        rim = Stroke(page.pen.wall, clamped(_FRAME * page.mm, THINNEST, _HEAVIEST_FRAME))
        marks = [Group(ground_marks(page) + marks, clip=frame), Path(frame, stroke=rim)]
    for placed in arranged(page):
        marks += thing_marks(page.design, page.look, placed, page.at)
    return marks if answer else [*marks, *_discs(page, entry.diagram.tokens.spots)]


def scene_marks(design: Design, entry: Entry, room: Box, answer: bool = False) -> list[Mark]:
    page = scene_page(design, entry, room, answer)
    pen = page.pen if answer else page.pen._replace(wall=BLACK)  # text is in black ink alone
    return _land_marks(page, entry) + end_marks(page) + token_marks(design, entry, page.at, pen, answer)


def _layers(design: Design, slot: Slot, trimmings: Trimmings, _sheet: Box) -> tuple[list[Mark], list[Mark]]:
    """The puzzle, and the same picture with its answer. The book's own answer is cropped, and has other landmarks."""
    entry, page = slot.entry, scene_page(design, slot.entry, slot.frame)
    pen, ends = page.pen._replace(wall=BLACK), end_marks(page) if trimmings.markers else []
    place, tokens = _land_marks(page, entry, trimmings.ground), layer_tokens(design, slot, pen)
    # Not the chapter's own color, which may be the ground's.
    ink = entry.order.style.route_color or (COLORS["red"] if design.inks.in_color else BLACK)
    fine = pen_for(design, entry, slot.fitted.at.scale, answer=True).route_weight
    bold = min(_OF_ROAD * page.lanes.width * page.at.scale, _BOLDEST)
    solving = pen._replace(route=ink, route_weight=fine if tokens else bold)
    route = page.lanes.answer(page.at, solving)
    return place + ends + tokens, place + route + ends + layer_tokens(design, slot, solving)


def _worked(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """One road with the pictures of the book's first maze, if that is one road too."""
    if entries[0].puzzle.mesh.grid != ROAD:
        return []
    level = FIRST_DEAD_END if has_dead_ends(entries) else _BENDS_ONLY
    recipe = Recipe("how", proportions="square", target=level)
    puzzle = replace(first_maze(recipe, level, Dice(recipe.key, 0), 0), view=entries[0].puzzle.view)
    shown = entries[0]._replace(puzzle=puzzle, diagram=diagram_of(puzzle, solution(puzzle), Dress()))
    frame = Transform.fitting(shown.diagram.bounds, room).box(shown.diagram.bounds)
    page = scene_page(design, shown, frame)
    crayon = Stroke(COLORS["blue"] if design.inks.in_color else MID, _WORKED_CRAYON * page.lanes.width * page.at.scale)
    return [*scene_marks(design, shown, frame), Path(page.lanes.route, stroke=crayon, at=page.at), *end_marks(page)]


def _crayon(page: ScenePage, ink: Ink | None, share: float) -> list[Mark]:
    weight = share * page.lanes.width * page.at.scale
    return page.lanes.answer(page.at, page.pen._replace(route=ink, route_weight=weight))


def _miniature(design: Design, entry: Entry, frame: Box, crayon: Ink | None) -> list[Mark]:
    return scene_marks(design, entry, frame) + _crayon(scene_page(design, entry, frame), crayon, _CARD_CRAYON)


def _footing(entry: Entry) -> Footing:
    lanes, way = entry.diagram.linework, [entry.puzzle.mesh.centers[cell] for cell in solution(entry.puzzle)]
    assert isinstance(lanes, Lanes)
    steps = [between(a, b, n / 3) for a, b in pairwise(way) for n in range(3)] + [p for p, _ in lanes.mouths]
    outside = [p for p in steps if min(distance(p, end) for end in lanes.land.clearings) > lanes.land.clearing]
    clear = [along(p, heading(n / 4), length=0.45 * lanes.width) for p in outside for n in range(4)]
    roads = [p for run in lanes.runs for p in run]
    return Footing(list(lanes.land.clearings), clear, roads[:: 1 + len(roads) // _WAY_DOTS])


def _in_landscape(design: Design, entry: Entry, scene: Scene, look: Look, at: Transform) -> list[Mark]:
    moved = entry._replace(order=entry.order._replace(scene=scene))
    page = scene_page(design, moved, at.box(entry.diagram.bounds).inset(-1))
    edge, paper = ink_of(look.colors.edge), ink_of(look.colors.road)
    pen = page.pen._replace(wall=edge, weight=_LANDSCAPE_EDGE * page.pen.weight, paper=paper)
    page = page._replace(look=look, pen=pen)
    marks = road_marks(page) + _crayon(page, COLORS["red"] if entry.puzzle.kind == PLAIN else None, _LANDSCAPE_CRAYON)
    marks += (mark for placed in arranged(page) for mark in thing_marks(design, look, placed, page.at))
    return marks + token_marks(design, entry._replace(is_example=True), page.at, page.pen._replace(wall=DEEP), False)


PAINTING = Painting(
    marks=lambda design, slot: scene_marks(design, slot.entry, slot.frame, slot.answer),
    layers=_layers,
    worked=_worked,
    pictured=Pictured(_miniature, _footing, _in_landscape, lambda design, entry: colors_of(design, entry).ground),
    seconds=0.02,
)
