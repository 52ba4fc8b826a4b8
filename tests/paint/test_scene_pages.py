"""Scenes as they are printed."""

import cmath
import math
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from inking import assert_good, book_of, rendered, rules
from PIL import Image, ImageDraw, ImageStat
from spoiling import BLACK, GREY, WHITE, stroke

from bookbuilder.base.geometry import INCH, MM, Transform
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.assets import named_pairs
from bookbuilder.paint.pictures import outline
from bookbuilder.puzzles.kinds import solution
from bookbuilder.views.roads.measures import pad_radius
from bookbuilder.views.roads.painting import road_things
from bookbuilder.views.scenic.ends import place_in_clearing
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.scenic.page import scene_page

pytestmark = pytest.mark.usefixtures("shared_mazes")

BARE = "title: Places\nseed: 1\ntheme: playful\nfront: []\nback: []\n"


def book_with(folder, text):
    (path := folder / "book.yaml").write_text(BARE + text, encoding="utf-8")
    return book_of(path)


@pytest.fixture(scope="module")
def in_color(tmp_path_factory):
    chapters = f"[{{scene: {list(SCENES)}, count: 12, difficulty: 1 to 3}}]"
    return book_with(tmp_path_factory.mktemp("color"), f"paper: color\nchapters: {chapters}")


@pytest.fixture(scope="module")
def in_black(tmp_path_factory):
    chapters = """
      - {scene: space, count: 1, difficulty: beginner}
      - {scene: city, count: 1, difficulty: hard, weave: true}
      - {scene: [sea, dinosaurs], count: 2, difficulty: easy, per_page: 2, algorithm: eller}
    """
    return book_with(tmp_path_factory.mktemp("black"), f"chapters:{chapters}")


def views(book, answers=False):
    slots = (slot for page in book.plan.pages for slot in page.slots if slot.answer == answers)
    return [scene_page(book.plan.design, slot.entry, slot.frame, answers) for slot in slots]


def test_every_scene_is_proved_in_ink(in_color, in_black):
    assert_good(in_color)
    assert_good(in_black)


def test_nothing_covers_a_road_the_frame_or_another_thing(in_color, in_black):
    for view in views(in_color) + views(in_black):
        lines, placed = view.ways, road_things(view)
        roads = shapely.MultiLineString(lines.runs).buffer(lines.width / 2)
        paved = shapely.union_all([roads, *map(shapely.Polygon, lines.rims)])
        shapes = [
            shapely.Polygon(map(Transform(one.size, *one.center).point, outline(one.thing, one.facing)))
            for one in placed
        ]
        assert not shapely.intersects(paved, shapes).any()
        assert shapely.box(*view.ground).buffer(-lines.land.millimeter).contains(shapes).all()
        assert (shapely.STRtree(shapes).query(shapes, "intersects").shape[1]) == len(shapes)
        things = [shape for shape, one in zip(shapes, placed) if one.thing.drawing not in view.scene.texture]
        assert len(things) >= 12
        for tip, _ in lines.tips:
            assert shapely.distance(shapely.Point(tip), things).min() < lines.width / 2 + 3 * lines.land.millimeter
        assert not {one.thing.picture for one in placed} & set(view.pair[:2])


def test_an_answer_has_its_pages_landmarks_in_their_places(in_color):
    for page, answer in zip(views(in_color), views(in_color, answers=True), strict=True):
        assert (landmarks := road_things(answer))
        assert landmarks == road_things(page)[: len(landmarks)]


def test_landmarks_take_turns(in_color):
    for view in views(in_color):
        view = view._replace(look=view.look._replace(quiet=True), pair=None)
        one, following = ({placed.thing for placed in road_things(view._replace(turn=turn))} for turn in (0, 1))
        assert one and following and not one & following


def test_a_beginners_road_takes_a_crayon(in_black):
    printed = in_black.puzzle(1)
    mesh, route, dpi = printed.puzzle.mesh, solution(printed.puzzle), 200
    page = rendered(in_black.path, printed.page, dpi).convert("L")
    for cell in route[1:-1]:
        x, y = (length * dpi / INCH for length in printed.at.point(mesh.centers[cell]))
        disc, radius = Image.new("1", page.size), 7 * MM * dpi / INCH
        ImageDraw.Draw(disc).circle((x, page.height - y), radius, 1)
        assert ImageStat.Stat(page, disc).extrema[0][0] > 200


def test_every_hero_and_goal_is_an_inch_and_a_half_on_letter(in_color):
    view = views(in_color)[0]
    for pair in {pair for name in SCENES for pair in named_pairs(scene(name).pairs)}:
        for is_goal, what in enumerate(pair[:2]):
            box, facing = place_in_clearing(view.ways, what, is_goal)
            assert box.width * view.at.scale >= 1.5 * INCH, what
            assert facing * view.ways.mouths[is_goal].way[0] > 0.5


