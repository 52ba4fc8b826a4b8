"""The words and pictures that go with a puzzle's tokens.

Under a maze stand blanks or boxes to write in, texts too long for their cells, and what an answer writes out. Beside
the heading of a book's first of each kind stands a tiny solved example.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.errors import joined, made_of
from bookbuilder.base.geometry import Box, Point
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import Fit, fit_answer
from bookbuilder.marks.text import Type
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.making import stretched_mesh, tiled_mesh
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, locale_of
from bookbuilder.plan.placing.boxes import BOX_HEIGHTS, Boxes, empty_boxes, filled_boxes
from bookbuilder.plan.placing.legibility import PLATE, least_type, token_sizes
from bookbuilder.plan.placing.word_lists import word_lines
from bookbuilder.puzzles.kind import Demo, WordList
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.labels.alphabets import is_letter
from bookbuilder.puzzles.labels.rude import with_clean_decoys
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.roles import ANSWER
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.lines import quiz_text

_ABOVE, _ABOVE_IN_ANSWER = 7, 4  # points
# Points from one blank to the next, each with the most rows that it is worth. A child's capital needs about 7 mm.
_BLANKS = ((38, 1), (33, 1), (28, 1), (33, 2), (28, 2), (24, 3), (21, 99))
_LINE, _SPACE, _ROW = 0.82, 0.7, 1.05  # of that: a blank's own length, the room between words, and a row's height
_PUNCTUATION = 0.5  # and the room for a comma
_AFTER_MARK, _APART, _LEADING = 0.4, 1.1, 1.55  # in sizes of a list's type
_ENDLESS = 1e6
# For an example, in points.
_LEAST_CELLS, _LARGEST_CELL = (19, 16, 14), 90
_MOST = (0.37, 0.22)  # of the width and height of its maze's part of the page, unless it is the smallest
_PADDING, _END, _WALL = 5, 10, 2


class Inscription(NamedTuple):
    kind: Type
    text: str
    box: Box
    align: str = "start"
    is_on_plate: bool = False  # as a question is in its cell


class Legend(NamedTuple):
    """Blanks and texts. Their boxes hang from a height of nought, until they are put `under` a maze."""

    depth: float = 0
    blanks: tuple[Box, ...] = ()  # in the order that they are filled in
    texts: tuple[Inscription, ...] = ()
    overflow: bool = False  # there was no room for them
    frames: tuple[Box, ...] = ()  # round some of the texts

    def under(self, top: float) -> "Legend":
        texts = tuple(one._replace(box=one.box.moved(0, top)) for one in self.texts)
        blanks, frames = (tuple(box.moved(0, top) for box in boxes) for boxes in (self.blanks, self.frames))
        return Legend(self.depth, blanks, texts, frames=frames)


def _length(letters: Sequence[str]) -> float:
    """The length of a word, in blanks."""
    return sum(1 if is_letter(letter) else _PUNCTUATION for letter in letters)


def _rows(words: Sequence[list[str]], room: float) -> list[list[list[str]]]:
    """The words of each row, with `room` in blanks. A word is broken only if no row could hold it."""
    most, rows = max(int(room), 1), [list[list[str]]()]
    for word in words:
        for part in [word] if _length(word) <= room else (word[n : n + most] for n in range(0, len(word), most)):
            if rows[-1] and sum(_length(other) + _SPACE for other in rows[-1]) + _length(part) > room:
                rows.append([])
            rows[-1].append(part)
    return rows


def _blanks(design: Design, text: str, room: Box) -> Legend:
    """A blank for each letter of a text. Punctuation is printed, since no cell holds it."""
    words, kind = [clusters(word) for word in text.split()], design.type.token
    sizes = [(size, most) for size, most in _BLANKS if max(map(_length, words)) * size <= room.width] or _BLANKS[-1:]
    size = next((size for size, most in sizes if len(_rows(words, room.width / size)) <= most), sizes[-1][0])
    step = -size if kind.face.runs_leftward(text) else size
    blanks, texts, top = list[Box](), list[Inscription](), room.top
    kind = kind._replace(size=max(0.7 * size, kind.smallest))
    for row in _rows(words, room.width / size):
        x, top = room.center[0] - step * (sum(_length(word) + _SPACE for word in row) - _SPACE) / 2, top - _ROW * size
        for word in row:
            for letter in word:
                middle, x = x + step * _length([letter]) / 2, x + step * _length([letter])
                if is_letter(letter):
                    blanks.append(Box.at((middle, top + size / 2), _LINE * size, size))
                else:  # on the line
                    place = Box.at((middle, top + kind.size * kind.face.digit_height / 2), 1.4 * kind.size)
                    texts.append(Inscription(kind, "\u200f" * (step < 0) + letter, place, "center"))
            x += step * _SPACE
    return Legend(room.top - top + 0.25 * kind.size, tuple(blanks), tuple(texts))


def _word_lines(design: Design, listed: WordList, room: Box) -> Legend:
    if not (lines := word_lines(design, listed, room)):
        return Legend(_ENDLESS)
    texts = tuple(Inscription(*text, "center") for text in lines.texts)
    return Legend(lines.depth, tuple(lines.blanks), texts, frames=(lines.bank,) if lines.bank else ())


def _height(kind: Type, text: str, width: float) -> float:
    block = kind.block(text, Box(0, -_ENDLESS, width - 0.1, 0), "start", place=0)
    return max(block.box.height + 0.2, kind.size * (_LEADING + (block.lines - 1) * kind.leading))


def _in_columns(widths: Sequence[float], room: Box) -> Iterator[tuple[float, float, bool]]:
    """The left and right of each item, and whether it starts a row. One of over half the room has a row to itself."""
    short = [width for width in widths if 2 * width <= room.width]
    step = max(short, default=room.width)
    columns, column = min(int(room.width / step), len(short)), 0
    whole = min(max([columns * step, *widths]), room.width)
    left = room.center[0] - whole / 2
    for width in widths:
        if width in short:
            yield left + column * step, left + (column + 1) * step, not column
            column = (column + 1) % columns
        else:
            yield left, left + whole, True
            column = 0


def _list(design: Design, entry: Entry, marks: dict[int, str], room: Box, answer: bool) -> Legend:
    """The texts that gave way to marks, each once, in as many columns as fit: the questions, and then the answers."""
    size = max(least_type(design, answer), 0 if answer else design.type.small.size)
    bold, plain = (kind._replace(size=size, smallest=size) for kind in (design.type.token, design.type.listed))
    listed = {marks[token.cell]: quiz_text(token.text) for token in entry.puzzle.tokens if token.cell in marks}
    mark_width = max(*map(bold.width, listed), 0.75 * size) + 2 * PLATE[0] * size
    indent, texts, top = mark_width + _AFTER_MARK * size, list[Inscription](), room.top
    for are_questions in (True, False):
        some = sorted((mark for mark in listed if mark.isupper() == are_questions), key=lambda mark: (len(mark), mark))
        widths = [indent + plain.width(listed[mark]) + _APART * size for mark in some]
        bottom = top
        for mark, (left, right, starts_row) in zip(some, _in_columns(widths, room)):
            top = bottom if starts_row else top
            box = Box(left, top - _LEADING * size, left + mark_width, top)
            place = Box(left + indent, top - _height(plain, listed[mark], right - left - indent), right, top)
            texts.append(Inscription(bold, mark, box, "center", is_on_plate=are_questions))
            texts.append(Inscription(plain, listed[mark], place, design.page.start))
            bottom = min(bottom, place.bottom)
        top = bottom
    if design.page.right_to_left:
        texts = [one._replace(box=one.box.moved(2 * (room.center[0] - one.box.center[0]), 0)) for one in texts]
    return Legend(room.top - top, texts=tuple(texts))


def _written(design: Design, text: str, room: Box) -> Legend:
    """What an answer writes out. A line breaks between two sums, and not in one."""
    kind, lines = design.type.token.times(0.9), list[str]()
    for part in re.split(r"(?<=[,;]) ", text):
        is_room = lines and kind.width(f"{lines[-1]} {part}") < room.width - 1
        lines.append(f"{lines.pop()} {part}" if is_room else part)
    text = made_of("\n".join(lines), text)
    box = room.head(_height(kind, text, room.width))
    return Legend(box.height, texts=(Inscription(kind, text, box, "center"),))


def _boxes(design: Design, entry: Entry, room: Box, answer: bool) -> Boxes | None:
    if not (boxed := KINDS[entry.puzzle.kind].boxes):
        return None
    answers = list(map(quiz_text, boxed(entry.puzzle, solution(entry.puzzle))))
    if answer:
        return filled_boxes(design, answers, room)
    longest = max(ANSWER.texts_in(entry.puzzle).values(), key=len)  # of all, or the boxes would hint at the right ones
    height, has_caption = entry.box_height, entry.order.per_page == 1 or entry.box_height == BOX_HEIGHTS[0]
    return empty_boxes(design, len(answers), longest, height, room, has_caption) if height else None


def legend_for(design: Design, entry: Entry, frame: Box, scale: float, answer: bool) -> Legend:
    """All that stands under a maze at that scale, as wide as its frame."""
    if entry.is_route_only:
        return Legend()
    if not entry.puzzle.tokens:
        return Legend()
    kind, puzzle, parts = KINDS[entry.puzzle.kind], entry.puzzle, list[Legend]()
    room = frame._replace(top=0, bottom=-_ENDLESS)
    if marks := token_sizes(design, entry, scale, answer).marks:
        parts.append(_list(design, entry, marks, room, answer))
    if boxes := _boxes(design, entry, room, answer):
        parts.append(Legend(boxes.depth, texts=tuple(Inscription(*one) for one in boxes.texts), frames=boxes.frames))
    elif answer and kind.written and (text := kind.written(puzzle, solution(puzzle))):
        parts.append(_written(design, quiz_text(text), room))
    if not answer and kind.blanks:
        parts.append(_blanks(design, kind.blanks(puzzle), room))
    if not answer and kind.word_list:
        parts.append(_word_lines(design, kind.word_list(puzzle), room))
    found = Legend()
    for part in parts:
        depth = found.depth + (_ABOVE_IN_ANSWER if answer else _ABOVE)
        part = part.under(-depth)
        found = Legend(
            depth + part.depth, found.blanks + part.blanks, found.texts + part.texts, frames=found.frames + part.frames
        )
    return found


class Example(NamedTuple):
    entry: Entry
    title: str
    box: Box
    title_box: Box
    fitted: Fit

    def hung_from(self, top: Point) -> "Example":
        """The example, moved so that the middle of its top edge is there."""
        dx, dy = top[0] - self.box.center[0], top[1] - self.box.top
        fitted = self.fitted._replace(at=self.fitted.at.moved(dx, dy))
        return self._replace(box=self.box.moved(dx, dy), title_box=self.title_box.moved(dx, dy), fitted=fitted)


def demo_puzzle(demo: Demo, texts: Sequence[str], mirrored: bool, stretch: float = 1) -> tuple[Puzzle, list[int]]:
    """The puzzle of a demo, with those texts on its first tokens, and its route."""
    mesh = stretched_mesh(demo.patch[:2], stretch) if stretch > 1 else tiled_mesh("square", demo.patch)
    way = -1 if mirrored and not demo.panels else 1
    across = len(mesh) // demo.patch.rows
    place = [row * across + column for row in range(demo.patch.rows) for column in range(across)[::way]]
    route, *others = ([place[n] for n in cells] for cells in (demo.route, *demo.corridors))
    passages = {(min(step), max(step)) for cells in (route, *others) for step in pairwise(cells)} - {*demo.stairs}
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (side, 0)))
        for cell, side in ((route[0], -way), (route[-1], way))
    )
    tokens = tuple(token._replace(cell=place[token.cell]) for token in demo.tokens)
    arrows = tuple((place[tail], place[head]) for tail, head in demo.arrows)
    maze = Maze(mesh, doors_of(mesh, sorted(passages)))
    puzzle = Puzzle(maze, start, finish, 1, tokens=tokens, arrows=arrows, stairs=demo.stairs, panels=demo.panels)
    return puzzle.with_texts({token.cell: text for token, text in zip(tokens, texts)}), route


def _framed(design: Design, entry: Entry, title: str, cell: float) -> Example:
    bounds, kind = entry.diagram.bounds, design.type.tag
    above = kind.size * 0.2 * bool(entry.puzzle.panels)  # their labels may be taller than the room that they have
    width, height = bounds.width * cell / UNIT + 2.15 * _END + 2 * _WALL, bounds.height * cell / UNIT + _WALL
    box = Box(0, 0, max(width, kind.width(title) + 1) + 2 * _PADDING, height + above + 1.3 * kind.size + 2 * _PADDING)
    frame = Box.at((box.center[0], _PADDING + height / 2), width, height)
    title_box = box.inset(_PADDING, 0.6 * _PADDING).head(1.4 * kind.size)
    return Example(entry, title, box, title_box, fit_answer(entry.diagram, frame, _END, _WALL))


def examples(design: Design, entry: Entry, box: Box) -> Iterator[Example]:
    """The examples that suit a maze in that box, from type as large as a puzzle's down to an answer's."""
    if not (demo := KINDS[entry.puzzle.kind].example):
        return
    texts, word = demo.texts(entry.puzzle, locale_of(design))
    puzzle, route = demo_puzzle(demo, texts, design.page.right_to_left, entry.diagram.tokens.stretch)
    puzzle = with_clean_decoys(
        replace(puzzle, kind=entry.puzzle.kind, rule=entry.puzzle.rule), route, design.book.language
    )
    drawn = diagram_of(puzzle, route, DiagramOptions("walls", entry.rounded))
    shown, title = entry._replace(puzzle=puzzle, diagram=drawn, is_example=True), design.words["example"]
    ratio = least_type(design, answer=False) / least_type(design, answer=True)

    def will_do(cell: int, wanted: float) -> bool:
        sizes = token_sizes(design, shown, cell / UNIT, answer=True)
        return sizes.legibility >= wanted and not sizes.marks

    for least, wanted in [*((cell, ratio) for cell in demo.roomy_cells), *zip(_LEAST_CELLS, (ratio, sqrt(ratio), 1))]:
        if cell := next((cell for cell in range(least, _LARGEST_CELL) if will_do(cell, wanted)), None):
            example = _framed(design, shown, joined(": ", title, word), cell)
            is_modest = example.box.width < _MOST[0] * box.width and example.box.height < _MOST[1] * box.height
            if is_modest or (least == _LEAST_CELLS[-1] and example.box.width < box.width):
                yield example
