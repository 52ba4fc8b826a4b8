"""A volume's mazes follow it through edits of its series."""

import json
import os
import random
import shutil
from itertools import count
from pathlib import Path

import pypdfium2
import pytest
from graphs import walls
from making import EDITIONS

from bookbuilder.pipeline.mazes import new_mazes

EDITION = Path("book.edition.json")
FARM, SEA, SPACE = (f"subtitle: {name}" for name in ("Farm", "Sea", "Space"))


def isbn(number):
    digits = f"978{number:09}"
    return digits + str(-sum(int(digit) * (1, 3)[place % 2] for place, digit in enumerate(digits)) % 10)


X, Y, Z = (f"isbn: {isbn(number)}" for number in (1, 2, 3))


def series(volumes, more="", chapter="size: 5x5, count: 2"):
    """A number of volumes, a list of their keys, or the keys of a single book."""
    if isinstance(volumes, list):
        volumes = f"volumes: [{', '.join(f'{{{keys}}}' for keys in volumes)}]"
    lines = f"volumes: {volumes}" if isinstance(volumes, int) else volumes
    return f"title: Mazes\nchapters: [{{{chapter}}}]\n{lines}\n{more}"


@pytest.fixture
def volumes(run):
    """The mazes of each volume, after writing book.yaml. What the export said is left in `said`."""

    def volumes(text, *args, status=0):
        Path("book.yaml").write_text(text, encoding="utf-8")
        result = run("export", "book.yaml", "--format", "json", "--jobs", "1", *args)
        assert result.status == status, result.err
        volumes.said = result.err
        return [walls(json.loads(path.read_bytes())["mazes"]) for path in sorted(Path("output").glob("*.json"))]

    return volumes


def sources(before, after):
    """For each volume, the index of the earlier one whose mazes it starts with, or None if it has none of theirs."""
    found = [next((n for n, old in enumerate(before) if old == new[: len(old)]), None) for new in after]
    fresh = [maze for new, source in zip(after, found) if source is None for maze in new]
    assert not any(maze in old for maze in fresh for old in before)
    return found


def pictured(name):
    return f"chapters: {{1: {{pictures: {name}}}}}"


def in_variant(own_isbn):
    return f"variants: {{kdp: {{{own_isbn}}}}}"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([FARM, SEA], [SPACE, FARM, SEA], [None, 0, 1]),
        ([FARM, SEA], [FARM, SPACE, SEA], [0, None, 1]),
        ([FARM, SEA], [SEA, FARM], [1, 0]),
        ([FARM, SEA, SPACE], [FARM, SPACE], [0, 2]),
        ([FARM, SEA], [SPACE, FARM], [None, 0]),
        ([FARM, SEA], [FARM, "subtitle: Ocean"], [0, 1]),
        ([FARM, SEA], [SPACE, FARM, "subtitle: Ocean"], [None, 0, 1]),
        ([f"{FARM}, {X}", f"{SEA}, {Y}"], [f"subtitle: Ocean, {Y}", f"subtitle: Barn, {X}"], [1, 0]),
        ([f"{FARM}, {X}", f"{SEA}, {Y}"], [f"{FARM}, {Y}", f"{SEA}, {X}"], [0, 1]),
        ([f"{FARM}, {X}", f"{SEA}, {Y}"], [f"{FARM}, {X}", f"{SPACE}, {Z}"], [0, None]),
        ([X, Y], [Z, X, Y], [None, 0, 1]),
        ([X, Y], [X, Z], [0, 1]),
        ([X, ""], [X, Y, ""], [0, 1, None]),
        ([FARM, ""], ["", FARM], [1, 0]),
        (["", "", FARM], [FARM, ""], [2, 0]),
        (["title: 1. Farm", "title: 2. Sea"], ["title: 1. Space", "title: 2. Farm", "title: 3. Sea"], [None, 0, 1]),
        ([f"title: Book 1, {FARM}"], [f"title: Book 1, {SPACE}", f"title: Book 2, {FARM}"], [None, 0]),
        (["title: Ages 4-6", "title: Ages 6-8"], ["title: Ages 6-8", "title: Ages 4-6"], [1, 0]),
        ([pictured("animals"), pictured("sea")], [pictured("space"), pictured("animals")], [None, 0]),
        (["seed: 5", "seed: 6"], ["seed: 6", "seed: 5"], [1, 0]),
        (["cover: {color: red}", "cover: {color: blue}"], ["cover: {color: blue}"], [1]),
        (2, [FARM, SEA, SPACE], [0, 1, None]),
        ([FARM, SEA], 3, [0, 1, None]),
        ("", 2, [0, None]),
        ("", [FARM, SEA], [0, None]),
        (FARM, [SPACE, FARM], [None, 0]),
        (f"{FARM}\n{X}", [SPACE, f"subtitle: Barn, {X}"], [None, 0]),
        (f"{FARM}\n{X}", f"{SEA}\n{Y}", [0]),
        ([FARM, SEA], SEA, [1]),
        (2, "", [0]),
    ],
)  # fmt: skip
def test_mazes_follow_their_volume_and_come_back_with_an_undo(volumes, before, after, expected):
    first, second = volumes(series(before)), volumes(series(after))
    assert sources(first, second) == expected
    assert "alone" not in volumes.said
    assert volumes(series(before)) == first
    assert volumes(series(after)) == second


