"""Sets a maze's task, rule and story. They wrap, and take the room that they need from the maze."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bookbuilder.base.errors import joined, made_of
from bookbuilder.base.geometry import Box
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, shows_level
from bookbuilder.typeset.breaks import words

# Lengths are points. A maze is alone on its page, or shares it.
AFTER_NUMBER = 10
_METER_ALONE, _METER_SHARED = 125, 130  # the width kept for the level
_TASK_ALONE, _TASK_SHARED = 150, 80  # the least width for a task in the heading
_SHARED_TASK, _SHARED_TEXT = 0.66, 0.8  # times the size of their type
# Times a bold task's size, and the most lines that it may have at it.
_LOUD = ((1, 1), (0.88, 1), (0.8, 1), (0.88, 2), (0.75, 3))
_RULE_SIZE, _TIGHT = 0.85, 0.75  # times that of the body, under a bold task; times that of notes, where room is short
_LEAST_STORY = 12
_LEADING, _TIGHT_LEADING = 1.3, 1.15
_APART = 0.45  # between two texts, in sizes of the second
_SIGN, SIGN_GAP = 2.1, 0.22  # a picture after a rule: in sizes of its type; of its own size
_SHOWN = 2.9  # the height of a token that the rule is about, in sizes of its type
_MOST_SHOWN = 0.38  # of the width that it shares with the rule
_LEAST_SHOWN_ALONE, _LEAST_SHOWN_SHARED = 54, 36  # where that type is plain, and room is not short
_ENDLESS = 1e6


class Paragraph(NamedTuple):
    kind: Type
    text: str
    is_loud: bool = False  # it is in the chapter's color
    box: Box = Box(0, 0, 0, 0)
    align: str = "start"
    sign: float = 0  # the width of a token's picture that follows it, within its box
    stretch: float = 1  # that width, against its height


class Heading(NamedTuple):
    paragraphs: tuple[Paragraph, ...]
    bottom: float  # of them, and of the row with the maze's number


@lru_cache(maxsize=512)
def _measured(kind: Type, text: str, width: float) -> tuple[int, float]:
    block = kind.block(text, Box(0, -_ENDLESS, max(width, 3 * kind.size), 0), "start", place=0)
    return block.lines, max(kind.size * (1.1 + (block.lines - 1) * kind.leading), block.box.height + 0.1)


def measured(kind: Type, text: str, width: float) -> tuple[int, float]:
    """How many lines a text takes, and its height, which is the same with and without descenders."""
    return _measured(kind, text, round(width - 0.1, 1))  # a hair less, so that it surely fits when it is painted


def stacked(paragraphs: Sequence[Paragraph], box: Box) -> Heading:
    """Places paragraphs from the top of the box down."""
    placed, top = list[Paragraph](), box.top
    for paragraph in (one for one in paragraphs if one.text):
        top -= _APART * paragraph.kind.size * bool(placed)
        width = box.width - (1 + SIGN_GAP) * paragraph.sign
        height = max(measured(paragraph.kind, paragraph.text, width)[1], paragraph.sign / paragraph.stretch)
        placed.append(paragraph._replace(box=Box(box.left, top - height, box.right, top)))
        top -= height
    return Heading(tuple(placed), top)


def _broken_evenly(kind: Type, text: str, width: float) -> str:
    """Breaks a text of two lines after a sentence, or else near its middle, so that no word is left alone."""
    if measured(kind, text, width)[0] != 2 or "\n" in text:
        return text
    halves = [(text[:n].rstrip(" "), text[n:]) for n in accumulate(map(len, words(text)[:-1]))]
    fitting = [
        (first[-1:] not in ".?!؟।。？！", wider, first, rest)
        for first, rest in halves
        for wider in [max(kind.width(first), kind.width(rest))]
        if wider < width - 1
    ]
    return made_of("\n".join(min(fitting)[2:]), text) if fitting else text


def _plain_type(design: Design, alone: bool, tight: bool) -> Type:
    if tight:
        return design.type.note.times(_TIGHT)._replace(leading=_TIGHT_LEADING)
    return (design.type.aside if alone else design.type.note)._replace(leading=_LEADING)


def _loud_type(design: Design, task: str, width: float, alone: bool, sign: float = 0) -> Type | None:
    """The largest that holds it, and a picture of `sign` times its size. None if it reads better in plain type."""
    if not design.theme.maze_page.task_in_heading:
        return None
    for size, most in _LOUD:
        kind = design.type.task.times(size * (1 if alone else _SHARED_TASK))
        if measured(kind, task, width - (1 + SIGN_GAP) * sign * kind.size)[0] <= most:
            return kind
    return None


def _rule_and_rest(design: Design, entry: Entry, width: float, alone: bool, tight: bool, align: str) -> list[Paragraph]:
    """The rule is bold at any size."""
    plain, stretch = _plain_type(design, alone, tight), entry.diagram.tokens.stretch
    sign = _SHOWN * stretch if entry.shown_text else _SIGN * bool(entry.pictured_role)
    widest = _MOST_SHOWN * width if entry.shown_text else _ENDLESS
    loud = None if tight else _loud_type(design, entry.task, width, alone, min(sign, widest / design.type.task.size))
    kind = loud or plain._replace(face=design.type.label.face)
    if entry.shown_text and not (loud or tight):
        sign = max(sign, stretch * (_LEAST_SHOWN_ALONE if alone else _LEAST_SHOWN_SHARED) / kind.size)
    sign = min(sign, widest / kind.size)
    text = _broken_evenly(kind, entry.task, width - (1 + SIGN_GAP) * sign * kind.size)
    rule = Paragraph(
        kind, text, design.theme.maze_page.task_in_heading, align=align, sign=sign * kind.size, stretch=stretch
    )
    return [rule, Paragraph(plain.times(_RULE_SIZE if alone and not tight else 1), entry.rule, align=align)]


def _task_and_rule(design: Design, entry: Entry, width: float, alone: bool, tight: bool, align: str) -> list[Paragraph]:
    if entry.leads_with_rule:
        return _rule_and_rest(design, entry, width, alone, tight, align)
    plain = _plain_type(design, alone, tight)
    if tight:
        return [Paragraph(plain, joined(" ", entry.task, entry.rule), align=align)]
    task, rule = Paragraph(plain, entry.task, align=align), Paragraph(plain, entry.rule, align=align)
    if loud := _loud_type(design, entry.task, width, alone):
        return [task._replace(kind=loud, is_loud=True), rule._replace(kind=plain.times(_RULE_SIZE if alone else 1))]
    return [task, rule]


def _story(design: Design, entry: Entry, alone: bool) -> Paragraph:
    kind = design.type.body.times(1 if alone else _SHARED_TEXT)
    size = max(kind.size, _LEAST_STORY)
    return Paragraph(kind._replace(size=size, smallest=size, leading=_LEADING), entry.story)


def heading_row(design: Design, box: Box, alone: bool) -> Box:
    """The row for a maze's number. A bare page has it only where the theme puts the task or the level there."""
    book, measures = design.book, design.theme.maze_page
    if book.is_bare and not (measures.task_in_heading or (book.shows_difficulty and not measures.level_in_footer)):
        return box.head(0)
    height = measures.heading * design.type.label.size * (1 if alone else 0.75)
    return box.head(max(height, 1.6 * design.type.tag.size))


