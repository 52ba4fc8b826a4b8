"""A maze's tokens, arrows and panels' labels, as marks. In an answer, those off its line are as pale as its walls."""

from collections.abc import Sequence
from math import hypot

from bookbuilder import views
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE, Ink
from bookbuilder.diagrams import signs
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.diagrams.signs import Sign
from bookbuilder.diagrams.tokens import Spot
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.marks.paths import PathData
from bookbuilder.marks.text import outlines
from bookbuilder.paint.maze.markers import answer_marks
from bookbuilder.paint.maze.pens import crayon_ink, pen_for
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.heading import SIGN_GAP
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tokens import (
    GAP,
    LEADING,
    PLATE,
    TokenSizes,
    reach,
    roundness_of,
    text_corner,
    token_sizes,
)
from bookbuilder.puzzles.kinds.keys import SHAPES
from bookbuilder.puzzles.labels.quizzes import is_sum
from bookbuilder.typeset.lines import Typeface

_ARROW_WIDTH, _OF_OPENING = 0.8, 0.62  # the most for its head: of its length, and of the clear way
_PLAIN_SIGN = 0.88  # of its room, since it is solid ink
_IN_RING = 0.87  # of its room: on a pad in black ink, a picture keeps clear of the ring round it
_LEAST_HOLES = 7  # points of radius; finer holes would fill with ink
_HUES = ("red", "blue", "green", "purple", "pink", "teal")
_LEAST_TEXT = 7  # points. On a cover a maze is only a picture, and its smaller letters are drawn as shapes
_DOT = 0.125  # ems: its radius
_TURN = 0.72  # of its room
_CAPTION = 0.95  # its size, against the height of its place


def centered(face: Typeface, lines: Sequence[str], center: Point, size: float, ink: Ink) -> list[Mark]:
    """On the height of figures. The lines of a sum end under each other."""
    shaped, (x, y) = [face.line(line) for line in lines], center
    top = y + size * (LEADING * (len(lines) - 1) - face.figure_height) / 2
    widest, in_column = max(line.ink.width for line in shaped), lines[0].isdigit() and lines[-1][-1:].isdigit()
    lefts = [(widest / 2 - line.ink.right) if in_column else -line.ink.center[0] for line in shaped]
    return [
        Text(line, x + size * left, top - size * LEADING * n, size, ink, source=text)
        for n, (text, line, left) in enumerate(zip(lines, shaped, lefts))
    ]


def _bold_dots(lines: Sequence[Mark]) -> list[Mark]:
    """Over each dot that multiplies. A font's own is so fine that it would fill with ink on a dark plate."""
    return [
        Path(paths.circle((text.x + text.size * (glyph.x + x), text.y + text.size * y), _DOT * text.size), text.ink)
        for text in lines
        if isinstance(text, Text)
        for font, glyphs in text.line.runs
        for glyph in glyphs
        if glyph.text == "·"
        for x, y in [Box(*font.ink(glyph.id)).center]
    ]


def plate(corner: Point, center: Point, size: float) -> PathData:
    """Round a question, which is light on dark so that it is never taken for an answer."""
    x, y = corner
    return paths.rounded(
        Box.at(center, 2 * size * (max(x, min(y, 0.36)) + PLATE[0]), 2 * size * (y + PLATE[1])), 0.3 * size
    )


def _inked(pen: Pen, role: str, text: str) -> Pen:
    """On color paper, what belongs together has one color. It only repeats what shapes and letters say."""
    if not pen.accent or role not in ("key", "door", "stairs", *signs.PLAIN):
        return pen
    if text in SHAPES:
        hue = SHAPES.index(text)
    elif text:
        hue = sum(map(ord, text))
    else:
        hue = 1 if role == "item" else 0
    return pen._replace(wall=COLORS[_HUES[hue % len(_HUES)]])


def _sign(sign: Sign, at: Transform, pen: Pen, with_holes: bool = True) -> list[Mark]:
    holes = [Path(sign.holes, pen.paper, at=at)] if sign.holes and with_holes else []
    return [Path(sign.solid, pen.wall, at=at), *holes]


def plain_sign(role: str, center: Point, room: float, pen: Pen) -> list[Mark]:
    """For an obstacle or an item that has no picture."""
    at = Transform(_PLAIN_SIGN * room / signs.SIZE, *center)
    return _sign(signs.PLAIN[role], at, _inked(pen, role, ""), room > _LEAST_HOLES)


