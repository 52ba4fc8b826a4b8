"""What is particular to the view cutaway: its rooms, shafts and pads, its materials and its furniture."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
from making import made

from bookbuilder.art.drawings.outlines import points_along
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import SCENES, materials, scene
from bookbuilder.marks.marks import Group, Path, Stamp
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.scenery.paints import is_night
from bookbuilder.views.cutaway.ground import earth_marks
from bookbuilder.views.cutaway.material import material_named
from bookbuilder.views.cutaway.page import CutawayPage, full_name
from bookbuilder.views.cutaway.scenery import standing_things
from bookbuilder.views.cutaway.section import open_rooms, pad_radius, section_of
from bookbuilder.views.cutaway.shells import THICK
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.lattice import site_of
from bookbuilder.views.scenic.page import scene_page

MATERIALS = {name: material_named(name) for name in materials("cutaway")}


def cutaway(seed, difficulty, **keys):
    return made(seed, view="cutaway", difficulty=difficulty, **keys)


def sites_of(mesh):
    return [site_of(mesh, cell) for cell in range(len(mesh))]


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_cells_and_rooms_fill_an_outline_that_a_building_can_be_drawn_round(level):
    for seed in range(3):
        mesh = cutaway(seed, level).mesh
        rooms = section_of(mesh).rooms
        taken = Counter(sites_of(mesh) + [site for room in rooms for site in room.sites])
        assert len(rooms) >= 4
        assert set(taken.values()) == {1}
        rows = [sorted(x for x, y in taken if y == row) for row in range(1 + max(y for _, y in taken))]
        assert all(row == list(range(row[0], row[-1] + 1)) for row in rows)
        widths = [len(row) for row in rows]
        widest = widths.index(max(widths))
        assert len(set(widths[:widest])) == 1  # the keel
        assert widths[widest:] == sorted(widths[widest:], reverse=True)
        assert widths[-1] < 0.6 * max(widths)


def test_floors_are_longer_than_shafts():
    puzzle = cutaway(1, 4)
    sites = sites_of(puzzle.mesh)
    level = sum(sites[a][1] == sites[b][1] for a, b in puzzle.passages)
    assert level > 2 * (len(puzzle.passages) - level)


def test_the_ends_vary_unless_they_are_asked_for():
    def ends(seed, **keys):
        land = land_of(cutaway(seed, 2, **keys).mesh)
        return [(x / land.width, y / land.height) for x, y in land.clearings]

    assert len({(x > 0.5, y > 0.5) for (x, y), _ in map(ends, range(8))}) >= 3
    for seed in range(3):
        start, finish = ends(seed, ends="corners")
        assert start[0] < 0.5 < start[1]
        assert finish[1] < 0.5 < finish[0]
        assert dist(ends(seed, ends="center")[1], (0.5, 0.45)) < 0.1


@pytest.mark.parametrize(("level", "kind"), [(2, {"quiz": "addition"}), (4, {"message": "WELL DONE"}), (4, "collect")])
def test_pads_are_large_and_keep_apart_and_no_room_adds_a_fork_among_them(level, kind):
    for seed in range(2):
        puzzle = cutaway(seed, level, puzzle=kind)
        mesh, mm = puzzle.mesh, land_of(puzzle.mesh).millimeter
        pads = [(mesh.centers[token.cell], pad_radius(mesh, token)) for token in puzzle.tokens]
        assert min(radius for _, radius in pads) > 3.5 * mm
        assert min(dist(p, q) - a - b for (p, a), (q, b) in combinations(pads, 2)) > 0.6 * mm
        links = Counter(cell for passage in puzzle.passages for cell in passage)
        assert all(links[cell] == 1 for cell in open_rooms(puzzle))


def test_every_material_is_in_a_scene_and_names_only_drawings_that_exist():
    assert {name for place in SCENES for name in scene(place).materials_for("cutaway")} == MATERIALS.keys()
    for one in MATERIALS.values():
        lists = (*one.rooms, one.hung, one.top, one.ledges, one.corners, one.strewn)
        assert {full_name(name) for names in lists for name in names} <= DRAWINGS.keys()


def test_ways_and_ladders_are_pale():
    for name, one in MATERIALS.items():
        for palette in one.palettes:
            assert min(luma(*bytes.fromhex(color)) for color in palette.ways) >= 220, name
            assert luma(*bytes.fromhex(palette.ladder)) >= 175, name


def test_furniture_keeps_between_the_floor_and_the_ceiling():
    """Below the floor, its pale parts would break the edge of its room."""
    for name in {name for one in MATERIALS.values() for room in one.rooms for name in room}:
        parts = (part for variant in DRAWINGS[full_name(name)]._variants for part in variant if part.is_free)
        ink = Box.around((x, y - part.girth / 2) for part in parts for x, y in points_along(part.data))
        assert -505 <= ink.bottom < -480, name
        assert ink.top <= 0, name


def stamped(marks):
    for mark in marks:
        if isinstance(mark, Group):
            yield from stamped(mark.marks)
        elif isinstance(mark, Stamp):
            yield mark.symbol.key[0]


def planned(folder, place, book_key="", difficulty=2, per_page=1):
    chapter = f"{{view: cutaway, count: 1, difficulty: {difficulty}, per_page: {per_page}, scene: {place}}}"
    (path := folder / "book.yaml").write_text(f"title: T\nseed: 1\n{book_key}\nchapters: [{chapter}]", encoding="utf-8")
    book = OpenBook(path, ())
    book.read()
    plan = book.plan()
    return plan, next(slot for page in plan.pages for slot in page.slots if not slot.answer)


@pytest.mark.parametrize(("goal", "has_chest"), [("chest", False), ("cat", True)])
def test_no_room_holds_what_would_pass_for_the_goal(tmp_path, goal, has_chest):
    plan, slot = planned(tmp_path, f"{{ground: sand, materials: wreck, start: dog, finish: {goal}}}", difficulty=4)
    assert ("chest" in stamped(maze_marks(plan.design, slot))) == has_chest


def cut_page(*args, **keys):
    plan, slot = planned(*args, **keys)
    return CutawayPage(scene_page(plan.design, slot.entry, slot.frame))


@pytest.mark.parametrize(("ground", "is_dark"), [("101030", True), ("cfe8b0", False)])
def test_a_dark_ground_has_a_night_sky(tmp_path, ground, is_dark):
    assert is_night(cut_page(tmp_path, f"{{ground: '#{ground}'}}", "paper: color").look.colors) == is_dark


def test_it_takes_most_of_a_low_frame_and_a_landmark_keeps_off_its_walls(tmp_path):
    cut = cut_page(tmp_path, "{ground: halloween, materials: manor}", "theme: playful\ntrim: 8.5x8.5in", per_page=2)
    walls, landmark = cut.outline(THICK).box, standing_things(cut)[0]
    assert walls.width > 0.68 * cut.frame.width
    assert not walls.left < landmark.center[0] < walls.right


@pytest.mark.parametrize("material", ["burrow", "mine"])
def test_in_black_ink_white_tunnels_run_through_grey_earth(tmp_path, material):
    cut = cut_page(tmp_path, f"{{ground: forest, materials: {material}}}")
    assert cut.mass.lightness < 0.7
    assert cut.mass in [mark.fill for mark in earth_marks(cut)[0].marks if isinstance(mark, Path)]
