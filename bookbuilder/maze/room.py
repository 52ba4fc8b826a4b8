"""The room for the goal in the middle of a maze."""

from functools import lru_cache

from bookbuilder.geometry import Point, distance
from bookbuilder.maze.dice import Dice
from bookbuilder.maze.forest import Forest
from bookbuilder.maze.grid import Floor, Grid, Passage, grid_of

REACH = 0.095  # of the maze's shorter side, from the middle of the room to its outermost cells


@lru_cache(maxsize=64)
def with_room(floor: Floor) -> Floor | None:
    """None where every cell touches the rim."""
    grid = grid_of(floor)
    inner = [cell for cell, depth in enumerate(grid.depths) if depth]
    if not inner:
        return None
    hub = _hub(grid, inner)

    def gap(p: Point) -> float:
        return max(abs(p[0] - hub[0]), abs(p[1] - hub[1])) if floor.tiling == "square" else distance(p, hub)

    gaps = [gap(center) for center in grid.centers]
    nearest = min(inner, key=gaps.__getitem__)
    reach = min(REACH * min(grid.bounds.width, grid.bounds.height), min(map(gap, grid.rim_points)) / 2)
    # Cells equally far from the hub are all in or all out, give or take rounding, so that the room is convex.
    reach = max(g for g in gaps if g <= max(reach, gaps[nearest])) + 5
    room = [cell for cell, g in enumerate(gaps) if g <= reach]
    if not all(grid.depths[cell] for cell in room):
        room = [nearest]
    return floor._replace(room=frozenset(grid.tile_numbers[cell] for cell in room))


def _hub(grid: Grid, inner: list[int]) -> Point:
    """A point near the middle, and deep inside, about which the tiling is symmetrical."""
    middle = grid.bounds.center
    if grid.is_rectangle:
        return middle
    deepest = max(grid.depths)
    deep = [grid.tiles[cell] for cell in inner if grid.depths[cell] >= 0.8 * deepest]
    if grid.floor.tiling == "octagon":
        deep = [tile for tile in deep if len(tile.corners) == 8] or deep
    hubs = [p for tile in deep for p in (tile.corners if len(tile.corners) == 3 else [tile.center])]
    return min(hubs, key=lambda p: distance(p, middle))


def clear_room(plain: Grid, passages: list[Passage], grid: Grid, dice: Dice) -> list[Passage]:
    """Carries a maze over to the same grid with a room. What ran through it is rejoined, and it gets one door."""
    cell_of = {tile: cell for cell, tile in enumerate(grid.tile_numbers)}
    moved = [(cell_of.get(plain.tile_numbers[a]), cell_of.get(plain.tile_numbers[b])) for a, b in passages]
    forest = Forest(len(grid)).grow((a, b) for a, b in moved if a is not None and b is not None)
    return forest.grow(sorted(dice.shuffled(grid.pairs), key=lambda pair: grid.room in pair)).passages
