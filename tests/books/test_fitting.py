"""Cells that fill a shape, measured on the walls as they are drawn."""

import math

import pytest
import shapely
from clearance import out_of_reach, walls_as_drawn
from graphs import is_spanning_tree, links
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from making import made
from PIL import Image, ImageDraw

from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.kinds import solution


def floor_of(puzzle):
    """All that its outer wall encloses."""
    mesh = puzzle.mesh
    rim = ([a, *(curve.points if curve else ()), b] for a, b, _, _, curve in map(mesh.sides.__getitem__, mesh.rim))
    return shapely.build_area(shapely.MultiLineString(list(rim)))


def drawn_shape(tmp_path, draw):
    image = Image.new("L", (400, 400), 255)
    draw(ImageDraw.Draw(image))
    image.save(tmp_path / "shape.png")
    return {"image": tmp_path / "shape.png"}


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("level", [1, 3])
def test_the_outer_wall_is_the_outline_itself(grid, level):
    floor = floor_of(made(1, shape="disc", grid=grid, difficulty=level))
    radius = math.sqrt(floor.area / math.pi)
    gaps = shapely.distance(shapely.points(floor.exterior.segmentize(50).coords), floor.centroid)
    assert not floor.interiors and gaps / radius == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("shape", "rounded"), [("cat", True), ("star", False)])
def test_no_way_is_narrower_than_the_least_opening(grid, shape, rounded):
    puzzle = made(2, shape=shape, grid=grid, difficulty=2.8, algorithm="wilson")
    walls = walls_as_drawn(puzzle, rounded)
    assert out_of_reach(puzzle, walls, 0.98 * puzzle.mesh.narrowest) == 0
    assert out_of_reach(puzzle, walls, 1.7 * puzzle.mesh.narrowest) > 0


@pytest.mark.parametrize("grid", ["hexagon", "octagon", "brick", "cairo", "wavy", "organic", "contour"])
def test_nor_in_a_rectangle(grid):
    puzzle = made(2, grid=grid, difficulty=3, algorithm="kruskal")
    assert out_of_reach(puzzle, walls_as_drawn(puzzle, True), 0.98 * puzzle.mesh.narrowest) == 0


@pytest.mark.parametrize("grid", ["hexagon", "octagon"])
def test_rounded_cells_become_corridors(grid):
    """A string of bubbles has as much wall as its cells have sides. Walls that flow cut that short."""
    puzzles = [made(seed, grid=grid, size="12x12") for seed in range(5)]
    rounded, plain = (sum(walls_as_drawn(puzzle, flows).length for puzzle in puzzles) for flows in (True, False))
    assert rounded < 0.92 * plain


