"""What is particular to the view terraces: its slanted ways, stairs, bridges and yards, and its materials."""

import re
from itertools import combinations
from math import dist
from statistics import median, mode

import pypdfium2
import pytest
from inking import assert_good, book_of
from making import made, plan_for
from shapely import LineString, Point, Polygon, box, unary_union

from bookbuilder.art.drawings.outlines import points_along
from bookbuilder.art.drawings.parts import Drawing
from bookbuilder.base.geometry import Box, along, between
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import SCENES, materials, scene
from bookbuilder.marks.marks import Stamp
from bookbuilder.views.scenic.land import CORNER, land_of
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
        for x, y in land.clearings:
            upper_half = Point(x, y).buffer(CORNER * land.clearing) & box(0, y + land.clearing / 2, land.width, 1e6)
            assert upper_half.distance(platforms) > 1.5 * land.millimeter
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
            parts = Drawing(table[key], VARIANTS).parts_of(variant)
            drawn = Box.around((x / 5, -y / 5) for part in parts for x, y in points_along(part.data))
            assert Box.around(drawn.corners + rooms[key].corners) == rooms[key], (key, variant)


def test_the_scenes_use_every_material():
    assert {name for each in SCENES for name in scene(each).materials_for("terraces")} == set(MATERIALS)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_has_settings_of_known_kinds(name):
    assert scene(name).settings
    assert all(re.fullmatch(r"(water|forest|cloud|space|depths)( [\da-f]{6})?", one) for one in scene(name).settings)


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
        tiers = towers(Mason(page, tops, material_of(page, setting_of(page)), setting_of(page)))
        skylines.add(tuple(round(max(y for _, y in roofs(tier.marks))) for tier in tiers))
        assert max(max(skylines, key=max)) < frame.top
        for ((_, middle), _), tier in zip(plots_of(land), tiers[-len(plots_of(land)) :], strict=True):
            behind = unary_union([Polygon(way.corners) for way in tops.walkways if way.near[1] > middle])
            assert not any(behind.contains(Point(page.at.inverse.point(p))) for p in roofs(tier.marks))
    assert len(skylines) == 4
    assert min(map(len, skylines)) >= 5


def printed(folder, paper, *chapters):
    """A book of terraces, and each puzzle with a function from a point of its mesh to the color there."""
    listed = ", ".join(f"{{view: terraces, count: 1, {keys}}}" for keys in chapters)
    config = folder / "book.yaml"
    config.write_text(f"title: T\nseed: 2\ntheme: playful\npaper: {paper}\nfront: []\nback: []\nchapters: [{listed}]")
    book = book_of(config)

    def seen(number):
        one = book.puzzle(number)
        with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
            picture = pdf[one.page - 1].render(scale=2).to_pil().convert("RGB")
        return one.puzzle, lambda p: picture.getpixel((2 * one.at.point(p)[0], picture.height - 2 * one.at.point(p)[1]))

    return book, [seen(number + 1) for number in range(len(chapters))]


@pytest.mark.parametrize("paper", ["color", "white"])
def test_ways_are_the_palest_and_one_goes_under_a_bridge_behind_a_parapet_and_in_shadow(tmp_path, paper):
    book, [(puzzle, color_at)] = printed(tmp_path, paper, "scene: sea, difficulty: 2.5")
    assert_good(book)
    road = puzzle.mesh.road
    tops = tops_of(puzzle, 1.08 * road)
    assert tops.bridges
    for bridge, under in zip(tops.bridges, tops.underpasses):
        middle = between(bridge.near, bridge.far, 0.5)
        deck = luma(*color_at(between(middle, bridge.behind(middle), 0.5)))
        assert deck > 230
        assert luma(*color_at(along(bridge.behind(middle), (0, 0.25), road))) < deck - 70
        near, far = (between(p, under.behind(p), 0.5) for p in under[:2])
        assert all(150 < luma(*color_at(between(near, far, share))) < deck - 20 for share in (0.16, 0.84))
    fronts = [between(a, b, 0.5) for a, b in tops.walled if b[0] - a[0] == tops.gap]
    assert median(luma(*color_at(along(p, (0, -0.4), road))) for p in fronts) < 222


def test_a_ground_of_ones_own_has_its_own_color(tmp_path):
    _, [(puzzle, color_at)] = printed(tmp_path, "color", "scene: {ground: '#101030'}, difficulty: 2")
    land = land_of(puzzle.mesh)
    colors = [color_at((land.width * n / 20, land.millimeter)) for n in range(2, 19)]
    assert dist(mode(colors), (16, 16, 48)) < 25


def test_two_to_a_page_fill_their_frames_and_an_answers_numbers_lie_on_platforms(tmp_path):
    config = tmp_path / "book.yaml"
    config.write_text(
        "title: T\nseed: 5\ntheme: playful\nchapters:\n- {view: terraces, difficulty: 2, count: 2, per_page: 2}\n"
        "- {view: terraces, difficulty: 2.5, count: 2, puzzle: {keys: 3}}"
    )
    slots = [slot for page in plan_for(config).pages for slot in page.slots if not slot.answer]
    assert all(slot.fitted.at.box(slot.entry.diagram.bounds).width > 0.98 * slot.frame.width for slot in slots[:2])
    turns = [(spot, slot.entry.puzzle.mesh) for slot in slots[2:] for spot in slot.entry.diagram.tokens.turns]
    assert turns
    assert all(spot.center == mesh.centers[spot.token.cell] for spot, mesh in turns)
