"""Each algorithm turns a mesh and dice into the passages of a perfect maze."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import compress, groupby
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

NEWEST = 0.5  # how often the growing tree goes on from its newest cell, unless the config says otherwise
_JOIN, _DROP = 0.5, 0.4  # Eller's chances of joining two sets, and of a further passage down

RowOfPairs = tuple[list[Passage], list[Passage]]
"""The pairs of neighbours within a row, and those from it down to the next."""


def backtracker(mesh: Mesh, dice: Dice) -> list[Passage]:
    neighbours, random = mesh.neighbours, dice.random
    cell = dice.below(len(mesh))
    fresh = [True] * len(mesh)
    forks: list[int] = []  # the cells that are worth going back to
    passages: list[Passage] = []
    while True:
        fresh[cell] = False
        options = []
        for other in neighbours[cell]:
            if fresh[other]:
                options.append(other)
        if len(options) > 1:
            forks.append(cell)
            chosen = options[int(random() * len(options))]
        elif options:
            chosen = options[0]
        elif forks:
            cell = forks.pop()
            continue
        else:
            return passages
        passages.append((cell, chosen))
        cell = chosen


def wilson(mesh: Mesh, dice: Dice) -> list[Passage]:
    neighbours, random = mesh.neighbours, dice.random
    fresh = [True] * len(mesh)
    fresh[dice.below(len(mesh))] = False
    left_by = [0] * len(mesh)  # keeping only the last way out of a cell erases the loops
    passages = []
    for first in range(len(mesh)):
        cell = first
        while fresh[cell]:
            options = neighbours[cell]
            left_by[cell] = cell = options[int(random() * len(options))]
        cell = first
        while fresh[cell]:
            fresh[cell] = False
            passages.append((cell, left_by[cell]))
            cell = left_by[cell]
    return passages


def aldous_broder(mesh: Mesh, dice: Dice) -> list[Passage]:
    neighbours, random = mesh.neighbours, dice.random
    cell = dice.below(len(mesh))
    fresh = [True] * len(mesh)
    fresh[cell] = False
    passages = []
    for _ in range(len(mesh) - 1):
        while not fresh[cell]:
            last, options = cell, neighbours[cell]
            cell = options[int(random() * len(options))]
        fresh[cell] = False
        passages.append((last, cell))
    return passages


def kruskal(mesh: Mesh, dice: Dice) -> list[Passage]:
    return Forest(len(mesh)).grow(dice.shuffled(mesh.pairs)).passages


def hunt_and_kill(mesh: Mesh, dice: Dice) -> list[Passage]:
    neighbours, choice = mesh.neighbours, dice.choice
    fresh = [True] * len(mesh)
    passed: list[int] = []  # a heap: it gives the cell that a scan from the top would find, with no scan
    cell = dice.below(len(mesh))
    passages = []
    for _ in range(len(mesh) - 1):
        fresh[cell] = False
        if options := [other for other in neighbours[cell] if fresh[other]]:
            last, cell = cell, choice(options)
            for other in options:
                if other != cell:
                    heappush(passed, other)
        else:
            while not fresh[cell]:
                cell = heappop(passed)
            last = choice([other for other in neighbours[cell] if not fresh[other]])
        passages.append((last, cell))
    return passages


def growing_tree(mesh: Mesh, dice: Dice, newest: float = NEWEST) -> list[Passage]:
    neighbours, random = mesh.neighbours, dice.random
    active = [dice.below(len(mesh))]
    fresh = [True] * len(mesh)
    fresh[active[0]] = False
    passages = []
    while active:
        index = -1 if random() < newest else int(random() * len(active))
        cell = active[index]
        if options := [other for other in neighbours[cell] if fresh[other]]:
            chosen = options[int(random() * len(options))]
            fresh[chosen] = False
            active.append(chosen)
            passages.append((cell, chosen))
        else:
            del active[index]
    return passages


def prim(mesh: Mesh, dice: Dice) -> list[Passage]:
    neighbours, random = mesh.neighbours, dice.random
    far, near, joined = range(3)
    state = [far] * len(mesh)
    frontier = [dice.below(len(mesh))]
    passages = []
    while frontier:
        index = int(random() * len(frontier))
        cell, frontier[index] = frontier[index], frontier[-1]
        frontier.pop()
        state[cell] = joined
        options = []
        for other in neighbours[cell]:
            if state[other] == joined:
                options.append(other)
            elif state[other] == far:
                state[other] = near
                frontier.append(other)
        if options:
            passages.append((options[int(random() * len(options))], cell))
    return passages


def eller_rows(rows: Iterable[RowOfPairs], dice: Dice) -> Iterator[list[Passage]]:
    """Eller's algorithm, which needs only one row of a maze at a time. It yields the passages of each in turn."""
    random = dice.random
    sets: dict[int, list[int]] = {}  # the cells of one set share one list
    for across, down in rows:
        passages = []
        for a, b in across:
            one, other = sets.setdefault(a, [a]), sets.setdefault(b, [b])
            if one is not other and (not down or random() < _JOIN):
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
            if b not in below and (name not in heirs or random() < _DROP):
                below[b] = heirs.setdefault(name, [])
                below[b].append(b)
                passages.append((a, b))
        sets = below
        yield passages


