"""Puts a scene together from what its view paints: on its page, alone for export, or on a cover."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Transform, along, between, clamped, distance, heading
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.diagram import Spot
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.cover.plan import DEEP
from bookbuilder.paint.maze_marks import LayerOptions, layer_tokens, pen_for, token_marks
from bookbuilder.paint.pictures import Placed
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.scenery.paints import Look, ink_of
from bookbuilder.views import Footing, Painting, Pictured
from bookbuilder.views.scenic.ends import end_marks
from bookbuilder.views.scenic.fitting import ways_of_entry
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.page import FRAME_CORNER, ScenePage, colors_of, scene_page
from bookbuilder.views.scenic.props import placed_things

_OF_ROAD, _BOLDEST = 0.42, 12  # a route through a scene: its share of the road, and points at most
_CARD_CRAYON, _LANDSCAPE_CRAYON = 0.4, 0.26  # of the road's width
_LANDSCAPE_EDGE = 1.4  # times the usual weight
_WAY_DOTS = 160  # the points that stand for all of a maze's ways
_HEAVIEST_FRAME = 2  # points, for the frame's line
_RING, _RING_WEIGHT = 0.945, 0.15  # in radii of a token's pad
_FRAME = 0.6  # millimeters of a Letter page: the weight of the frame's line

Painter = Callable[[ScenePage], list[Mark]]


class Painters(NamedTuple):
    """What a view paints, from the ground up. Each is asked for an answer too, whose look is `quiet`."""

    built: Painter  # the ways, and all that they are built of
    things: Callable[[ScenePage], list[Placed]] = placed_things  # the scenery
    ground: Painter = ground_marks  # it is left out on a cover's landscape, and in a line drawing
    ends: Painter = end_marks  # they are left out on a cover, which has larger ones
    margin: Painter = margin_marks  # what lies on the ground beyond the frame, where the page bleeds


def _discs(page: ScenePage, spots: Iterable[Spot]) -> Iterator[Path]:
    """White discs for tokens to stand out on. In black ink the ground is white too, so a picture's has a ring."""
    for spot in spots:
        if page.look.in_color and spot.role.signs:
            yield Path(paths.circle(spot.center, spot.room), WHITE, at=page.at)
        elif spot.role.pictures:
            ring = Stroke(BLACK, max(_RING_WEIGHT * spot.room * page.at.scale, THINNEST))
            yield Path(paths.circle(spot.center, _RING * spot.room), WHITE, ring, page.at)


def _thing_marks(painters: Painters, page: ScenePage) -> list[Mark]:
    return [] if page.is_line_drawing else page.marks_of(painters.things(page))


def framed(page: ScenePage, marks: list[Mark]) -> list[Mark]:
    """Marks that are cut to a page's sheet, with the frame's line round them unless it bleeds."""
    sheet = page.at.box(page.sheet)
    if page.sheet != page.frame:
        return [Group(marks, clip=paths.polygon(sheet.corners))]
    frame = paths.rounded(sheet, FRAME_CORNER * page.mm)
    rim = Stroke(page.pen.wall, clamped(_FRAME * page.mm, THINNEST, _HEAVIEST_FRAME))
    return [Group(marks, clip=frame), Path(frame, stroke=rim)]


def _land_marks(painters: Painters, page: ScenePage, with_ground: bool = True) -> list[Mark]:
    """All of a scene but its ends and tokens. Without its ground, or if it bleeds, it has no line round it."""
    marks, sheet = painters.built(page), page.at.box(page.sheet)
    marks += page.ways.answer(page.at, page.pen)
    if page.sheet != page.frame:
        marks = framed(page, painters.ground(page) + painters.margin(page) + marks)
    elif with_ground and not page.is_line_drawing:
        marks = framed(page, painters.ground(page) + marks)
    else:
        marks = [Group(marks, clip=paths.polygon(sheet.corners))]
    marks += _thing_marks(painters, page)
    return marks if page.look.quiet else [*marks, *_discs(page, page.entry.diagram.tokens.spots)]


def scene_marks(painters: Painters, page: ScenePage) -> list[Mark]:
    """A whole puzzle or answer."""
    answer = page.look.quiet
    pen = page.pen if answer else page.pen._replace(wall=BLACK)  # text is in black ink alone
    tokens = token_marks(page.design, page.entry, page.at, pen, answer)
    return _land_marks(painters, page) + painters.ends(page) + tokens


