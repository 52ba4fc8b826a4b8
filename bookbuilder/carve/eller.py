"""Eller's algorithm, which needs only one row of a maze at a time."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bookbuilder.base.dice import Dice
from bookbuilder.carve.forest import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

Row = tuple[list[Passage], list[Passage]]
"""Pairs of neighbours within a row, and pairs from it down to the next."""

JOIN, DROP = 0.5, 0.4  # the chances of joining two sets, and of a further passage down


def eller_rows(rows: Iterable[Row], dice: Dice) -> Iterator[list[Passage]]:
    """The passages of each row in turn."""
    random = dice.random
    sets: dict[int, list[int]] = {}  # the cells of one set share one list
    for across, down in rows:
        passages = []
        for a, b in across:
            one, other = sets.setdefault(a, [a]), sets.setdefault(b, [b])
            if one is not other and (not down or random() < JOIN):
                if len(one) < len(other):
                    one, other = other, one
                one += other
                for cell in other:
                    sets[cell] = one
                passages.append((a, b))
        heirs: dict[int, list[int]] = {}
        below: dict[int, list[int]] = {}
        for a, b in dice.shuffled(down):
            name = sets[a][0] if a in sets else a
            if b not in below and (name not in heirs or random() < DROP):
                below[b] = heirs.setdefault(name, [])
                below[b].append(b)
                passages.append((a, b))
        sets = below
        yield passages


def rectangle_rows(columns: int, rows: int) -> Iterator[Row]:
    for row in range(rows):
        cells = range(row * columns, (row + 1) * columns)
        yield [(c, c + 1) for c in cells[:-1]], [(c, c + columns) for c in cells] if row < rows - 1 else []


def _mesh_rows(mesh: Mesh) -> Iterator[Row]:
    for row, cells in groupby(range(len(mesh)), lambda cell: mesh.cells[cell].row):
        pairs = [(a, b) for a in cells for b in mesh.neighbours[a] if b > a]
        yield ([p for p in pairs if mesh.cells[p[1]].row == row], [p for p in pairs if mesh.cells[p[1]].row > row])


def eller(mesh: Mesh, dice: Dice) -> list[Passage]:
    rows = rectangle_rows(*mesh.rectangle) if mesh.rectangle else _mesh_rows(mesh)
    passages = [passage for row in eller_rows(rows, dice) for passage in row]
    # Some sets may have had no way down; and among uneven cells, a passage may skip a row and so close a loop.
    if mesh.is_fitted or len(passages) < len(mesh) - 1:
        return Forest(len(mesh)).grow(passages).grow(dice.shuffled(mesh.pairs)).passages
    return passages
