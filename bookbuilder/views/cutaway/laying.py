"""Lays a cutaway's floors, shafts and rooms. Lengths are millimeters of a Letter page.

The outline narrows in two steps toward the top and in one toward the bottom, so that a roof, a nose or a hull fits
round it:        ###
               #######
             ###########
             ###########
               #######
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from math import ceil, prod, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, between, clamped, distance
from bookbuilder.mesh.cells import UNIT, corner_at
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.cutaway.section import CrossSection, pad_radius, section_from, section_of
from bookbuilder.views.scenic.land import Land, land_of
from bookbuilder.views.scenic.lattice import Mouth, Site, SiteBlock, lattice_mesh, reachable, site_of
from bookbuilder.views.scenic.levels import row_at_level
from bookbuilder.views.scenic.refusals import refusals_in_scene


class _Measures(NamedTuple):
    road: float
    wall: float
    side: float  # between the outline and each side of the land
    over: float  # the share of the land's height that is above the outline
    tall: float  # a row's height against a column's width. Among tokens, which are round, they are alike
    end_width: float  # of the hero's room, and of the goal's
    end_height: float
    rooms: float  # how many are furnished
    cells: float  # for each that a pencil is to pass through
    floor: float  # the most columns from one shaft to the next


_BY_LEVEL = (
    _Measures(12, 3.6, 15, 0.16, 1.2, 46, 42, 2, 2.0, 2),
    _Measures(8.3, 2.9, 13, 0.155, 1.36, 46, 37, 3, 1.9, 2.4),
    _Measures(6, 2.3, 12, 0.145, 1.25, 43, 35, 4, 1.85, 3),
    _Measures(4.2, 1.8, 10, 0.125, 1.18, 37, 31, 5, 1.6, 3.4),
)
_HARDEST = 4.25
# The width and height of each land, and the size of its rooms against those of an upright one. The last is as low as
# half a square page, since a higher frame can give the rest to its sky.
_LANDS = {"portrait": (182, 206, 1), "square": (182, 152, 0.84), "landscape": (240, 112, 0.8)}
_UNDER = 0.08  # of the land's height, below the outline
_ROOM = (30, 16.5)  # the least width and height of a furnished one
_CLEARING = 0.45  # of an end's room: the half side that sizes the arrow, and the hero on a cover
_WIDEST_ROAD = 0.68  # of a column
_GROWTH = (0.8, 1.15)  # the least and the most times its usual cells that a land holds
_FINER = 0.98  # each lattice that is tried, against the last
_ROUNDING_UP = 0.25  # of a site, in the size of an end's room
_SPARE_ROOMS, _PLACES_TRIED = 1, 10  # more rooms, where there are cells to spare; for each room
_LEAST_LIFT, _OVER_FLOOR = 3, 0.56  # of a way's middle over its floor: room for the arrow; and in road widths
_GOOD_PAD, _SWOLLEN_PAD, _LARGEST_PAD, _ROUND_PAD = 4.4, 5.4, 9.5, 0.75  # radii; and the least wall round a pad
_SITES_FOR_LETTER = 7  # with fewer, a message needs every cell of its route
# The notches in each side of the outline: the least and the most of their widths, and of their heights, as shares.
_KEEL, _SHOULDER, _NECK = ((0.12, 0.15), (0.12, 0.16)), ((0.1, 0.19), (0.22, 0.36)), ((0.28, 0.35), (0.1, 0.17))

_Sites = dict[Site, None]  # a set that keeps its order


class _Lattice(NamedTuple):
    columns: int
    rows: int
    sites: _Sites  # within the outline
    end: Site  # the columns and rows of the hero's room, and of the goal's
    room: Site  # those of a furnished one
    rooms: int  # how many of these


def _measures(target: float) -> _Measures:
    """The measures at a level, which may lie between two. A way is as wide as at the printed level, or wider."""
    mixed = _Measures(*row_at_level(_BY_LEVEL, target))
    return mixed._replace(road=max(mixed.road, _BY_LEVEL[min(int(target + 0.5), len(_BY_LEVEL)) - 1].road))


def _outline(columns: int, rows: int, notches: Sequence[Point]) -> _Sites:
    """The sites that the notches leave. Those are the keel's, and then a shoulder and a neck for each side."""
    keel, *upper = ((max(round(width * columns), 1), max(round(height * rows), 1)) for width, height in notches)

    def is_cut(inward: int, row: int, side: Sequence[Site]) -> bool:
        return (inward < keel[0] and row < keel[1]) or any(inward < wide and row >= rows - high for wide, high in side)

    every = product(range(columns), range(rows))
    return {(x, y): None for x, y in every if not is_cut(x, y, upper[:2]) and not is_cut(columns - 1 - x, y, upper[2:])}