def rectangle_rows(columns: int, rows: int) -> Iterator[RowOfPairs]:
    for row in range(rows):
        cells = range(row * columns, (row + 1) * columns)
        yield [(c, c + 1) for c in cells[:-1]], [(c, c + columns) for c in cells] if row < rows - 1 else []


def _mesh_rows(mesh: Mesh) -> Iterator[RowOfPairs]:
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


@lru_cache(maxsize=8)
def _steps(cells: int, step: int) -> list[Passage]:
    """The passage from each cell to the one `step` further on. They are made once, since a corridor is then a slice."""
    return [(cell, cell + step) for cell in range(cells)]


def _rectangle(mesh: Mesh) -> tuple[int, int]:
    assert mesh.rectangle, "a recipe refuses any other mesh"
    return mesh.rectangle


def sidewinder(mesh: Mesh, dice: Dice) -> list[Passage]:
    (columns, rows), random = _rectangle(mesh), dice.random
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
    (columns, _), random = _rectangle(mesh), dice.random
    return [
        (cell, cell - 1 if cell < columns or (cell % columns and random() < 0.5) else cell - columns)
        for cell in range(1, len(mesh))
    ]


def division(mesh: Mesh, dice: Dice) -> list[Passage]:
    (columns, rows), random = _rectangle(mesh), dice.random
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


class Algorithm(NamedTuple):
    carve: Callable[[Mesh, Dice], list[Passage]]
    texture: str
    bias: str
    any_grid: bool = True  # else it needs a whole rectangle of squares


ALGORITHMS = {
    "backtracker": Algorithm(backtracker, "Long winding corridors, few dead ends.", "No direction; a long route."),
    "eller": Algorithm(eller, "Short branches, built row by row.", "The last row has long corridors."),
    "wilson": Algorithm(wilson, "An even mix of short and long branches.", "None: every maze is equally likely."),
    "kruskal": Algorithm(kruskal, "Many short dead ends.", "No direction."),
    "hunt-and-kill": Algorithm(hunt_and_kill, "Flowing corridors, few dead ends.", "Branches start toward the top."),
    "growing-tree": Algorithm(growing_tree, "Between backtracker and Prim, set by `newest`.", "Spreads from one cell."),
    "prim": Algorithm(prim, "Very many short dead ends.", "Radiates from one cell; a direct route."),
    "aldous-broder": Algorithm(
        aldous_broder, "The same as Wilson's, drawn more slowly.", "None: every maze is equally likely."
    ),
    "sidewinder": Algorithm(sidewinder, "Runs that hang from the row above.", "An open top row; easy going up.", False),
    "binary-tree": Algorithm(binary_tree, "A diagonal grain.", "An open top row and left column.", False),
    "division": Algorithm(division, "Rooms within rooms.", "Long straight walls with one door each.", False),
}
