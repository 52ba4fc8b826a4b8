"""What themes draw differently, beyond their numbers. Each manner is a file in manners/."""

from abc import ABC, abstractmethod

from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import Ink
from bookbuilder.config.assets import Picture
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Block, Type
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.design import Design
from bookbuilder.plan.slots import Slot


class Manner(ABC):
    def __init__(self, design: Design) -> None:
        self.design = design

    @property
    def turn(self) -> int:
        """What sets this book's ornaments apart from another's."""
        return 0

    @abstractmethod
    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        """What goes with the words of a page's heading, and the room under it."""

    @abstractmethod
    def maze_number(self, slot: Slot, kind: Type) -> tuple[list[Mark], Box]:
        """And the rest of the maze's heading."""

    @abstractmethod
    def list_number(self, text: str, kind: Type, box: Box, ink: Ink) -> list[Mark]:
        """Before a line of the contents."""

    @abstractmethod
    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        """An opener's ornament, and the room for its words with the label, if any, at its top."""

    @abstractmethod
    def cover_dark(self, ground: Ink) -> Ink:
        """For shadows and lettering on cards, where the ground is dark itself."""

    @abstractmethod
    def cover_card(self, artist: Artist, box: Box, radius: float, edge: float) -> list[Mark]: ...

    @abstractmethod
    def cover_title(self, artist: Artist, kind: Type, area: Box) -> Block:
        """From the top of the area."""

    @abstractmethod
    def cover_subtitle(self, artist: Artist, text: str, area: Box, gap: float) -> Block: ...

    @abstractmethod
    def cover_halo(self, artist: Artist) -> Ink:
        """Round the author's name."""

    @abstractmethod
    def cover_sticker(self, artist: Artist, what: Picture, center: Point, size: float) -> list[Mark]: ...

    @abstractmethod
    def cover_scene(self, artist: Artist, box: Box) -> list[Mark]:
        """A maze from the book, and how many there are."""