def _token(
    design: Design,
    entry: Entry,
    spot: Spot,
    lines: Sequence[str],
    center: Point,
    sizes: TokenSizes,
    pen: Pen,
    answer: bool,
) -> list[Mark]:
    """`pen.wall` is its ink. If the pen has a route, that runs through its cell, and stops short of it."""
    face, (_, role, text), room = design.type.token.face, spot.token, sizes.room[spot.token.role]
    roundness, pen = roundness_of(design, entry, role, answer), _inked(pen, role, text)
    size, is_on_line = sizes.type.get(role, 0), bool(pen.route and spot.is_passed)

    def halo(data: PathData, at: Transform) -> list[Mark]:
        return [Path(data, pen.paper, Stroke(pen.paper, 2 * GAP), at)] if is_on_line else []

    def bead(radius: float) -> list[Mark]:
        ring = paths.circle(center, radius + GAP + THINNEST / 2)
        return [Path(ring, pen.paper, Stroke(pen.wall, THINNEST))] if is_on_line else []

    if role in signs.PLAIN:
        if not (what := views.placing(entry.order.recipe.view).token_picture(design, entry, role, room)):
            return bead(room) + plain_sign(role, center, room, pen)
        share = _IN_RING if entry.diagram.tokens.on_pads and not (answer or design.inks.in_color) else 1
        box = Box.at(center, share * room / max(reach(corner, roundness) for corner in hull(what)))
        return bead(room) + picture(design, what, box, quiet=answer and not (is_on_line or entry.is_example))
    if role == "key":
        behind: list[Mark] = [Path(paths.circle(center, room + GAP), pen.paper)] if is_on_line else []
        return behind + _sign(signs.key(text), Transform(room / signs.SIZE, *center), pen, room > _LEAST_HOLES)
    if role == "door":
        at = Transform(room / reach(signs.DOOR[2:], roundness), *center)
        return halo(signs.door(text).solid, at) + _sign(signs.door(text), at, pen)
    if role == "stairs":
        at = Transform(room / reach(signs.STAIRS[2:], roundness), *center)
        (steps, place), line = sizes.flight, face.line(text)
        x, y = along(at.point(place.center), line.ink.center, -size)
        letter = Text(line, x, max(y, at.box(place).bottom - size * line.ink.bottom), size, pen.paper)
        return [*halo(steps.solid, at), *_sign(steps, at, pen), letter]
    if role == "question":
        ground = plate(text_corner(face, lines), center, size)
        asked = centered(face, lines, center, size, pen.paper)
        dots = _bold_dots(asked) if is_sum(" ".join(text.split())) else []
        return [*halo(ground, Transform()), Path(ground, pen.wall), *asked, *dots]
    least = min(room, 0.62 * size)  # so that beads are alike
    return bead(max(size * hypot(*text_corner(face, lines)), least)) + centered(face, lines, center, size, pen.wall)


def _turn(design: Design, spot: Spot, at: Transform, size: float, pen: Pen) -> list[Mark]:
    """A key's number, on a disc that lies across both strands of the line."""
    center, room = at.point(spot.center), spot.room * at.scale - pen.weight / 2
    radius = clamped(_TURN * room, 0.6 * design.theme.smallest_type, room)
    size = clamped(1.45 * radius, design.theme.smallest_type, size)
    discs = (min(radius + GAP, room), pen.paper), (radius, pen.route)
    number = centered(design.type.token.face, [spot.token.text], center, size, pen.paper)
    return [*(Path(paths.circle(center, its), ink) for its, ink in discs), *number]


