"""Bridges: makes any perfect maze cross over itself, and keeps it perfect."""

from bookbuilder.maze.dice import Dice
from bookbuilder.maze.forest import Forest
from bookbuilder.maze.grid import Grid, Passage, links_of
from bookbuilder.maze.maze import Tunnel

CELLS_PER_BRIDGE = 9


def _straight_ways(grid: Grid, cell: int) -> list[Passage]:
    """Pairs of neighbours on opposite sides of a cell."""
    around = [grid.sides[grid.side_between[cell, other]] for other in grid.neighbours[cell]]
    corners = grid.tiles[cell].corners
    # An octagon's small squares, and a circle's cells that split, are too cramped.
    usual = {"octagon": 8, "hexagon": 6}.get(grid.floor.tiling, 4)
    if len(corners) != usual or len(around) != usual:
        return []
    around.sort(key=lambda side: corners.index(side.a if side.cell == cell else side.b))
    others = [side.other if side.cell == cell else side.cell for side in around]
    if grid.tiling.polar and len(grid.tiles[min(others)].corners) != usual:  # the way in would be crooked
        return []
    return list(zip(others, others[usual // 2 :]))[:: 2 if usual == 8 else 1]


def weave(grid: Grid, passages: list[Passage], dice: Dice) -> tuple[list[Passage], tuple[Tunnel, ...]]:
    """Crossings are laid first, then as much of the maze as makes no loop. Tunnels are not among the passages."""
    links = links_of(len(grid), passages)
    barred = {grid.sides[side].a for side in grid.rim}
    barred.update(side.a for side in grid.sides if side.other == grid.room)
    forest, tunnels = Forest(len(grid)), list[Tunnel]()
    for cell in dice.shuffled(range(len(grid.tiles))):
        # Crossings that share no corner can always be walked round.
        if not barred.isdisjoint(grid.tiles[cell].corners) or not (ways := _straight_ways(grid, cell)):
            continue
        # The way that is most open already goes on top, so that the algorithm's texture survives.
        over, under, *_ = sorted(dice.shuffled(ways), key=lambda way: -sum(end in links[cell] for end in way))
        if len({forest.root(end) for end in (*over, *under)}) == 4:
            forest.grow([(over[0], cell), (cell, over[1]), under])
            tunnels.append(Tunnel(under[0], cell, under[1]))
            barred.update(grid.tiles[cell].corners)
            if len(tunnels) * CELLS_PER_BRIDGE >= len(grid):
                break
    bridges = {tunnel.under for tunnel in tunnels}
    rest = dice.shuffled(passages) + dice.shuffled(grid.pairs)
    rest.sort(key=lambda pair: grid.room in pair)
    forest.grow(pair for pair in rest if bridges.isdisjoint(pair))
    buried = {(a, b) for a, _, b in tunnels}
    return [pair for pair in forest.passages if pair not in buried], tuple(sorted(tunnels))
