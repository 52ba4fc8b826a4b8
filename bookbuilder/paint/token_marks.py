"""Paints what is in a maze's cells, with its example and its legend. In an answer, the tokens off its line are pale."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import hypot

from bookbuilder import views
from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, MID, WHITE, Ink
from bookbuilder.diagrams.diagram import ArrowSpot
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.marks.text import outlines
from bookbuilder.paint.maze_marks import answer_marks, centered, crayon_ink, pen_for
from bookbuilder.paint.named_tokens import named_marks
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, token_type
from bookbuilder.plan.placing import legibility
from bookbuilder.plan.placing.heading import SIGN_GAP
from bookbuilder.plan.placing.legibility import GAP, PLATE, TokenSizes, reach, text_corner, token_sizes
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.labels.quizzes import is_simple_sum
from bookbuilder.puzzles.roles import SIGN_RADIUS, TURN, Role, Sign, SignOutline
from bookbuilder.typeset.lines import Typeface

_ARROW_WIDTH, _OF_OPENING = 0.8, 0.62  # the most for its head: of its length, and of the clear way
_PLAIN_SIGN = 0.88  # of its room, since it is solid ink
_IN_RING = 0.87  # of its room: on a pad in black ink, a picture keeps clear of the ring round it
_LEAST_HOLES = 7  # points of radius; finer holes would fill with ink
_LEAST_TEXT = 7  # points. On a cover a maze is only a picture, and its smaller letters are drawn as shapes
_TIMES_DOT = 0.125  # ems: its radius
_TURN = 0.72  # of its room
_CAPTION = 0.95  # its size, against the height of its place
_NECK, _SHAFT = 0.02, 0.3  # of an arrow's length, behind its middle; of the width of its head
_WALL, _ROUTE = 0.065, 0.13  # of an example's cell
_CORNER, _BLANK, _BOLDEST_IN_EXAMPLE = 6, 1.4, 2.8  # points
_PICTURE, _SIGN_IN_FRAME = 0.8, 0.36  # against the size of the frame round it: one's size, and the other's radius
_BESIDE_WORD, _OVER_WORD = 0.15, 0.8  # ems to the ring round a word: from its ends, and from its middle
_SHOWN_EDGE = 2  # points


def _on_plate(face: Typeface, lines: Sequence[str], center: Point, size: float, inks: tuple[Ink, Ink]) -> list[Mark]:
    """A plate and the text on it. A question is light on dark, so that it is never taken for an answer."""
    x, y = text_corner(face, lines)
    box = Box.at(center, 2 * size * (max(x, min(y, 0.36)) + PLATE[0]), 2 * size * (y + PLATE[1]))
    return [Path(paths.rounded(box, 0.3 * size), inks[0]), *centered(face, lines, center, size, inks[1])]


def _bold_dots(marks: Sequence[Mark]) -> list[Mark]:
    """A dot over each one that multiplies. A font's own is so fine that it would fill with ink on a dark plate."""
    return [
        Path(
            paths.circle((text.x + text.size * (glyph.x + x), text.y + text.size * y), _TIMES_DOT * text.size), text.ink
        )
        for text in marks
        if isinstance(text, Text)
        for font, glyphs in text.line.runs
        for glyph in glyphs
        if glyph.text == "·"
        for x, y in [Box(*font.ink(glyph.id)).center]
    ]


def _filled(lines: Iterable[SignOutline]) -> PathData:
    drawn = ((steps or "l" * (len(points) - 1), tuple(chain(*points))) for points, steps in lines)
    return paths.combined(PathData(f"m{steps}h", numbers, False) for steps, numbers in drawn)


def _sign(sign: Sign, at: Transform, pen: Pen, with_holes: bool) -> list[Mark]:
    holes = [Path(_filled(sign.holes), pen.paper, at=at)] if sign.holes and with_holes else []
    return [Path(_filled(sign.solid), pen.wall, at=at), *holes]


