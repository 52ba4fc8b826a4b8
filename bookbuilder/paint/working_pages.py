"""The working pages before and after the chapters: copyright, how to solve, contents, tracker, notes, the user's."""

from itertools import pairwise
from math import ceil

from bookbuilder import views
from bookbuilder.art import paths
from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.catalog.colors import MID
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import fit
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Link, Mark, Path, Stroke
from bookbuilder.marks.text import Type
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Patch
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.wraparound import isbn_line
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.maze_marks import crayon_ink, marker_marks, pen_for
from bookbuilder.paint.vignettes import companions_of, row
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, has_dead_ends, own_steps
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.tiles import bands
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End, Puzzle

_ON_ONE_LINE = 0.72  # a page's title shrinks this far sooner than wrap
_TALLEST_TITLE = 0.25  # of the page's height
_MEASURE = 34  # ems: the longest line that is easy to read

# How to solve, in ems: a step's indent, the part of that for its number, the badge, and the step's least height.
_STEP_INDENT, _STEP_NUMBER, _STEP_BADGE, _LEAST_STEP = 2.4, 1.7, 1.6, 1.85
_STEP_GAP, _MOST_EXTRA_GAP = 0.7, 1.3  # ems between steps
_ROOM_FOR_LEVELS = 24  # ems: the least height that has a step on the levels
# Shares of an upright page's height: what the steps are centered in, what they spread to, and what they shrink to.
_STEPS_LEAST, _STEPS_SPREAD, _STEPS_MOST = 0.4, 0.5, 0.66
_WIDE_PAGE, _STEPS_WIDTH = 1.25, 0.55  # on a page so much wider than high, they take this share of its width
_TIGHT_LEADING = 1.15  # where even the smallest type is short of room
_LEAST_EXAMPLE = 100  # points of height; a smaller one would explain nothing
_ENDLESS = 1e6
# The worked example: its corridors by cell, and its arrows in points. Words stand by ends so many ems from its walls.
_EXAMPLE, _CORRIDORS = Patch(6, 4), ("0 6 7 1 2 3 9 15 16 10 4 5 11 17 23", "7 13 12 18 19", "9 8 14 20 21 22")
_ARROWS_IN_HEIGHT, _ARROW_SIZES, _CLEAR_FOR_WORDS = 22, (3, 11), 0.4

# The contents, in ems: the list's least width, a row's most height, and the column of chapter numbers with its gap.
_CONTENTS_WIDTH, _CONTENTS_ROW, _NUMBER_COLUMN, _NUMBER_GAP = 29, 3.3, 1.9, 0.6
_SPARE_ABOVE = 0.3  # the share of the spare height that goes above the list

# The tracker: the most points from ring to ring, and how much smaller the rings may be if that fills the last row.
_MOST_PITCH, _FULL_ROWS_BONUS = 80, 1.06
_TRACKER_PICTURES, _ROOMY_PITCH = 0.28, 34  # their share of its height, if that leaves so many points for each ring


def _headed(design: Design, page: Page, live: Box, title: str) -> tuple[list[Mark], Box]:
    """A page's title, folio and footer, and the room that they leave."""
    body = live._replace(bottom=bands(design, live).body.bottom)
    foot = furniture.folio(design, live, page.number) + furniture.footer_marks(design, live)
    if not title:
        return foot, body
    font, usual_height = design.type.heading.times(0.85), 2 * design.type.heading.size
    squeeze = body.width / max(font.width(title), 0.01) - 0.001
    font = font.times(squeeze) if "\n" not in title and _ON_ONE_LINE < squeeze < 1 else font
    # A title of several lines pushes the rest of the page down.
    font = font.for_all([(title, body.head(max(usual_height, _TALLEST_TITLE * body.height)))], "center")
    padding = 1.2 * font.size
    push = max(font.block(title, body).box.height + padding - usual_height, 0)
    words = font.block(title, body.head(usual_height + push), ink=design.inks.accent(page.chapter)).marks
    ornament, room = manner_of(design).page_heading(body.less(top=push))
    return words + ornament + foot, room


