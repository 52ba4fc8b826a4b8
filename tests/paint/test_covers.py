"""What a buyer sees of a cover."""

import re
from colorsys import rgb_to_hsv
from dataclasses import replace
from itertools import combinations, product
from math import dist
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from inking import built
from PIL import Image, ImageDraw

from bookbuilder.base.geometry import Box
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import COLORS
from bookbuilder.config.keys.appearance import LAYOUTS
from bookbuilder.marks.marks import Document
from bookbuilder.paint.cover import group, illustration, layouts
from bookbuilder.paint.cover import words as cover_words
from bookbuilder.paint.cover.adventure import adventure_of
from bookbuilder.paint.cover.choosing import shown_mazes
from bookbuilder.paint.cover.illustration import sticker
from bookbuilder.paint.cover.plan import CoverPlan, unbound
from bookbuilder.paint.cover.samples import begun
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.pipeline.shop import sample_pages
from bookbuilder.render.pdf import page_images, pdf

pytestmark = pytest.mark.usefixtures("shared_mazes")

HOME = "title: Dinosaur Mazes for Kids\nseed: 1\nfront: []\nback: []\nanswers: none\n"
WALLS = "chapters: [{count: 2, size: 7x8}, {count: 1, size: 4, grid: circle}]\n"
SHOP = "title: T\nprinter: ingramspark\ntrim: 5x8\nanswers: none\nchapters: [{count: 16, size: 5x6}]\n"
LOUD = tables.theme("playful").cover.layouts
THUMBNAIL = 200 / 792  # pixels to a point of Letter


def page(path="output/book.pdf"):
    return pypdfium2.PdfDocument(Path(path).read_bytes())[0]


def pixels(path="output/book.pdf", scale=THUMBNAIL):
    return np.asarray(page(path).render(scale=scale).to_pil().convert("RGB"), int)


def boxes(words, path="output/book.pdf"):
    """Round each place where they stand."""
    text, found = page(path).get_textpage(), []
    search = text.search(words, match_case=True)
    while place := search.get_next():
        corners = np.array([text.get_charbox(place[0] + n) for n, letter in enumerate(words) if letter != " "])
        found.append((*corners[:, :2].min(0), *corners[:, 2:].max(0)))
    return found


def share_of(color, picture):
    return (abs(picture - color).max(2) < 45).mean()


def portrait(name, size, head):
    """A magenta head on a ground that fills the corners, as a photograph's does."""
    picture, radius = Image.new("RGB", size, (40, 110, 120)), min(size) // 9
    x, y = head[0] * size[0], head[1] * size[1]
    ImageDraw.Draw(picture).ellipse((x - radius, y - radius, x + radius, y + radius), fill=(220, 60, 160))
    picture.save(name)


def head_in(picture):
    """Its width and height, and how far down its middle is."""
    rows, columns = np.nonzero(abs(picture - (220, 60, 160)).max(2) < 16)
    return np.ptp(columns), np.ptp(rows), rows.mean() / len(picture)


def test_every_layout_that_a_theme_names_is_a_file():
    assert set(LAYOUTS) == set(layouts.LAYOUTS)


@pytest.mark.parametrize("theme", tables.THEMES)
def test_a_themes_layouts_are_unlike_and_read_as_thumbnails(make, theme):
    fronts = []
    for layout in tables.theme(theme).cover.layouts:
        make(f"{HOME}{WALLS}theme: {theme}\nvolumes: [{{}}, {{}}]\ncover: {{layout: {layout}, ages: 4-8, color: blue}}")
        for words in ("Dinosaur", "4–8", "2"):
            assert max(top - bottom for _, bottom, _, top in boxes(words, "output/book-02.pdf")) * THUMBNAIL > 6.5
        assert "Dinosaur" in pypdf.PdfReader("output/book-02.pdf").pages[0].extract_text()
        fronts.append(pixels("output/book-02.pdf", THUMBNAIL / 8))
    assert len(fronts) >= 3
    assert all((abs(a - b).max(2) > 50).mean() > 0.4 for a, b in combinations(fronts, 2))


