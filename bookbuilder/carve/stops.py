"""Makes a maze's route pass certain cells in order."""

from collections.abc import Sequence
from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.maze import Tunnel
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import hang, links_of


def _route(mesh: Mesh, stops: Sequence[int], barred: set[int], dice: Dice) -> list[int]:
    """By a shortest way from each to the next that crosses no earlier one. Empty if there is none."""
    ways, route = [dice.shuffled(around) for around in mesh.neighbours], [stops[0]]
    for stop in stops[1:]:
        taken = (barred | {*route, *stops}) - {stop}
        leg = hang([[other for other in around if other not in taken] for around in ways], route[-1], stop).route
        if not leg:
            return []
        route += leg[1:]
    return route


def threaded(
    mesh: Mesh, stops: Sequence[int], passages: list[Passage], tunnels: Sequence[Tunnel], dice: Dice
) -> list[Passage]:
    """The passages of a perfect maze, as like the given one as that route allows. Empty if none does."""
    bridges = {tunnel.under for tunnel in tunnels}
    buried = [(a, b) for a, _, b in tunnels]
    forest = Forest(len(mesh)).grow(buried).grow(pair for pair in passages if not bridges.isdisjoint(pair))
    forest.grow(pairwise(_route(mesh, stops, bridges | {len(mesh) - 1} if mesh.has_room else bridges, dice)))
    forest.grow(sorted(dice.shuffled(passages), key=lambda pair: mesh.room in pair))
    route = hang(links_of(len(mesh), forest.passages), stops[0], stops[-1]).route
    return forest.passages[len(buried) :] if [cell for cell in route if cell in stops] == list(stops) else []
