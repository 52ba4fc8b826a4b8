"""What themes draw differently, beyond their numbers. Each manner is a file in manners/."""

from abc import ABC, abstractmethod

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot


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
