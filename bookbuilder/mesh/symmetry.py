"""Spells a mesh in a way that does not change when it is moved, turned or mirrored. It needs no coordinates."""

from collections.abc import Sequence

from bookbuilder.mesh.cells import OUTSIDE
from bookbuilder.mesh.mesh import Mesh


def _spelled_from(mesh: Mesh, states: Sequence[int], first: int, clockwise: bool) -> list[int]:
    """Goes round each cell from the side that it was entered by, and numbers the cells as they are met."""
    sides, rounds = mesh.sides, mesh.sides_round
    entered = [(sides[first].cell, first)]
    numbers, spelling = {OUTSIDE: -1, sides[first].cell: 0}, list[int]()
    for cell, entrance in entered:
        around = rounds[cell][::-1] if clockwise else rounds[cell]
        at = around.index(entrance)
        for side in around[at:] + around[:at]:
            other = sides[side].cell + sides[side].other - cell
            if other not in numbers:
                numbers[other] = len(entered)
                entered.append((other, side))
            spelling += (numbers[other], states[side])
        spelling.append(-2)
    return spelling


def canonical(mesh: Mesh, states: Sequence[int]) -> tuple[int, ...]:
    """Equal for two meshes only if one lies on the other with the same state on every side.

    Of a mesh in several parts, it spells only one.
    """
    # Only the sides of the rarest sort need be tried as the first.
    sorts: dict[tuple[int, ...], list[int]] = {}
    for side in mesh.rim:
        around = mesh.sides_round[mesh.sides[side].cell]
        sort = tuple(sorted(2 * states[n] + (mesh.sides[n].other == OUTSIDE) for n in around))
        sorts.setdefault(sort, []).append(side)
    firsts = sorts[min(sorts, key=lambda sort: (len(sorts[sort]), sort))]
    return tuple(min(_spelled_from(mesh, states, first, clockwise) for first in firsts for clockwise in (False, True)))
