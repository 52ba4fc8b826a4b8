"""First mazes, under level 1: one wide road that bends more and more, and then has a short dead end or two."""

from collections.abc import Iterator
from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point, along, direction
from bookbuilder.base.lines import evenly, length_of, turning
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout, corner_at, packed
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.roads.first_road import STROKES, Measures, Road, StrokeKind, laid, line_of, with_dead_ends
from bookbuilder.views.roads.land import BEGINNERS_ROAD, CLEARING, LANDS, Land, land_of

_ROAD_STEPS = 11  # along a road, to compare it with another
ROAD = "road"  # in place of a grid's name


def ribbon(sizes: Measures, road: Road) -> Mesh:
    scale = UNIT * (len(road.steps) // 2) / length_of(road.steps)

    def whole(p: Point) -> Corner:
        return corner_at((p[0] * scale, p[1] * scale))

    def across(line: list[Point]) -> list[tuple[Corner, Corner]]:
        """The right and the left end of each doorway, for a line with one more point at either end."""
        ways = (direction(line[n - 1], line[n + 1]) for n in range(1, len(line) - 1, 2))
        return [
            (whole(along(door, (y, -x), sizes.road / 2)), whole(along(door, (-y, x), sizes.road / 2)))
            for door, (x, y) in zip(line[1::2], ways)
        ]

    runs = [(road.steps, across([road.clearings[0], *road.steps, road.clearings[1]]))]
    for fork, steps, blocker in road.dead_ends:
        tip = along(steps[-1], direction(steps[-1], blocker), sizes.road / 2)
        runs.append((steps, across([road.steps[fork], *steps, tip, blocker])))
    forks = {road.steps[end.fork]: doors[0] for end, (_, doors) in zip(road.dead_ends, runs[1:])}
    cells, doorways = [], dict[tuple[Corner, Corner], Corner]()
    for row, (steps, doors) in enumerate(runs):
        doorways.update(zip(doors, map(whole, steps[::2])))
        for center, (right, left), onward in zip(steps[1::2], doors, doors[1:]):
            aside = list(forks.get(center, ()))
            is_left = bool(aside) and length_of([left, aside[0]]) < length_of([right, aside[0]])
            corners = (right, *onward, *aside, left) if is_left else (right, *aside, *onward, left)
            cells.append(Cell(row, whole(center), corners))
    start, finish = map(whole, road.clearings)
    land = Land(*whole(sizes.box[2:]), start, finish, round(sizes.clearing * scale))
    # Only a side with a doorway can be opened, which a `least_door` of any size says.
    return Mesh(ROAD, packed(Layout(cells, {}, doorways)), round(sizes.road * scale), least_door=1, land=land.numbers)


def road_of(mesh: Mesh) -> list[Point] | None:
    """Points along a first maze from the middle of one clearing to that of the other, on land of width 1."""
    if mesh.grid != ROAD:
        return None
    land = land_of(mesh)
    way = [land.start, *(cell.center for cell in mesh.cells if not cell.row), land.finish]
    return evenly([(x / land.width, y / land.width) for x, y in way], _ROAD_STEPS)


_FREE_TURNS, _FOR_TURN, _FOR_DEAD_END = 0.6, 0.6, 0.25  # of the rating
FIRST_DEAD_END, _SECOND_DEAD_END = 0.5, 0.75  # the levels that have them
_GENTLE = (0.22, 0.76)  # turns: at level 0, all that a bend or two can make
_SWEEP = 1.3  # the least length of road for each turn, against the land's height; a shorter one only wriggles
_WIDEST = 21  # millimeters on a Letter page
_LARGER_ENDS = {"portrait": 0.15, "square": 0.05, "landscape": 0.05}  # than a beginner's; a low land has less room
_DEAD_END = (1.9, 2.7)  # its length in road widths, at the level of the first and at level 1
_LEEWAY = (0.025, 0.09)  # from the target, at the first try and the last
_TRIES_OF_STROKE, _LAYINGS, _ROUNDS = 50, 4, 60
_REPEATS_OF_STROKE = 4  # after so many, the next stroke has its turn


def road_at(level: float) -> float:
    return _WIDEST + (BEGINNERS_ROAD - _WIDEST) * level


def _rating(turns: float, dead_ends: int) -> float:
    return round(_FOR_TURN * max(turns - _FREE_TURNS, 0) + _FOR_DEAD_END * dead_ends, 3)


def _puzzle(sizes: Measures, road: Road) -> Puzzle:
    mesh = ribbon(sizes, road)
    start, finish = (End(mesh.sides[side].cell, side) for side in mesh.rim if mesh.can_open(side))
    doors = (mesh.middle(mesh.side_between[step]) for step in pairwise(range(finish.cell + 1)))
    line = [p for both in zip([mesh.middle(start.side or 0), *doors], mesh.centers) for p in both]
    rating = _rating(turning([*line, mesh.middle(finish.side or 0)]), len(road.dead_ends))
    return Puzzle(Maze(mesh, doors_of(mesh, mesh.pairs), algorithm=ROAD), start, finish, rating)


def _strokes(recipe: Recipe, turns: tuple[float, float], repeats: int) -> list[StrokeKind]:
    """Those that can bend so much. They take turns through a chapter, in a new order each time round.

    In one order, a stroke would keep meeting the same hero, who also takes turns.
    """
    lap = (recipe.place - 1) // len(STROKES)
    every = Dice(recipe.seed, recipe.volume, recipe.own_seed, recipe.occurrence, lap).shuffled(STROKES.values())
    able = [stroke for stroke in every if stroke.least < turns[1] and turns[0] < stroke.most]
    first = (recipe.place + recipe.reroll + repeats // _REPEATS_OF_STROKE) % len(able)
    return able[first:] + able[:first]


def _turns_for(target: float, dead_ends: int, leeway: float) -> tuple[float, float]:
    """The least and the most. None of them gives a rating that would print as another level."""
    if target < _LEEWAY[0]:
        return _GENTLE
    if dead_ends:
        low, high = max(target - leeway, FIRST_DEAD_END), target + leeway
    else:
        low, high = max(target - leeway, 0), min(target + leeway, FIRST_DEAD_END - 0.005)
    return _turns_at(low + 0.002, dead_ends), _turns_at(high, dead_ends)


def _turns_at(rating: float, dead_ends: int) -> float:
    return _FREE_TURNS + (rating - _FOR_DEAD_END * dead_ends) / _FOR_TURN


def _roads(sizes: Measures, stroke: StrokeKind, turns: tuple[float, float], sweep: float, dice: Dice) -> Iterator[Road]:
    least, most = max(turns[0], stroke.least), min(turns[1], stroke.most)
    for _ in range(_TRIES_OF_STROKE):
        line = line_of(stroke.stretches(least + (most - least) * dice.random(), dice))
        for road in filter(None, (laid(sizes, line, dice) for _ in range(_LAYINGS))):
            if turns[0] < (turned := turning(road.steps)) < turns[1] and length_of(road.steps) > sweep * turned:
                yield road


def first_maze(recipe: Recipe, target: float, dice: Dice, repeats: int) -> Puzzle:
    clearing = CLEARING * (1 + _LARGER_ENDS[recipe.proportions] * (1 - target))
    sizes = Measures(Box(0, 0, *LANDS[recipe.proportions]), clearing, road_at(target))
    dead_ends = (target >= FIRST_DEAD_END) + (target >= _SECOND_DEAD_END)
    length = sizes.road * (_DEAD_END[0] + (_DEAD_END[1] - _DEAD_END[0]) * (2 * target - 1))
    for done in range(1 + (repeats > 1), _ROUNDS + 1):  # each asks less, and the first is slow where room is short
        turns = _turns_for(target, dead_ends, min(done * _LEEWAY[0], _LEEWAY[1]))
        sweep = _SWEEP * sizes.box.height / done
        for stroke in _strokes(recipe, turns, repeats):
            for road in _roads(sizes, stroke, turns, sweep, dice):
                if whole := with_dead_ends(sizes, road, dead_ends, length, dice):
                    return _puzzle(sizes, whole)
    cause = f"no road of difficulty {target:g} found room on a page of this shape"
    raise Refusal(cause, "Use another difficulty, or one maze to an upright page.", ("difficulty",))
