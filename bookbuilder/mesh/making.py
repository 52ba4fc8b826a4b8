"""The ways to make a mesh. One that is only some of a tiling stays a name; any other is data."""

from collections.abc import Collection
from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Cell, Outline, merged
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh, Patch, shared
from bookbuilder.mesh.packing import packed


def tiled(grid: str, patch: Patch, outline: Outline = ()) -> Mesh:
    return shared(Mesh(grid, patch, GRIDS[grid].road, 0, bool(patch.room), bool(patch.omitted), outline))


def laid(grid: str, size: tuple[int, int], dice: Dice) -> Mesh:
    kind = GRIDS[grid]
    if kind.is_tiling:
        return tiled(grid, Patch(*size))
    return Mesh(grid, packed(kind.lay(*size, dice)), kind.road, kind.least_door)


def _in_the_tiling(mesh: Mesh, patch: Patch, cells: Collection[int]) -> frozenset[int]:
    numbers = [number for number in range(len(mesh) + len(patch.omitted)) if number not in patch.omitted]
    return frozenset(numbers[cell] for cell in cells)


def _others(mesh: Mesh, cells: Collection[int]) -> list[Cell]:
    return [cell for number, cell in enumerate(mesh.cells) if number not in cells]


def without(mesh: Mesh, cells: Collection[int], outline: Outline = ()) -> Mesh:
    """For a mesh with no room."""
    if isinstance(patch := mesh.source, Patch):
        return tiled(mesh.grid, patch._replace(omitted=patch.omitted | _in_the_tiling(mesh, patch, cells)), outline)
    return replace(
        mesh, source=packed(mesh.layout._replace(cells=_others(mesh, cells))), is_shaped=True, outline=outline
    )


def with_room_of(mesh: Mesh, cells: Collection[int]) -> Mesh:
    """Those cells become one, the last."""
    if isinstance(patch := mesh.source, Patch):
        return tiled(mesh.grid, patch._replace(room=_in_the_tiling(mesh, patch, cells)), mesh.outline)
    room = merged([mesh.cells[cell] for cell in sorted(cells)])
    return replace(mesh, source=packed(mesh.layout._replace(cells=[*_others(mesh, cells), room])), has_room=True)
