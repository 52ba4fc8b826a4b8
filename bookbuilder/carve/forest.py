"""Sets of joined cells."""

from collections.abc import Iterable

from bookbuilder.mesh.cells import Passage


class Forest:
    """Passages that never form a loop."""

    def __init__(self, cells: int) -> None:
        self._parent = list(range(cells))
        self._size = [1] * cells
        self.passages: list[Passage] = []

    def root(self, cell: int) -> int:
        parent = self._parent
        while parent[cell] != cell:
            parent[cell] = cell = parent[parent[cell]]
        return cell

    def grow(self, offered: Iterable[Passage]) -> "Forest":
        """Takes, in order, each passage that joins two sets."""
        root, parent, size = self.root, self._parent, self._size
        for pair in offered:
            if (one := root(pair[0])) != (other := root(pair[1])):
                if size[one] > size[other]:
                    one, other = other, one
                parent[one] = other
                size[other] += size[one]
                self.passages.append(pair)
        return self