def _without(sites: _Sites, block: SiteBlock, kept: Iterable[Site]) -> _Sites | None:
    """The sites that a block leaves. None if it does not lie on them, parts them, or takes one that must be kept."""
    taken = set(block.sites)
    if not taken <= sites.keys() or any(site in taken or site not in sites for site in kept):
        return None
    left = {site: None for site in sites if site not in taken}
    return left if left and len(reachable(next(iter(left)), left)) == len(left) else None


def _aims(ends: str, dice: Dice) -> tuple[Point, Point]:
    """Where the hero's room and the goal's should be, in shares of the lattice."""
    if ends == "corners":
        return (0, 1), (1, 0)
    x, y = dice.choice(((0, 1), (1, 1), (0, 0), (1, 0), (0.5, 1), (0, 0.6), (1, 0.6)))
    if ends == "center":
        return (x, round(y)), (0.5, 0.47)
    return (x, y), (dice.below(2) if x == 0.5 else abs(1 - x - 0.3 * dice.random()), 1 - round(y))


def _rooms(lattice: _Lattice, ends: str, dice: Dice) -> tuple[_Sites, list[SiteBlock], list[Site]] | None:
    """The sites that are left for cells, the rooms, and the doorsteps of the first two. Each faces the middle."""
    columns, rows, sites, end, size, count = lattice
    rooms, steps, middle = list[SiteBlock](), list[Site](), columns / 2
    for aim in ((x * columns, y * rows) for x, y in _aims(ends, dice)):
        for room in sorted((SiteBlock(*site, *end) for site in sites), key=lambda room: distance(room.middle, aim)):
            step = room.doorsteps[room.middle[0] < middle]
            if step not in steps and (left := _without(sites, room, [*steps, step])):
                break
        else:
            return None
        sites, rooms, steps = left, [*rooms, room], [*steps, step]
    for _ in range(count):
        anywhere = (SiteBlock(*site, *size) for site in dice.shuffled(sites))
        whole = (room for room in anywhere if all(site in sites for site in room.sites))
        some = [room for room, _ in zip(whole, range(_PLACES_TRIED))]
        for room in sorted(some, key=lambda room: -min(distance(room.middle, other.middle) for other in rooms)):
            if left := _without(sites, room, steps):
                sites, rooms = left, [*rooms, room]
                break
    return sites, rooms, steps


def _shafts(sites: _Sites, floor: float, dice: Dice) -> Iterator[Site]:
    """Yields the sites from which a shaft may go up: at each end of a stretch of ceiling, and now and then between."""
    under, due = {(x, y): None for x, y in sites if (x, y + 1) in sites}, dict[int, int]()
    for x, y in under:
        if (x - 1, y) not in under or (x + 1, y) not in under or x >= due[y]:
            due[y] = x + round(dice.between(floor / 2, floor))
            yield x, y


def _lattice(recipe: Recipe, measures: _Measures, body: Box, wanted: float, dice: Dice) -> _Lattice:
    """The coarsest lattice that has so many cells beside its rooms."""
    notches = [(dice.between(*wide), dice.between(*high)) for wide, high in (_KEEL, *(_SHOULDER, _NECK) * 2)]
    tall, smaller = measures.tall if recipe.kind == PLAIN else 1, _LANDS[recipe.proportions][2]
    pitch, spare = sqrt(body.width * body.height / wanted / tall), -1.0
    while spare < 0:
        pitch *= _FINER
        columns, rows = round(body.width / pitch), round(body.height / pitch / tall)
        across, up = body.width / columns / smaller, body.height / rows / smaller
        end = round(measures.end_width / across + _ROUNDING_UP), round(measures.end_height / up + _ROUNDING_UP)
        sites, room = _outline(columns, rows, notches), (ceil(_ROOM[0] / across), ceil(_ROOM[1] / up))
        spare = (len(sites) - 2 * prod(end) - wanted) / prod(room) - int(measures.rooms)
    return _Lattice(columns, rows, sites, end, room, int(measures.rooms) + min(int(spare), _SPARE_ROOMS))


