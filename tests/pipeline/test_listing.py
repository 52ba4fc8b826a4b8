import os
from colorsys import rgb_to_hls
from itertools import product
from pathlib import Path

import pypdf
import pytest
from making import plan_for
from PIL import Image, ImageChops

from bookbuilder.base.geometry import Box
from bookbuilder.catalog import tables
from bookbuilder.config.composing.jobs import JOBS, JobAnswers, config_for
from bookbuilder.config.composing.recognising import model_made_texts, own_texts
from bookbuilder.config.load import load
from bookbuilder.config.pupils.stand_ins import with_stand_ins
from bookbuilder.config.reader import read
from bookbuilder.marks.marks import Text, with_boxes
from bookbuilder.paint.listing.claims import claims_of
from bookbuilder.paint.listing.pictures import ShopPainter
from bookbuilder.paint.listing.places import fanned, in_rows
from bookbuilder.paint.listing.samples import sample_pages
from bookbuilder.pipeline import shop
from bookbuilder.pipeline.shop.facts import offer_of
from bookbuilder.pipeline.shop.model_made import model_made

BOOK = "title: T\nseed: 1\ncover: {color: green}\nanswers: none\nchapters: [{count: 1, difficulty: easy}]\n"
ALWAYS = [f"book-listing-{name}.jpg" for name in ("answer", "cover", "fan", "header", "inside")]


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
    assert sorted(os.listdir("output")) == [
        *ALWAYS,
        "book-listing-page-1.png",
        "book-listing-preview.pdf",
        "book-listing.txt",
    ]
    assert picture("header.jpg").size == (970, 600)
    _, lone = (page.images[0].image for page in pypdf.PdfReader("output/book-listing-preview.pdf").pages)
    assert lone.crop((0, 0, 900, 500)).getextrema()[0] < 30 < lone.crop((0, 700, 900, 1000)).getextrema()[0]  # half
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
        assert len(set(fanned(page, count, Box(0, 0, 13, 10)))) == 1 + min(count, 5)
        boxes = [Box.at(place.center, page.width, page.height) for place in in_rows(page, count)]
        assert sum(one.overlaps(other) for one, other in product(boxes, boxes)) == len(boxes) == count


def test_a_text_that_the_seller_has_edited_is_never_written_over(export, small):
    export(BOOK)
    edited = (path := Path("output/book-listing.txt")).read_bytes().replace(b"Title: T", b"Title: U")
    path.write_bytes(edited)
    assert "listing.txt: this file is your own" in export(BOOK).err and path.read_bytes() == edited


def test_a_preview_is_flat_and_marked_and_has_at_most_half_of_the_mazes(export, small):
    export("title: T\nseed: 1\nchapters: [{count: 5, size: 5x6}]")
    pages = pypdf.PdfReader("output/book-listing-preview.pdf").pages
    assert len(pages) == 4  # the cover, two mazes and an answer
    assert all(len(page.images) == 1 and not page.extract_text() for page in pages)
    marked = pages[1].images[0].image
    plain = (picture(f"page-{n}.png").convert("L").resize(marked.size, Image.Resampling.BOX) for n in range(1, 5))
    middle = (30, 80, 150, 150)
    assert min(sum(ImageChops.difference(marked, one).crop(middle).histogram()[90:]) for one in plain) > 400


def planned(tmp_path, keys, chapters="[{count: 2, size: 4x4}]"):
    (path := tmp_path / "book.yaml").write_text(f"title: T\nseed: 1\nchapters: {chapters}\n{keys}", encoding="utf-8")
    config = load(path)
    return plan_for(path), offer_of(config, config.printings[0])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("answers: none", "Printable Mazes|2 mazes|US Letter"),
        ("cover: {ages: 4-8}\nvariants: {a: {trim: a4}, b: {trim: a5, language: de}, c: {trim: a5, answers: none}}",
         "Printable Mazes|2 mazes|Ages 4–8|US Letter + A4|Answers included"),
        ("binding: booklet\ntrim: a5\nvolumes: 2", "Print, Fold and Solve|2 mazes|A4|Answers included"),
        ("printer: kdp\ntrim: 6x9\nvariants: {a: {printer: home, trim: a4}}\nback: [" + "notes, " * 16 + "]",
         "Maze Puzzle Book|2 mazes|6 × 9 in|Answers included"),
        ("pupils: [Ava, Ben, Cy]", "Mazes for the Whole Class|2 mazes per pupil|US Letter|Answers included"),
        ("language: pl\ntrim: 6x9\nanswers: none", "Labirynty do druku|2 labirynty|152 × 229 mm"),
    ],
)  # fmt: skip
def test_a_callout_is_true_of_what_the_buyer_gets(tmp_path, keys, said):
    plan, offer = planned(tmp_path, keys)
    claims = claims_of(plan, offer.books)
    texts = [claims.headline, f"{claims.mazes} {claims.counted}", *(t for t in claims.callouts if t != claims.levels)]
    assert " ".join("|".join(texts).split()) == said


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_the_callouts_of_every_language_can_be_read_in_a_thumbnail(tmp_path, code):
    keys = f"language: {code}\ncover: {{ages: 10-12}}\nvariants: {{a: {{trim: a4}}}}"
    plan, offer = planned(tmp_path, keys, "[{count: 1, size: 4x4}]")
    lead = ShopPainter(plan, claims_of(plan, offer.books)).lead([], [[]])
    assert min(text.size for text, _ in with_boxes(lead.words, Text)) >= 60  # 6 pixels of 200


