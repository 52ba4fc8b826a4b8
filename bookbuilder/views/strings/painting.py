"""Paints tangled lines: all alike in a puzzle, and each in a pattern of its own in an answer."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import COLORS, WHITE, grey
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze_marks import centered, crayon_ink
from bookbuilder.paint.pictures import Placed
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, locale_of, own_steps
from bookbuilder.puzzles.kinds import KINDS, generate
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.scenery.paints import ink_of
from bookbuilder.views.scenic.page import DOT, ScenePage, scene_page
from bookbuilder.views.scenic.picture import Painters, painting_of, scene_marks
from bookbuilder.views.scenic.props import Placer, Taken, ground_texture, landmarks_in_turn
from bookbuilder.views.strings.ends import end_marks, stands
from bookbuilder.views.strings.measures import CLEAR
from bookbuilder.views.strings.placing import curves_of

_CORDS = (255, 230, 125), (160, 215, 250)  # on color paper. A scene has the one that is less like its ground
_LANDMARKS = 3  # that are tried on a page
_CRAYON, _WRITTEN = 0.5, 0.75  # in a worked example: of the width of a line, and of a box
_CASING = 1.35  # in widths of a line: the paper under it in an answer


class _Pattern(NamedTuple):
    """How an answer tells one line from the others. Lengths are widths of a line."""

    color: str
    weight: float
    dashes: tuple[float, ...] = ()
    hollow: float = 0
    black: float = 1  # its share, in black ink


_PATTERNS = (
    _Pattern("red", 0.62),
    _Pattern("blue", 0.85, dashes=(DOT, 1.25)),
    _Pattern("green", 1, hollow=0.5),
    _Pattern("purple", 0.55, dashes=(1.5, 1.15)),
    _Pattern("teal", 0.95, black=0.55),
    _Pattern("pink", 0.24),
)
_DEEPER = 0.2  # black that is added to a pattern's color


def _line_marks(page: ScenePage) -> list[Mark]:
    """Each line is pale between dark edges, on a white verge. A bridge's verge makes the gap in the line under it."""
    if page.look.quiet:
        return []
    ways, at, pen, width = page.ways, page.at, page.pen, page.ways.width * page.at.scale
    ground = page.look.colors.ground
    cord = _CORDS[0] if page.is_line_drawing else max(_CORDS, key=lambda color: dist(color, ground))
    core = ink_of(cord) if page.design.inks.in_color else page.surface
    layers = ((WHITE, width * (1 + 2 * CLEAR)), (pen.wall, width + 2 * pen.weight), (core, width))
    marks: list[Mark] = [Path(ways.middles, stroke=Stroke(*layer), at=at, shared=ways.land.box) for layer in layers]
    spans = zip((ways.bridges, ways.decks, ways.decks), layers, ("butt", "butt", "round"))
    return marks + [Path(data, stroke=Stroke(*layer, cap), at=at) for data, layer, cap in spans]


def _patterned(page: ScenePage, number: int, data: paths.PathData) -> list[Mark]:
    pattern, width = _PATTERNS[number], page.ways.width * page.at.scale
    ink = COLORS[pattern.color].shade(_DEEPER) if page.design.inks.in_color else grey(pattern.black)
    strokes = [Stroke(ink, max(pattern.weight * width, THINNEST), dash=tuple(n * width for n in pattern.dashes))]
    strokes += [Stroke(WHITE, max(pattern.hollow * width, THINNEST))] * bool(pattern.hollow)
    return [Path(data, stroke=stroke, at=page.at) for stroke in strokes]


def _answer_marks(page: ScenePage, pen: Pen) -> list[Mark]:
    if not pen.route:
        return []
    lines, casing = (
        [paths.cubics([curve]) for curve in curves_of(page.puzzle)],
        _CASING * page.ways.width * page.at.scale,
    )
    marks: list[Mark] = [Path(page.ways.middles, stroke=Stroke(WHITE, casing), at=page.at)] * page.look.quiet
    return marks + [mark for number, data in enumerate(lines) for mark in _patterned(page, number, data)]


def _things(page: ScenePage) -> list[Placed]:
    """The scenery keeps between the two rows of tags, so that none of it is taken for a hero or a goal."""
    if page.look.quiet:
        return []
    taken = [box.corners for stand in stands(page) for box in (stand.place, stand.box) if box]
    placer, land = Placer(page, Taken(taken, CLEAR * page.ways.width)), page.land
    tags = Box.around(page.puzzle.mesh.centers[end.cell] for end in page.puzzle.ends).inset(land.clearing)
    if land.start[1] == land.finish[1]:
        between = page.ground._replace(left=tags.left, right=tags.right)
    else:
        between = page.ground._replace(bottom=tags.bottom, top=tags.top)
    rows = placer.space.free & ~placer.space.within(between)
    placer.space.free ^= rows
    placed = placer.landmarks(landmarks_in_turn(page, _LANDMARKS)[:_LANDMARKS])
    placed += placer.props(page.unlike(page.scene.props, placed))
    placer.space.free |= rows
    return placed + ground_texture(page, placer)


_PAINTERS = Painters(_line_marks, _things, ends=end_marks, words=lambda _page, ends: ends, answer=_answer_marks)


def _worked_example(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """Two lines with the pictures of the book's maze 1, of which a crayon has traced the first."""
    if not own_steps(entries):
        return []
    first, has_boxes = entries[0], not all(KINDS[one.puzzle.kind].is_only_traced(one.puzzle) for one in entries)
    choice = first.order.recipe.puzzle._replace(options=2)
    recipe = Recipe("how", proportions="square", target=0.0, puzzle=choice, view=first.puzzle.view)
    puzzle = KINDS[recipe.kind].as_printed(generate(recipe), recipe, locale_of(design))
    shown = first._replace(puzzle=puzzle, diagram=diagram_of(puzzle, [], DiagramOptions()), is_example=has_boxes)
    page = scene_page(design, shown, Transform.fitting(shown.diagram.bounds, room).box(shown.diagram.bounds))
    crayon = Stroke(crayon_ink(design), _CRAYON * page.ways.width * page.at.scale)
    traced = Path(paths.cubics(curves_of(puzzle)[:1]), stroke=crayon, at=page.at)
    marks = scene_marks(_PAINTERS._replace(built=lambda page: [*_line_marks(page), traced]), page)
    if not has_boxes:
        return marks
    letter = next(token.text for token in puzzle.tokens if token.cell == puzzle.finish.cell)
    box = next(page.at.box(stand.box) for stand in stands(page) if stand.box and stand.tag == page.land.start)
    size = max(_WRITTEN * box.height, design.theme.smallest_type)
    return marks + centered(design.type.token.face, [letter], box.center, size, crayon.ink)


PAINTING = painting_of(_PAINTERS)._replace(worked_example=_worked_example)
