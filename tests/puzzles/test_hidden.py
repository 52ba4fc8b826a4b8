import pickle
import re
from dataclasses import replace
from functools import cache

import pytest
import shapely
from graphs import is_spanning_tree, links
from making import made
from PIL import Image, ImageDraw
from shapely import affinity

from bookbuilder import BadInput
from bookbuilder.art.artwork import largest, polygons
from bookbuilder.art.paths import points_of
from bookbuilder.art.sources import artwork
from bookbuilder.base.geometry import Transform
from bookbuilder.carve.maze import fingerprint
from bookbuilder.catalog.colors import BLACK
from bookbuilder.config.keys.assets import Assets
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.style import Pen
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.kinds.hidden import picture_of

SAMPLES = [("heart", 2), ("fish", 2.4), ("duck", 2.8), ("7", 2)]


@cache
def hiding(name, level):
    return made(1, hidden=name, difficulty=level)


def picture(puzzle):
    return picture_of(puzzle, solution(puzzle))


def edge(puzzle):
    """The sides of the picture's outline, by their numbers."""
    cells = picture(puzzle)
    return {n: side for n, side in enumerate(puzzle.mesh.sides) if (side.cell in cells) != (side.other in cells)}


def shaded(puzzle):
    return shapely.build_area(shapely.MultiLineString([side.points for side in edge(puzzle).values()]))


def likeness(one, other):
    """The share that two areas have in common, at one size and the best of a few tilts."""

    def centered(area):
        area = affinity.translate(area, -area.centroid.x, -area.centroid.y)
        return affinity.scale(area, area.area**-0.5, area.area**-0.5, origin=(0, 0))

    one, other = centered(one), centered(other)
    return max(affinity.rotate(one, tilt, (0, 0)).intersection(other).area for tilt in range(-10, 11, 2))


def drawn(puzzle, route=None, style="walls"):
    diagram = diagram_of(puzzle, solution(puzzle), DiagramOptions(style))
    return pickle.loads(pickle.dumps(diagram)).marks(Transform(0.02), Pen(1, False, route))


@pytest.mark.parametrize(("name", "level"), SAMPLES)
def test_the_route_is_the_picture_and_has_its_true_outline(name, level, tmp_path):
    puzzle = hiding(name, level)
    assert picture(puzzle) == set(solution(puzzle))
    assert likeness(shaded(puzzle), artwork(Assets(tmp_path).shape(name)).silhouette) > 0.92


@pytest.mark.parametrize(("name", "level"), SAMPLES)
def test_it_is_a_maze_at_its_level(name, level):
    puzzle = hiding(name, level)
    ways = links(puzzle.passages)
    assert puzzle.rating == pytest.approx(level, abs=0.1)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert sum(len(ways[cell]) > 2 for cell in solution(puzzle)) >= 3


@pytest.mark.parametrize(("name", "level"), SAMPLES)
def test_a_crayon_as_wide_as_the_least_door_reaches_every_cell(name, level):
    puzzle, mesh = (puzzle := hiding(name, level)), puzzle.mesh
    walls = shapely.MultiLineString([side.points for side, door in zip(mesh.sides, puzzle.maze.doors) if not door])
    floor = shapely.build_area(shapely.MultiLineString([mesh.sides[side].points for side in mesh.rim]))
    free = largest(floor.difference(walls.buffer(0.47 * mesh.narrowest)))
    assert mesh.narrowest > UNIT / 2
    assert shapely.dwithin(free, shapely.points(mesh.centers), UNIT / 20).all()


@pytest.mark.parametrize(("name", "level"), SAMPLES)
def test_the_walls_do_not_trace_the_outline(name, level):
    puzzle = hiding(name, level)
    lengths = {number: shapely.LineString(side.points).length for number, side in edge(puzzle).items()}
    assert sum(length for number, length in lengths.items() if puzzle.maze.doors[number]) > sum(lengths.values()) / 6


