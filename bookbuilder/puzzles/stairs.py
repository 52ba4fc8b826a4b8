"""A maze on several floors: how they lie on the page, the stairs that join them, and the route through them.

Each floor's maze is cut into *wings*. No door leads from one wing to another, so a route through two wings of a floor
has left it and come back. A *flight* of stairs joins two wings, and all together they are one perfect maze. Stairs
stand in dead ends, so that nobody has to wonder whether they may be walked past.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped, distance
from bookbuilder.carve.maze import Forest, Maze
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.grids import GRIDS, Size
from bookbuilder.mesh.making import PanelRows, grid_mesh, in_panels
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood, hang, links_of
from bookbuilder.puzzles.ends import DOWN, LEFT, RIGHT, UP, openings
from bookbuilder.puzzles.levels.carving import plain_passages
from bookbuilder.puzzles.levels.designing import RouteDesigner
from bookbuilder.puzzles.levels.requirements import Surroundings, near_radius, requirements_for, surroundings
from bookbuilder.puzzles.puzzle import End, Panel, Puzzle
from bookbuilder.puzzles.rating import effort_of, perfect_score, score_between, unseen_cells
from bookbuilder.puzzles.recipe import ASPECTS, Recipe
from bookbuilder.puzzles.twists import cells_beyond, places_for_tokens, totals_beyond, way_back

_NARROWEST = 4  # units: on a narrower floor, one wing can hardly get past another
_ODD_COUNT, _OBLONG, _NOT_FULL = 1.5, 0.03, 0.1  # what each costs a size, beside the share of the frame left empty
_UNDER_A_RULE = 1.06  # how much wider a frame is for its height, with a line of text above it
# Up to hard, and at expert: its cells are fewer and its whole slimmer, so that the stairs' letters are legible on 6x9.
_CELLS_FOR_EFFORT, _UPRIGHT_ASPECT = (2, 1.35), (_UNDER_A_RULE * ASPECTS["portrait"], 0.8)
_FROM_CORNER = 0.22  # of the top floor's width: a finish on its upper side stays clear of the label
_LEFT_AT_TOP = 3  # a level: below it a floor is too narrow for a label and a picture, and is left at its side

_WING_SPREAD = 0.3  # how far chance may take a wing from an even share of its floor
_LEAST_OVERLAP = 3  # places that two wings must share, for stairs to join them
_STAIRS_APART = 1.5 * UNIT  # the least between two stairs on a floor, or stairs and an end

_LONGEST_ROUTE = 0.6  # of the cells: more than in a plain maze, which has more cells for its level
_FEWEST_WRONG = 2  # flights
_SHORTEST_VISIT = 4  # cells that the route passes on a floor before it leaves again
_LEAST_BEYOND = 7  # cells that wrong stairs lead to

BothEnds = tuple[End, End]  # the start and the finish
Flight = tuple[int, int]  # the two wings that it joins


class Building(NamedTuple):
    """Floors that all have the same `plan`. A *place* is a cell of that plan, and `mesh` is all the floors together."""

    plan: Mesh
    mesh: Mesh
    floors: int
    starts: list[End]
    finishes: list[End]
    roomy: set[int]  # the places where a token fits

    @property
    def panels(self) -> tuple[Panel, ...]:
        each = len(self.plan)
        return tuple(Panel(str(floor + 1), floor * each, (floor + 1) * each - 1) for floor in range(self.floors))

    def floor_of(self, cell: int) -> int:
        return cell // len(self.plan)

    def ends(self, in_corners: bool, dice: Dice) -> BothEnds:
        def up_and_right(end: End) -> int:
            return sum(self.mesh.centers[end.cell])

        if in_corners:
            return min(self.starts, key=up_and_right), max(self.finishes, key=up_and_right)
        return dice.choice(self.starts), dice.choice(self.finishes)


def _at_level(values: tuple[float, float], recipe: Recipe) -> float:
    """The first value up to hard and the second at expert, with a slope between."""
    return values[0] + (values[1] - values[0]) * clamped((recipe.target or 0) - 4, 0, 1)


def _waste(grid: str, aspect: float, size: Size, arrangement: PanelRows) -> float:
    """The share of the frame that is not maze."""
    width, height = GRIDS[grid].sizes.extent(size)
    across, down = arrangement.extent(width, height)
    filled = arrangement.panels * width * height / (max(across / aspect, down) ** 2 * aspect)
    return 1 - filled + _NOT_FULL * (not arrangement.is_full)


def _arrangement(grid: str, aspect: float, size: Size, floors: int) -> PanelRows:
    every = (PanelRows(floors, across) for across in range(1, floors + 1))
    return min(every, key=lambda arrangement: _waste(grid, aspect, size, arrangement))


@lru_cache(maxsize=256)
def _floor_size(grid: str, aspect: float, floors: int, cells: int) -> Size:
    """The size of one floor, for about so many cells on all of them."""
    sizes = GRIDS[grid].sizes

    def misfit(size: Size) -> tuple[bool, float]:
        narrow, long = sorted(sizes.extent(size))
        waste = _waste(grid, aspect, size, _arrangement(grid, aspect, size, floors))
        odd_count = abs(floors * sizes.cells_in(size) / cells - 1)
        return narrow < _NARROWEST, waste + _ODD_COUNT * odd_count + _OBLONG * long / narrow

    rows = range(3, sizes.size_for(cells, 1)[1] + 2)
    columns = {n: round(cells / floors * sizes.area / (sizes.column * sizes.row * n)) for n in rows}
    return min(((max(columns[n] + more, 3), n) for n, more in product(rows, range(3))), key=misfit)


@lru_cache(maxsize=16)
def _built(plan: Mesh, arrangement: PanelRows, sideways: bool, is_small: bool) -> Building:
    """A building with the places where it may be entered, on the ground floor, and left, on the top one."""
    floors, box = arrangement.panels, plan.bounds
    finishes = openings(plan, RIGHT)
    if not (is_small or (sideways and arrangement.is_full)):
        finishes = sorted(openings(plan, UP), key=lambda end: -plan.centers[end.cell][0])
        near_corner = [end for end in finishes if plan.centers[end.cell][0] > box.right - _FROM_CORNER * box.width]
        finishes = near_corner or finishes[:1]
    cells, sides = (floors - 1) * len(plan), (floors - 1) * len(plan.sides)
    on_top = [End(cell + cells, (side or 0) + sides) for cell, side in finishes]
    starts = openings(plan, LEFT if sideways else DOWN)
    roomy = places_for_tokens(Puzzle(Maze(plan, b""), starts[0], finishes[0], 0))
    return Building(plan, in_panels(plan, arrangement), floors, starts, on_top, roomy)


def building_for(recipe: Recipe, floors: int, growth: float, dice: Dice) -> Building:
    """A building of the size that the recipe gives, or else with `growth` times the usual cells of its level."""
    aspect = _UNDER_A_RULE * ASPECTS[recipe.proportions] if recipe.sideways else _at_level(_UPRIGHT_ASPECT, recipe)
    cells = round(growth * _at_level(_CELLS_FOR_EFFORT, recipe) * effort_of(recipe.target or 1))
    size = recipe.size or _floor_size(recipe.grid, aspect, floors, cells)
    arrangement = _arrangement(recipe.grid, aspect, size, floors)
    is_small = recipe.target is not None and recipe.target < _LEFT_AT_TOP
    return _built(grid_mesh(recipe.grid, size, dice), arrangement, recipe.sideways, is_small)


class _Wing(NamedTuple):
    floor: int
    places: set[int]

    def overlaps(self, other: "_Wing") -> bool:
        return abs(self.floor - other.floor) == 1 and len(self.places & other.places) >= _LEAST_OVERLAP


def _wings_on_each_floor(floors: int, wings: int, dice: Dice) -> list[int]:
    """Shares out the wings evenly. The floors in the middle get the rest first, as the route passes them most."""
    in_turn = dice.shuffled(range(1, floors - 1)) + dice.shuffled([0, floors - 1])
    return [wings // floors + (in_turn.index(floor) < wings % floors) for floor in range(floors)]


def _cut_into_wings(floor: int, passages: list[Passage], count: int, dice: Dice) -> list[_Wing]:
    """Cuts a floor's perfect maze into so many connected parts, of about one size."""
    links = links_of(len(passages) + 1, passages)
    root = dice.below(len(links))
    _, parent, left = hang(links, root, root)
    wings = []
    for parts in range(count, 1, -1):
        beyond = totals_beyond(parent, left, [1] * len(links))
        wanted = len(left) / parts * (1 + _WING_SPREAD * (dice.random() - 0.5))
        _, head = min((abs(beyond[place] - wanted), place) for place in left[1:] or left)
        places = cells_beyond(parent, left, head)
        wings.append(_Wing(floor, places))
        left = [place for place in left if place not in places] or left
    return [*wings, _Wing(floor, set(left))]