def test_a_volume_is_known_by_the_isbn_of_a_variant_and_its_variants_follow_it(volumes):
    farm, farm_kdp, sea, sea_kdp = volumes(series([f"{FARM}, {in_variant(X)}", f"{SEA}, {in_variant(Y)}"]))
    assert farm == farm_kdp != sea == sea_kdp
    moved = volumes(series([f"subtitle: Ocean, {in_variant(f'trim: a4, {Y}')}", f"subtitle: Barn, {in_variant(X)}"]))
    assert moved == [sea, sea, farm, farm]


def test_a_volume_that_was_left_out_keeps_its_mazes_from_new_ones_and_gets_them_back(volumes):
    first = volumes(series(FARM)) + volumes(series([FARM, SEA]))[1:]
    volumes(series(["title: Sea"]))
    assert sources(first, volumes(series([SPACE, "title: Sea"]))) == [None, 1]
    assert sources(first, volumes(series(["title: Sea", FARM, SPACE]))) == [1, 0, None]


def test_a_name_brings_a_volume_back_even_to_a_place_that_another_has_had(volumes):
    first = volumes(series([FARM, SEA]))
    volumes(series([SEA]))
    volumes(series([SPACE, SEA]))
    assert sources(first, volumes(series([FARM, SEA, "subtitle: Woods"]))) == [0, 1, None]


def test_a_new_volume_does_not_get_the_mazes_of_one_that_was_left_out_at_its_place(volumes):
    first = volumes(series([X, Y]))
    volumes(series([X]))
    assert sources(first, volumes(series([X, Z]))) == [0, None]


def test_a_volume_with_only_a_number_comes_back_under_it(volumes):
    first = volumes(series(3))
    volumes(series(2))
    assert volumes(series([FARM, SEA, SPACE])) == first


def test_twin_chapters_are_known_within_their_own_volume(volumes):
    twins = "title: A, size: 5x5, count: 1}, {title: B, size: 5x5, count: 1"
    only_b = f"{SEA}, chapters: [{{title: B, size: 5x5, count: 1}}]"
    farm, sea = volumes(series([FARM, SEA], chapter=twins))
    assert volumes(series([only_b, FARM], chapter=twins)) == [sea[1:], farm]


def test_a_build_says_which_volumes_moved_and_which_it_guessed(volumes):
    volumes(series([FARM, SEA]))
    volumes(series([SPACE, FARM, SEA]))
    assert volumes.said.startswith("Note: book.yaml:3: the last build's volume 1 is now book-02, 2 is now book-03\n")
    assert volumes.said.count("Note") == 1
    volumes(series([SPACE, FARM, "subtitle: Ocean", "subtitle: Woods"]))
    assert "by its place alone, this is taken for the last build's volume 3" in volumes.said