def copyright_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, book = plan.design, plan.design.book
    owner = joined(" ", "©", book.year, book.author or book.publisher)
    text = joined(
        "\n\n",
        joined("\n", book.title, book.subtitle, design.words.volume_label),
        joined("\n", owner if owner != "©" else "", design.words["rights"]),
        joined("\n", book.publisher, book.isbn and isbn_line(book.isbn)),
    )
    room = bands(design, live).body if book.footer else live
    return design.type.small.block(text, room, design.page.start, place=1).marks + furniture.footer_marks(design, live)


def _fitted_steps(body: Type, steps: list[str], room: Box, share: float) -> tuple[Type, list[float]]:
    """The largest type in which all the steps fit that share of the room's height, and the height of each."""
    font = body
    while True:
        column = room.less(left=_STEP_INDENT * font.size + 0.01)._replace(bottom=-_ENDLESS)
        fitted = font.for_all((step, column) for step in steps)
        blocks = [fitted.block(step, column, "start") for step in steps]
        heights = [max(block.box.height + _STEP_GAP * font.size, _LEAST_STEP * font.size) for block in blocks]
        if fitted.size == font.size and sum(heights) <= share * room.height:
            return font, heights
        if other := body.stand_in(" ".join(steps), font.size):
            return _fitted_steps(other, steps, room, share)
        if font.size <= font.smallest and font.leading > _TIGHT_LEADING:
            font = font._replace(leading=_TIGHT_LEADING)
        elif font.size <= font.smallest:  # they take from the example, and then close up
            return font, [height * min(1, room.height / sum(heights)) for height in heights]
        font = font.times(0.96)


def _worked_walls(design: Design, first: Entry, room: Box) -> list[Mark]:
    """A small walled maze in the pen of the book's first, with a crayon's line along it and a word at each end."""
    mesh = tiled_mesh("square", _EXAMPLE)
    passages = [(int(a), int(b)) for cells in map(str.split, _CORRIDORS) for a, b in pairwise(cells)]
    entrance, way_out = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (0, up)))
        for cell, up in ((0, 1), (len(mesh) - 1, -1))
    )
    puzzle = Puzzle(Maze(mesh, doors_of(mesh, passages)), entrance, way_out, rating=1)
    drawn = diagram_of(
        puzzle, solution(puzzle), DiagramOptions(design.book.style.paths, design.is_rounded(design.book.style))
    )
    arrow = clamped(room.height / _ARROWS_IN_HEIGHT, *_ARROW_SIZES)
    fitted = fit(drawn, room.inset(0, design.type.tag.size / 3), arrow)
    pen = pen_for(design, first._replace(diagram=drawn), fitted.at.scale, answer=False)
    weight = max(min(pen.weight, drawn.opening * fitted.at.scale / 6), THINNEST)
    marks = drawn.marks(fitted.at, pen._replace(weight=weight, route=crayon_ink(design)))
    marks += marker_marks(design, fitted, None, design.inks.accent())

    start, finish = (marker.box.moved(fitted.at.dx, fitted.at.dy) for marker in fitted.markers)
    font, words = design.type.label.times(0.85), design.words
    if start.bottom - fitted.at.box(drawn.bounds).top <= _CLEAR_FOR_WORDS * font.size:
        return marks
    upper = Box(start.right + 4, -font.size, room.right, font.size).moved(0, start.center[1])
    lower = Box(room.left, -font.size, finish.left - 4, font.size).moved(0, finish.center[1])
    font = font.for_all([(words["start"], upper), (words["finish"], lower)])
    return marks + font.block(words["start"], upper, "left").marks + font.block(words["finish"], lower, "right").marks


