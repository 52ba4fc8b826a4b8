"""What is particular to the view terraces: its slanted ways, stairs, bridges and yards, and its materials."""

import re
from itertools import combinations
from math import dist

import pytest
from making import made, plan_for
from shapely import LineString, Point, Polygon, unary_union

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import SCENES, materials, scene
from bookbuilder.marks.marks import Stamp
from bookbuilder.scenery.drawing import SceneDrawing, points_along
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.page import scene_page
from bookbuilder.views.terraces.material import VARIANTS, material_of
from bookbuilder.views.terraces.measures import STOREY, WITH_EDGES, diamond, plots_of, yard_under
from bookbuilder.views.terraces.setting import setting_of
from bookbuilder.views.terraces.tops import tops_of
from bookbuilder.views.terraces.towers import towers
from bookbuilder.views.terraces.walls import Mason

MATERIALS = materials("terraces")


def terraces(seed, difficulty, **keys):
    return made(seed, view="terraces", difficulty=difficulty, **keys)


@pytest.fixture(scope="module")
def puzzles():
    return [terraces(seed, level) for seed, level in enumerate((2, 2, 2.5, 3, 3, 4))]


def test_no_way_is_narrower_than_the_road_on_the_level_or_on_a_stair(puzzles):
    for puzzle in puzzles:
        walkways = tops_of(puzzle, puzzle.mesh.road).walkways
        assert {walkway.rise for walkway in walkways} == {0, STOREY}
        for walkway in walkways:
            sides = [walkway[:2], [walkway.behind(p) for p in walkway[:2]]]
            for front, back in [(walkway.steps(n), walkway.back_steps(n)) for n in (3, 5)] if walkway.rise else [sides]:
                assert LineString(front).distance(LineString(back)) > 0.99 * puzzle.mesh.road


def test_tops_that_are_not_joined_have_a_wall_between_them(puzzles):
    for puzzle in puzzles[:4]:
        road = puzzle.mesh.road
        tops = tops_of(puzzle, WITH_EDGES * road)
        for one, other in (pair for pair in combinations(tops.outline, 2) if dist(pair[0][0], pair[1][0]) < 3000):
            # Edges that run opposite ways, each on the other's outer side, face each other across a gap.
            (ax, ay), (bx, by) = one
            is_outside = all((bx - ax) * (y - ay) - (by - ay) * (x - ax) < -road for x, y in other)
            is_opposite = (bx - ax) * (other[1][0] - other[0][0]) < 0 and (by - ay) * (other[1][1] - other[0][1]) < 0
            if is_outside and is_opposite:
                assert LineString(one).distance(LineString(other)) > 0.35 * road


def test_a_bridge_and_the_way_under_it_are_level_and_there_are_none_without_weave(puzzles):
    for puzzle in puzzles:
        tops = tops_of(puzzle, puzzle.mesh.road)
        assert {walkway.rise for walkway in tops.bridges + tops.underpasses} == {0}
    assert not terraces(1, 3, weave=False).maze.tunnels


def test_no_way_runs_behind_a_picture_and_each_plot_is_open(puzzles):
    for puzzle in puzzles:
        land, reach = land_of(puzzle.mesh), tops_of(puzzle, puzzle.mesh.road).reach
        platforms = unary_union([Polygon(diamond(center, reach)) for center in puzzle.mesh.centers])
        assert all(platforms.distance(Point(at)) > land.clearing for at in land.clearings)
        assert all(platforms.distance(Point(at)) > room / 4 for at, room in plots_of(land))
    assert sum(len(plots_of(land_of(puzzle.mesh))) for puzzle in puzzles) > len(puzzles)


def test_the_ends_vary_unless_they_are_asked_for():
    def thirds(seed, **keys):
        land = land_of(terraces(seed, 2, **keys).mesh)
        middles = (yard_under(at, land.clearing) for at in land.clearings)
        return tuple((3 * x // land.width, 3 * y // land.height) for x, y in middles)

    assert len({thirds(seed) for seed in range(8)}) >= 4
    assert {thirds(seed, ends="corners") for seed in range(3)} == {((0, 2), (2, 0))}
    assert {thirds(seed, ends="center")[1] for seed in range(3)} == {(1, 1)}


@pytest.mark.parametrize("name", MATERIALS)
def test_a_material_has_pale_tops_on_darker_walls_and_drawings_that_keep_to_their_room(name):
    table = MATERIALS[name]
    for palette in table["palettes"]:
        top, wall, hole = (luma(*bytes.fromhex(palette[role])) for role in ("top", "wall", "hole"))
        assert top > 235
        assert hole + 50 < wall < top - 40
    rooms = {"roof": Box(-70, -165, 70, 65), "ornament": Box(-60, -100, 60, 20), "rail": Box(0, -35, 100, 10)}
    for key in rooms.keys() & table.keys():
        for variant in range(VARIANTS):
            parts = SceneDrawing(table[key], VARIANTS).parts_of(variant)
            drawn = Box.around((x / 5, -y / 5) for part in parts for x, y in points_along(part.data))
            assert Box.around(drawn.corners + rooms[key].corners) == rooms[key], (key, variant)


def test_the_scenes_use_every_material():
    assert {name for each in SCENES for name in scene(each).materials_for("terraces")} == set(MATERIALS)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_has_settings_of_known_kinds(name):
    assert scene(name).settings
    assert all(re.fullmatch(r"(water|forest|cloud|space)( [\da-f]{6})?", one) for one in scene(name).settings)


def roofs(marks):
    """Yields the points on the page of the roofs among some marks."""
    for mark in marks:
        if isinstance(mark, Stamp) and "roof" in mark.symbol.key:
            yield from (mark.at.point(p) for path in mark.symbol.marks for p in points_along(path.data))


def test_towers_keep_within_the_frame_and_those_in_plots_under_the_ways_behind_them(tmp_path):
    config = tmp_path / "book.yaml"
    config.write_text("title: T\nseed: 5\nchapters: [{view: terraces, difficulty: 2 to 3.5, count: 4}]\n")
    plan, frame, skylines = plan_for(config), Box(0, 0, 516, 600), set()
    for entry in plan.entries:
        page = scene_page(plan.design, entry, frame)
        tops, land = tops_of(page.puzzle, page.ways.width), page.ways.land
        tiers = towers(Mason(page, tops, material_of(page, None), setting_of(page)))
        skylines.add(tuple(round(max(y for _, y in roofs(tier.marks))) for tier in tiers))
        assert max(max(skylines, key=max)) < frame.top
        for ((_, middle), _), tier in zip(plots_of(land), tiers[-len(plots_of(land)) :], strict=True):
            behind = unary_union([Polygon(way.corners) for way in tops.walkways if way.near[1] > middle])
            assert not any(behind.contains(Point(page.at.inverse.point(p))) for p in roofs(tier.marks))
    assert len(skylines) == 4
    assert min(map(len, skylines)) >= 5
