"""How a theme draws its headings, numbers and chapter openers.

Each file here defines a MANNER, and a theme's `manner` key gives the file's name.
"""

from abc import ABC, abstractmethod
from functools import cache

from bookbuilder.base.bundled import discovered
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint.furniture import Stack
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot


class Manner(ABC):
    def __init__(self, design: Design) -> None:
        self.design = design

    @property
    def pattern_shift(self) -> int:
        """Where this book's ornaments start in the pattern, to set them apart from another book's."""
        return 0

    @abstractmethod
    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        """The ornament of a page's heading, and the room under the heading."""

    @abstractmethod
    def maze_number(self, slot: Slot, font: Type) -> tuple[list[Mark], Box]:
        """A maze's number, and the room that it leaves in the maze's heading."""

    @abstractmethod
    def list_number(self, text: str, font: Type, box: Box, ink: Ink) -> list[Mark]:
        """A chapter's number in the contents."""

    @abstractmethod
    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        """An opener's ornament, and a stack for its words that starts with the label, if there is one."""


@cache
def _manners() -> dict[str, type[Manner]]:
    return discovered(__name__, "MANNER")


def manner_of(design: Design) -> Manner:
    return _manners()[design.theme.manner](design)