def turn_marks(design: Design, entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    """The order in which an answer fetches its keys."""
    if not (turns := entry.diagram.tokens.turns):
        return []
    size = token_sizes(design, entry, at.scale, answer=True).type["turn"]
    return [mark for spot in turns for mark in _turn(design, spot, at, size, pen)]


def _arrows(entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    marks, clear = list[Mark](), entry.diagram.opening * at.scale - pen.weight

    def arrow(middle: Point, ahead: Point, length: float) -> PathData:
        return signs.arrow(middle, ahead, length, min(_ARROW_WIDTH * length, _OF_OPENING * clear))

    for on_line in (False, True):
        drawn = paths.combined(
            arrow(at.point(middle), ahead, length * at.scale)
            for middle, ahead, length, is_passed in entry.diagram.tokens.arrows
            if on_line == bool(pen.route and is_passed)
        )
        if drawn and on_line:
            marks.append(Path(drawn, pen.paper, Stroke(pen.paper, max(min(2 * GAP, 0.3 * clear), THINNEST))))
        marks += [Path(drawn, pen.route if on_line and not entry.is_example else pen.wall)] if drawn else []
    return marks


def _captions(design: Design, entry: Entry, at: Transform, ink: Ink) -> list[Mark]:
    """Each over its panel, at the end that is further from any way in or out."""
    marks, diagram, kind = list[Mark](), entry.diagram, design.type.label
    gates = [at.point(gate.point) for gate in (diagram.start, diagram.finish)]
    for label, place in diagram.tokens.captions:
        box, text = at.box(place), design.words.numbered("floor", label)
        size = clamped(
            _CAPTION * box.height, design.theme.smallest_type, (design.type.tag if entry.is_example else kind).size
        )
        half = kind._replace(size=size).width(text) / 2
        ends = [box.left + half, box.right - half][:: -1 if design.page.right_to_left else 1]
        near = [x for x, y in gates if box.left < x < box.right and abs(y - box.bottom) < 3 * box.height]
        x = max(ends, key=lambda end: min((abs(end - gate) for gate in near), default=0))
        y = box.bottom + size * kind.face.figure_height / 2
        marks += centered(kind.face, [text], (x, y), size, ink)
    return marks


def token_marks(design: Design, entry: Entry, at: Transform, pen: Pen, answer: bool) -> list[Mark]:
    """They go over the maze and its answer's line."""
    tokens = entry.diagram.tokens
    if not (tokens.are_any or tokens.captions):
        return []
    sizes, marks = token_sizes(design, entry, at.scale, answer), _arrows(entry, at, pen)
    for spot, lines in zip(tokens.spots, sizes.lines):
        own = pen._replace(wall=pen.route) if pen.route and spot.is_passed and not entry.is_example else pen
        marks += _token(design, entry, spot, lines, at.point(spot.center), sizes, own, answer)
    marks += turn_marks(design, entry, at, pen) if answer and not entry.is_example else ()
    marks += _captions(design, entry, at, pen.wall if entry.is_example or not answer else BLACK)
    return [
        part
        for mark in marks
        for part in (outlines(mark) if isinstance(mark, Text) and mark.size < _LEAST_TEXT else [mark])
    ]


_WALL, _ROUTE = 0.065, 0.13  # of an example's cell
_CORNER, _BLANK, _BOLDEST = 6, 1.4, 2.8  # points
_PICTURE, _SIGN_IN_FRAME = 0.8, 0.36  # against the size of the frame round it: one's size, and the other's radius


def _pen(design: Design, slot: Slot) -> Pen:
    return pen_for(design, slot.entry, slot.fitted.at.scale, answer=False)


def _frame(box: Box, pen: Pen) -> Mark:
    return Path(paths.rounded(box.inset(0.5), _CORNER if pen.rounded else 1), stroke=Stroke(LIGHT, THINNEST))


def sign_after(design: Design, slot: Slot, words: Box, paragraph: Box, size: float) -> list[Mark]:
    """What the maze has in its cells. A frame sets it apart from the page's other pictures."""
    further = (SIGN_GAP + 0.5) * size
    center = words.left - further if design.page.right_to_left else words.right + further, paragraph.center[1]
    center = clamped(center[0], paragraph.left + size / 2, paragraph.right - size / 2), center[1]
    pen = _pen(design, slot)
    cell = _frame(Box.at(center, size), pen)
    if what := views.placing(slot.entry.puzzle.view).token_picture(
        design, slot.entry, slot.entry.pictured_role, size / 2
    ):
        return [cell, *picture(design, what, Box.at(center, _PICTURE * size))]
    return [cell, *plain_sign(slot.entry.pictured_role, center, _SIGN_IN_FRAME * size, pen)]


def example_marks(design: Design, slot: Slot) -> list[Mark]:
    if not (example := slot.example):
        return []
    entry, at = example.entry, example.fitted.at
    cell, ink = entry.diagram.opening * at.scale, crayon_ink(design)
    pen = _pen(design, slot)._replace(
        weight=clamped(_WALL * cell, THINNEST, 2), route=ink, route_weight=min(_ROUTE * cell, _BOLDEST)
    )
    marks = [
        _frame(example.box, pen),
        *design.type.tag.label(example.title, example.title_box),
        *entry.diagram.marks(at, pen),
    ]
    marks += answer_marks(design, example.fitted, Stroke(ink, pen.route_weight))
    return marks + token_marks(design, entry, at, pen, answer=True)


def legend_marks(design: Design, slot: Slot) -> list[Mark]:
    marks: list[Mark] = [Path(paths.line(*box.corners[:2]), stroke=Stroke(BLACK, _BLANK)) for box in slot.legend.blanks]
    for kind, text, box, align, is_on_plate in slot.legend.texts:
        if is_on_plate:
            ground = plate(text_corner(kind.face, [text]), box.center, kind.size)
            marks += (Path(ground, BLACK), *centered(kind.face, [text], box.center, kind.size, WHITE))
        else:
            marks += kind.block(text, box, align).marks
    return marks
