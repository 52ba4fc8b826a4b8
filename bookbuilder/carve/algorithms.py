"""Each algorithm turns a mesh and dice into the passages of a perfect maze."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.eller import eller
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.rectangular import binary_tree, division, sidewinder
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh

NEWEST = 0.5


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
