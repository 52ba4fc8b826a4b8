"""What is particular to `view: network`: its long runs, its bridges, its yards and its materials."""

from itertools import product

import pytest
from inking import assert_good, built, rendered
from making import made

from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import INCH, Box, along, distance
from bookbuilder.catalog.colors import luma, on_screen
from bookbuilder.catalog.scenes import SCENES, materials, scene
from bookbuilder.mesh.cells import UNIT
from bookbuilder.scenery.paints import Look, on_ground
from bookbuilder.views.network import laying
from bookbuilder.views.network.lines import middles
from bookbuilder.views.network.pieces import WayPiece, pieces_of
from bookbuilder.views.scenic.land import land_of

MATERIALS = materials("network")


def network(seed, **chapter):
    return made(seed, view="network", **chapter)


def share_of_bends(puzzle):
    shapes = [piece.shape for piece in pieces_of(puzzle)]
    return shapes.count("bend") / len(shapes)


def test_its_grain_makes_for_fewer_bends(monkeypatch):
    with_grain = share_of_bends(network(1, difficulty=4, weave=False))
    monkeypatch.setattr(laying, "grain", lambda *_: lambda _one, _other: True)
    assert with_grain < 0.7 * share_of_bends(network(1, difficulty=4, weave=False))


@pytest.mark.parametrize("level", [1.5, 3])
def test_it_has_bridges_unless_it_is_told_not_to(level):
    assert network(1, difficulty=level).maze.tunnels
    assert not network(1, difficulty=level, weave=False).maze.tunnels


def test_the_youngest_get_bridges_only_if_they_are_asked_for():
    assert not network(1, difficulty=1).maze.tunnels
    assert network(1, difficulty=1, weave=True).maze.tunnels


@pytest.mark.parametrize("seed", range(3))
def test_a_quiz_has_bridges_at_its_own_level(seed):
    puzzle = network(seed, difficulty=2.5, puzzle={"quiz": "addition"})
    assert puzzle.maze.tunnels
    assert puzzle.rating == pytest.approx(2.5, abs=0.1)


@pytest.mark.parametrize("level", [1, 3])
def test_the_yards_are_where_the_ends_say(level):
    land = land_of(network(1, difficulty=level, ends="center").mesh)
    assert distance(land.finish, land.box.center) < 1.1 * UNIT
    land = land_of(network(1, difficulty=level, ends="corners").mesh)
    first, last = (min(land.box.corners, key=lambda corner: distance(corner, end)) for end in land.clearings)
    assert Box.around([first, last]) == land.box
    assert max(distance(first, land.start), distance(last, land.finish)) < land.own[0]


def test_each_one_way_arrow_has_a_whole_straight_step():
    puzzle = network(1, difficulty=3, puzzle="one-way")
    assert {distance(puzzle.mesh.centers[a], puzzle.mesh.centers[b]) for a, b in puzzle.arrows} == {UNIT}


@pytest.mark.parametrize(("material", "paper"), [("railway", "color"), ("pipes", "white")])
def test_where_four_ways_meet_nothing_lies_across_and_the_corners_are_round(tmp_path, material, paper):
    chapter = f"view: network, difficulty: 2, count: 1, loops: 1, weave: false, scene: {{materials: [{material}]}}"
    book = built(tmp_path, [chapter], f"paper={paper}", "answers=none")
    printed, scale = book.puzzle(1), 3
    image, road = rendered(book.path, printed.page, scale * INCH).convert("L"), printed.puzzle.mesh.road
    junctions = [piece for piece in pieces_of(printed.puzzle) if len(piece.arms) == 4]
    assert junctions
    for piece in junctions:
        corners = (along(piece.at, way, 0.51 * road) for way in product((-1, 1), repeat=2))
        arms = (along(piece.at, arm, UNIT * step / 50) for arm in piece.arms for step in range(23))
        points = map(printed.at.point, (*corners, *arms))
        assert min(image.getpixel((int(scale * x), int(image.height - scale * y))) for x, y in points) > 215


def test_a_ring_of_bends_is_stroked_past_its_start_so_that_its_edge_has_no_seam():
    sites = product((0, 1), repeat=2)
    ring = [WayPiece("bend", (x, y), (x * UNIT, y * UNIT), [(1 - 2 * x, 0), (0, 1 - 2 * y)], 500) for x, y in sites]
    line = middles(ring, [], 0)
    assert line.steps == "mccccc"
    assert line.numbers[:8] == line.numbers[-8:]


@pytest.mark.parametrize("name", MATERIALS)
def test_a_material_names_drawings_that_exist_and_is_pale_on_any_ground(name):
    material, colors = MATERIALS[name], scene(SCENES[0]).palettes[0]
    named = [material[key] for key in ("joint", "bridge", "hall", "paving") if material.get(key)]
    named += (one for key in ("ends", "buildings", "beside", "rows") for one in material.get(key, ()))
    assert set(named) <= set(DRAWINGS)
    assert not any("ink" in stripe for stripe in material.get("ring", ()))
    on_ways = [material["surface"], *(stripe["color"] for stripe in material["inside"] + material.get("ring", []))]
    for ground, color in product([(0, 0, 0), (255, 255, 255)], "|".join(on_ways).split("|")):
        assert luma(*on_screen(Look(on_ground(colors, ground), True).fill(color))) >= 180, color


@pytest.mark.parametrize(("paper", "names"), [("color", list(MATERIALS)[:-2]), ("white", list(MATERIALS)[-2:])])
def test_every_material_is_proved_in_ink(tmp_path, paper, names):
    chapter = "view: network, difficulty: 1, count: 1, scene: {ground: water, materials: %s}"
    assert_good(built(tmp_path, [chapter % name for name in names], f"paper={paper}", "answers=none"))
