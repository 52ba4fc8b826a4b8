"""Loops: opens a share of the dead ends."""

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Tunnel
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of


def extra_passages(
    mesh: Mesh, passages: list[Passage], tunnels: tuple[Tunnel, ...], share: float, dice: Dice
) -> list[Passage]:
    links = links_of(len(mesh), passages + [(a, b) for a, _, b in tunnels])
    closed = {mesh.room, *(tunnel.under for tunnel in tunnels)}
    dead_ends = [cell for cell in range(len(mesh) - mesh.has_room) if len(links[cell]) == 1]
    wanted = max(1, round(share * len(dead_ends)))

    def bares_a_corner(cell: int, other: int) -> bool:
        """Cells with no wall left where they meet look like a hall, not a loop."""
        for corner in mesh.sides[mesh.side_between[cell, other]][:2]:
            around = mesh.cells_at[corner]
            if len(around) > 2 and sum(b in around for a in around for b in links[a]) == 2 * len(around) - 2:
                return True
        return False

    extra = []
    for halls_allowed in (False, True):
        for cell in dice.shuffled(dead_ends):
            if wanted <= 0 or len(links[cell]) > 1:
                continue
            options = [other for other in mesh.neighbours[cell] if other not in closed and other not in links[cell]]
            if options := [other for other in options if halls_allowed or not bares_a_corner(cell, other)]:
                other = dice.choice(options)
                wanted -= 1 + (len(links[other]) == 1)
                links[cell].append(other)
                links[other].append(cell)
                extra.append((cell, other))
    return extra
