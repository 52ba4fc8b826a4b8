import os
from colorsys import rgb_to_hls
from itertools import product
from pathlib import Path

import pytest
from making import plan_for
from PIL import Image, ImageChops

from bookbuilder.base.geometry import Box
from bookbuilder.pipeline import shop
from bookbuilder.pipeline.shop import fanned, in_rows, sample_pages

BOOK = "title: T\nseed: 1\ncover: {color: green}\nanswers: none\nchapters: [{count: 1, difficulty: easy}]\n"
ALWAYS = ["book-listing-answer.jpg", "book-listing-cover.jpg", "book-listing-fan.jpg", "book-listing-inside.jpg"]


@pytest.fixture
def export(run):
    def export(text):
        Path("book.yaml").write_text(text)
        return run("export", "book.yaml", "--format", "listing", "-j1")

    return export


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(shop, "SIDE", 400)


def picture(name):
    with Image.open(f"output/book-listing-{name}") as opened:
        return opened.convert("RGB")


def test_even_one_maze_with_no_answers_gives_large_pictures_on_the_covers_color(export):
    assert export(BOOK).status == 0
    assert sorted(os.listdir("output")) == [*ALWAYS, "book-listing-page-1.png"]
    assert all(path.stat().st_size < 1_000_000 for path in Path("output").iterdir())
    assert picture("cover.jpg").size == picture("page-1.png").size == (2000, 2589)
    for name in ("fan", "inside", "answer"):
        square = picture(f"{name}.jpg")
        hue, lightness, _ = rgb_to_hls(*(part / 255 for part in square.getpixel((9, 9))))
        assert square.size == (2000, 2000) and 0.25 < hue < 0.45 and 0.6 < lightness < 0.85
        assert square.convert("L").histogram()[255] > 0.1 * 2000**2


@pytest.mark.parametrize(("language", "puzzle_is_left"), [("en", True), ("he", False)])
def test_a_puzzle_comes_before_its_answer_and_a_separate_key_is_sampled(export, small, language, puzzle_is_left):
    export(BOOK.replace("answers: none", f"layout: worksheets\ntheme: playful\nlanguage: {language}"))
    square = picture("answer.jpg")
    left, right = (sum(square.crop((x, 0, x + 200, 400)).convert("L").histogram()[135:160]) for x in (0, 200))
    assert (right > left) == puzzle_is_left  # an answer's walls are grey
    assert ImageChops.difference(picture("page-1.png"), picture("page-2.png")).getbbox()


def test_old_pictures_are_set_aside_and_the_users_own_are_never_touched(export, small):
    export(BOOK.replace("count: 1", "count: 2") + "trim: a5 landscape")
    Image.new("L", (9, 9)).save("output/book-listing-page-3.png")
    assert export(BOOK).status == 0
    assert os.listdir("output/outdated") == ["book-listing-page-2.png"] and picture("page-3.png").size == (9, 9)
    Image.new("L", (9, 9)).save("output/book-listing-fan.jpg")
    result = export(BOOK)
    assert result.status == 2 and "fan.jpg: this picture is your own" in result.err
    assert picture("fan.jpg").size == (9, 9)


def sampled(tmp_path, chapters):
    (path := tmp_path / "book.yaml").write_text(f"title: T\nseed: 1\nchapters: {chapters}")
    return [page.slots[0].entry for page in sample_pages(plan_for(path))]


def test_samples_show_each_sort_of_page_once(tmp_path):
    sorts = (
        "size: 6x7",
        "size: 6x7, grid: hexagon",
        "difficulty: easy, shape: heart",
        "difficulty: easy, puzzle: avoid",
    )
    chosen = sampled(
        tmp_path, "[" + ", ".join(f"{{count: {6 if 'size' in keys else 1}, {keys}}}" for keys in sorts) + "]"
    )
    assert [entry.chapter for entry in chosen[:1]] == [2] and {entry.chapter for entry in chosen[:4]} == {0, 1, 2, 3}
    assert len({(entry.chapter, round(entry.puzzle.rating)) for entry in chosen}) == len(chosen)


def test_the_lead_page_is_of_the_books_commonest_scene(tmp_path):
    chapters = "[{count: 2, difficulty: beginner, scene: halloween}, {count: 1, difficulty: easy, scene: forest}]"
    assert sampled(tmp_path, chapters)[0].order.scene.name == "halloween"


def test_the_background_is_of_the_covers_color_though_its_landscape_takes_more(export, small):
    cover = "cover: {color: orange, layout: journey, picture: ghost}\ntheme: playful"
    export(BOOK.replace("cover: {color: green}", cover).replace("easy", "beginner, scene: halloween"))
    hue, _, saturation = rgb_to_hls(*(part / 255 for part in picture("fan.jpg").getpixel((9, 9))))
    assert 0.04 < hue < 0.1 and saturation > 0.5


def test_a_book_of_one_sort_gives_four_from_all_through_it(tmp_path):
    numbers = sorted(entry.number for entry in sampled(tmp_path, "[{count: 16, difficulty: beginner}]"))
    assert len(set(numbers)) == 4 and numbers[-1] - numbers[0] > 8


def test_every_sheet_has_a_place_of_its_own():
    for page, count in product((Box(0, 0, 6, 9), Box(0, 0, 8, 8), Box(0, 0, 11, 8.5)), range(1, 7)):
        assert len(set(fanned(page, count))) == 1 + min(count, 5)
        boxes = [Box.at(place.center, page.width, page.height) for place in in_rows(page, count)]
        assert sum(one.overlaps(other) for one, other in product(boxes, boxes)) == len(boxes) == count