def test_a_refusal_names_a_moved_volume_by_its_number_now(volumes):
    volumes(series([FARM, SEA]))
    volumes(series([f"{SEA}, extra_chapters: [{{size: 3x4, count: 113}}]"]), status=2)
    assert "book-01: there are too few different mazes" in volumes.said


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        ([SPACE, f"{FARM}, {X}", SEA], "renumber volume 1 as volume 2"),
        ([SEA, f"{FARM}, {X}"], "renumber volume 1 as volume 2"),
        ([SEA], "drop volume 1"),
        (SEA, "drop volume 1"),
        ([f"{SPACE}, {Z}", SEA], "drop volume 1"),
        ([FARM, f"{SEA}, {X}"], "give the ISBN of volume 1 to other mazes"),
        ([f"{FARM}, {X}", SPACE, "subtitle: Ocean"], "not clear which of these are the 2 volumes"),
    ],
)
def test_a_published_series_refuses_what_would_change_a_volume(volumes, after, cause):
    before = [f"{FARM}, {X}", SEA]
    first, stored = volumes(series(before)), EDITION.read_bytes()
    assert volumes(series(after, "published: true"), status=2) == first
    assert volumes.said.startswith(f"book.yaml:{3 if isinstance(after, list) else 4}: ") and cause in volumes.said
    if isinstance(after, list):
        volumes(
            series(before, "published: true"), "--set", series(after).splitlines()[2].replace(": ", "=", 1), status=2
        )
        assert cause in volumes.said
    assert EDITION.read_bytes() == stored
    grown = volumes(series([f"subtitle: Barn, {X}", f"{SEA}, {Y}", SPACE], "published: true"))
    assert (sources(first, grown), volumes.said) == ([0, 1, None], "")


def test_only_the_published_volumes_of_a_series_are_held_in_place(volumes):
    first = volumes(series([FARM, SEA]))
    assert sources(first, volumes(series([f"{FARM}, published: true", SPACE, SEA]))) == [0, None, 1]


def test_a_trial_moves_no_volume_and_can_be_written_into_the_config(volumes):
    first = volumes(text := series([FARM, SEA]))
    tried = volumes(text, "--set", f"volumes=[{{{SPACE}}}, {{{SEA}}}, {{{FARM}}}]")
    assert sources(first, tried) == [None, 1, 0]
    assert volumes(text + "published: true") == first
    assert volumes(series([SPACE, SEA, FARM])) == tried


def maze_page(path):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
        page = next(page for page in document if "Answer on page" in page.get_textpage().get_text_range())
        return page.render(0.5, crop=(0, 100, 0, 100)).to_pil().tobytes()


def test_a_renumbered_volume_prints_its_own_mazes_isbn_and_pages(make, texts):
    old = [f"{FARM}, {X}, pages: 12", f"{SEA}, {Y}, pages: 16"]

    def text(listed, more=""):
        return series(listed, f"variants: {{a4: {{trim: a4}}}}\n{more}", "size: 5x5")

    make(text(old))
    farm, sea = maze_page("output/book-01.pdf"), maze_page("output/book-02-a4.pdf")
    new = [f"{SPACE}, {Z}, pages: 10", *old]
    assert "renumber volume 1 as volume 2" in make(text(new, "published: true"), status=2).err
    make(text(new), "--set", "seed=2")
    assert make(text(new)).err.count("Note") == 1
    assert (maze_page("output/book-02.pdf"), maze_page("output/book-03-a4.pdf")) == (farm, sea)
    assert maze_page("output/book-01.pdf") != farm
    assert "Farm" in texts("output/book-02.pdf")[0] and isbn(1) in texts("output/book-02.pdf")[1]
    make(text(old[1:]))
    assert sorted(os.listdir("output")) == ["book-01-a4.pdf", "book-01.pdf", "outdated"]


def test_a_volume_takes_its_number_of_pages_along(make, volumes):
    longer = f"{SEA}, back: [notes, notes]"
    make(series([FARM, longer]))
    volumes(series([longer, FARM]))  # an export counts no pages
    assert make(series([longer, FARM], "published: true")).err == ""


@pytest.fixture(params=["format-1", "format-2"])
def stored(request, volumes, monkeypatch):
    """Puts a series of an earlier release in place. Gives its head, its volumes' lines, and its mazes."""

    def stored(name):
        text = (EDITIONS / request.param / f"{name}.yaml").read_text(encoding="utf-8")
        shutil.copy(source := EDITIONS / request.param / f"{name}.edition.json", EDITION)
        with monkeypatch.context() as patch:
            patch.setattr(new_mazes, "generate", lambda *_: pytest.fail("a maze was drawn"))
            mazes = volumes(text + "published: true")
        assert volumes.said == ""
        shutil.copy(source, EDITION)
        *head, farm, sea = text.splitlines(keepends=True)
        return "".join(head), farm, sea, mazes

    return stored


