import pickle
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from bookbuilder.puzzles.hiding.stencils import pixel_stencil, route_through, simple_pictures, size_for_pixels
from graphs import is_spanning_tree, links
from making import made
from PIL import Image, ImageDraw

from bookbuilder import BadInput
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Transform
from bookbuilder.carve.maze import fingerprint
from bookbuilder.catalog.colors import BLACK
from bookbuilder.catalog.pictures import pixel_pictures
from bookbuilder.diagrams.answer import shading
from bookbuilder.diagrams.style import Pen, StyleInput, gate_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.walks import parts_of
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.kinds.hidden import picture_of


def picture(puzzle):
    return picture_of(puzzle, solution(puzzle))


def squares(puzzle):
    """The picture as rows of text, without its margins."""
    shaded = {divmod(cell, puzzle.mesh.rectangle[0]) for cell in picture(puzzle)}
    rows, columns = (range(min(values), max(values) + 1) for values in zip(*shaded))
    return tuple("".join(".#"[(row, column) in shaded] for column in columns) for row in rows)


def holes(puzzle):
    """The patches of white that the picture closes in."""
    mesh = puzzle.mesh
    white = parts_of(mesh.neighbours, set(range(len(mesh))) - picture(puzzle))
    return [part for part in white if all(mesh.depths[cell] for cell in part)]


def test_one_route_fills_every_simple_drawing():
    def is_filled(drawing):
        stencil = pixel_stencil(drawing, "square", size_for_pixels(drawing, 1, 1), Dice())
        across = [[openings(stencil.mesh, side) for side in facings(way)] for way in (0, 1)]
        routes = (route_through(stencil, across[turn % 2], turn % 3, Dice(turn)) for turn in range(40))
        return any(found and sorted(found.picture) == stencil.cells for found in routes)

    assert [name for name, drawings in pixel_pictures().items() if not all(map(is_filled, drawings))] == []
    for drawings in pixel_pictures().values():
        assert list(drawings) == sorted(drawings, key=lambda drawing: len(drawing.squares))


def test_a_simple_picture_is_a_maze_at_its_least_level():
    levels = simple_pictures()
    assert sum(len(name) > 1 and level <= 3 for name, level in levels.items()) >= 30
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") <= set(levels)
    for name, level in list(levels.items())[::8]:
        puzzle = made(1, hidden=name, difficulty=level)
        ways = links(puzzle.passages)
        assert puzzle.rating == pytest.approx(level, abs=0.1)
        assert squares(puzzle) == pixel_pictures()[name][0].rows
        assert sum(len(ways[cell]) > 2 for cell in solution(puzzle)) >= 3


@pytest.mark.parametrize(
    ("name", "grid", "levels"),
    [("fish", "square", [3, 3.5, 4]), ("heart", "wavy", [2]), ("disc", "hexagon", [4.5, 6])],
)
def test_a_level_is_met_and_the_picture_grows_with_it(name, grid, levels):
    puzzles = [made(1, hidden=name, grid=grid, difficulty=level) for level in levels]
    assert [puzzle.rating for puzzle in puzzles] == pytest.approx(levels, abs=0.1)
    assert all(len(picture(puzzle)) > len(puzzle.mesh) / 4 for puzzle in puzzles)


def test_a_level_and_a_size_both_hold():
    puzzle = made(1, hidden="cat", size="12x14", difficulty=3.2)
    assert (puzzle.mesh.rectangle, puzzle.rating) == ((12, 14), pytest.approx(3.2, abs=0.1))


def test_mazes_with_the_same_small_picture_differ():
    assert len({fingerprint(made(seed, hidden="heart", difficulty="easy").maze) for seed in range(10)}) == 10


@pytest.mark.parametrize("grid", GRIDS)
def test_a_route_fills_its_picture_on_every_grid(grid):
    size = GRIDS[grid].sizes.size_for(360, 1)
    puzzle = made(1, hidden="octagon", grid=grid, size=GRIDS[grid].sizes.spelled(size))
    shaded = picture(puzzle)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert len(shaded) > 0.3 * len(puzzle.mesh)
    assert len(solution(puzzle)) - len(shaded) <= 14
    assert len(holes(puzzle)) <= (len(shaded) / 70 if grid in ("triangle", "contour") else 0)


def test_no_inner_cell_has_one_door_for_no_route_could_shade_it():
    def nooks(mesh):
        return [cell for cell, around in enumerate(mesh.neighbours) if len(around) == 1 and mesh.depths[cell]]

    assert any(nooks(made(seed, grid="organic", size="19x19").mesh) for seed in range(4))
    assert not any(nooks(made(seed, hidden="octagon", grid="organic", size="19x19").mesh) for seed in range(3))


