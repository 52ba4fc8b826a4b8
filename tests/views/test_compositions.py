"""The four compositions of a page of roads."""

from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
from inking import book_of

from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.base.geometry import distance
from bookbuilder.catalog.named import named_pictures
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.edition.records import puzzle_of, record_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views.roads.centerpieces import compass, great_landmark, inside_border
from bookbuilder.views.roads.compositions import COMPOSITIONS, HORIZON, composition_for, composition_of
from bookbuilder.views.roads.island import coast_of
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.page import scene_page

pytestmark = pytest.mark.usefixtures("shared_mazes")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """A page of each composition, by its name."""
    path = tmp_path_factory.mktemp("compositions") / "book.yaml"
    chapters = "[{scene: pirates, count: 4, difficulty: easy}]"
    path.write_text(f"title: Four\nseed: 1\ntheme: playful\npaper: color\nfront: []\nback: []\nchapters: {chapters}")
    plan = book_of(path).plan
    slots = (slot for page in plan.pages for slot in page.slots if not slot.answer)
    every = (scene_page(plan.design, slot.entry, slot.frame) for slot in slots)
    return {composition_of(page.ways.land).name: page for page in every}


def test_neighbours_differ_and_a_reroll_keeps_its_composition():
    firsts = set()
    for seed in map(str, range(20)):
        recipes = [Recipe(seed, place=place, target=1 + place / 9, occurrence=place % 2) for place in range(1, 18)]
        chosen = list(map(composition_for, recipes))
        assert all(one.has_sky != other.has_sky for one, other in pairwise(chosen))
        assert set(chosen[:4]) == set(COMPOSITIONS) and chosen[:4] != chosen[4:8]
        assert chosen == [composition_for(replace(one, reroll=3, maze_seed="other")) for one in recipes]
        firsts.add(chosen[0])
    assert firsts == set(COMPOSITIONS)


def test_a_record_keeps_its_composition_and_an_older_one_has_a_horizon(pages):
    assert len(pages) == len(COMPOSITIONS)
    for name, page in pages.items():
        mesh = puzzle_of(record_of("recipe", 0, page.puzzle)).mesh
        assert composition_of(land_of(mesh)).name == name
        assert composition_of(land_of(replace(mesh, land=mesh.land[:7]))) == HORIZON


def test_all_print_their_roads_and_clearings_at_one_size(pages):
    sizes = [(page.ways.width * page.at.scale, page.ways.land.clearing * page.at.scale) for page in pages.values()]
    assert all(size == pytest.approx(sizes[0], rel=0.01) for size in sizes)
    assert {name for name, page in pages.items() if page.sky} == {"horizon", "landmark"}


def paved(ways):
    roads = shapely.MultiLineString(ways.runs).buffer(ways.width / 2)
    return shapely.union_all([roads, *map(shapely.Polygon, ways.rims)])


def test_an_island_holds_its_roads_and_has_sea_round_it(pages):
    page = pages["island"]
    grass, beach = map(shapely.Polygon, coast_of(page.ways))
    assert grass.contains(paved(page.ways)) and beach.contains(grass)
    assert shapely.box(*page.frame).contains(grass) and beach.area < 0.85 * shapely.box(*page.frame).area


def test_a_map_has_a_compass_rose_and_roads_within_its_border(pages):
    page = pages["map"]
    [rose] = compass(page)
    assert rose.size > 25 * page.ways.land.millimeter
    assert shapely.box(*inside_border(page)).contains(paved(page.ways))


def test_the_great_landmark_is_in_the_middle_and_larger_than_the_hero(pages):
    land, [great] = pages["landmark"].ways.land, great_landmark(pages["landmark"])
    assert great.size > 2 * land.clearing and distance(great.center, land.box.center) < land.width / 10


def test_every_sea_has_known_colors_and_only_pictures_that_come_ready_made(pages):
    bundled = {None, *CAST, *named_pictures()}
    for sea in (scene(name).sea for name in SCENES):
        for color in filter(None, (sea.deep, sea.shallows, sea.foam, sea.beach, sea.land, sea.cliff)):
            assert pages["island"].look.fill(color)
        assert {*sea.texture, *(one.drawing for one in sea.things)} <= {"", *DRAWINGS}
        assert {one.picture for one in sea.things} <= bundled
