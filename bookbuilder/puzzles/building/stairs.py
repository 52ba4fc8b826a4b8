"""Carves the floors and sets the stairs, so that all together they are one perfect maze.

Stairs stand in dead ends. Nobody then has to wonder whether they may be walked past.
"""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.carve.forest import Forest
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.building.floors import Building
from bookbuilder.puzzles.building.wings import Flight, Wing, cut, flights, wings_on_each_floor
from bookbuilder.puzzles.levels.carving import plain_passages
from bookbuilder.puzzles.puzzle import End
from bookbuilder.puzzles.recipe import Recipe

_APART = 1.5 * UNIT  # the least between two stairs on a floor, or stairs and an end
_CUTS = 6  # tried on the same floors


class Flights(NamedTuple):
    taken: int  # by the way
    wrong: int


class Staired(NamedTuple):
    links: list[list[int]]  # the stairs among them
    stairs: list[Passage]  # the lower cell first
    start: End
    finish: End


class _Carved(NamedTuple):
    passages: list[Passage]  # of all floors
    wings: list[Wing]
    wing_of: list[int]  # for each cell
    flights: list[Flight]


def _carved(recipe: Recipe, house: Building, ends: tuple[End, End], wanted: Flights, dice: Dice) -> _Carved | None:
    each, mazes = len(house.plan), [plain_passages(recipe, house.plan, dice) for _ in range(house.floors)]
    for _ in range(_CUTS):
        counts = wings_on_each_floor(house.floors, wanted.taken + wanted.wrong + 1, dice)
        wings = [wing for floor, maze in enumerate(mazes) for wing in cut(floor, maze, counts[floor], dice)]
        wing_of = [0] * len(house.mesh)
        for number, (floor, places) in enumerate(wings):
            for place in places:
                wing_of[floor * each + place] = number
        if found := flights(wings, wing_of[ends[0].cell], wing_of[ends[1].cell], wanted.taken, dice):
            passages = [(floor * each + a, floor * each + b) for floor, maze in enumerate(mazes) for a, b in maze]
            return _Carved([(a, b) for a, b in passages if wing_of[a] == wing_of[b]], wings, wing_of, found)
    return None


def _placed(house: Building, carved: _Carved, ends: tuple[End, End], dice: Dice) -> list[Passage] | None:
    """Each flight is a good walk from whatever else its two wings have, and has few doors to be walled up."""
    each, centers, links = len(house.plan), house.mesh.centers, links_of(len(house.mesh), carved.passages)
    used, stairs = [end.cell for end in ends], []
    for flight in carved.flights:
        lower, upper = (carved.wings[wing] for wing in sorted(flight))
        steps = flood(links, [cell for cell in used if carved.wing_of[cell] in flight])

        def merit(pair: Passage, steps: list[int] = steps) -> float:
            walk = min(steps[cell] for cell in pair if steps[cell] >= 0)
            return walk * (1 + dice.random()) / (len(links[pair[0]]) + len(links[pair[1]]))

        places = sorted(lower.places & upper.places & house.roomy)
        pairs = sorted(((lower.floor * each + n, upper.floor * each + n) for n in places), key=merit, reverse=True)
        apart = (pair for pair in pairs if all(distance(centers[a], centers[b]) > _APART for a in pair for b in used))
        if not (pair := next(apart, None)):
            return None
        used += pair
        stairs.append(pair)
    return stairs


def staired(recipe: Recipe, house: Building, ends: tuple[End, End], wanted: Flights, dice: Dice) -> Staired | None:
    if not (carved := _carved(recipe, house, ends, wanted, dice)) or not (stairs := _placed(house, carved, ends, dice)):
        return None
    mesh, wing_of, landings = house.mesh, carved.wing_of, {cell for pair in stairs for cell in pair}
    # A landing keeps one door. What its other doors led to is joined up again, within its wing if that can be done.
    forest = Forest(len(mesh)).grow(stairs).grow(pair for pair in carved.passages if landings.isdisjoint(pair))
    for cell in sorted(landings):
        doors = [pair for pair in carved.passages if cell in pair and not landings.issuperset(pair)]
        forest.grow(dice.shuffled(doors)[:1])
    walls = [(a, b) for a, b in mesh.pairs if forest.root(a) != forest.root(b) and landings.isdisjoint((a, b))]
    forest.grow(sorted(dice.shuffled(walls), key=lambda pair: wing_of[pair[0]] != wing_of[pair[1]]))
    is_whole = len(forest.passages) == len(mesh) - 1  # two landings may wall a corner in
    return Staired(links_of(len(mesh), forest.passages), stairs, *ends) if is_whole else None