@pytest.mark.parametrize(("title", "is_labelled"), [("Mazes for Ages 1 to 2", True), ("Mazes {volume}", False)])
def test_a_volume_is_numbered_once_whatever_digits_its_title_has(make, texts, title, is_labelled):
    make(f"title: {title}\nvolumes: 2\ncover: true\nchapters: [{{count: 1, size: 5x6}}]")
    for number in (1, 2):
        cover, _, title_page, *_ = texts(f"output/book-0{number}.pdf")
        assert ("Volume" in cover) == (f"Volume {number}" in title_page) == is_labelled


def test_a_class_has_no_cover_with_a_name_left_out(make):
    book = "title: '{name}’s Mazes'\ncover: true\npupils: [Ann]\nchapters: [{size: 5x6}]"
    assert "book.yaml:1: a class has one cover" in make(book, status=2).err


def test_at_home_wraparound_art_gives_its_front(make):
    portrait("art.png", (875, 550), (0.75, 0.5))
    assert make(f"{HOME}{WALLS}cover: {{art: art.png}}").err == ""
    width, height, _ = head_in(pixels(scale=1))
    assert height == pytest.approx(width, rel=0.08) and width > 150


def test_seeds_choose_every_layout_and_a_series_keeps_one(make):
    def title_place(path):
        return tuple(np.round(boxes("Dinosaur", path)[0]))

    places = set()
    for seed in (1, 2, 8):
        make(f"{HOME}chapters: [{{count: 1, size: 5x6}}]\ncover: true\nvolumes: 2", "--set", f"seed={seed}")
        assert title_place("output/book-01.pdf") == title_place("output/book-02.pdf")
        places.add(title_place("output/book-01.pdf"))
    assert len(places) == 3


@pytest.mark.parametrize(
    ("title", "language", "lines"),
    [
        ("Dinosaur Mazes for Kids", "en", ["Dinosaur Mazes", "for Kids"]),
        ("The Big Book of Mazes for Adults", "en", ["The Big Book", "of Mazes", "for Adults"]),
        ("Mazes and More: Puzzles Ages 4-8", "en", ["Mazes and More:", "Puzzles Ages 4-8"]),
        ("Labyrinthe für schlaue Kinder", "de", ["Labyrinthe", "für schlaue Kinder"]),
        ("|\n  Mazes for\n  Maya", "en", ["Mazes for", "Maya"]),
    ],
)
def test_a_title_breaks_by_sense_on_the_cover_and_the_title_page(make, title, language, lines):
    typed = title if title[0] == "|" else f"'{title}'"
    make(f"title: {typed}\nlanguage: {language}\ncover: {{layout: label}}\nchapters: [{{count: 1, size: 5x6}}]")
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as book:
        for number in (0, 2):
            printed = book[number].get_textpage().get_text_range().splitlines()
            joined = " ".join(printed) + " "
            assert all(any(other.endswith(line.split()[-1]) for other in printed) for line in lines), printed
            assert all(f"{line} " in joined for line in lines)
            assert not any(re.search(r"\b(of|and|für|Ages)$", line) for line in printed)


@pytest.mark.parametrize("layout", LOUD)
def test_the_users_drawing_is_a_large_hero_in_color_with_no_disc_round_it(make, layout):
    picture = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(picture).polygon([(0, 899), (899, 899), (450, 0)], fill=(150, 0, 255))
    picture.save("own.png")
    make(f"{HOME}{WALLS}theme: playful\ncover: {{layout: {layout}, picture: own.png, color: blue}}")
    front = pixels()
    rows, columns = np.nonzero(abs(front - (150, 0, 255)).max(2) < 20)
    assert np.ptp(columns) > 0.3 * front.shape[1]
    round_it = front[rows.min() : rows.max(), columns.min() : columns.max()]
    assert share_of((255, 255, 255), round_it) < 0.3


