"""Divides a page among its mazes, and fits each maze in its part."""

from functools import partial
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, clamped
from bookbuilder.figures.markers import Fit, fit, fit_answer
from bookbuilder.figures.staging import fit_scene
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # columns and rows, on an upright page
# Lengths are points. A maze is alone on its page, or shares it.
_TILE_GAP = 18  # on a Letter page
_TALLEST_SIDEWAYS = 1.42  # times its width; in a taller tile, the caption would stand far from its maze
_AFTER_NUMBER = 10
_WORD_HEIGHT, _ARROW_TO_WORD = 1.25, 0.48  # times the size of its type
_METER_ALONE, _METER_SHARED = 125, 130  # the width kept for the level
_TASK_ALONE, _TASK_SHARED = 260, 165  # the least width for a task in the heading
_PICTURE_SHARE, _PICTURE_RANGE = 0.125, (24, 66)  # of the frame's size; the least and most
_ARROW, _ARROW_TO_PICTURE = (5, 8.5), (5, 10)  # the least and most for a head
_STAR_SHARE, _STAR_RANGE = 0.075, (10, 30)  # at the end of an answer, likewise


class Slot(NamedTuple):
    entry: Entry
    answer: bool
    head: Box  # number and difficulty
    task: Box
    frame: Box
    foot: Box | None  # for the page reference, unless that stands beside the folio
    fitted: Fit

    @property
    def opening(self) -> float:
        """The narrowest, in points."""
        return self.entry.figure.opening * self.fitted.at.scale


class Bands(NamedTuple):
    head: Box
    body: Box
    foot: Box


def bands(design: Design, live: Box, answers: bool = False) -> Bands:
    """A page's running head, body and footer."""
    row = 1.45 * design.type.small.size
    head = 2.2 * design.type.small.size + 6 if design.book.is_worksheets and not answers else row
    return Bands(live.head(head), live.less(top=head + 0.9 * design.type.small.size, bottom=1.45 * row), live.foot(row))


class Tiling(NamedTuple):
    columns: int
    rows: int
    sideways: bool = False  # it is read with the page turned a quarter clockwise


def usual_tiling(design: Design, per_page: int) -> Tiling:
    columns, rows = _ARRANGEMENTS[per_page]
    return Tiling(rows, columns) if design.page.box.width > 1.1 * design.page.box.height else Tiling(columns, rows)


def _tiles(design: Design, body: Box, tiling: Tiling) -> list[Box]:
    body = Box.around(map(from_page, body.corners)) if tiling.sideways else body
    return body.tiles(tiling.columns, tiling.rows, _TILE_GAP * design.page.scale, design.page.right_to_left)


def tiles(design: Design, live: Box, per_page: int) -> list[Box]:
    return _tiles(design, bands(design, live).body, usual_tiling(design, per_page))


def answer_tiles(design: Design, live: Box, tiling: Tiling) -> list[Box]:
    found = _tiles(design, bands(design, live, answers=True).body, tiling)
    spare = max(found[0].height - _TALLEST_SIDEWAYS * found[0].width, 0) * tiling.sideways
    return [tile.inset(0, spare / 2) for tile in found]


def from_page(p: Point) -> Point:
    """To the coordinates that sideways tiles are laid out in."""
    return p[1], -p[0]


def onto_page(p: Point) -> Point:
    return -p[1], p[0]


def _wall_room(design: Design, entry: Entry, size: float) -> float:
    """The heaviest that walls get in a frame of that size."""
    least, most = design.theme.walls.weight
    return max(design.book.style_of(entry.chapter).wall_weight or 0, min(most, max(size / 90, least)))


def _task_box(design: Design, entry: Entry, head: Box, under: Box, alone: bool) -> tuple[Box, Box]:
    """The task's place, in the heading or under it, and what is left for the maze."""
    meter = (_METER_ALONE if alone else _METER_SHARED * design.page.scale**0.5) * design.book.shows_difficulty
    beside = head.width - head.height - meter - _AFTER_NUMBER
    if design.theme.maze_page.task_in_heading and beside > (_TASK_ALONE if alone else _TASK_SHARED):
        return design.page.split(design.page.split(head, head.height, _AFTER_NUMBER)[1], beside)[0], under
    kind = design.type.aside if alone else design.type.note
    lines = 0 if not entry.task else 1.7 if kind.times(0.75).width(entry.task) < head.width else 2.8
    return under.head(lines * kind.size), under.less(top=lines * kind.size)


def _end_words(design: Design, frame: Box) -> tuple[Point, ...]:
    """The room for each. One that is far too long for a label is left to the dot and the star."""
    kind = design.type.tag
    sizes = tuple((kind.width(design.words[end]) + 1, _WORD_HEIGHT * kind.size) for end in ("start", "finish"))
    return sizes if max(sizes)[0] < frame.width / 2 else ()


def puzzle_slot(design: Design, entry: Entry, box: Box, alone: bool) -> Slot:
    measures = design.theme.maze_page
    head = box.head(max(measures.heading * design.type.label.size * (1 if alone else 0.75), 1.6 * design.type.tag.size))
    task, rest = _task_box(design, entry, head, box.less(top=head.height + 4), alone)
    foot = None if alone else rest.foot(1.5 * design.type.small.size)
    frame = rest.less(top=4, bottom=foot.height + 2 if foot else 5)
    if entry.scene:
        return Slot(entry, False, head, task, frame, foot, fit_scene(entry.figure, frame))
    size = min(frame.width, frame.height)
    pictures = clamped(_PICTURE_SHARE * sqrt(frame.width * frame.height), *_PICTURE_RANGE) if entry.pair else 0
    arrow = clamped(size / 55, *(_ARROW_TO_PICTURE if entry.pair else _ARROW)) * measures.arrows
    arrow = max(arrow, _ARROW_TO_WORD * design.type.tag.size * measures.end_words)
    fit_it = partial(fit, entry.figure, frame, arrow * entry.show_ends, pictures, _wall_room(design, entry, size))
    fitted = fit_it(_end_words(design, frame) if measures.end_words else ())
    if measures.end_words and entry.figure.opening * fitted.at.scale < design.theme.smallest_opening:
        fitted = max(fitted, fit_it(), key=lambda one: one.at.scale)  # a recorded maze must still print
    return Slot(entry, False, head, task, frame, foot, fitted)


def answer_slot(design: Design, entry: Entry, box: Box) -> Slot:
    rows = 1 if box.width > 11 * design.type.tag.size else 2
    head = box.head(1.6 * design.type.tag.size * rows)
    frame = box.less(top=head.height + 5)
    if entry.scene:
        return Slot(entry, True, head, head, frame, None, fit_scene(entry.figure, frame, answer=True))
    size = min(frame.width, frame.height)
    star, wall = clamped(_STAR_SHARE * size, *_STAR_RANGE), max(1.5, _wall_room(design, entry, size) / 2)
    fitted = fit_answer(entry.figure, frame, star, wall)
    return Slot(entry, True, head, head, frame, None, fitted)