def test_what_a_model_made_is_worked_out_from_the_book(tmp_path):
    def made(keys, chapter=""):
        plan, offer = planned(tmp_path, keys, f"[{{count: 1, difficulty: beginner, {chapter}}}]")
        return model_made(plan, offer.tree)

    bare = made("layout: worksheets", "pictures: {start: dog, finish: bone, task: Off you go.}")
    assert bare == (["headings and labels"], [], [], ["the title", "tasks"])
    drawn = made("language: de\ntheme: playful", "pictures: {start: stegosaurus, finish: bone}")
    assert any("stegosaurus" in one for one in drawn.images) and "German" in drawn.translations[0]
    assert "the tasks and rules over the mazes" in drawn.text
    assert made("language: sv", "scene: farm").images[0] == "the scenery and materials of 1 maze"
    assert not made("language: sv").translations


@pytest.mark.parametrize(("job", "subject"), [*product(JOBS, ["sea"]), ("adults", "none")])
def test_what_the_starter_wrote_is_the_models_until_it_is_changed(job, subject):
    title, text = config_for(job, JobAnswers(name="Ava", subject=subject, pupils=["Ava"], printer=""), 1)
    assert not own_texts(tree := read(text, "book.yaml")[0], "Ava") and model_made_texts(tree, "Ava")[("title",)]
    assert ("title",) in own_texts(read(text.replace(title, "Mine Alone"), "book.yaml")[0], "Ava")


CLASS = """
title: "Mazes for {name}"
subtitle: With ANNE and Mrs Lee
seed: 1
theme: playful
footer: For the SURNAME twins
pupils: [ANNE SURNAME, {name: BOB, level: easy}]
chapters:
  - {shape: "{name}", difficulty: easy}
  - {puzzle: {message: go lower}, difficulty: easy, title: Well done BOB}
  - {difficulty: easy, puzzle: {quiz: [{question: Who, right: BOB, wrong: ANNE}, {question: Me, right: A, wrong: B}]}}
"""


def test_a_classs_listing_is_the_same_whoever_is_in_it_and_leaves_its_record_alone(run, small):
    def listed(anne, surname, bob):
        text = CLASS.replace("ANNE", anne).replace("SURNAME", surname).replace("BOB", bob).replace("lower", bob.lower())
        Path("book.yaml").write_text(text, encoding="utf-8")
        result = run("export", "book.yaml", "--format", "listing", "-j1", "-o", bob)
        assert result.status == 0 and "book.yaml:3: this seems to hold a pupil's name" in result.err
        return {path.name: path.read_bytes() for path in Path(bob).iterdir()}

    first = listed("Zoë", "Quixley", "Amir")
    assert not Path("book.edition.json").exists() and b"Title: Mazes for Name" in first["book-listing.txt"]
    assert run("export", "book.yaml", "--format", "json", "-j1").status == 0
    record = Path("book.edition.json").read_bytes()
    assert listed("Ida", "O’Hart", "Konstantin") == first and Path("book.edition.json").read_bytes() == record


def test_no_file_of_a_listing_is_named_after_a_pupil(tmp_path):
    (path := tmp_path / "for_zoe.yaml").write_text(
        "title: T\npupils: [Zoë, Amir]\nvariants: {Amir: }\nchapters: [{}]", "utf-8"
    )
    stems = [printing.stem for printing in with_stand_ins(load(path))[0].printings]
    assert len(set(stems)) == 2 and not any(name in stem.lower() for stem in stems for name in ("zoe", "amir"))
