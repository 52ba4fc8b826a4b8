"""Carries a maze over to the same mesh with a room in it."""

from bookbuilder.base.dice import Dice
from bookbuilder.carve.forest import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh


def clear_room(plain: Mesh, passages: list[Passage], mesh: Mesh, dice: Dice) -> list[Passage]:
    """What ran through the room is rejoined, and it gets one door."""
    cell_at_center = {center: cell for cell, center in enumerate(mesh.centers[: mesh.room])}
    moved = [(cell_at_center.get(plain.centers[a]), cell_at_center.get(plain.centers[b])) for a, b in passages]
    forest = Forest(len(mesh)).grow((a, b) for a, b in moved if a is not None and b is not None)
    return forest.grow(sorted(dice.shuffled(mesh.pairs), key=lambda pair: mesh.room in pair)).passages
