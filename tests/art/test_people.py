"""Our people: the kit, the looks that a config gives them, and those that a book gives them."""

from pathlib import Path

import pytest
from making import plan_for

from bookbuilder.art import cast, emoji
from bookbuilder.art.drawings import people
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, PALE, WHITE
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED
from bookbuilder.catalog.scenes import Thing, stars
from bookbuilder.config.composing.jobs import JobAnswers, config_for
from bookbuilder.config.keys.assets import Assets, known_pairs, name_of, named_pairs, pair_of
from bookbuilder.config.load import load
from bookbuilder.marks.marks import Group
from bookbuilder.paint.pictures import built_in_picture

BOX = Box.at((0, 0), 100)
picture = Assets(Path()).picture


def paths_in(marks):
    for mark in marks:
        yield from paths_in(mark.marks) if isinstance(mark, Group) else [mark]


def inks_of(person, in_color):
    paths = paths_in(built_in_picture(person, BOX, in_color))
    return {ink for path in paths for ink in (path.fill, path.stroke and path.stroke.ink) if ink}


def test_every_role_and_every_choice_of_a_look_prints():
    for turn, role in enumerate(people.ROLES):
        person = people.person_with(role, people.Features(*(one[turn % len(one)] for one in people.choices().values())))
        assert not any(ink.is_grey and 0 < ink.black < PALE.black for ink in inks_of(person, True)), person
        assert inks_of(person, False) == {BLACK, WHITE}, person


def test_every_choice_changes_the_picture_and_hair_does_so_in_black_too():
    for key, values in people.choices().items():
        looks = [picture({"person": "girl", key: value}) for value in values]
        assert len({DRAWINGS[one].parts for one in looks}) == len(values), key
    hairs = [picture({"person": "boy", "hair": hair}) for hair in people.choices()["hair"]]
    assert len({tuple(path.data for path in paths_in(built_in_picture(one, BOX, False))) for one in hairs}) == len(
        hairs
    )


def test_the_kit_has_nothing_that_no_role_wears_or_holds():
    texts = (role.get(key, "") for role in people.ROLES.values() for key in ("wears", "left", "right"))
    used = {piece.split()[0] for text in texts for piece in text.split(",") if piece}
    assert used == {name for file in ("clothes", "hats", "things") for name in people.kit(file)}


def test_no_built_in_hero_is_a_bust():
    pairs = (
        *known_pairs(),
        *(pair for names in (*GEOMETRIC.values(), *LISTED.values()) for pair in named_pairs(names)),
    )
    heroes = {*stars(), *(end for pair in pairs for end in pair[:2])}
    assert [one for one in heroes if emoji.is_bust(one) or emoji.has_trait("head", one)] == []


def test_a_person_in_a_look_keeps_the_name_the_task_and_the_likeness_of_the_role():
    santa = picture({"Person": "Father Christmas", "skin": "Dark", "hair colour": "grey", "glasses": "true"})
    assert people.look_of(santa) == ("dark", "cropped", "gray", "red", "yes") and name_of(santa) == "santa"
    assert pair_of(santa, "chimney") == (santa, "chimney", "task_santa_chimney", "")
    assert (
        Thing("santa").resembles([santa]) and Thing(santa).resembles(["santa"]) and not Thing("elf").resembles([santa])
    )


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ({"skin": "tan"}, "{person: girl"),
        ({"person": "dog"}, 'unknown person "dog"'),
        ({"person": "prinsess"}, "Did you mean princess?"),
        ({"person": "girl", "hair": "pony"}, "Did you mean ponytail?"),
        ({"person": "girl", "skin": "ff0000"}, "Choose from: pale"),
        ({"person": "girl", "har": "bob"}, "Did you mean hair?"),
        ({"person": "girl", "glasses": "round"}, "true or false"),
        ("girl:tan:nothing", "unknown picture"),
    ],
)
def test_a_bad_look_is_refused_with_a_remedy(value, said):
    with pytest.raises(Refusal) as caught:
        picture(value)
    assert any(said in one.cause + one.remedy for one in caught.value.all)


@pytest.mark.usefixtures("shared_mazes")
def test_the_books_own_people_vary_and_those_that_it_names_do_not(tmp_path):
    chapters = "[{count: 44, size: 4x4}, {count: 4, size: 4x4, pictures: {start: builder}}]"
    text = f"title: T\nseed: 1\ntheme: playful\nsubject: sports\nchapters: {chapters}"
    (path := tmp_path / "book.yaml").write_text(text, encoding="utf-8")
    entries = plan_for(path).entries
    looks = [people.look_of(one.shown_pair.start) for one in entries[:44] if one.pair.start in people.ROLES]
    assert len({look.skin for look in looks}) >= 5 and len({look.hair for look in looks}) >= 6
    assert all(name_of(one.shown_pair.start) == name_of(one.pair.start) for one in entries)
    assert {one.shown_pair.start for one in entries[44:]} == {"builder"} and cast.varied("santa", 1) == "santa"


@pytest.mark.parametrize(("job", "subject"), [("present", "none"), ("present", "sea"), ("first", "christmas")])
def test_a_present_has_its_owners_likeness_on_the_cover_and_in_some_mazes(job, subject):
    hero = {"person": "boy", "hair": "locs"}
    _, text = config_for(job, JobAnswers(name="Sam", subject=subject, hero=hero), 1)
    [printing] = load(Path("book.yaml"), text=text).printings
    starts = [order.pictures.start for order in printing.orders]
    assert printing.book.cover.picture[0] == picture(hero) and 2 <= starts.count(picture(hero)) <= len(starts) / 2