def _inked(pen: Pen, role: Role, text: str) -> Pen:
    return pen._replace(wall=COLORS[role.picked(role.colors, text)]) if pen.accent and role.colors else pen


def _token(
    design: Design, entry: Entry, n: int, at: Transform, sizes: TokenSizes, pen: Pen, answer: bool
) -> list[Mark]:
    """A maze's nth token, in the ink of `pen.wall`. If the pen has a route, that stops short of the token."""
    spot, lines = entry.diagram.tokens.spots[n], sizes.lines[n]
    face, role, text, center = token_type(design, entry.puzzle).face, spot.role, spot.token.text, at.point(spot.center)
    room, size, is_on_line = sizes.room[role.name], sizes.type.get(role.name, 0), bool(pen.route and spot.is_passed)
    roundness, pen = legibility.roundness_of(entry, role, answer), _inked(pen, role, text)

    def with_halo(marks: list[Mark]) -> list[Mark]:
        solid = marks[0]
        assert isinstance(solid, Path)
        return [Path(solid.data, pen.paper, Stroke(pen.paper, 2 * GAP), solid.at), *marks] if is_on_line else marks

    def on_disc(marks: list[Mark], radius: float) -> list[Mark]:
        ring = Stroke(pen.wall, THINNEST) if role.has_ring else None
        disc = paths.circle(center, radius + GAP + THINNEST / 2 * role.has_ring)
        return [Path(disc, pen.paper, ring), *marks] if is_on_line else marks

    if role.shown == "named":
        is_quiet = answer and not (is_on_line or entry.is_example)
        return on_disc(named_marks(design, text, center, room, roundness, is_quiet, spot.token.cell), room)
    if role.shown == "text" and is_on_line and entry.diagram.tokens.stretch > 1:
        x, y = text_corner(face, lines)
        ring = Box.at(
            center,
            2 * (size * x + min(room - size * y, _BESIDE_WORD * size) + GAP),
            2 * (min(room, _OVER_WORD * size) + GAP),
        )
        return [
            Path(paths.rounded(ring, ring.height / 3), pen.paper, Stroke(pen.wall, THINNEST)),
            *centered(face, lines, center, size, pen.wall),
        ]
    if role.shown == "text":
        radius = max(size * hypot(*text_corner(face, lines)), min(room, 0.62 * size))  # so that rings are alike
        return on_disc(centered(face, lines, center, size, pen.wall), radius)
    if role.shown == "plate":
        asked = _on_plate(face, lines, center, size, (pen.wall, pen.paper))
        return with_halo(asked) + (_bold_dots(asked) if is_simple_sum(" ".join(text.split())) else [])
    placing = views.placing(entry.order.recipe.view)  # an example is always bare, but has its page's pictures
    if role.pictures and (what := entry.token_picture) and placing.shows_picture(entry, room):
        share = _IN_RING if entry.diagram.tokens.on_pads and not (answer or design.inks.in_color) else 1
        box = Box.at(center, share * room / max(reach(corner, roundness) for corner in hull(what)))
        return on_disc(picture(design, what, box, quiet=answer and not (is_on_line or entry.is_example)), room)
    sign = sizes.lettered.get(role.name) or role.picked(role.signs, text)
    at = Transform(legibility.sign_scale(sign, _PLAIN_SIGN * room if role.pictures else room, roundness), *center)
    marks = _sign(sign, at, pen, with_holes=bool(sign.corner) or room > _LEAST_HOLES)
    if sign.letter:
        line = face.line(text)
        x, y = along(at.point(sign.letter.center), line.ink.center, -size)
        marks.append(Text(line, x, max(y, at.box(sign.letter).bottom - size * line.ink.bottom), size, pen.paper))
    return with_halo(marks) if sign.corner else on_disc(marks, room)