def number_and_rest(design: Design, entry: Entry, head: Box) -> tuple[Box, Box]:
    """Splits a row that a maze's number shares with its task."""
    if design.book.is_bare:
        return design.page.split(head, 0)
    digits = design.type.label.times(0.9).width(str(entry.number)) + 0.3 * head.height
    return design.page.split(head, max(head.height, digits), AFTER_NUMBER)


def after_number(design: Design, entry: Entry, head: Box, alone: bool) -> Box:
    """What the maze's number and level leave of their row."""
    rest = number_and_rest(design, entry, head)[1]
    if not shows_level(design, entry) or design.theme.maze_page.level_in_footer:
        return rest
    return design.page.split(rest, rest.width - (_METER_ALONE if alone else _METER_SHARED * design.page.scale**0.5))[0]


def in_column(design: Design, entry: Entry, column: Box, alone: bool, tight: bool = False) -> Heading:
    """Sets the task and rule beside the maze's number: level with it, or running on below it."""
    align = "center" if design.book.is_bare and not entry.story else design.page.start
    paragraphs = _task_and_rule(design, entry, column.width, alone, tight, align)
    height = column.top - stacked(paragraphs, column).bottom
    found = stacked(paragraphs, column.less(top=max(column.height - height, 0) / 2))
    return found._replace(bottom=min(found.bottom, column.bottom))


def with_story(design: Design, entry: Entry, above: Heading, box: Box, alone: bool) -> Heading:
    """Adds the maze's story under a heading, as wide as the box."""
    story = _story(design, entry, alone)
    under = stacked([story], box._replace(top=above.bottom - _APART * story.kind.size))
    return Heading(above.paragraphs + under.paragraphs, under.bottom) if entry.story else above


def heading(design: Design, entry: Entry, head: Box, alone: bool, tight: bool = False) -> Heading:
    """Sets all of a maze's words across its part of the page. If it is `tight`, task and rule are in small type."""
    column = after_number(design, entry, head, alone)
    if design.theme.maze_page.task_in_heading and column.width > (_TASK_ALONE if alone else _TASK_SHARED):
        return with_story(design, entry, in_column(design, entry, column, alone, tight), head, alone)
    align = design.page.start if entry.story else "center"
    paragraphs = [_story(design, entry, alone), *_task_and_rule(design, entry, head.width, alone, tight, align)]
    found = stacked(paragraphs, head._replace(top=head.bottom - (4 if tight or not alone else 8)))
    return found if found.paragraphs else Heading((), head.bottom)


def beside(row: Box, picture: Box, gap: float) -> Box:
    """The wider part of a row that a picture stands in."""
    parts = (
        row._replace(right=min(picture.left - gap, row.right)),
        row._replace(left=max(picture.right + gap, row.left)),
    )
    return max(parts, key=lambda part: part.width)
