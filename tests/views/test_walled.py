"""What is particular to the walled view: its faces, posts, rings, plots and bays, and the grids that it takes."""

import cmath
from itertools import combinations, compress, count, pairwise
from statistics import median

import free_form
import pypdfium2
import pytest
from inking import assert_good, book_of, built
from making import made

from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box, between, distance
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import materials
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.page import scene_page
from bookbuilder.views.walled.floor import drives
from bookbuilder.views.walled.laying import LAYING
from bookbuilder.views.walled.material import material_named
from bookbuilder.views.walled.measures import is_fine, measures_of, pad_radius
from bookbuilder.views.walled.piers import pier_boxes
from bookbuilder.views.walled.walls import WallLines

# One material of each form, each on a grid of its own.
CHAPTERS = {"hedge": "circle", "ice": "hexagon", "stone": "square", "coral": "triangle", "gingerbread": "cairo"}
PALE, SCALE = 160, 1.5


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("walled") / "book.yaml"
    chapters = [
        f"{{count: 1, view: walled, difficulty: 1.2, loops: 0.6, grid: {grid}, scene: {{materials: [{name}]}}}}"
        for name, grid in CHAPTERS.items()
    ]
    path.write_text(f"title: WallLines\nseed: 1\npaper: color\nlayout: worksheets\nchapters: [{', '.join(chapters)}]")
    return book_of(path)


def greys_round(book, printed):
    """A function that gives the greys on a circle in a maze, whose center and radius are in its mesh's units."""
    image = pypdfium2.PdfDocument(book.path)[printed.page - 1].render(scale=SCALE).to_pil().convert("L")

    def greys(center, radius):
        ring = (complex(*center) + cmath.rect(radius, cmath.tau * step / 24) for step in range(24))
        points = (printed.at.point((point.real, point.imag)) for point in ring)
        return [image.getpixel((int(SCALE * x), int(image.height - SCALE * y))) for x, y in points]

    return greys


def test_every_form_is_proved_in_ink(book):
    assert {material_named(name).form for name in CHAPTERS} == {material_named(n).form for n in materials("walled")}
    assert_good(book)


@pytest.mark.parametrize("number", range(1, len(CHAPTERS) + 1))
def test_no_face_or_pier_eats_the_way_and_a_bare_corner_has_a_post(book, number):
    printed = book.puzzle(number)
    mesh, greys, walls = printed.puzzle.mesh, greys_round(book, printed), WallLines(printed.puzzle)
    doors = map(mesh.middle, compress(count(), printed.puzzle.maze.doors))
    inner = (center for cell, center in enumerate(mesh.centers) if cell != printed.puzzle.start.cell)  # by the arrow
    assert min(min(greys(point, 0.45 * mesh.road)) for point in (*inner, *doors)) > PALE
    for post in walls.posts:
        assert min(min(greys(post, tenths / 10 * walls.measures.top)) for tenths in range(8)) < PALE


@pytest.mark.parametrize("number", range(1, len(CHAPTERS) + 1))
def test_piers_leave_a_drive_wider_than_a_way(book, number):
    [slot] = book.plan.pages[number - 1].slots
    page = scene_page(book.plan.design, slot.entry, slot.frame)
    piers = pier_boxes(page, WallLines(page.puzzle), material_named(page.material).pier)
    points = [between(a, b, n / 10) for drive in drives(page) for a, b in pairwise(drive) for n in range(10)]
    assert min(pier.gap_to(Box.at(point, 0)) for pier in piers for point in points) > 0.7 * page.ways.width


@pytest.fixture(scope="module")
def in_black(tmp_path_factory):
    """A beginner's maze and two hard ones, on a ground with no landmarks."""
    chapter = "view: walled, count: 1, difficulty: %s, scene: {ground: '#cfe8b0', materials: [%s]}"
    chapters = [chapter % each for each in ((1, "brick"), (3.6, "hedge"), (3.6, "logs"))]
    return built(tmp_path_factory.mktemp("black"), chapters, "paper=white", "trim=letter", "answers=none")