def test_all_of_the_outline_is_printed_and_its_doors_look_like_any_other():
    puzzle = hiding("fish", 2.4)
    dots, walls = drawn(puzzle)
    assert dots.stroke.dash and dots.stroke.ink.lightness > 0.6 and not walls.stroke.dash
    dotted, solid = (set(points_of(mark.data.numbers)) for mark in (dots, walls))
    for number, side in enumerate(puzzle.mesh.sides):
        is_open = puzzle.maze.doors[number] or number in (puzzle.start.side, puzzle.finish.side)
        assert set(side.points[1:-1]) <= (dotted if is_open else solid)
    assert drawn(puzzle, style="roads") == [dots, walls]
    assert not any(mark.stroke and mark.stroke.dash for mark in drawn(puzzle, BLACK))


def test_an_eye_stays_white_and_is_one_of_several():
    puzzle = hiding("fish", 2.4)
    fish, rim = shaded(puzzle), [puzzle.mesh.sides[side].points for side in puzzle.mesh.rim]
    [eye] = fish.interiors
    assert eye.centroid.x < fish.centroid.x - UNIT
    assert len(shapely.build_area(shapely.MultiLineString(rim)).interiors) >= 3


def test_mazes_with_the_same_picture_differ():
    assert len({fingerprint(made(seed, hidden="disc", difficulty=2).maze) for seed in range(3)}) == 3


def test_letters_stand_apart_and_the_ways_between_them_are_a_thin_line():
    puzzle = made(1, hidden={"text": "LO"}, difficulty=2.5)
    letters = sorted(polygons(shaded(puzzle)), key=lambda letter: letter.centroid.x)
    assert [len(letter.interiors) for letter in letters] == [0, 1]
    older = replace(puzzle, rule="")
    assert picture(puzzle) < picture(older) == set(solution(puzzle))
    (line, area, _), (_, whole, _) = drawn(puzzle, BLACK), drawn(older, BLACK)
    assert line.stroke.width < 20 / 5
    assert area.fill == whole.fill == BLACK
    assert area.data != whole.data


def test_an_image_in_two_parts_shows_both(tmp_path):
    image = Image.new("L", (400, 200), 255)
    for left in (10, 220):
        ImageDraw.Draw(image).ellipse((left, 15, left + 170, 185), fill=0)
    image.save(tmp_path / "two.png")
    one, other = polygons(shaded(made(1, hidden={"image": str(tmp_path / "two.png")}, difficulty=2.4)))
    assert one.area == pytest.approx(other.area, rel=0.1)


@pytest.mark.parametrize(
    ("keys", "extent"),
    [
        ({"size": "9x10", "algorithm": "sidewinder"}, (9, 10)),
        ({"size": 5, "grid": "circle"}, (10, 10)),
        ({"size": "12x10", "grid": "hexagon", "difficulty": 2}, (10.4, 10)),
    ],
)
def test_a_size_is_counted_in_its_grid_and_any_algorithm_will_do(keys, extent):
    puzzle = made(1, hidden="heart", **keys)
    assert (puzzle.mesh.bounds.width / UNIT, puzzle.mesh.bounds.height / UNIT) == pytest.approx(extent, abs=0.05)
    if "difficulty" in keys:
        assert puzzle.rating == pytest.approx(2, abs=0.1)
    else:
        assert shaded(puzzle).area > 0.35 * puzzle.mesh.bounds.width * puzzle.mesh.bounds.height


@pytest.mark.parametrize("keys", [{"hidden": "heart"}, {"hidden": "disc", "grid": "hexagon"}])
def test_a_refusal_names_a_size_that_works(keys):
    with pytest.raises(BadInput, match="too small") as refused:
        made(1, size="6x6", **keys)
    made(1, size=re.search(r"make it (\S+) or more", str(refused.value))[1], **keys)


@pytest.mark.parametrize(
    ("keys", "lowest", "highest"),
    [({"hidden": "heart", "difficulty": "first"}, 1.5, 2), ({"hidden": {"text": "Ben"}, "difficulty": 2}, 2.4, 3.4)],
)
def test_a_picture_takes_the_nearest_level_that_it_can_have(keys, lowest, highest):
    puzzle = made(1, **keys)
    assert puzzle.is_off_level and lowest < puzzle.rating < highest


def test_the_picture_decides_the_route():
    with pytest.raises(BadInput, match="loops cannot be set"):
        made(1, hidden="heart", loops=0.2)
