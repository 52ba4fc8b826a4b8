"""Shapes, names and whole mazes in their scenes."""

from dataclasses import replace

import pypdfium2
import pytest
from inking import assert_good, book_of, rules
from making import plan_for
from spoiling import BLACK, WHITE, stroke

from bookbuilder.art import emoji
from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import MM, Transform, along, heading
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.pictures import GEOMETRIC
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.views.bare.placing import PLACING as BARE
from bookbuilder.views.shaped.panels import border_on
from bookbuilder.views.shaped.placing import clearing_radius

pytestmark = pytest.mark.usefixtures("shared_mazes")

CHAPTERS = """
  - shape: [whale, giraffe, fish, {text: Leo}]
    scene: [sea, space, forest, garden]
    count: 4
    difficulty: easy
    mazes: {4: {difficulty: medium}}
  - {view: shaped, scene: pirates, grid: circle, count: 1, difficulty: beginner, style: {fill_color: yellow}}
"""


def config(folder, chapters):
    text = f"title: Set\nseed: 1\ntheme: playful\npaper: color\nfront: []\nback: []\nchapters: {chapters}"
    (path := folder / "book.yaml").write_text(text, encoding="utf-8")
    return path


def puzzles(plan):
    return [slot for page in plan.pages for slot in page.slots if not slot.answer]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return book_of(config(tmp_path_factory.mktemp("shaped"), CHAPTERS))


def color_at(book, number, point):
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        picture = pdf[book.puzzle(number).page - 1].render(scale=1).to_pil()
    return picture.getpixel((point[0], picture.height - point[1]))[:3]


def test_they_are_proved_in_ink(book):
    assert {slot.entry.puzzle.view for slot in puzzles(book.plan)} == {"shaped"}
    assert_good(book)


def test_the_proof_finds_a_gap_and_a_crossed_arrow_amid_dark_scenery(book):
    printed = book.puzzle(2)
    mesh, doors = printed.puzzle.mesh, printed.puzzle.maze.doors
    wall = max((side for n, side in enumerate(mesh.sides) if n not in mesh.rim and not doors[n]), key=lambda s: s.width)
    assert "wall-missing" in rules(
        book.spoiled(printed, stroke(printed.at, [complex(*wall.a), complex(*wall.b)], 400, WHITE))
    )
    tip, head = printed.signposts[0].tip, printed.signposts[0].head
    across = [along(tip, (1, 1), -2 * head), along(tip, (1, 1), 2 * head), along(tip, (1, -1), 2 * head)]
    assert "marker-crossed" in rules(
        book.spoiled(printed, stroke(Transform(), [complex(*p) for p in across], 2, BLACK))
    )


def test_a_figure_is_nearly_as_large_as_on_bare_paper(book):
    for slot in puzzles(book.plan)[:4]:
        assert slot.fitted.at.scale > 0.9 * BARE.fit(book.plan.design, slot.entry, slot.frame).at.scale


def test_a_fish_on_land_has_water_and_a_fill_color_is_only_the_mazes(book):
    fish, panel = (puzzles(book.plan)[n] for n in (2, 4))
    beside = [(fish.frame.left + 4, fish.fitted.at.box(fish.entry.diagram.bounds).center[1] + up) for up in (0, 40, 80)]
    assert any(blue > green > red + 60 for red, green, blue in (color_at(book, 3, point) for point in beside))
    maze = panel.fitted.at.box(panel.entry.diagram.bounds)
    floor = {color_at(book, 5, along(maze.center, (1, 0.3), far)) for far in (60, 75)}
    assert color_at(book, 5, (panel.frame.left + 4, panel.frame.bottom + 40)) not in floor


def test_each_end_has_a_round_clearing_and_a_bold_arrow(book):
    slot = puzzles(book.plan)[1]  # on the dark ground of space
    assert slot.fitted.arrow > 3.4 * MM
    for marker in slot.fitted.markers:
        center, radius = marker.box.moved(*slot.fitted.at[1:]).center, clearing_radius(marker.box.width)
        inside, outside = (
            [luma(*color_at(book, 2, along(center, heading(n / 4), radius + by))) > 215 for n in range(4)]
            for by in (-3, 3)
        )
        assert all(inside) and sum(outside) <= 1  # its lane


def test_a_whale_spouts_into_the_sky(book):
    slot = puzzles(book.plan)[0]
    whale, x = slot.fitted.at.box(slot.entry.diagram.bounds), slot.frame.left + 3
    sky, by_spout, by_belly = (
        color_at(book, 1, (x, y))
        for y in (slot.frame.top - 30, whale.top - whale.height / 5, whale.bottom + whale.height / 5)
    )
    assert luma(*by_belly) + 20 < min(luma(*sky), luma(*by_spout))


def test_every_scene_has_a_border_with_a_pale_floor():
    for ground in (scene(name).ground for name in SCENES):
        border = border_on(ground)
        assert ground in border.grounds.split()
        assert luma(*bytes.fromhex(border.floor)) >= 230
        assert set(border.studs.split()) <= DRAWINGS.keys()


def test_the_ends_suit_the_shape_and_the_scene(book):
    whale, giraffe, _, name, _ = (slot.entry for slot in puzzles(book.plan))
    assert whale.pair in whale.order.scene_pairs
    assert giraffe.pair not in giraffe.order.scene_pairs  # it has none in space, and keeps its own
    assert name.pair[:2] in [pair[:2] for pair in name.order.scene_pairs] and "first letter" in name.task


def test_with_no_scene_it_is_the_bare_page(tmp_path):
    plan = plan_for(config(tmp_path, "[{view: shaped, shape: heart, count: 1, difficulty: beginner}]"))
    [slot] = puzzles(plan)
    bare = slot._replace(entry=slot.entry._replace(puzzle=replace(slot.entry.puzzle, view="bare")))
    assert slot.fitted == BARE.fit(plan.design, slot.entry, slot.frame)
    assert maze_marks(plan.design, slot) == maze_marks(plan.design, bare)


def test_stances_name_real_figures():
    assert {name for text in toml("stances").values() for name in text.split()} <= {*emoji.names(), *CAST, *GEOMETRIC}
