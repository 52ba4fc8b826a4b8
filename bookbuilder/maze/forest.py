"""Sets of joined cells."""

from collections.abc import Iterable

from bookbuilder.maze.grid import Passage


class Forest:
    """Passages that never form a loop."""

    def __init__(self, cells: int) -> None:
        self._parent = list(range(cells))
        self.passages: list[Passage] = []

    def root(self, cell: int) -> int:
        parent = self._parent
        while parent[cell] != cell:
            parent[cell] = cell = parent[parent[cell]]
        return cell

    def grow(self, offered: Iterable[Passage]) -> "Forest":
        """Takes, in order, each passage that joins two sets."""
        root = self.root
        for a, b in offered:
            if (one := root(a)) != (other := root(b)):
                self._parent[one] = other
                self.passages.append((a, b))
        return self