NEW = f"  - {{{SPACE}}}\n"


@pytest.mark.parametrize("more", ["", "published: true"])
def test_an_older_file_that_cannot_tell_its_volumes_apart_stops_until_it_has_learnt_them(volumes, stored, more):
    head, farm, sea, first = stored("alike")
    before = EDITION.read_bytes()
    for listed in (NEW + farm + sea, farm + sea + NEW, sea):
        assert volumes(head + listed + more, status=2) == first
        assert "does not say which volume is which" in volumes.said and "just the 2 volumes" in volumes.said
    volumes(head.replace("volumes:", SEA) + more, status=2)
    assert EDITION.read_bytes() == before
    volumes(head + farm + sea + more)
    assert sources(first, volumes(head + NEW + sea + farm)) == [None, 1, 0]


def test_an_older_file_takes_more_volumes_that_have_only_numbers(volumes, stored):
    head, _, _, first = stored("alike")
    assert sources(first, volumes(head.replace("volumes:", "volumes: 3\npublished: true"))) == [0, 1, None]


def test_an_older_file_tells_its_volumes_apart_by_their_chapters(volumes, stored):
    head, farm, sea, first = stored("unlike")
    before = EDITION.read_bytes()
    for listed, expected in ((NEW + farm + sea, [None, 0, 1]), (sea + farm, [1, 0]), (sea, [1])):
        EDITION.write_bytes(before)
        shutil.rmtree("output")
        volumes(head + listed + "published: true", status=2)
        assert "the series is published" in volumes.said
        assert sources(first, volumes(head + listed)) == expected


def as_config(listed, is_single, title, mazes):
    keys = [{key: value for key, value in volume.items() if key != "id" and value} for volume in listed]
    book = {"title": title, "answers": "none", "chapters": [{"size": "5x5", "count": mazes}]}
    return book | (keys[0] if is_single and len(keys) == 1 else {"volumes": keys})


def edited(rng, state, numbers):
    """One edit. `id` says which volume an entry really is, and never reaches the config."""
    state, number = json.loads(json.dumps(state)), next(numbers)
    listed, name = state["listed"], "".join(rng.choices("abcdefgh", k=8))
    volume, new = rng.choice(listed), {"id": number, "subtitle": name, "isbn": rng.choice([None, isbn(number)])}
    rng.choice([
        lambda: len(listed) < 4 and listed.insert(rng.randint(0, len(listed)), new),
        lambda: len(listed) > 1 and listed.remove(volume),
        lambda: len(listed) > 1 and listed.remove(volume),
        lambda: rng.shuffle(listed),
        lambda: volume.update(subtitle=name),
        lambda: volume.update(isbn=isbn(number)),
        lambda: volume.update(extra_chapters=rng.choice([None, [{"size": "5x5", "count": 1}]])),
        lambda: state.update(is_single=not state["is_single"], listed=[volume]),
        lambda: state.update(title=name, mazes=rng.randint(1, 3)),
        lambda: len(listed) < 4 and listed.insert(0, new),
    ])()  # fmt: skip
    return state


@pytest.mark.parametrize("seed", range(4))
def test_through_any_edits_trials_and_undos_a_volume_has_its_own_mazes_and_no_others(volumes, seed):
    rng, numbers = random.Random(seed), count(1)
    states = [{"listed": [{"id": 0, "subtitle": "Farm"}], "is_single": True, "title": "T", "mazes": 2}]
    first_mazes, owners = {}, {}
    for _ in range(40):
        text = json.dumps(as_config(**states[-1]))
        for volume, mazes in zip(states[-1]["listed"], volumes(text), strict=True):
            assert first_mazes.setdefault(volume["id"], mazes[0]) == mazes[0]
            assert {owners.setdefault(str(maze), volume["id"]) for maze in mazes} == {volume["id"]}
        if rng.random() < 0.3 and "volumes" in json.loads(text):
            tried = edited(rng, states[-1], numbers) | {"is_single": False}
            setting = f"volumes={json.dumps(as_config(**tried)['volumes'])}"
            for volume, mazes in zip(tried["listed"], volumes(text, "--set", setting), strict=True):
                assert owners.get(str(mazes[0])) == (volume["id"] if volume["id"] in first_mazes else None)
        states.append(rng.choice(states) if rng.random() < 0.2 else edited(rng, states[-1], numbers))