def how_to_solve(plan: Plan, page: Page, live: Box) -> list[Mark]:
    """Numbered steps, with a small solved maze over them, or on a wide page beside them."""
    design, split = plan.design, plan.design.page.split
    marks, room = _headed(design, page, live, design.words["how_to_solve"])
    names = ["start", "draw", "turn_back", "finish"] if has_dead_ends(plan.entries) else ["start", "draw", "finish"]
    names = list(own_steps(plan.entries)) or names
    has_meters = design.book.shows_difficulty and not all(entry.order.recipe.road for entry in plan.entries)
    if has_meters and room.height > _ROOM_FOR_LEVELS * design.type.body.size:
        names.append("levels")
    steps, is_wide = [design.words[f"how_to_{name}"] for name in names], room.width > _WIDE_PAGE * room.height
    words, art = split(room, _STEPS_WIDTH * room.width, gap=2.5 * design.type.body.size) if is_wide else (room, room)
    font, heights = _fitted_steps(design.type.body, steps, words, 1 if is_wide else _STEPS_MOST)
    em, digits = font.size, design.type.label._replace(size=font.size)
    words = Box.at(words.center, min(words.width, max(map(font.width, steps)) + _STEP_INDENT * em + 1), words.height)
    spare = (1 if is_wide else _STEPS_SPREAD) * words.height - sum(heights)
    gap = clamped(spare / len(steps), 0, _MOST_EXTRA_GAP * em)
    total = sum(heights) + gap * len(steps)
    has_example = (art.height if is_wide else art.height - total) > _LEAST_EXAMPLE
    if has_example and not is_wide:
        words = words.foot(total + max(0, _STEPS_LEAST * words.height - total) / 2)
        art = art._replace(bottom=words.top + em / 2)
    else:
        words = words.less(top=(words.height - total) / 2)
    for number, (step, height) in enumerate(zip(steps, heights), 1):
        badge, text = split(words.head(height + gap), _STEP_NUMBER * em, (_STEP_INDENT - _STEP_NUMBER) * em)
        marks += furniture.badge(digits, str(number), badge.center, _STEP_BADGE * em, design.inks.accent())
        marks += font.block(step, text, design.page.start).marks
        words = words.less(top=height + gap)
    if has_example:
        frame = Box.at(art.center, width=min(art.width, 380 * design.page.scale), height=0.94 * art.height)
        in_its_view = views.painting(plan.entries[0].puzzle.view).worked_example(design, plan.entries, frame)
        marks += in_its_view or _worked_walls(design, plan.entries[0], frame)
    return marks