def _choose_flights(wings: list[_Wing], first: int, last: int, taken: int, dice: Dice) -> list[Flight]:
    """Flights that join all the wings, with `taken` of them on the way from the first to the last; or none at all."""
    reachable = [dice.shuffled(n for n, other in enumerate(wings) if wing.overlaps(other)) for wing in wings]

    def ways_on(way: list[int]) -> Iterator[list[int]]:
        left = taken + 1 - len(way)
        if way[-1] == last and not left:
            yield way
        elif way[-1] != last and left >= max(wings[last].floor - wings[way[-1]].floor, 1):
            for wing in reachable[way[-1]]:
                if wing not in way:
                    yield from ways_on([*way, wing])

    if not (joined := next(ways_on([first]), None)):
        return []
    found = list(pairwise(joined))
    while len(joined) < len(wings):
        if not (wrong := [(wing, other) for wing in joined for other in reachable[wing] if other not in joined]):
            return []
        # From the last wing they would mislead only those who solve backwards.
        found.append(dice.choice([flight for flight in wrong if flight[0] != last] or wrong))
        joined.append(found[-1][1])
    return found


class FlightCounts(NamedTuple):
    taken: int  # by the route
    wrong: int


class StairMaze(NamedTuple):
    links: list[list[int]]  # for each cell, those that a passage or stairs join it to
    stairs: list[Passage]  # the lower cell first
    start: End
    finish: End