@pytest.mark.parametrize("name", ["heart", "mushroom"])
def test_a_size_alone_is_kept_and_filled(name):
    puzzle = made(1, hidden=name, size="20x23", algorithm="hunt-and-kill")
    rows = squares(puzzle)
    assert puzzle.mesh.rectangle == (20, 23)
    assert len(rows) >= 19 or len(rows[0]) >= 16


def test_a_symmetric_figure_is_symmetric_and_has_no_specks():
    puzzle = made(2, hidden="star")
    assert all(row == row[::-1] for row in squares(puzzle))
    assert holes(puzzle) == []


def test_an_eye_stays_white():
    puzzle = made(1, hidden="fish")
    [eye] = holes(puzzle)
    assert puzzle.mesh.centers[eye[0]][0] < puzzle.mesh.bounds.width / 3


def test_letters_stand_apart_and_the_ways_between_them_are_no_part_of_the_picture():
    puzzle = made(1, hidden={"text": "LOT"})
    letters = parts_of(puzzle.mesh.neighbours, picture(puzzle))
    assert (len(letters), len(holes(puzzle)), len(puzzle.rule.split())) == (3, 1, 7)


def test_an_image_in_two_parts_shows_both(tmp_path):
    image = Image.new("L", (400, 200), 255)
    for left in (10, 220):
        ImageDraw.Draw(image).ellipse((left, 15, left + 170, 185), fill=0)
    image.save(tmp_path / "two.png")
    rows = squares(made(1, hidden={"image": str(tmp_path / "two.png")}))
    assert len(rows[0]) > 1.8 * len(rows)


def test_a_hidden_picture_has_no_texture_or_wall_of_its_own():
    puzzle = made(1, hidden="star", algorithm="prim")
    ways, route, at = links(puzzle.passages), set(solution(puzzle)), puzzle.mesh.centers
    outside = [cell for cell in ways if cell not in route]
    assert sum(len(ways[cell]) == 1 for cell in outside) < 0.2 * len(outside)
    across = [at[a][1] == at[b][1] for a, b in pairwise(solution(puzzle))]
    assert sum(across) / len(across) == pytest.approx(0.5, abs=0.08)
    edge = [(a, b) for a, b in puzzle.mesh.pairs if (a in route) != (b in route)]
    assert sum(b in ways[a] for a, b in edge) > 0.2 * len(edge)


def test_the_ways_in_and_out_are_a_thin_line_and_an_older_maze_is_all_solid():
    def drawn(puzzle, pen):
        gates = {end: gate_of(puzzle.mesh, end, 0) for end in puzzle.ends}
        value = shading(
            StyleInput(puzzle, None, gates, [solution(puzzle)], shades_answer=True, rounded=False, closed=False)
        )
        return pickle.loads(pickle.dumps(value)).marks(Transform(0.02), pen)

    puzzle, pen = made(1, hidden="heart", difficulty="easy"), Pen(1, False, BLACK)
    older = replace(puzzle, rule="")
    assert not picture(puzzle) & {puzzle.start.cell, puzzle.finish.cell}
    assert picture(older) == set(solution(puzzle))
    (line, area), (_, whole) = drawn(puzzle, pen), drawn(older, pen)
    assert line.stroke.width < 20 / 5
    assert area.fill == whole.fill == BLACK
    assert area.data != whole.data
    assert drawn(puzzle, pen._replace(route=None)) == []


@pytest.mark.parametrize(
    ("keys", "message", "key"),
    [
        ({"hidden": "heart", "size": "6x6"}, r"make it (\S+) or more", "size"),
        ({"hidden": "disc", "size": "6x6", "grid": "hexagon"}, r"make it (\S+) or more", "size"),
    ],
)
def test_a_refusal_names_a_value_that_works(keys, message, key):
    with pytest.raises(BadInput, match=message) as refused:
        made(1, **keys)
    made(1, **keys | {key: re.search(message, str(refused.value))[1]})


@pytest.mark.parametrize(
    ("keys", "nearest"),
    [
        ({"hidden": "star", "difficulty": "easy"}, 2.8),
        ({"hidden": "heart", "difficulty": "first"}, 1.8),
        ({"hidden": "heart", "difficulty": 3, "grid": "hexagon"}, 4.2),
        ({"hidden": "heart", "difficulty": 5, "size": "9x9"}, 2.7),
    ],
)
def test_a_picture_takes_the_nearest_level_that_it_can_have(keys, nearest):
    puzzle = made(1, **keys)
    assert puzzle.rating == pytest.approx(nearest, abs=0.15)
    assert "size" in keys or "grid" in keys or squares(puzzle) == pixel_pictures()[keys["hidden"]][0].rows


def test_the_picture_decides_the_route():
    with pytest.raises(BadInput, match="loops cannot be set"):
        made(1, hidden="heart", loops=0.2)