@pytest.mark.parametrize(("number", "is_thin"), [(1, False), (2, True), (3, True)])
def test_in_black_ink_broad_walls_are_white_and_thin_ones_grey_between_white_ways(in_black, number, is_thin):
    printed = in_black.puzzle(number)
    greys, walls = greys_round(in_black, printed), WallLines(printed.puzzle)
    way = median(greys(center, 0)[0] for center in walls.mesh.centers)
    tops = ((at.real, at.imag + walls.measures.face / 2) for at, _ in walls.stations(1))
    top = median(grey for point in tops for grey in greys(point, walls.measures.top / 5))
    assert (way == 255 and 100 < top < 200) if is_thin else (PALE < way < top == 255)


def test_grey_walls_are_proved_in_ink(in_black):
    assert_good(in_black)


def test_a_plot_has_an_ornament_if_the_scene_has_no_landmark(in_black):
    printed = in_black.puzzle(2)
    greys, plots = greys_round(in_black, printed), measures_of(printed.puzzle.mesh).plots
    assert plots
    for plot in plots:
        inked = [grey < PALE for step in range(1, 20) for grey in greys(plot.center, plot.width * step / 80)]
        assert sum(inked) > len(inked) / 10


def test_loops_leave_bare_corners(book):
    assert any(WallLines(book.puzzle(number + 1).puzzle).posts for number in range(len(CHAPTERS)))


def test_a_round_maze_has_its_goal_in_the_hub():
    puzzle = made(1, view="walled", grid="circle", difficulty=3, ends="center")
    land, mesh = land_of(puzzle.mesh), puzzle.mesh
    radii = sorted({round(distance(center, land.finish), -2) for center in mesh.centers})
    assert mesh.cells[puzzle.finish.cell].row == 0
    assert len(radii) <= 2 * (mesh.cells[-1].row + 1) and radii[0] > land.clearing


@pytest.mark.parametrize("grid", ["square", "hexagon", "circle"])
def test_plots_hold_no_cell_and_pads_never_meet(grid):
    puzzle = made(2, view="walled", grid=grid, difficulty=4)
    mesh, plots = puzzle.mesh, measures_of(puzzle.mesh).plots
    assert plots and is_fine(mesh)
    for plot in plots:
        assert not any(plot.inset(plot.width / 4).overlaps(Box.at(center, 0)) for center in mesh.centers)
    pads = {cell: pad_radius(mesh, Token(cell, "item", "")) for cell in LAYING.token_cells(puzzle)}
    assert len(pads) > len(mesh) / 5 and min(pads.values()) > 3.8 * land_of(mesh).millimeter
    assert all(distance(mesh.centers[a], mesh.centers[b]) > pads[a] + pads[b] for a, b in combinations(pads, 2))


@pytest.mark.parametrize("grid", ["octagon", "brick", "wavy", "organic", "contour", "jostled"])
def test_a_grid_with_no_room_for_walls_is_refused(grid, monkeypatch):
    monkeypatch.setitem(GRIDS, "jostled", free_form.GRID._replace(least_door=250))
    [refusal] = LAYING.refusals(Recipe("1", grid=grid, target=2, view="walled"))
    assert "square, hexagon, triangle, circle, cairo" in refusal.remedy


def test_a_new_plain_grid_needs_no_code(monkeypatch):
    monkeypatch.setitem(GRIDS, "slabs", GRIDS["square"]._replace(is_tiling=False))
    assert LAYING.refusals(Recipe("1", grid="slabs", target=5, view="walled")) == []


@pytest.mark.parametrize("name", materials("walled"))
def test_a_material_has_a_dark_edge_and_its_drawings(name):
    material = material_named(name)
    assert all(luma(*bytes.fromhex(colors["edge"])) <= 75 for colors in material.palettes)
    drawings = [
        material.pier,
        *material.ornaments,
        *(studs.drawing for studs in material.studs),
        *filter(None, [material.piece]),
    ]
    assert all(DRAWINGS[drawing].bounds.width for drawing in drawings)