def test_a_scene_book_has_its_hero_in_color_and_its_samples_in_its_own_ink(make):
    book = SHOP.replace("size: 5x6}", "size: 5x6}, {count: 1, scene: dinosaurs, difficulty: beginner}")
    make(f"{book}theme: playful\ncover: {{layout: journey, color: grey, picture: dinosaur}}")
    sheet = pixels("output/book-cover.pdf", 0.5)
    back, front = np.split(sheet[:, : sheet.shape[1] // 2 * 2], 2, axis=1)
    assert share_of((140, 165, 40), front[: len(front) * 2 // 3]) > 0.03  # the hide of a T. rex
    assert share_of((253, 241, 207), back) < share_of((253, 241, 207), front)  # a road in color


@pytest.fixture(scope="module")
def halloween(tmp_path_factory):
    keys = "theme=playful", "title=Our Not-So-Spooky Halloween Mazes", "subtitle=Fun", "author=Me", "cover.ages=5-8"
    chapter = "count: 1, difficulty: 1, scene: halloween"
    return built(tmp_path_factory.mktemp("halloween"), [chapter], *keys, "front=[]", "back=[]").plan


def test_a_bust_is_in_a_round_frame_and_a_whole_figure_is_not(halloween):
    cover = CoverPlan(halloween, layouts.LAYOUTS["journey"])
    for hero, is_round in (("🧙‍♀", True), ("🧑‍🚀", True), ("👻", False)):
        hull = sticker(cover, hero, Box(0, 0, 200, 200), 1).hull
        assert all(dist(corner, (100, 100)) == pytest.approx(100, abs=1) for corner in hull) == is_round


@pytest.mark.parametrize("color", ["orange", "yellow", "red", "green", "teal"])
def test_a_bright_sky_stays_clear_on_its_way_to_night(halloween, color):
    cover = CoverPlan(halloween, layouts.LAYOUTS["journey"])
    cover.ground = COLORS[color]
    sky = illustration.Landscape(cover).backdrop(Box(0, 0, 600, 800), Box(0, 300, 600, 500), 6)
    for band in sky[:6]:
        hue, saturation, value = rgb_to_hsv(*illustration._rgb(band.fill))
        assert saturation > 0.55 and (value > 200 or not 0.02 < hue < 0.2)  # dark orange is brown


@pytest.mark.parametrize("name", ["journey", "showcase"])
def test_no_badge_is_on_a_hero_the_goal_or_on_what_blocks_a_road(halloween, monkeypatch, name):
    def noting(module, function, note):
        real = getattr(module, function)
        monkeypatch.setattr(module, function, lambda *values: note(values, made := real(*values)) or made)

    layout, discs, things, heroes = getattr(layouts, name), [], [], []
    noting(cover_words, "_loud_badge", lambda values, _: discs.append(values[2:]))
    noting(layout, "sticker", lambda _, made: things.append((made.box.center, made.box.width)))
    noting(group, "sticker", lambda _, made: heroes.append(made.hull))
    if name == "journey":
        # Only a blocker is placed with no facing.
        noting(illustration.Landscape, "thing", lambda values, _: len(values) == 4 and things.append(values[2:]))
    sizes = [(612, 792), (360, 576), (612, 612), (792, 612)]
    for (width, height), (turn, count) in product(sizes, ((0, 1), (3, 1), (0, 3))):
        cover = CoverPlan(halloween, layout.LAYOUT)
        cover.adventure = cover.adventure._replace(heroes=cover.adventure.heroes[:count])
        cover.variant, discs[:], things[:], heroes[:] = turn, [], [], []
        layout.LAYOUT.paint(cover, unbound(cover.design, Box(0, 0, width, height)))
        assert len(discs) == 2 and len(heroes) == count and (things or count > 1)
        assert all(dist(a, Box.around(hull).center) > size for (a, size), hull in product(discs, heroes))
        assert all(dist(a, b) > (one + other) / 2 for (a, one), (b, other) in product(discs, things)), (width, height)


def test_an_unlisted_figure_is_the_last_that_a_cover_shows(tmp_path):
    plan = built(tmp_path, ["count: 1, difficulty: 2, shape: shirt", "count: 2, size: 3x3"], "front=[]", "back=[]").plan
    assert shown_mazes(plan, None, None)[-1].number == 1


def test_a_series_in_a_scene_of_ones_own_has_its_own_hero(tmp_path):
    plan = built(tmp_path, ["count: 1, difficulty: 1, scene: {start: fox, finish: cheese}"], "front=[]", "back=[]").plan
    for volume in (None, 1, 2):
        assert adventure_of(replace(plan, design=plan.design._replace(volume=volume)), (), None).heroes == ("fox",)


@pytest.mark.parametrize("paths", ["walls", "roads"])
def test_a_begun_maze_is_as_on_its_page(tmp_path, paths):
    chapter = f"count: 1, shape: heart, difficulty: 1, style: {{corners: rounded, paths: {paths}}}"
    plan = built(tmp_path, [chapter], "style.corners=sharp", "front=[]", "back=[]").plan
    [entry] = plan.entries
    assert begun(plan.design, entry, 1).diagram == entry.diagram != begun(plan.design, entry, 0.5).diagram


def test_the_samples_of_a_plain_climb_show_its_levels(tmp_path):
    book = built(tmp_path, ["count: 18, difficulty: easy to hard"])
    assert len({round(entry.puzzle.rating) for entry in shown_mazes(book.plan, None, None)}) == 3


VIEWS = ["walled", "network", "cutaway", "terraces", "roads"]


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    """A maze of each view in one scene, a second of roads, and a shape."""
    chapters = [f"count: {1 + (view == 'roads')}, difficulty: 2, scene: sea, view: {view}" for view in VIEWS]
    chapters.append("count: 1, difficulty: 2, scene: sea, shape: whale")
    keys = "theme=playful", "paper=color", "cover.ages=4-8", "front=[]", "back=[]", "answers=none"
    return built(tmp_path_factory.mktemp("places"), chapters, *keys).plan


def front_of(plan, **keys):
    book = plan.design.book
    design = plan.design._replace(book=book.model_copy(update={"cover": book.cover.model_copy(update=keys)}))
    [picture] = page_images(pdf(Document([front_alone(replace(plan, design=design))], "front")), 72 * THUMBNAIL)
    return np.asarray(picture.convert("RGB"), int)


def test_a_cover_and_a_listing_show_each_view_once(places):
    listed = [page.slots[0].entry for page in sample_pages(places)]
    for shown in (shown_mazes(places, None, None), listed):
        assert sorted(entry.puzzle.view for entry in shown) == sorted([*VIEWS, "shaped"])


@pytest.mark.parametrize("maze", [3, 4, 7])
def test_a_maze_brings_its_own_place_out_to_the_edge_of_a_cover(places, maze):
    for layout in ("map", "label"):
        red, green = (front_of(places, layout=layout, maze=maze, color=COLORS[name]) for name in ("red", "green"))
        is_of_the_cover = abs(red - green).max(2) > 60
        assert is_of_the_cover[-2].all() and not is_of_the_cover[1].any() and not is_of_the_cover[:90, -2].any()


def test_a_line_drawing_is_in_the_inks_of_its_cover(tmp_path):
    plan = built(tmp_path, ["count: 1, difficulty: 2, view: walled"], "theme=classic", "cover.color=wine").plan
    plate = front_of(plan, layout="medallion")[70:130, 55:100]
    assert share_of((255, 245, 222), plate) > 0.2 and (plate[..., 0] > plate[..., 2] + 8).all()


def test_the_front_shows_the_maze_that_is_asked_for(make):
    book = (
        f"{HOME}chapters: [{{count: 2, size: 9x9}}, {{count: 1, size: 3x3}}]\ncover: {{layout: gallery, color: navy}}"
    )
    walls = []
    for number in (1, 3):
        make(book, "--set", f"cover.maze={number}")
        walls.append(share_of((255, 245, 222), pixels(scale=1)[400:680, 80:380]))
    assert walls[0] > 1.8 * walls[1] > 0
    assert "the book has no maze 4: it has 3 mazes" in make(book, "--set", "cover.maze=4", status=2).err


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("4 to 8", "4–8"), ("[3, 5]", "3–5"), ("Ages 6 and up", "6+"), ("5", "5"), ("4–8 years", "4–8")],
)
def test_ages_as_people_type_them(make, texts, typed, printed):
    make(f"{HOME}chapters: [{{count: 1, size: 5x6}}]\ncover:\n  ages: {typed}")
    assert printed in texts()[0].split()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("ages: 8-4", "not an age or a range"),
        ("layout: galery", "Did you mean gallery?"),
        ("focus: top", "focus needs an image of your own"),
        ("focus: 30% 140%", "not a place in a picture"),
        ("picture: [cat, dog, pig, cow, hen, fox]", "6 pictures are over the limit of 5"),
        ("picture: [cat, rabit]", "Did you mean rabbit?"),
        ("font: Fredokka", "Did you mean Fredoka? `bookbuilder list fonts`"),
        ("font: Fredoka.ttf", 'cannot find or open the file "Fredoka.ttf"'),
        ("title_on_art: true", "title_on_art needs art"),
    ],
)
def test_what_makes_no_sense_is_refused(make, keys, message):
    assert message in make(f"{HOME}{WALLS}cover: {{{keys}}}", status=2).err


