import math
import pickle
from hashlib import sha256

import free_form
import pytest

from bookbuilder.base.dice import Dice
from bookbuilder.base.lines import Polyline
from bookbuilder.mesh.cells import OUTSIDE, Layout, merged_cell, packed, sides_of, unpacked, way_out
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh, with_room
from bookbuilder.mesh.mesh import Mesh


def jostled(columns=9, rows=8, least_door=500):
    return Mesh("jostled", packed(free_form.lay(columns, rows, Dice(1))), 480, least_door)


@pytest.mark.parametrize(
    "grid", [*(grid for grid in GRIDS.values() if grid.lay), free_form.GRID], ids=lambda grid: grid.about
)
def test_a_layout_comes_back_from_its_bytes(grid):
    layout = grid.lay(7, 7, Dice(1))
    again = unpacked(packed(layout))
    assert (again.cells, sides_of(again), again.doorways) == (layout.cells, sides_of(layout), None)


def test_so_do_polylines_and_doorways():
    cells, sides = (mesh := grid_mesh("square", (2, 1), Dice())).cells, mesh.sides
    shared = next(side for side in sides if side.other != OUTSIDE)
    curves = {sides[0][:2]: Polyline(((700, 90),)), sides[1][:2]: Polyline(((-40, -300), (-55, -610)))}
    layout = Layout(cells, curves, {shared[:2]: (1000, -380), sides[0][:2]: (600, 70)})
    assert unpacked(packed(layout)) == layout


@pytest.mark.parametrize(("grid", "digest"), [("brick", "1c756a6fbe9b"), ("cairo", "a00ec316a7c2")])
def test_the_cells_of_a_tiling_never_change(grid, digest):
    assert sha256(repr(grid_mesh(grid, (4, 5), Dice()).cells).encode()).hexdigest()[:12] == digest


def test_the_narrowest_opening_is_the_narrowest_of_all_and_a_short_side_is_no_door():
    mesh = jostled()
    widths = [math.dist(side.a, side.b) for side in mesh.sides]
    assert jostled(least_door=0).narrowest == pytest.approx(min(widths)) and min(widths) < min(widths[:8])
    assert mesh.narrowest == 500
    doors = set(mesh.side_between.values())
    assert doors == {n for n, side in enumerate(mesh.sides) if side.other != OUTSIDE and widths[n] >= 500}


def test_any_mesh_can_gain_a_room():
    mesh = jostled(15, 15)
    roomy = with_room(mesh)
    assert roomy.room == len(roomy) - 1 < len(mesh) - 3
    assert math.dist(roomy.centers[-1], mesh.bounds.center) < 1000 < roomy.clearance(roomy.room)


def test_cells_round_a_hole_merge_into_one_with_both_its_edges():
    cells = grid_mesh("square", (3, 3), Dice()).cells
    sides = sides_of(Layout([cells[4], merged_cell(cells[:4] + cells[5:])]))
    assert sorted((side.cell, side.other) for side in sides) == [(0, 1)] * 4 + [(1, OUTSIDE)] * 12


@pytest.mark.parametrize("grid", GRIDS)
def test_the_first_clearance_is_that_of_cell_0(grid):
    mesh = grid_mesh(grid, (6, 6), Dice(1))
    assert mesh.first_clearance == mesh.clearance(0)


def test_a_mesh_travels_without_its_tables_and_old_ones_let_theirs_go(monkeypatch):
    monkeypatch.setattr("bookbuilder.mesh.mesh._CELLS_KEPT", 1000)
    mesh = grid_mesh("hexagon", (40, 41), Dice())
    sides = mesh.sides
    assert len(pickle.dumps(mesh)) < 400 and pickle.loads(pickle.dumps(mesh)) is mesh
    assert all(len(jostled(size, 3)) for size in range(3, 23))
    assert "sides" not in vars(mesh) and mesh.sides == sides


def test_the_way_out_of_a_recorded_outline_runs_through_whatever_hangs_over_it():
    body, plume = ((0, 0), (10, 0), (10, 10), (0, 10)), ((0, 20), (10, 20), (10, 25), (0, 25))
    assert way_out((body, plume), (5, 8), (0, 1)) == 17