def _off_page(painters: Painters, design: Design, slot: Slot, sheet: Box) -> list[Mark]:
    page = scene_page(design, slot.entry, slot.frame)
    return [] if page.is_line_drawing else scene_marks(painters, page._replace(sheet=page.at.inverse.box(sheet)))


def _layers(
    painters: Painters, design: Design, slot: Slot, options: LayerOptions, _sheet: Box
) -> tuple[list[Mark], list[Mark]]:
    """The puzzle, and the same picture with its answer. The book's own answer is cropped, and has other landmarks."""
    entry, page = slot.entry, scene_page(design, slot.entry, slot.frame)
    pen, ends = page.pen._replace(wall=BLACK), painters.ends(page) if options.markers else []
    place, tokens = _land_marks(painters, page, options.ground), layer_tokens(design, slot, pen)
    # Not the chapter's own color, which may be the ground's.
    ink = entry.order.style.route_color or (COLORS["red"] if design.inks.in_color else BLACK)
    fine = pen_for(design, entry, slot.fitted.at.scale, answer=True).route_weight
    bold = min(_OF_ROAD * page.ways.width * page.at.scale, _BOLDEST)
    solving = pen._replace(route=ink, route_weight=fine if tokens else bold)
    route = page.ways.answer(page.at, solving)
    return place + ends + tokens, place + route + ends + layer_tokens(design, slot, solving)


def _crayon(page: ScenePage, ink: Ink | None, share: float) -> list[Mark]:
    weight = share * page.ways.width * page.at.scale
    return page.ways.answer(page.at, page.pen._replace(route=ink, route_weight=weight))


def _miniature(painters: Painters, design: Design, entry: Entry, frame: Box, crayon: Ink | None) -> list[Mark]:
    page = scene_page(design, entry, frame)
    paper: list[Mark] = [Path(paths.polygon(frame.corners), WHITE)] if page.is_line_drawing else []  # it has no ground
    return paper + scene_marks(painters, page) + _crayon(page, crayon, _CARD_CRAYON)


def _footing(entry: Entry) -> Footing:
    ways, way = ways_of_entry(entry), [entry.puzzle.mesh.centers[cell] for cell in solution(entry.puzzle)]
    steps = [between(a, b, n / 3) for a, b in pairwise(way) for n in range(3)] + [p for p, _ in ways.mouths]
    outside = [p for p in steps if min(distance(p, end) for end in ways.land.clearings) > ways.land.clearing]
    clear = [along(p, heading(n / 4), length=0.45 * ways.width) for p in outside for n in range(4)]
    dots = [p for run in ways.runs for p in run]
    return Footing(list(ways.land.clearings), clear, dots[:: 1 + len(dots) // _WAY_DOTS])


def _in_landscape(
    painters: Painters, design: Design, entry: Entry, scene: Scene, look: Look, at: Transform
) -> list[Mark]:
    moved = entry._replace(order=entry.order._replace(scene=scene))
    page = scene_page(design, moved, at.box(entry.diagram.bounds).inset(-1))
    edge, paper = ink_of(look.colors.edge), ink_of(look.colors.road)
    pen = page.pen._replace(wall=edge, weight=_LANDSCAPE_EDGE * page.pen.weight, paper=paper)
    page = page._replace(look=look, pen=pen)
    marks = painters.built(page) + _crayon(
        page, COLORS["red"] if entry.puzzle.kind == PLAIN else None, _LANDSCAPE_CRAYON
    )
    marks += _thing_marks(painters, page)
    return marks + token_marks(design, entry._replace(is_example=True), page.at, page.pen._replace(wall=DEEP), False)


def painting_of(painters: Painters, seconds: float = 0.02) -> Painting:
    return Painting(
        marks=lambda design, slot: scene_marks(painters, scene_page(design, slot.entry, slot.frame, slot.answer)),
        off_page=partial(_off_page, painters),
        layers=partial(_layers, painters),
        pictured=Pictured(
            partial(_miniature, painters),
            _footing,
            partial(_in_landscape, painters),
            lambda design, entry: colors_of(design, entry).ground,
        ),
        seconds=seconds,
    )
