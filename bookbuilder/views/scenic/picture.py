"""Puts a scene together from what its view paints: on its page, alone for export, or on a cover."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.diagrams.diagram import Spot
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.layers import LayerOptions, layer_tokens
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.paint.pictures import Placed
from bookbuilder.paint.token_marks import token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views import Painting, Pictured
from bookbuilder.views.scenic.end_words import with_words
from bookbuilder.views.scenic.ends import end_marks
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.page import FRAME_CORNER, ScenePage, colors_of, scene_page
from bookbuilder.views.scenic.props import placed_things

_OF_ROAD, _BOLDEST = 0.42, 12  # a route through a scene: its share of the road, and points at most
_CRAYON = 0.36  # of the road's width, on a cover
_MOUNT = 0.03  # of its width: the paper round a line drawing on a cover
_HEAVIEST_FRAME = 2  # points, for the frame's line
_RING, _RING_WEIGHT = 0.945, 0.15  # in radii of a token's pad
_FRAME = 0.6  # millimeters of a Letter page: the weight of the frame's line

Painter = Callable[[ScenePage], list[Mark]]


class Painters(NamedTuple):
    """What a view paints, from the ground up. Each is asked for an answer too, whose look is `quiet`."""

    built: Painter  # the ways, and all that they are built of
    things: Callable[[ScenePage], list[Placed]] = placed_things  # the scenery
    ground: Painter = ground_marks  # it is left out in a line drawing
    ends: Painter = end_marks
    margin: Painter = margin_marks  # what lies on the ground beyond the frame, where the page bleeds
    words: Callable[[ScenePage, list[Mark]], list[Mark]] = with_words  # given the marks of the ends, those and more
    answer: Callable[[ScenePage, Pen], list[Mark]] = lambda page, pen: page.ways.answer(page.at, pen)
    true_to_size: Callable[[ScenePage], ScenePage] = lambda page: page  # a puzzle on its own page, and not a likeness


def _page_of(painters: Painters, design: Design, slot: Slot) -> ScenePage:
    page = scene_page(design, slot.entry, slot.frame, slot.answer)
    return page if slot.answer else painters.true_to_size(page)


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
    marks += painters.answer(page, page.pen)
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
    return _land_marks(painters, page) + painters.words(page, painters.ends(page)) + tokens


def _off_page(painters: Painters, design: Design, slot: Slot, sheet: Box) -> list[Mark]:
    page = _page_of(painters, design, slot)
    return [] if page.is_line_drawing else scene_marks(painters, page._replace(sheet=page.at.inverse.box(sheet)))


def route_ink(design: Design, entry: Entry) -> Ink:
    """The ink of a route that is drawn over a whole scene. Not the chapter's own color, which may be the ground's."""
    return entry.order.style.route_color or (COLORS["red"] if design.inks.in_color else BLACK)


def _layers(
    painters: Painters, design: Design, slot: Slot, options: LayerOptions, _sheet: Box
) -> tuple[list[Mark], list[Mark]]:
    """The puzzle, and the same picture with its answer. The book's own answer is cropped, and has other landmarks."""
    entry, page = slot.entry, _page_of(painters, design, slot)
    pen, ends = page.pen._replace(wall=BLACK), painters.words(page, painters.ends(page)) if options.markers else []
    place, tokens = _land_marks(painters, page, options.ground), layer_tokens(design, slot, pen)
    ink = route_ink(design, entry)
    fine = pen_for(design, entry, slot.fitted.at.scale, answer=True).route_weight
    bold = min(_OF_ROAD * page.ways.width * page.at.scale, _BOLDEST)
    solving = pen._replace(route=ink, route_weight=fine if tokens else bold)
    route = painters.answer(page, solving)
    return place + ends + tokens, place + route + ends + layer_tokens(design, slot, solving)


def _on_cover(
    painters: Painters, design: Design, entry: Entry, frame: Box, sheet: Box, crayon: Ink | None
) -> list[Mark]:
    page, paper = scene_page(design, entry, frame), list[Mark]()
    if page.is_line_drawing:  # it has no ground
        paper.append(Path(paths.polygon(sheet.corners), WHITE))
        page = scene_page(design, entry, frame.inset(_MOUNT * frame.width * (sheet == frame)))
    elif sheet != frame:
        page = page._replace(sheet=page.at.inverse.box(sheet))
    pen = page.pen._replace(route=crayon, route_weight=min(_CRAYON * page.ways.width * page.at.scale, _BOLDEST))
    return paper + scene_marks(painters, page) + painters.answer(page, pen)


def ground_color(design: Design, entry: Entry) -> Color:
    return colors_of(design, entry).ground


def painting_of(painters: Painters, seconds: float = 0.02) -> Painting:
    return Painting(
        marks=lambda design, slot: scene_marks(painters, _page_of(painters, design, slot)),
        off_page=partial(_off_page, painters),
        layers=partial(_layers, painters),
        pictured=Pictured(partial(_on_cover, painters), ground_color),
        seconds=seconds,
    )
