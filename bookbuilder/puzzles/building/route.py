"""The way through a building: what it must do, how much work it is, and its design."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.panels import panel_surroundings
from bookbuilder.mesh.walks import hang
from bookbuilder.puzzles.building.floors import Building
from bookbuilder.puzzles.building.stairs import Staired
from bookbuilder.puzzles.levels.design import Designer
from bookbuilder.puzzles.levels.standard import standard_for
from bookbuilder.puzzles.rating import perfect_score, unseen_cells
from bookbuilder.puzzles.trees import totals_beyond, way_back

_LONGEST = 0.6  # of the cells, for the way: more than in a plain maze, which has more cells for its level
_FEWEST_WRONG = 2  # flights
_SHORTEST_VISIT, _LEAST_BEYOND = 4, 7  # cells: of the way on a floor, and that wrong stairs lead to


class Designed(NamedTuple):
    maze: Staired
    shortfall: float  # of its route, from the level's standard
    work: int  # cells looked at


def effort(house: Building, maze: Staired) -> float:
    """As for any perfect maze, and more for each flight that is taken. Nobody sees where wrong stairs end."""
    hung = hang(maze.links, maze.start.cell, maze.finish.cell)
    on_route = set(hung.route)
    wrong = [cell for cell, _ in maze.stairs if cell not in on_route]
    unseen = unseen_cells(hung, wrong)
    to_find = round(sqrt(len(house.plan)) / 2)  # the other end of a flight: a glance along half of a floor's rows
    for cell in wrong:
        *_, mouth, _fork = way_back(hung, cell, on_route)
        unseen[mouth] += to_find
    taken = len(maze.stairs) - len(wrong)
    return perfect_score(maze.links, house.mesh.centers, hung.route, unseen).effort + to_find * taken


def uses_its_stairs(house: Building, maze: Staired, flights: int) -> bool:
    """Whether the way takes so many flights or more, with a walk between them, and enough wrong ones lead far."""
    route, parent, order = hang(maze.links, maze.start.cell, maze.finish.cell)
    changes = [n for n, (a, b) in enumerate(pairwise(route), 1) if house.floor_of(a) != house.floor_of(b)]
    visits = [last - first for first, last in pairwise([0, *changes, len(route)])]
    beyond = totals_beyond(parent, order, [1] * len(parent))
    wrong = [min(beyond[a], beyond[b]) for a, b in maze.stairs if a not in route]
    mislead = len(wrong) >= _FEWEST_WRONG and min(wrong) >= _LEAST_BEYOND
    return len(changes) >= flights and min(visits) >= _SHORTEST_VISIT and mislead


def designed(house: Building, maze: Staired, target: float, dice: Dice) -> Designed:
    """Only walls move, and the way keeps its stairs. A detour may take two more."""
    ends, around = (maze.start.cell, maze.finish.cell), panel_surroundings(house.plan, house.mesh)
    hung, standard = hang(maze.links, *ends), standard_for(target, around)
    standard = standard._replace(longest=_LONGEST * len(house.mesh))
    walking = perfect_score(maze.links, house.mesh.centers, hung.route, unseen_cells(hung)).effort
    wish = standard.wish(aim=1 - (effort(house, maze) - walking) / standard.effort, insistence=1)
    landings = {cell for pair in maze.stairs for cell in pair}
    designer = Designer(house.mesh, around, landings, landings.intersection(hung.route), wish, dice)
    sketch = designer.designed(maze.links, ends)
    return Designed(maze._replace(links=sketch.links), standard.shortfall(sketch.grade), designer.work)