def test_in_black_at_home_a_scene_is_sparing_with_toner(in_black):
    for number in (1, 2, 3):
        page = rendered(in_black.path, in_black.puzzle(number).page, 100).convert("L")
        assert ImageStat.Stat(page).mean[0] > 0.84 * 255


def test_ten_pages_of_a_scene_differ(make, texts):
    make(f"{BARE}paper: color\nanswers: none\nchapters: [{{scene: farm, difficulty: beginner}}]")
    assert len({page.split(".")[0].split(" ", 1)[1] for page in texts()[1:11]}) == 10
    thumbnails = [rendered("output/book.pdf", page, 3).convert("RGB").tobytes() for page in range(2, 12)]
    for one, other in combinations(thumbnails, 2):
        assert sum(abs(a - b) for a, b in zip(one, other)) / len(one) > 8


@pytest.mark.parametrize(("name", "paper"), [("city", "color"), ("halloween", "white")])
def test_a_scene_adds_at_most_100_kb(make, name, paper):
    sizes = []
    for keys in (f"scene: {name}", "pictures: none"):
        make(f"{BARE}paper: {paper}\nlayout: worksheets\nchapters: [{{{keys}, count: 1, difficulty: hard}}]")
        sizes.append(Path("output/book.pdf").stat().st_size)
    assert 20_000 < sizes[0] - sizes[1] <= 100_000


def spot(printed, cell):
    return complex(*printed.puzzle.mesh.centers[cell])


@pytest.mark.parametrize("number", [1, 5, 12])
def test_the_proof_fails_a_thing_on_a_road(in_color, number):
    printed = in_color.puzzle(number)
    at, road = spot(printed, solution(printed.puzzle)[4]), printed.puzzle.mesh.road
    thing = stroke(printed.at, [at - road / 4, at + road / 4], road / 2, GREY)
    assert {"passage-blocked", "no-way-through"} <= rules(in_color.spoiled(printed, thing))


@pytest.mark.parametrize(("book", "number"), [("in_black", 1), ("in_black", 2), ("in_color", 9)])
def test_the_proof_fails_a_gap_that_joins_two_roads(request, book, number):
    book = request.getfixturevalue(book)
    printed = book.puzzle(number)
    mesh, route = printed.puzzle.mesh, solution(printed.puzzle)
    apart = [(a, b) for i, a in enumerate(route) for b in route[i + 5 :]]
    a, b = min(apart, key=lambda pair: math.dist(*(mesh.centers[cell] for cell in pair)))
    gap = stroke(printed.at, [spot(printed, a), spot(printed, b)], mesh.road / 3, WHITE)
    assert "wall-missing" in rules(book.spoiled(printed, gap))


def test_the_proof_fails_a_lost_arrow_a_broken_clearing_and_a_wrong_answer(in_black):
    printed, answer = in_black.puzzle(1), in_black.answer(1)
    puzzle, route = printed.puzzle, solution(printed.puzzle)
    mesh, start = puzzle.mesh, complex(*land_of(puzzle.mesh).start)
    mouth = complex(*mesh.middle(puzzle.start.side))
    assert rules(in_black.spoiled(printed, stroke(printed.at, [start, mouth], mesh.road / 2, WHITE))) == {
        "marker-missing"
    }
    behind = stroke(printed.at, [start, 2 * start - mouth], mesh.road / 2, WHITE)
    assert rules(in_black.spoiled(printed, behind)) == {"wall-missing"}
    at = spot(answer, route[5])
    assert "route-missing" in rules(in_black.spoiled(answer, stroke(answer.at, [at - 150, at + 150], 300, WHITE)))
    at = spot(answer, next(cell for cell in range(len(mesh)) if cell not in route))
    assert rules(in_black.spoiled(answer, stroke(answer.at, [at - 60, at + 60], 120, BLACK))) == {"route-astray"}


