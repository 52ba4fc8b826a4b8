"""Divides a page among its mazes, and fits each maze in its part."""

from math import sqrt
from typing import NamedTuple

from bookbuilder.geometry import Box
from bookbuilder.layout.look import Look
from bookbuilder.layout.markers import Fit, fit
from bookbuilder.layout.puzzles import Puzzle

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # columns and rows, on an upright page


class Slot(NamedTuple):
    puzzle: Puzzle
    answer: bool
    head: Box  # number and difficulty
    task: Box
    frame: Box
    foot: Box | None  # for the page reference, unless that stands beside the folio
    fitted: Fit

    @property
    def opening(self) -> float:
        """The narrowest, in points."""
        return self.puzzle.figure.narrowest * self.fitted.at.scale


class Bands(NamedTuple):
    head: Box
    body: Box
    foot: Box


def bands(look: Look, live: Box, answers: bool = False) -> Bands:
    """A page's running head, body and footer."""
    row = 1.45 * look.small.size
    head = 2.2 * look.small.size + 6 if look.worksheets and not answers else row
    return Bands(live.head(head), live.less(top=head + 0.9 * look.small.size, bottom=1.45 * row), live.foot(row))


def tiles(look: Look, live: Box, per_page: int, answers: bool = False) -> list[Box]:
    columns, rows = _ARRANGEMENTS[per_page]
    if look.page.width > 1.1 * look.page.height:
        columns, rows = rows, columns
    return bands(look, live, answers).body.tiles(columns, rows, 18 * look.scale, look.right_to_left)


def _wall_room(look: Look, size: float) -> float:
    return max(
        look.book.style.wall_weight or 0, min(look.theme.wall_weight[1], max(size / 90, look.theme.wall_weight[0]))
    )


def puzzle_slot(look: Look, puzzle: Puzzle, box: Box, alone: bool) -> Slot:
    row = (2.2 if look.is_round else 1.7) * look.label.size * (1 if alone else 0.75)
    head = box.head(max(row, 1.6 * look.tag.size))
    rest = box.less(top=head.height + 4)
    task = rest.head(0)
    stars = (125 if alone else 130 * look.scale**0.5) * look.shows_difficulty
    beside = box.width - head.height - stars - 10
    if look.is_round and beside > (260 if alone else 165):
        task = look.split(look.split(head, head.height, 10)[1], beside)[0]
    elif puzzle.task:
        kind = look.aside if alone else look.note
        task = rest.head(kind.size * (1.7 if kind.times(0.75).width(puzzle.task) < box.width else 2.8))
        rest = rest.less(top=task.height)
    foot = None if alone else rest.foot(1.5 * look.small.size)
    frame = rest.less(top=4, bottom=foot.height + 2 if foot else 5)
    size = min(frame.width, frame.height)
    pictures = min(max(0.125 * sqrt(frame.width * frame.height), 24), 66) if puzzle.pair else 0
    arrow = min(max(size / 55, 5), 10 if puzzle.pair else 8.5) * (1.25 if look.theme.smallest_type > 12 else 1)
    fitted = fit(puzzle.figure, frame, arrow * puzzle.show_ends, pictures, _wall_room(look, size))
    return Slot(puzzle, False, head, task, frame, foot, fitted)


def answer_slot(look: Look, puzzle: Puzzle, box: Box) -> Slot:
    rows = 1 if box.width > 11 * look.tag.size else 2
    head = box.head(1.6 * look.tag.size * rows)
    frame = box.less(top=head.height + 5)
    size = min(frame.width, frame.height)
    fitted = fit(puzzle.figure, frame, min(max(size / 45, 3.6), 8), wall=max(1.5, _wall_room(look, size)))
    return Slot(puzzle, True, head, head, frame, None, fitted)