def _place_stairs(
    building: Building, passages: list[Passage], flights: list[tuple[_Wing, _Wing]], ends: BothEnds, dice: Dice
) -> list[Passage] | None:
    """The two cells of each flight: a good walk from whatever else its wings have, with few doors to be walled up."""
    each, centers, links = len(building.plan), building.mesh.centers, links_of(len(building.mesh), passages)
    used, stairs = [end.cell for end in ends], []

    def is_apart(pair: Passage) -> bool:
        return all(distance(centers[a], centers[b]) > _STAIRS_APART for a in pair for b in used)

    for lower, upper in flights:
        steps = flood(links, used)

        def merit(pair: Passage, steps: list[int] = steps) -> float:
            walk = min(steps[cell] for cell in pair if steps[cell] >= 0)
            return walk * (1 + dice.random()) / (len(links[pair[0]]) + len(links[pair[1]]))

        places = sorted(lower.places & upper.places & building.roomy)
        pairs = sorted(((lower.floor * each + n, upper.floor * each + n) for n in places), key=merit, reverse=True)
        if not (pair := next(filter(is_apart, pairs), None)):
            return None
        used += pair
        stairs.append(pair)
    return stairs


def stair_maze(
    recipe: Recipe, building: Building, ends: BothEnds, wanted: FlightCounts, dice: Dice
) -> StairMaze | None:
    """Carves the floors and sets the stairs. None if this try fails."""
    mesh, each = building.mesh, len(building.plan)
    wings, passages = list[_Wing](), list[Passage]()
    for floor, count in enumerate(_wings_on_each_floor(building.floors, wanted.taken + wanted.wrong + 1, dice)):
        carved = plain_passages(recipe, building.plan, dice)
        wings += _cut_into_wings(floor, carved, count, dice)
        passages += ((floor * each + a, floor * each + b) for a, b in carved)
    wing_of = {floor * each + place: number for number, (floor, places) in enumerate(wings) for place in places}
    passages = [(a, b) for a, b in passages if wing_of[a] == wing_of[b]]
    flights = _choose_flights(wings, wing_of[ends[0].cell], wing_of[ends[1].cell], wanted.taken, dice)
    joined = [(wings[min(flight)], wings[max(flight)]) for flight in flights]
    if not (stairs := _place_stairs(building, passages, joined, ends, dice)):
        return None
    landings = {cell for pair in stairs for cell in pair}
    # A landing keeps one door. What its other doors led to is joined up again, within its wing if that can be done.
    forest = Forest(len(mesh)).grow(stairs).grow(pair for pair in passages if landings.isdisjoint(pair))
    for cell in sorted(landings):
        doors = [pair for pair in passages if cell in pair and not landings.issuperset(pair)]
        forest.grow(dice.shuffled(doors)[:1])
    walls = [(a, b) for a, b in mesh.pairs if forest.root(a) != forest.root(b) and landings.isdisjoint((a, b))]
    forest.grow(sorted(dice.shuffled(walls), key=lambda pair: wing_of[pair[0]] != wing_of[pair[1]]))
    is_whole = len(forest.passages) == len(mesh) - 1  # two landings may wall a corner in
    return StairMaze(links_of(len(mesh), forest.passages), stairs, *ends) if is_whole else None


