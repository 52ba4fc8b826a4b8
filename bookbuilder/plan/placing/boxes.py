"""Numbered boxes under a maze, to write answers in. An answer page fills them. Lengths are points."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.typeset.breaks import clusters

BOX_HEIGHTS = (40, 26)  # for a child's figures; and where room is short
_FOR_LETTER, _NARROWEST = 0.28, 0.85  # in heights: the room for a written letter, and the least for a box
_WIDEST = 1.6  # times what a box needs, where there is room to spare
_APART = 4
_ROW, _PADDING = 1.5, 0.35  # in sizes of type: a line's height, and the room beside a text


class Boxes(NamedTuple):
    depth: float
    frames: tuple[Box, ...]  # in the order that they are filled in
    texts: tuple[tuple[Type, str, Box, str], ...]  # each with its alignment


def _places(design: Design, count: int, least: float, most: float, height: float, room: Box) -> list[Box]:
    """So many places from `least` to `most` wide, in even rows that are read as the book is."""
    rows = ceil(count / max(int((room.width + _APART) / (least + _APART)), 1))
    across = ceil(count / rows)
    step = min(most + _APART, (room.width + _APART) / across)
    way, (middle, _) = -1 if design.page.right_to_left else 1, room.center
    centers = (
        (
            middle + way * step * (n % across - (across - 1) / 2),
            room.top - height / 2 - n // across * (height + _APART / 2),
        )
        for n in range(count)
    )
    return [Box.at(center, step - _APART, height) for center in centers]


def empty_boxes(design: Design, count: int, longest: str, height: float, room: Box, has_caption: bool) -> Boxes:
    """Boxes that are all wide enough for the longest text, each with its number in a corner."""
    tag, caption, texts = design.type.tag, design.words["write_answers"], []
    kind, row = tag._replace(face=design.type.token.face), _ROW * tag.size
    if has_caption and tag.width(caption) < room.width - 1:
        texts.append((tag, caption, room.head(row), "center"))
    rest, number = room.less(top=(row + _PADDING * tag.size) * len(texts)), kind.width(str(count)) + _APART
    least = max(_NARROWEST * height, _FOR_LETTER * height * len(clusters(longest)) + number)
    places = _places(design, count, least, _WIDEST * least, max(height, row), rest)
    for n, place in enumerate(places, 1):
        corner, _ = design.page.split(place.head(row), kind.width(str(n)) + _APART + 1)
        texts.append((kind, str(n), corner, "center"))
    return Boxes(room.top - places[-1].bottom + 1, tuple(places), tuple(texts))


def filled_boxes(design: Design, answers: Sequence[str], room: Box) -> Boxes | None:
    """Small boxes with the answers in them, each after its number. None if an answer is wider than the room."""
    bold, plain = design.type.token.times(0.9), design.type.listed._replace(size=design.theme.smallest_type)
    number = plain.width(str(len(answers))) + _PADDING * plain.size + 1
    width = max(map(bold.width, answers)) + 2 * _PADDING * bold.size + number
    if width > room.width:
        return None
    frames, texts = [], []
    for n, place in enumerate(_places(design, len(answers), width, width, _ROW * bold.size, room)):
        before, frame = design.page.split(place, number, 0)
        frames.append(frame)
        texts += [(plain, str(n + 1), before, "center"), (bold, answers[n], frame, "center")]
    return Boxes(room.top - frames[-1].bottom + 1, tuple(frames), tuple(texts))