def contents(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, body, em, split = plan.design, plan.design.type.body, plan.design.type.body.size, plan.design.page.split
    marks, room = _headed(design, page, live, design.words["contents"])
    chapters = len(design.book.all_chapters)
    titles = [*map(design.words.chapter_title, range(chapters)), design.words["answers"]][: len(plan.openings)]
    listed = [*zip(plan.openings, titles)][page.items.start : page.items.stop]
    for_numbers = (_NUMBER_COLUMN + _NUMBER_GAP) * em + design.type.small._replace(size=em).width("000") + 2
    wanted = max(_CONTENTS_WIDTH * em, max(map(body.width, titles), default=0) + for_numbers + 1)
    room = Box.at(room.center, min(room.width, wanted), room.height)
    height = min(_CONTENTS_ROW * em, room.height / max(len(listed), 1))
    room = room.less(top=min(2 * em, _SPARE_ABOVE * (room.height - height * len(listed))))
    place = Box(0, 1, room.width - for_numbers, height - 1)
    # A title may run on to a second line if there is the height. It is cut short sooner than make the others small.
    has_two_lines = place.height > (0.8 + 0.8 * body.leading) * em
    names = [body.shortened(title, place.width * (1.5 if has_two_lines else 1)) for _, title in listed]
    font = body.for_all((name, place.inset(0.01)) for name in names)
    folios = font._replace(face=design.type.small.face)  # never with writing lines through it
    for (opener, _), title in zip(listed, names):
        line, room = room.head(height), room.less(top=height)
        number, rest = split(line, _NUMBER_COLUMN * em, _NUMBER_GAP * em)
        name, folio = split(rest, place.width, gap=1)
        if opener.chapter < chapters:
            digits, ink = design.type.label._replace(size=em), design.inks.accent(opener.chapter)
            marks += manner_of(design).list_number(str(opener.chapter + 1), digits, number, ink)
        block = font.block(title, name.inset(0, 1), design.page.start)
        if (leader := split(name, block.box.width, gap=em / 2)[1]).width > em:
            baseline = leader.center[1] - 0.3 * em
            dots = paths.line((leader.left, baseline), (leader.right, baseline))
            marks.append(furniture.dotted(dots, MID, weight=em / 9, spacing=em / 2.4))
        marks += [*block.marks, *folios.label(str(opener.number), folio, design.page.end), Link(line, opener.number)]
    return marks


def tracker(plan: Plan, page: Page, live: Box) -> list[Mark]:
    """A numbered ring for each maze, to color in when it is solved."""
    design, body, label, count = plan.design, plan.design.type.body, plan.design.type.label, len(page.items)
    marks, room = _headed(design, page, live, design.words["tracker"])
    note_height = max(3 * body.size, room.height / 5)
    note = body.block(design.words["tracker_note"], room.head(note_height), place=0)
    room = room._replace(top=note.box.bottom - body.size)
    companions = companions_of(design, plan.entries, skip=3, count=3)
    if companions and (1 - _TRACKER_PICTURES) * room.width * room.height > count * _ROOMY_PITCH**2:
        marks += row(design, companions, room.foot(_TRACKER_PICTURES * room.height - body.size), 3)
        room = room.less(bottom=_TRACKER_PICTURES * room.height)

    def pitch_in(columns: int) -> float:
        return min(room.width / columns, room.height / ceil(count / columns), _MOST_PITCH)

    def merit(columns: int) -> tuple[float, int]:
        return round(pitch_in(columns) * (1 if count % columns else _FULL_ROWS_BONUS), 3), columns

    columns = max(range(1, count + 1), key=merit)
    pitch, rows = pitch_in(columns), ceil(count / columns)
    lift = 0.3 * (room.height - pitch * rows)
    field = Box.at(room.center, pitch * columns, pitch * rows).moved(0, lift)
    radius, weight = 0.43 * pitch, max(furniture.RULE, pitch / 38)
    type_size, number_width = max(0.3 * pitch, label.smallest), max(0.72 * pitch, 2.4 * label.smallest)
    font = label._replace(size=type_size).for_all([(str(page.items.stop), Box.at((0, 0), number_width, pitch))])
    for item, tile in zip(page.items, field.tiles(columns, rows, 0, design.page.right_to_left)):
        ring = Stroke(design.inks.accent(plan.entries[item].chapter), weight)
        marks += [Path(paths.circle(tile.center, radius), stroke=ring), *font.block(str(item + 1), tile).marks]
    return marks + note.marks


def draw_your_own(plan: Plan, page: Page, live: Box) -> list[Mark]:
    """A grid of dots to draw a maze on."""
    marks, room = _headed(plan.design, page, live, plan.design.words["draw_your_own"])
    pitch, inner = 36 * plan.design.page.scale, room.inset(3, 6)
    columns, rows = int(inner.width / pitch), int(inner.height / pitch)
    field = Box.at(room.center, columns * pitch, rows * pitch)
    centers = ((field.left + x * pitch, field.bottom + y * pitch) for x in range(columns + 1) for y in range(rows + 1))
    return [*marks, Path(paths.combined(paths.circle(center, radius=1.6) for center in centers), MID, shared=room)]


def notes(plan: Plan, page: Page, live: Box) -> list[Mark]:
    marks, room = _headed(plan.design, page, live, plan.design.words["notes"])
    pitch = max(26, 2 * plan.design.type.body.size)
    lines = range(1, int(room.height / pitch) + 1)
    return marks + [furniture.rule(room.left, room.right, room.top - n * pitch, MID) for n in lines]


def own_text(plan: Plan, page: Page, live: Box) -> list[Mark]:
    assert page.extra
    font, text = plan.design.type.body, page.extra.text
    marks, room = _headed(plan.design, page, live, page.extra.title)
    column = Box.at(room.center, min(room.width, _MEASURE * font.size), room.height)
    return marks + font.block(text, column if font.fits(text, column) else room, "start", place=0).marks