def effort_through(building: Building, maze: StairMaze) -> float:
    """The effort as for any perfect maze, and more for each flight taken. Nobody sees where wrong stairs end."""
    hung = hang(maze.links, maze.start.cell, maze.finish.cell)
    on_route = set(hung.route)
    wrong = [cell for cell, _ in maze.stairs if cell not in on_route]
    unseen = unseen_cells(hung, wrong)
    to_find = round(sqrt(len(building.plan)) / 2)  # the other end of a flight: a glance along half of a floor's rows
    for cell in wrong:
        *_, mouth, _fork = way_back(hung, cell, on_route)
        unseen[mouth] += to_find
    taken = len(maze.stairs) - len(wrong)
    return perfect_score(maze.links, building.mesh.centers, hung.route, unseen).effort + to_find * taken


def uses_its_stairs(building: Building, maze: StairMaze, flights: int) -> bool:
    """Whether the route takes so many flights or more, with a walk between them, and enough wrong ones lead far."""
    route, parent, order = hang(maze.links, maze.start.cell, maze.finish.cell)
    changes = [n for n, (a, b) in enumerate(pairwise(route), 1) if building.floor_of(a) != building.floor_of(b)]
    visits = [last - first for first, last in pairwise([0, *changes, len(route)])]
    beyond = totals_beyond(parent, order, [1] * len(parent))
    wrong = [min(beyond[a], beyond[b]) for a, b in maze.stairs if a not in route]
    mislead = len(wrong) >= _FEWEST_WRONG and min(wrong) >= _LEAST_BEYOND
    return len(changes) >= flights and min(visits) >= _SHORTEST_VISIT and mislead


def with_designed_route(building: Building, maze: StairMaze, target: float, dice: Dice) -> tuple[StairMaze, float, int]:
    """Moves walls to bring a maze to its level. The route keeps its stairs, and a detour may take two more.

    It also gives how far the route falls short of the level's requirements, and the number of cells looked at.
    """
    mesh, ends = building.mesh, (maze.start.cell, maze.finish.cell)
    near, counted, at_wall = surroundings(building.plan, int(near_radius(mesh.centers)))
    on_own_floor = [bits << floor * counted for floor in range(building.floors) for bits in near]
    around = Surroundings(on_own_floor, building.floors * counted, building.floors * at_wall)
    required = requirements_for(target, mesh, around)._replace(longest=_LONGEST_ROUTE * len(mesh))
    walking = score_between(maze.links, mesh.centers, *ends)
    ideal = required.ideal(aim=1 - (effort_through(building, maze) - walking.effort) / required.effort)
    landings = {cell for pair in maze.stairs for cell in pair}
    designer = RouteDesigner(mesh, landings, landings.intersection(walking.route), ideal, dice)
    links, grade = designer.designed(maze.links, *ends)
    return maze._replace(links=links), required.shortfall(grade), designer.work
