"""Books that are composed from the answers to a job's questions."""

from itertools import cycle, product
from pathlib import Path

import pytest

from bookbuilder.base.errors import Refusal
from bookbuilder.catalog.scenes import SCENES
from bookbuilder.config.composing.jobs import JOBS, JobAnswers, config_for
from bookbuilder.config.load import load
from bookbuilder.pipeline.notes import notes
from bookbuilder.plan.design import design_of
from bookbuilder.plan.paging.length import fewest_pages, page_limits

SEED = 123456789012


def text_of(job, **answers):
    return config_for(job, JobAnswers(**answers), SEED)[1]


def loaded(job, **answers):
    return load(Path("book.yaml"), text=text_of(job, **answers))


def printing(job, **answers):
    return loaded(job, **answers).printings[0]


def texts_in_mazes(job, **answers):
    shapes = [order.recipe.shape for order in printing(job, **answers).orders]
    return [shape.name for shape in shapes if shape and shape.kind == "text"]


def test_each_job_asks_known_fields_and_offers_its_usual_answers():
    assert list(JOBS) == ["children", "adults", "class", "present", "first", "one", "poster"]
    for job in JOBS.values():
        assert set(job.asks) <= set(JobAnswers._fields) and 4 <= len(job.asks) <= 7
        assert all(job.usual[field] in job.offers[field] for field in ("ages", "length", "printer", "ink"))
        assert all((field in job.asks) == (len(offers) > 1) for field, offers in job.offers.items())


@pytest.mark.parametrize("job", JOBS)
def test_every_offer_gives_a_config_with_no_note_and_the_length_asked_for(job):
    offers = JOBS[job].offers
    others = zip(cycle([*SCENES, "none"]), cycle(["letter", "a4", "a4"]), cycle(["black", "black", "color"]))
    turns = zip(range(6), cycle(offers["ages"]), cycle(offers["length"]), cycle(offers["printer"]), others)
    for _, ages, length, printer, (subject, size, ink) in turns:
        config = loaded(job, ages=ages, length=length, printer=printer, subject=subject, paper_size=size, ink=ink)
        [one] = config.printings
        assert len(one.orders) == int(length) and not list(notes(config))
        assert one.book.seed == str(SEED) and not one.book.author
        assert (one.book.paper == "premium-color") == (ink == "color")
        assert (one.book.binding == "booklet") == (printer == "booklet")
        assert bool(one.book.printed_cover) == (job not in ("class", "one", "poster"))


@pytest.mark.parametrize("job", ["adults", "present", "first"])
def test_the_shortest_books_are_long_enough_for_lulu(job):
    for length, ages in product(JOBS[job].offers["length"][:2], JOBS[job].offers["ages"][:1]):
        design = design_of(printing(job, length=length, ages=ages, printer="lulu").book)
        assert fewest_pages(design) >= page_limits(design)[0] == 32


def test_an_empty_answer_takes_the_usual_and_one_that_is_not_asked_is_passed_over():
    assert text_of("adults", printer="", ink="", subject="", paper_size="") == text_of("adults", **JOBS["adults"].usual)
    assert text_of("one", printer="kdp", length="50", author="Ann", pupils=["Al"]) == text_of("one")


@pytest.mark.parametrize(
    ("field", "answer"),
    [
        *[("ages", "adults"), ("length", "3"), ("printer", "ingramspark"), ("ink", "red"), ("paper_size", "a3")],
        *[("subject", "mars"), ("name", "x" * 61), ("name", "小明"), ("author", "Ann\x07")],
    ],
)
def test_a_bad_answer_is_refused_under_its_field(field, answer):
    with pytest.raises(Refusal) as refusal:
        text_of("present", **{field: answer})
    assert refusal.value.key == (field,)


@pytest.mark.parametrize(
    "name", ["D'Arcy", "Al: #1", "{Al}", "[Al]", "null", "“Al”", "*Al", "{name}", "{volume}", "007"]
)
def test_a_name_stays_text(name):
    book = printing("present", name=name, author=name, length="10").book
    found = [text.replace("\u2060", "") for text in (book.title, book.owner, book.author)]
    assert found == [f"Mazes for {name}", name, name]


@pytest.mark.parametrize(
    ("name", "in_maze"),
    [
        ("Jo", ["Jo"]),
        ("נועה", ["נועה"]),
        ("Maximiliana-Konstantina", ["Maximiliana"]),
        ("Oluwafunmilayo", ["O"]),
        ("#1", []),
    ],
)
def test_a_present_has_as_much_of_the_name_as_suits_a_maze(name, in_maze):
    assert texts_in_mazes("present", name=name, length="10") == in_maze


def test_a_cover_for_adults_is_white_only_in_black_ink_at_home():
    ways = [("home", "black"), ("home", "color"), ("kdp", "black")]
    assert ["color: white" in text_of("adults", printer=one, ink=ink) for one, ink in ways] == [True, False, False]


def test_first_mazes_are_all_plain_roads():
    for ages in JOBS["first"].offers["ages"]:
        assert max(order.recipe.target for order in printing("first", name="Jo", ages=ages).orders) < 1


def test_a_pupil_has_the_level_of_the_age_unless_they_have_their_own():
    pupils = ["Zoë", {"name": "Amir", "level": "hard"}]
    assert [order.asked_level for order in printing("class", ages="5-6", pupils=pupils).orders] == [2, 4]
    assert texts_in_mazes("class", pupils=pupils, length="2") == ["Zoë", "Amir"]
    assert texts_in_mazes("class", pupils=["Zoë", "Maximiliana-Konstantina Papadopoulou"], length="2") == []


def test_a_class_from_a_file_gets_named_sheets(make, run, texts):
    Path("class: 3b.csv").write_text("Name,Level\nZoë,\nAmir,beginner\n", encoding="utf-8")
    make(text_of("class", pupils="class: 3b.csv", ages="4-5", subject="farm", ink="black"))
    assert run("check", "book.yaml", "--jobs", "1").status == 0
    first, second = texts()
    assert "Zoë’s Maze" in first and "Amir’s Maze" in second


def test_a_present_folds_into_a_booklet_that_passes_check(make, run, texts):
    assert make(text_of("present", name="Mia", ages="4-5", length="10", printer="booklet", ink="black")).err == ""
    assert run("check", "book.yaml", "--jobs", "1").status == 0
    sides = texts()
    assert len(sides) == 10 and "Mia" in sides[0] and "Your Name" not in "".join(sides)
    assert all(any(words in side and "Mia" in side for side in sides) for words in ("belongs", "Certificate"))
