"""Things one under another, centered as a whole."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.marks.text import Type

_OF_TITLES = 1.2  # the most leading that they have


class Stack:
    def __init__(self, box: Box) -> None:
        self.box, self.room, self.marks = box, box, list[Mark]()

    def take(self, height: float, gap: float) -> Box:
        """Heights are shares of the whole."""
        part = self.room.less(top=gap * self.box.height).head(height * self.box.height)
        self.room = self.room._replace(top=part.bottom)
        return part

    def text(
        self, kind: Type, text: str, *, most: float, gap: float, ink: Ink = BLACK, width: float = 1, keep: float = 0
    ) -> None:
        """Takes up to `most` of the height; or, if it needs more, all but `keep`."""
        if not text:
            return
        room = self.room.less(top=gap * self.box.height, bottom=keep * self.box.height)
        area = room.head(min(most * self.box.height, room.height)).inset((1 - width) * room.width / 2, 0)
        tight = kind.size * 0.6 <= kind.smallest or len(text) > 200  # shrinking could not make up for less room
        # A title may shrink to leave room for a picture. Text for reading takes the room first.
        if tight or (keep and kind.leading > _OF_TITLES and not kind.fits(text, area, "center")):
            area = room
        block = kind.block(text, area, place=0, ink=ink)
        self.marks += block.marks
        self.room = self.room._replace(top=block.box.bottom)

    def centered(self, place: float = 0.5) -> Mark:
        return moved(self.marks, 0, -place * self.room.height)