@pytest.mark.parametrize("level", [2, 4])
def test_parts_behind_thin_necks_get_their_share(tmp_path, level):
    def balloons(draw):
        draw.rectangle((20, 300, 380, 380), 0)
        for x in (70, 200, 330):
            draw.ellipse((x - 55, 20, x + 55, 220), 0)
            draw.line((x, 200, x, 320), 0, 5)

    mesh = made(1, shape=drawn_shape(tmp_path, balloons), difficulty=level).mesh
    left, bottom, right, top = mesh.bounds
    upper = [3 * (x - left) // (right - left) for x, y in mesh.centers if y > (bottom + top) / 2]
    assert all(upper.count(third) > 0.14 * len(mesh) for third in range(3))


@pytest.mark.parametrize("shape", ["ring", "O"])
def test_holes_stay_holes_and_ends_are_on_the_true_outside(shape):
    for puzzle in (made(seed, shape=shape, size="21x21") for seed in range(3)):
        floor = floor_of(puzzle)
        assert len(floor.interiors) == 1
        assert all(floor.exterior.distance(shapely.Point(puzzle.mesh.middle(side))) < 20 for _, side in puzzle.ends)


@pytest.mark.parametrize("shape", ["volcano", "crab", "cactus", "crescent", "E"])
def test_every_opening_has_clear_paper_before_it(shape):
    puzzle = made(1, shape=shape, difficulty=3)
    mesh, drawn = puzzle.mesh, shapely.MultiLineString([[*loop, loop[0]] for loop in puzzle.mesh.outline])
    for side in filter(mesh.can_open, mesh.rim):
        door, outward = complex(*mesh.middle(side)), complex(*mesh.normal(side))
        ahead = shapely.LineString([(p.real, p.imag) for p in (door + 600 * outward, door + 1e5 * outward)])
        assert ahead.distance(drawn) > 200
        size = max(mesh.bounds.width, mesh.bounds.height)
        head = door + 0.03 * size * outward
        assert shapely.Point(head.real, head.imag).distance(drawn) > 0.02 * size


@pytest.mark.parametrize("shape", ["anchor", "bone", "S", "crescent"])
def test_a_center_on_a_thin_shape_is_a_real_room(shape):
    puzzle = made(1, shape=shape, difficulty=3, ends="center")
    mesh = puzzle.mesh
    assert puzzle.finish.cell == mesh.room and links(puzzle.passages)[mesh.room]
    assert mesh.clearance(mesh.room) > 0.06 * max(mesh.bounds.width, mesh.bounds.height)


@pytest.mark.parametrize("shape", ["anchor", "I"])
def test_a_thin_shape_gives_ten_mazes_for_beginners(exported, shape):
    mazes = exported(f"title: T\nseed: 1\nchapters: [{{shape: {shape}, difficulty: beginner}}]")
    assert [maze["rating"] for maze in mazes] == pytest.approx([1] * 10, abs=0.1)


def test_a_narrow_gap_is_bridged_where_a_widened_mast_would_bulge(tmp_path):
    def boat(draw):
        draw.rectangle((40, 300, 360, 390), 0)
        draw.polygon([(360, 10), (360, 300), (355, 300), (355, 285), (80, 285)], 0)

    mesh = made(1, shape=drawn_shape(tmp_path, boat), difficulty=1).mesh
    assert mesh.bounds.right <= max(x for loop in mesh.outline for x, _ in loop) + 50


@pytest.mark.parametrize("emoji", ["🕸", "🚲", "🐾"])
def test_a_lacy_figure_is_filled_in_and_a_scattered_one_joined(emoji):
    mesh = made(1, shape=emoji, difficulty=3).mesh
    assert mesh.bounds.width > 0.6 * mesh.canvas[2]


def test_a_size_is_the_grid_that_holds_the_shape():
    puzzle = made(1, shape="cross", size="20x30")
    assert (puzzle.mesh.bounds.width, puzzle.mesh.bounds.height) == pytest.approx((20_000, 20_000), rel=0.01)
    assert made(1, shape="cat", size="20x20") == made(1, shape="🐈️", size="20x20")


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    blobs=st.lists(
        st.tuples(st.integers(10, 260), st.integers(10, 260), st.integers(50, 130), st.integers(50, 130)),
        min_size=1,
        max_size=6,
    ),
    grid=st.sampled_from(list(GRIDS)),
    algorithm=st.sampled_from([name for name in ALGORITHMS if ALGORITHMS[name].any_grid]),
    level=st.sampled_from([2, 3, 4]),
)
@example(blobs=[(10, 10, 50, 50), (104, 10, 50, 50)], grid="square", algorithm="backtracker", level=2)
@example(blobs=[(10, 10, 50, 50), (260, 10, 50, 50)], grid="square", algorithm="backtracker", level=3)
def test_any_blots_make_a_perfect_maze_at_its_level(tmp_path, blobs, grid, algorithm, level):
    shape = drawn_shape(tmp_path, lambda draw: [draw.ellipse((x, y, x + w, y + h), 0) for x, y, w, h in blobs])
    puzzle = made(1, shape=shape, grid=grid, algorithm=algorithm, difficulty=level)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages) and solution(puzzle)
    assert puzzle.rating == pytest.approx(level, abs=0.1)
