"""The algorithms that need a whole rectangle of squares."""

from functools import lru_cache
from itertools import compress

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh


@lru_cache(maxsize=8)
def _steps(cells: int, step: int) -> list[Passage]:
    """From each cell to the one so many further on. Made once, since a corridor is then a slice."""
    return [(cell, cell + step) for cell in range(cells)]


def _size(mesh: Mesh) -> tuple[int, int]:
    assert mesh.rectangle, "a recipe refuses any other mesh"
    return mesh.rectangle


def sidewinder(mesh: Mesh, dice: Dice) -> list[Passage]:
    (columns, rows), random = _size(mesh), dice.random
    east, south = _steps(len(mesh), 1), _steps(len(mesh), columns)
    goes_on = bytearray(dice.coins(len(mesh) - columns))
    goes_on[columns - 1 :: columns] = bytes(rows - 1)  # a run ends with its row
    passages = east[: columns - 1] + list(compress(east[columns:], goes_on))
    above = 0
    for run in bytes(goes_on).split(b"\0")[:-1]:
        length = len(run) + 1
        passages.append(south[above + int(random() * length) if run else above])
        above += length
    return passages


def binary_tree(mesh: Mesh, dice: Dice) -> list[Passage]:
    (columns, _), random = _size(mesh), dice.random
    return [
        (cell, cell - 1 if cell < columns or (cell % columns and random() < 0.5) else cell - columns)
        for cell in range(1, len(mesh))
    ]


def division(mesh: Mesh, dice: Dice) -> list[Passage]:
    (columns, rows), random = _size(mesh), dice.random
    steps = {step: _steps(len(mesh), step) for step in (1, columns)}
    passages: list[Passage] = []
    # A chamber: its first cell, then its length and the step between cells, each way.
    chambers = [(0, columns, 1, rows, columns)]
    while chambers:
        first, long, step, short, sidestep = chambers.pop()
        while long > 1 and short > 1:
            if long == 2 == short:  # the commonest chamber: one of its four inner walls stays
                east, south = steps[1], steps[columns]
                passages += (east[first], east[first + columns], south[first], south[first + 1])
                del passages[-1 - int(random() * 4)]
                break
            if long < short or (long == short and random() < 0.5):
                long, step, short, sidestep = short, sidestep, long, step
            cut = 1 + int(random() * (long - 1)) if long > 2 else 1
            passages.append(steps[step][first + (cut - 1) * step + int(random() * short) * sidestep])
            if cut > 1:
                chambers.append((first, cut, step, short, sidestep))
            else:
                passages += steps[sidestep][first : first + (short - 1) * sidestep : sidestep]
            first += cut * step
            long -= cut
        else:
            if long == 1:
                long, step = short, sidestep
            passages += steps[step][first : first + (long - 1) * step : step]
    return passages