def turn_marks(design: Design, entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    """The numbers that an answer gives its tokens, each on a disc that lies across both strands of the line."""
    marks, least, turns = list[Mark](), design.theme.smallest_type, entry.diagram.tokens.turns
    largest = token_sizes(design, entry, at.scale, answer=True).type[TURN.name] if turns else 0
    for spot in turns:
        center, room = at.point(spot.center), spot.room * at.scale - pen.weight / 2
        radius = clamped(_TURN * room, 0.6 * least, room)
        marks.append(Path(paths.circle(center, min(radius + GAP, room)), pen.paper))
        marks.append(Path(paths.circle(center, radius), pen.route))
        size = clamped(1.45 * radius, least, largest)
        marks += centered(design.type.token.face, [spot.token.text], center, size, pen.paper)
    return marks


def _arrow(spot: ArrowSpot, at: Transform, clear: float) -> PathData:
    """An arrow that is half head and half shaft: a head alone could be read three ways."""
    middle, ahead, length = at.point(spot.middle), spot.heading, spot.length * at.scale
    width, left = min(_ARROW_WIDTH * length, _OF_OPENING * clear), (-ahead[1], ahead[0])
    half = ((-0.5, _SHAFT / 2), (-_NECK, _SHAFT / 2), (-_NECK, 0.5))
    corners = [(0.5, 0.0), *half[::-1], *((x, -y) for x, y in half)]
    return paths.polygon(along(along(middle, ahead, x * length), left, y * width) for x, y in corners)


def _arrows(entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    marks, clear = list[Mark](), entry.diagram.opening * at.scale - pen.weight
    for on_line in (False, True):
        spots = (spot for spot in entry.diagram.tokens.arrows if on_line == bool(pen.route and spot.is_passed))
        if drawn := paths.combined(_arrow(spot, at, clear) for spot in spots):
            halo = Path(drawn, pen.paper, Stroke(pen.paper, max(min(2 * GAP, 0.3 * clear), THINNEST)))
            marks += [halo] * on_line + [Path(drawn, pen.route if on_line and not entry.is_example else pen.wall)]
    return marks


def _captions(design: Design, entry: Entry, at: Transform, ink: Ink) -> list[Mark]:
    """Each panel's label, over the end of it that is further from any way in or out."""
    marks, diagram, kind = list[Mark](), entry.diagram, design.type.label
    gates = [at.point(gate.point) for gate in diagram.gates]
    for label, place in diagram.tokens.captions:
        box, text = at.box(place), design.words.numbered("floor", label)
        largest = (design.type.tag if entry.is_example else kind).size
        size = clamped(_CAPTION * box.height, design.theme.smallest_type, largest)
        half = kind._replace(size=size).width(text) / 2
        ends = [box.left + half, box.right - half][:: -1 if design.page.right_to_left else 1]
        near = [x for x, y in gates if box.left < x < box.right and abs(y - box.bottom) < 3 * box.height]
        x = max(ends, key=lambda end: min((abs(end - gate) for gate in near), default=0))
        y = box.bottom + size * kind.face.digit_height / 2
        marks += centered(kind.face, [text], (x, y), size, ink)
    return marks


def token_marks(design: Design, entry: Entry, at: Transform, pen: Pen, answer: bool) -> list[Mark]:
    """The marks of all of a maze's tokens and arrows. They go over the maze and its answer's line."""
    tokens = entry.diagram.tokens
    if not (tokens.are_any or tokens.captions):
        return []
    sizes, marks = token_sizes(design, entry, at.scale, answer), _arrows(entry, at, pen)
    for n, spot in enumerate(tokens.spots):
        own = pen._replace(wall=pen.route) if pen.route and spot.is_passed and not entry.is_example else pen
        marks += _token(design, entry, n, at, sizes, own, answer)
    marks += turn_marks(design, entry, at, pen) if answer and not entry.is_example else ()
    marks += _captions(design, entry, at, pen.wall if entry.is_example or not answer else BLACK)
    shown = (outlines(mark) if isinstance(mark, Text) and mark.size < _LEAST_TEXT else [mark] for mark in marks)
    return list(chain(*shown))


def _frame(box: Box, pen: Pen) -> Mark:
    return Path(paths.rounded(box.inset(0.5), _CORNER if pen.rounded else 1), stroke=Stroke(LIGHT, THINNEST))


def _shown_token(design: Design, entry: Entry, box: Box, pen: Pen) -> list[Mark]:
    """The token that a rule is about, large, in a cell of its own."""
    text, face, room = entry.shown_text, token_type(design, entry.puzzle).face, _PICTURE * box.height / 2
    edge = Stroke(pen.accent or BLACK, _SHOWN_EDGE)
    cell = Path(paths.rounded(box.inset(edge.width / 2), _CORNER if pen.rounded else 1), WHITE, edge)
    if entry.diagram.tokens.spots[0].role.shown == "named":
        return [cell, *named_marks(design, text, box.center, room, 4, False, None)]
    ink = face.line(text).ink
    size = min(_PICTURE * box.width / ink.width, 2 * room / max(ink.height, 1))
    return [cell, Text(face.line(text), *along(box.center, ink.center, -size), size, BLACK, source=text)]


def sign_after(design: Design, slot: Slot, words: Box, paragraph: Box, size: float) -> list[Mark]:
    """What the maze has in its cells, to follow its rule. A frame sets it apart from other pictures."""
    further = (SIGN_GAP + 0.5) * size
    center = words.left - further if design.page.right_to_left else words.right + further, paragraph.center[1]
    center = clamped(center[0], paragraph.left + size / 2, paragraph.right - size / 2), center[1]
    role, pen = ROLES[slot.entry.pictured_role], pen_for(design, slot.entry, slot.fitted.at.scale, answer=False)
    if slot.entry.shown_text:
        return _shown_token(design, slot.entry, Box.at(center, size, size / slot.entry.diagram.tokens.stretch), pen)
    cell, room = _frame(Box.at(center, size), pen), _SIGN_IN_FRAME * size
    if (what := slot.entry.token_picture) and views.placing(slot.entry.puzzle.view).shows_picture(slot.entry, size / 2):
        return [cell, *picture(design, what, Box.at(center, _PICTURE * size))]
    at = Transform(_PLAIN_SIGN * room / SIGN_RADIUS, *center)
    return [cell, *_sign(role.signs[0], at, _inked(pen, role, ""), room > _LEAST_HOLES)]


def example_marks(design: Design, slot: Slot) -> list[Mark]:
    if not (example := slot.example):
        return []
    entry, at = example.entry, example.fitted.at
    cell, ink = entry.diagram.opening * at.scale, crayon_ink(design)
    pen = pen_for(design, slot.entry, slot.fitted.at.scale, answer=False)
    pen = pen._replace(
        weight=clamped(_WALL * cell, THINNEST, 2), route=ink, route_weight=min(_ROUTE * cell, _BOLDEST_IN_EXAMPLE)
    )
    marks = [_frame(example.box, pen), *design.type.tag.label(example.title, example.title_box)]
    marks += entry.diagram.marks(at, pen)
    marks += answer_marks(design, example.fitted, Stroke(ink, pen.route_weight))
    return marks + token_marks(design, entry, at, pen, answer=True)


def legend_marks(design: Design, slot: Slot) -> list[Mark]:
    marks: list[Mark] = [Path(paths.line(*box.corners[:2]), stroke=Stroke(BLACK, _BLANK)) for box in slot.legend.blanks]
    marks += (Path(paths.rounded(box, _CORNER), stroke=Stroke(MID, THINNEST)) for box in slot.legend.frames)
    for kind, text, box, align, is_on_plate in slot.legend.texts:
        if is_on_plate:
            marks += _on_plate(kind.face, [text], box.center, kind.size, (BLACK, WHITE))
        else:
            marks += kind.block(text, box, align).marks
    return marks