def _section(recipe: Recipe, body: Box, lattice: _Lattice, wall: float, road: float) -> CrossSection:
    """A lattice's measures. A question's pad swells into the walls; in small cells any does, and walls are thicker."""
    across, up = body.width / lattice.columns, body.height / lattice.rows
    wall = min(wall, across - road, up - road)
    if recipe.kind == PLAIN:
        return CrossSection(*body[:2], across, up, wall, min(wall / 2 + max(_OVER_FLOOR * road, _LEAST_LIFT), up / 2))
    pitch, letters = min(across, up), len(str(recipe.puzzle.options)) * (recipe.kind == "message")
    pad = min((pitch - wall) / 2, _LARGEST_PAD)
    if pad < _GOOD_PAD and recipe.kind != "quiz" and _SITES_FOR_LETTER * letters < len(lattice.sites):
        wall, pad = pitch - road, min(pitch - road / 2 - _ROUND_PAD, _SWOLLEN_PAD)
    return CrossSection(*body[:2], across, up, wall, up / 2, pad, min((pitch + wall) / 2 - _ROUND_PAD, _LARGEST_PAD))


def _if_pads_are_apart(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle, unless two questions lie wall to wall."""
    mesh = puzzle.mesh
    pads = [(mesh.centers[token.cell], pad_radius(mesh, token)) for token in puzzle.tokens]
    least = 0.9 * _ROUND_PAD * land_of(mesh).millimeter
    return puzzle if all(distance(p, q) - a - b > least for (p, a), (q, b) in combinations(pads, 2)) else None


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    target, (width, height, _) = recipe.target or 1, _LANDS[recipe.proportions]
    measures = _measures(target)
    wanted = share_for_loops(recipe) * measures.cells * effort_of(target) * clamped(growth, *_GROWTH)
    body = Box(measures.side, _UNDER * height, width - measures.side, (1 - measures.over) * height)
    lattice = _lattice(recipe, measures, body, wanted, dice)
    if not (found := _rooms(lattice, recipe.ends, dice)):
        return None
    (sites, rooms, steps), scale = found, UNIT * lattice.rows / body.height
    road = min(measures.road, _WIDEST_ROAD * min(body.width / lattice.columns, body.height / lattice.rows))
    own = _section(recipe, body, lattice, measures.wall, road).scaled(scale)._replace(rooms=tuple(rooms)).own
    section = section_from(own)
    hero, goal = map(section.box, rooms[:2])
    middles, clearing = (corner_at(hero.center), corner_at(goal.center)), round(_CLEARING * hero.longer_side)
    land = Land(round(width * scale), round(height * scale), *middles, clearing, round(1000 * scale), own)
    shafts, centers = set(_shafts(sites, measures.floor, dice)), {site: section.center(site) for site in sites}

    def mouth(step: Site, room: Box) -> Mouth:
        x, y = centers[step]
        return Mouth(step, (1, 0), (room.left, y)) if x < room.left else Mouth(step, (-1, 0), (room.right, y))

    def can_join(one: Site, other: Site) -> bool:
        return one[1] == other[1] or min(one, other) in shafts

    def doorway(one: Point, other: Point) -> Point:
        """The doorway between two centers. That of a shaft is in the upper floor."""
        return (one[0], max(one[1], other[1]) - section.lift) if one[0] == other[0] else between(one, other, 0.5)

    laid = lattice_mesh(land, road * scale, centers, (mouth(steps[0], hero), mouth(steps[1], goal)), can_join, doorway)
    return laid._replace(last_step=_if_pads_are_apart) if laid and recipe.kind == "quiz" else laid


def _token_cells(puzzle: Puzzle) -> set[int]:
    """Every cell; or where pads swell beyond their own cells, every other one, as on a chessboard."""
    mesh, section = puzzle.mesh, section_of(puzzle.mesh)
    swells = 2 * section.pad > min(section.across, section.up) - section.wall + 2  # each was rounded
    return {cell for cell in range(len(mesh)) if not (swells and sum(site_of(mesh, cell)) % 2)}


LAYING = Laying(
    about="A burrow, a mine or a building, cut open, with ladders and furnished rooms.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=_token_cells,
    refusals=partial(refusals_in_scene, takes_bridges=False),
    hardest=lambda _recipe: _HARDEST,
    has_scene=True,
    needs_scene=True,
    is_on_foot=True,
    sets_size=True,
    seconds=0.02,
)