def test_puzzles_in_scenes_have_the_scenes_own_things_and_are_proved(tmp_path):
    kinds = "[avoid, collect, keys, {message: HELLO}, {quiz: addition}]"
    book = book_with(tmp_path, f"chapters: [{{scene: sea, puzzle: {kinds}, count: 5}}]")
    assert_good(book)
    for view in views(book)[:2]:
        [role] = view.roles
        thing = view.entry.token_picture
        assert thing in {"obstacle": "🦀🦈", "item": "🐚💎"}[role] and thing not in view.pair
        assert thing not in {one.thing.picture for one in road_things(view)}
    for printed in (book.puzzle(1), book.puzzle(2)):
        page, token = rendered(book.path, printed.page, 144).convert("L"), printed.puzzle.tokens[0]
        at, radius = spot(printed, token.cell), pad_radius(printed.puzzle.mesh, token)
        ring = (at + cmath.rect(0.95 * radius, angle) for angle in range(44))
        points = (printed.at.point((p.real, p.imag)) for p in ring)
        assert max(page.getpixel((2 * x, page.height - 2 * y)) for x, y in points) < 100
    lost = stroke(printed.at, [at + cmath.rect(0.4 * radius, n / 2) for n in range(15)], 0.9 * radius, WHITE)
    assert "token-missing" in rules(book.spoiled(printed, lost)), "its ring alone must not pass"


def test_a_hard_quiz_finds_room_in_half_a_page(tmp_path):
    assert_good(book_with(tmp_path, "chapters: [{scene: farm, puzzle: quiz, difficulty: hard, per_page: 2, count: 1}]"))


def test_the_export_names_the_scene_and_its_points_lie_on_the_road(make, exported):
    make(f"{BARE}chapters: [{{scene: [forest, {{ground: sand}}], count: 2, difficulty: 1}}, {{count: 1}}]")
    mazes = exported()
    assert [maze["scene"] for maze in mazes] == ["forest", "own", None]
    page = rendered("output/book.pdf", mazes[0]["page"], 72).convert("L")
    assert {page.getpixel((x, page.height - y)) for x, y in mazes[0]["cells"]} <= set(range(215, 235))


def test_a_scene_of_ones_own_shows_ones_own_pictures(tmp_path):
    for name, color in (("hero", "#d01070"), ("prop", "#1020d0")):
        art = Image.new("RGBA", (600, 600))
        ImageDraw.Draw(art).circle((300, 300), 290, color)
        art.save(tmp_path / f"{name}.png")
    own = "{ground: '#f0d060', path: stream, start: hero.png, finish: cheese, props: [prop.png], landmarks: pond}"
    book = book_with(tmp_path, f"paper: color\nchapters: [{{scene: {own}, count: 1, difficulty: 1}}]")
    assert_good(book)
    [view], page = views(book), rendered(book.path, book.puzzle(1).page, 72).convert("RGB")

    def color_at(point):
        x, y = book.puzzle(1).at.point(point)
        return page.getpixel((x, page.height - y))

    assert math.dist(color_at(view.ways.land.start), (208, 16, 112)) < 40
    props = [one for one in road_things(view) if not isinstance(one.thing.picture, str | None)]
    assert len(props) > 2
    for _, (x, y), size, _, _ in props:
        assert math.dist(color_at((x, y)), (16, 32, 208)) < 40
        assert min(color_at((x + 0.46 * size, y + 0.46 * size))) < 235, "the corner of its file must not print white"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("scene: jungel", "unknown scene"),
        ("scene: {ground: lava}", "unknown ground"),
        ("scene: {path: 7}", "unknown path"),
        ("scene: {prop: bee}", "Did you mean props?"),
        ("scene: {props: [bee, nothing.png]}", "cannot find or open"),
        ("view: roads, shape: cat", "cannot have a shape"),
        ("scene: farm, size: 9x9", "cannot have a size"),
        ("scene: farm, grid: circle", "cannot have the circle grid"),
        ("scene: farm, algorithm: sidewinder", "in scenes, use one of"),
        ("scene: farm, show_ends: false", "always shows its start"),
        ("scene: farm, count: 1, difficulty: hard, per_page: 6", "The nearest that fits is difficulty: 2."),
    ],
)
def test_what_has_no_meaning_in_a_scene_is_refused(make, keys, message):
    error = make(f"{BARE}chapters:\n  - {{{keys}}}", status=2).err
    assert "book.yaml:7" in error and message in error


def test_a_list_of_views_mixes_scenes_and_bare_mazes_in_one_chapter(exported, make, run):
    text = "title: T\nchapters:\n- {count: 2, difficulty: 1, scene: farm, view: [roads, none]}\n"
    mazes = exported(text := text + "- {count: 1, difficulty: 1, view: roads}")
    assert [(maze["view"], maze["scene"]) for maze in mazes] == [("roads", "farm"), (None, None), ("roads", None)]
    make(text)
    assert "3 answers proved in ink" in run("check", "book.yaml", "--jobs", "1").out
    assert "chapter's view changed" in make(text.replace("[roads, none]", "roads")).err
    assert "nearest that it can: beginner" in make("title: T\nchapters: [{difficulty: first, view: none}]").err