@pytest.mark.parametrize("text", ["|\n    Inside:\n    - First of all\n    - Next", "\n    - First of all\n    - Next"])
def test_a_list_on_the_back_hangs_from_one_margin(make, texts, text):
    make(f"{SHOP}cover:\n  back_text: {text}")
    [first], [second] = (boxes(words, "output/book-cover.pdf") for words in ("First", "Next"))
    assert first[0] == pytest.approx(second[0], abs=1) and first[1] > second[3]
    assert "-" not in texts("output/book-cover.pdf")[0]


@pytest.mark.parametrize(
    "keys", ["picture: me.png, layout: journey", "picture: me.png", "art: me.png, title_on_art: yes"]
)
def test_a_photograph_keeps_its_head_and_no_title_covers_it(make, keys):
    portrait("me.png", (450, 900), (0.5, 0.07))
    make(f"{HOME}{WALLS}cover: {{{keys}, color: navy}}")
    width, height, _ = head_in(pixels(scale=1))
    assert height == pytest.approx(width, rel=0.08)
    assert share_of((220, 60, 160), pixels(scale=1)) * 612 * 792 > 0.7 * width * height


@pytest.mark.parametrize("keys", ["picture: me.png, layout: gallery", "art: me.png"])
def test_focus_sets_the_crop(make, keys):
    portrait("me.png", (1500, 450), (0.85, 0.5))
    make(f"{HOME}{WALLS}cover: {{{keys}, color: navy, focus: left}}")
    assert share_of((220, 60, 160), pixels()) == 0
    make(f"{HOME}{WALLS}cover: {{{keys}, color: navy, focus: 85% 50%}}")
    width, height, _ = head_in(pixels(scale=1))
    assert height == pytest.approx(width, rel=0.08) and width > 55


