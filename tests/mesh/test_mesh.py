import math
import pickle

import free_form
import pytest

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import OUTSIDE, Layout, merged, sides_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid, without
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.packing import packed, unpacked
from bookbuilder.mesh.room import with_room


def jostled(columns=9, rows=8, least_door=500):
    return Mesh("jostled", packed(free_form.lay(columns, rows, Dice(1))), 480, least_door)


@pytest.mark.parametrize("grid", [*GRIDS.values(), free_form.GRID], ids=lambda grid: grid.about)
def test_a_layout_comes_back_from_its_bytes(grid):
    layout = grid.lay(7, 7, Dice(1))
    again = unpacked(packed(layout))
    assert (again.cells, sides_of(again)) == (layout.cells, sides_of(layout))


def test_the_narrowest_opening_is_the_narrowest_of_all_and_a_short_side_is_no_door():
    mesh = jostled()
    widths = [math.dist(side.a, side.b) for side in mesh.sides]
    assert jostled(least_door=0).narrowest == pytest.approx(min(widths)) and min(widths) < min(widths[:8])
    assert mesh.narrowest == pytest.approx(min(width for width in widths if width >= 500))
    doors = set(mesh.side_between.values())
    assert doors == {n for n, side in enumerate(mesh.sides) if side.other != OUTSIDE and widths[n] >= 500}


def test_any_mesh_can_lose_cells_and_gain_a_room():
    mesh = jostled(15, 15)
    cut = without(mesh, {0, 1})
    roomy = with_room(cut)
    assert cut.cells == mesh.cells[2:] and cut.is_shaped
    assert roomy.room == len(roomy) - 1 < len(cut) - 3
    assert math.dist(roomy.centers[-1], mesh.bounds.center) < 1000 < roomy.clearance(roomy.room)


def test_cells_round_a_hole_merge_into_one_with_both_its_edges():
    cells = laid("square", (3, 3), Dice()).cells
    sides = sides_of(Layout([cells[4], merged(cells[:4] + cells[5:])]))
    assert sorted((side.cell, side.other) for side in sides) == [(0, 1)] * 4 + [(1, OUTSIDE)] * 12


def test_a_mesh_travels_without_its_tables_and_old_ones_let_theirs_go():
    mesh = laid("hexagon", (40, 41), Dice())
    sides = mesh.sides
    assert len(pickle.dumps(mesh)) < 400 and pickle.loads(pickle.dumps(mesh)) is mesh
    assert all(len(jostled(size, 3)) for size in range(3, 23))
    assert "sides" not in vars(mesh) and mesh.sides == sides
