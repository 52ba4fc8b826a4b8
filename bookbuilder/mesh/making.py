"""The ways to make a mesh. One that is only some of a tiling stays a name; any other is data."""

from collections.abc import Collection
from dataclasses import replace

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.mesh.cells import UNIT, Outline, merged
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh, Patch, shared
from bookbuilder.mesh.packing import packed

_TRIES = 20
_CORNER = 0.16  # the radius of a frame's, against its shorter side, for a grid that follows it


def tiled(grid: str, patch: Patch, outline: Outline = ()) -> Mesh:
    return shared(Mesh(grid, patch, GRIDS[grid].road, 0, bool(patch.room), bool(patch.omitted), outline))


def laid(grid: str, size: tuple[int, int], dice: Dice) -> Mesh:
    kind = GRIDS[grid]
    if kind.is_tiling:
        return tiled(grid, Patch(*size))
    if kind.lay:
        return Mesh(grid, packed(kind.lay(*size, dice)), kind.road, kind.least_door)
    if not (mesh := next(filter(None, (framed(grid, size, dice) for _ in range(_TRIES))), None)):
        raise Refusal("this size is too small for this grid", "Choose a larger size.", ("size",))
    return mesh


def framed(grid: str, size: tuple[int, int], dice: Dice, has_room: bool = False) -> Mesh | None:
    """For a grid that follows an outline."""
    from shapely import box

    from bookbuilder.art.artwork import opened
    from bookbuilder.mesh.fitting.fit import fitted
    from bookbuilder.mesh.fitting.site import Site

    frame = opened(box(0, -UNIT * size[1], UNIT * size[0], 0), _CORNER * UNIT * min(size))
    return fitted(grid, Site(frame), dice, GRIDS[grid].least_fitted[1], frame.centroid if has_room else None)


def with_room_of(mesh: Mesh, cells: Collection[int]) -> Mesh:
    """For a whole grid. Those cells become one, the last."""
    if isinstance(patch := mesh.source, Patch):
        return tiled(mesh.grid, patch._replace(room=frozenset(cells)))
    others = [cell for number, cell in enumerate(mesh.cells) if number not in cells]
    room = merged([mesh.cells[cell] for cell in sorted(cells)])
    return replace(mesh, source=packed(mesh.layout._replace(cells=[*others, room])), has_room=True)
