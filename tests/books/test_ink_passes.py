import math

import pytest
from inking import EVERY, KINDS, WEAVE, assert_good, built

from bookbuilder.base.geometry import MM

pytestmark = pytest.mark.usefixtures("shared_mazes")


@pytest.mark.parametrize("look", [["theme=classic"], ["theme=playful", "paper=color"]], ids=str)
@pytest.mark.parametrize(
    "chapters",
    [
        [f"{EVERY}, difficulty: 2, loops: 0.5", f"{WEAVE}, difficulty: 2, loops: 0.5"],
        [f"{EVERY}, difficulty: 2.3, ends: center", f"{WEAVE}, difficulty: 2.3, ends: center"],
        [f"{EVERY}, difficulty: 1.5, shape: heart", f"{WEAVE}, difficulty: 2, shape: heart"],
        [f"{EVERY}, difficulty: 2, show_ends: false", f"{WEAVE}, difficulty: 2, show_ends: false"],
        ["count: 2, hidden: [heart, fish], difficulty: 2 to 2.5", "count: 1, shape: star, difficulty: 3.6"],
    ],
    ids=["loops", "rooms", "outlines", "closed", "pictures"],
)
def test_good_mazes_pass(tmp_path, chapters, look):
    assert_good(built(tmp_path, chapters, *look))


@pytest.mark.parametrize(
    "settings",
    [
        ["binding=booklet", "trim=a4"],
        ["binding=booklet", "language=he"],
        ["bleed=true", "language=he", "printer=ingramspark", "single_sided=true", "chapters.1.count=9"],
        ["layout=worksheets", "trim=a4 landscape"],
        ["answers.place=separate", "theme=large-print", "trim=letter"],
        ["answers.per_page=2", "binding=booklet", "trim=letter"],
        ["answers.per_page=6", "bleed=true", "language=he", "printer=ingramspark", "chapters.1.count=30"],
        ["style.wall_weight=0.75", "style.corners=rounded"],
    ],
    ids=str,
)
def test_good_pages_pass(tmp_path, settings):
    assert_good(built(tmp_path, ["count: 3, size: 6x6, per_page: 2", "count: 1, size: 6x6, weave: true"], *settings))


@pytest.mark.parametrize("theme", ["classic", "playful", "large-print"])
@pytest.mark.parametrize("printer", ["home", "ingramspark"])
def test_every_color_of_a_theme_is_told_from_walls_and_shading(tmp_path, theme, printer):
    chapters = ["count: 1, size: 5x5, weave: true"] * 7
    assert_good(built(tmp_path, chapters, f"theme={theme}", f"printer={printer}", "paper=color", "cover=false"))


@pytest.mark.parametrize("corners", ["sharp", "rounded"])
@pytest.mark.parametrize("kind", KINDS)
def test_walls_of_nearly_half_an_opening_pass(tmp_path, kind, corners):
    chapters = [f"count: 1, per_page: 4, size: 6x6, grid: {kind.split()[-1]}, weave: {'woven' in kind}"]
    [slot] = built(tmp_path, chapters, "layout=worksheets").plan.pages[0].slots
    style = f"style={{corners: {corners}, wall_weight: {min(12, 0.45 * slot.opening):.2f}}}"
    assert_good(built(tmp_path, chapters, "layout=worksheets", style))


@pytest.mark.parametrize("look", [["theme=classic"], ["style.corners=rounded", "paper=color"]], ids=str)
def test_the_smallest_answers_pass(tmp_path, look):
    chapters = [
        "count: 1, size: 44x44",
        "count: 1, size: 30x30, weave: true",
        "count: 1, size: 18x18, grid: octagon",
        "count: 1, size: 16x16, grid: octagon, weave: true",
    ]
    book = built(tmp_path, chapters, "layout=worksheets", "answers.per_page=9", *look)
    assert max(slot.opening for slot in book.plan.key[0].slots) < 1 * MM
    assert_good(book)


@pytest.mark.parametrize("per_page", [1, 4])
def test_an_answers_dot_and_star_keep_off_a_jagged_rim(tmp_path, per_page):
    shapes = "shape: [anchor, crab, star, cactus], grid: [triangle, hexagon, square]"
    chapters = [f"count: 4, difficulty: 4, {shapes}, ends: {ends}" for ends in ("corners", "longest")]
    book = built(tmp_path, chapters, "trim=letter", "layout=worksheets", f"answers.per_page={per_page}")
    for slot in (slot for page in book.plan.key for slot in page.slots):
        rim = [(x * slot.fitted.at.scale, y * slot.fitted.at.scale) for x, y in slot.entry.puzzle.mesh.rim_points]
        assert all(math.dist(p, end.box.center) > end.box.width / 2 for p in rim for end in slot.fitted.markers)


def test_a_thin_route_that_dips_into_a_ring_and_out_again_passes(tmp_path):
    chapter = "count: 16, grid: circle, algorithm: kruskal, difficulty: 1.7"
    assert_good(built(tmp_path, [chapter], "trim=letter", "answers.per_page=1"))


NEW_GRIDS = "grid: [brick, cairo, wavy, organic, contour]"


@pytest.mark.parametrize("look", [["theme=classic"], ["theme=playful", "paper=color"], ["style.paths=roads"]], ids=str)
def test_uneven_cells_figures_and_names_pass(tmp_path, look):
    chapters = [
        f"count: 5, difficulty: 2.2, {NEW_GRIDS}",
        f"count: 5, difficulty: 2, {NEW_GRIDS}, shape: [cat, pumpkin, {{text: Will}}, {{text: Li}}, rocket]",
        "count: 2, difficulty: 2.4, grid: [organic, square], shape: [none, bone], ends: center",
        "count: 3, difficulty: 2.5, grid: [organic, contour, brick], shape: [none, heart, none], weave: true",
    ]
    assert_good(built(tmp_path, chapters, "layout=worksheets", *look))
