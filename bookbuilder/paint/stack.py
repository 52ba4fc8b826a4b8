"""Texts and pictures one under another. Every height and gap here is a share of the whole stack's height."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.marks.text import Type

_TITLE_LEADING = 1.2  # type with more leading is text for reading
# Shrinking cannot save a text that is near its smallest size, or has many letters.
_NEAR_SMALLEST, _MANY_LETTERS = 0.6, 200


class TextMeasures(NamedTuple):
    gap: float  # above it
    height: float  # the most that it usually takes
    reserve: float = 0  # what it leaves for those below, even if it needs more than `height`
    width: float = 1  # as a share of the stack's width
    scale: float = 1  # times the usual size of its type


class PictureMeasures(NamedTuple):
    gap: float  # above it
    height: float  # the most that it takes
    reserve: float = 0  # what it leaves for its gap and for those below
    needs: float = 0  # it is left out unless more than this is free


class Stack:
    def __init__(self, box: Box) -> None:
        self.box, self.room, self.marks = box, box, list[Mark]()

    @property
    def free(self) -> float:
        return self.room.height / self.box.height

    def take(self, height: float, gap: float = 0) -> Box:
        part = self.room.less(top=gap * self.box.height).head(height * self.box.height)
        self.room = self.room._replace(top=part.bottom)
        return part

    def picture_box(self, measures: PictureMeasures, promised: float = 0) -> Box | None:
        """Takes room for a picture, if there is enough beside what is `promised` to the texts below."""
        free = self.free - promised
        return self.take(min(measures.height, free - measures.reserve), measures.gap) if free > measures.needs else None

    def text(self, font: Type, text: str, measures: TextMeasures, ink: Ink = BLACK) -> None:
        if not text:
            return
        gap, height, reserve, width, scale = measures
        font, room = font.times(scale), self.room.less(top=gap * self.box.height, bottom=reserve * self.box.height)
        area = room.head(min(height * self.box.height, room.height)).inset((1 - width) * room.width / 2, 0)
        cannot_shrink = font.size * _NEAR_SMALLEST <= font.smallest or len(text) > _MANY_LETTERS
        # A title may shrink to leave room for a picture. Text for reading takes the room first.
        if cannot_shrink or (reserve and font.leading > _TITLE_LEADING and not font.fits(text, area, "center")):
            area = room
        block = font.block(text, area, place=0, ink=ink)
        self.marks += block.marks
        self.room = self.room._replace(top=block.box.bottom)

    def centered(self, above: float = 0.5) -> Mark:
        """All its marks, moved down so that this share of the free room is above them."""
        return moved(self.marks, 0, -above * self.room.height)