@pytest.mark.parametrize(("theme", "ground"), [("playful", "yellow"), ("playful", "navy"), ("classic", "white")])
def test_a_title_stands_out_on_any_art(make, texts, theme, ground):
    Image.new("RGB", (85, 110), ground).save("art.png")
    make(f"{HOME}{WALLS}theme: {theme}\nauthor: Grandpa\ncover: {{art: art.png, title_on_art: true, ages: 5+}}")
    assert {"Grandpa", "5+"} <= set(texts()[0].split())
    left, bottom, right, top = map(round, boxes("Dinosaur")[-1])
    title = pixels(scale=1)[792 - top : 792 - bottom, left:right].mean(2)
    assert top > 600 and np.percentile(title, 85) - np.percentile(title, 15) > 100


def test_detail_in_the_barcodes_place_is_pointed_out(make):
    art = Image.linear_gradient("L").resize((3100, 2490))
    art.save("art.jpg")
    assert "barcode" not in make(SHOP + "cover: {art: art.jpg, focus: center}").err
    ImageDraw.Draw(art).text((950, 2150), "our logo", fill=0, font_size=120)
    art.save("art.jpg")
    noted = make(SHOP + "cover: {art: art.jpg, focus: center}").err
    assert "book.yaml:6: art.jpg has detail where the barcode will cover it" in noted


def test_art_that_loses_much_of_its_width_is_pointed_out(make):
    portrait("me.png", (800, 400), (0.2, 0.5))
    assert "me.png loses 62% of its width" in make(f"{HOME}{WALLS}cover: {{art: me.png, title_on_art: true}}").err


def test_roads_on_a_tiny_card_are_no_thinner_than_a_printer_takes(make, run):
    chapters = (
        "[{scene: farm, difficulty: easy, count: 1}, {size: 24x24, shape: heart, style: {paths: roads}, count: 2}]"
    )
    make(f"title: T\nseed: 1\ntrim: half-letter\ntheme: playful\ncover: {{layout: map}}\nchapters: {chapters}")
    assert run("check", "book.yaml", "--jobs", "1").err == ""
