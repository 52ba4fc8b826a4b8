"""Groups: how their column is found, what each gets, one maze for many, and next week's set."""

import json
from pathlib import Path

import pytest
from lists import lines_offered

from bookbuilder import BadInput
from bookbuilder.config.editing import value_at
from bookbuilder.config.load import load
from bookbuilder.config.pupils.shown import pasted_pupils, shown_lists, with_group, with_groups_from
from bookbuilder.config.pupils.stand_ins import with_stand_ins

COLORS = "Name,Gender,Table\nAva,F,Red\nBen,M,blue\nCy,M, RED\nDi,F,Blue\n"
GROUPS = "groups: {Red: beginner, Blue: hard}\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def config(rows=COLORS, more=GROUPS, chapters="[difficulty: easy]", pupils="pupils: c.csv"):
    Path("c.csv").write_text(rows, encoding="utf-8")
    return f"title: T\nseed: 1\n{pupils}\nchapters: {chapters}\n{more}"


def loaded(text):
    return load(Path("a.yaml"), text=text)


def levels(text):
    return [(order.pupil.group, order.asked_level) for order in loaded(text).printings[0].orders]


def refused(text):
    with pytest.raises(BadInput) as error:
        loaded(text)
    return error.value


@pytest.mark.parametrize(
    ("rows", "one", "two"),
    [
        ("Name,Set\nAva,red\nBen, BLUE\n", "Red", "Blue"),
        ("Name,Year,Table\nAva,2,1\nBen,2,2\n", "1", "2"),
        ("Name,Table\nAva,1\nBen,table2\n", "Table 1", "Table 2"),
        ("Name,Level\nAva,2\nBen,3\n", "2", "3"),
        ("Name,Band\nAva,A-\nBen,a+\n", "A-", "A+"),
        ("שם,קבוצה\nנועה,א'\nדן,ב׳\n", "א", "ב"),
        ("Ava, Otters\nBen, Sea Lions\n", "Otters", "Sea lions"),
        ("1.\tAva, Otters\n2.\tBen,Seals\n", "Otters", "Seals"),
        ("Ava (Otters)\nBen (seals)\n", "Otters", "Seals"),
    ],
)
def test_the_column_is_found_by_its_labels_however_they_are_typed(rows, one, two):
    assert levels(config(rows, f"groups: {{{one}: beginner, {two}: hard}}")) == [(one, 1), (two, 4)]


def test_a_single_maze_wins_over_the_pupil_then_the_chapters_group_the_books_and_the_chapter():
    pupils = "pupils: [{name: A, group: red, level: 5}, {name: B, group: Red}, {name: C, group: Blue}]"
    chapters = "[{difficulty: 2}, {groups: {RED: 3}}, {difficulty: 2, groups: none}, {mazes: {1: {difficulty: 1.5}}}]"
    found = [level for _, level in levels(config("", "groups: {Red: 1, Blue: }", chapters, pupils))]
    assert found == [*(5, 5, 5, 1.5), *(1, 3, 2, 1.5), *(2, 3, 2, 1.5)]


def test_a_chapters_key_gives_way_to_a_groups_that_it_clashes_with():
    text = config(more="groups: {Red: easy, Blue: {puzzle: {quiz: addition}}}", chapters="[hidden: heart]")
    assert [order.recipe.kind for order in loaded(text).printings[0].orders] == ["hidden", "quiz"] * 2
    for chapter in ("road: 12mm", "difficulty: hard"):
        text = config(more="groups: {Red: easy, Blue: {road: 8mm}}", chapters=f"[{chapter}]")
        assert [order.recipe.is_first for order in loaded(text).printings[0].orders] == [False, True] * 2


def test_pupils_in_no_group_stop_the_build_and_each_line_offered_mends_it():
    rows = f"{COLORS}Ed,M,\nFi,F,Bleu\nGus,M,Pink\n"
    error = refused(config(rows))
    assert all(part in str(error) for part in ("row 6: Ed is in no group", 'row 7: Fi is in "Bleu"', "Pink: easy"))
    put, skipped = (levels(config(rows, pupils=line)) for line in lines_offered(error))
    assert (len(put), put[5], len(skipped)) == (7, ("Blue", 4), 4)


def test_two_columns_that_fit_are_offered_even_if_one_has_a_typo():
    rows = "Name,Maths,Reading\nAva,Red,Blue\nBen,Rde,Red\nCy,Blue,Red\nDi,Red,Red\n"
    maths, reading = lines_offered(refused(config(rows)))
    assert "Rde" in str(refused(config(rows, pupils=maths)))
    assert [group for group, _ in levels(config(rows, pupils=reading))] == ["Blue", "Red", "Red", "Red"]


def test_an_unused_column_of_labels_is_named_with_a_line_that_uses_it():
    [account] = loaded(config(more="")).accounts_of_lists
    assert 'Not used: "Table".' in account and "Gender" not in account
    assert [group for group, _ in levels(config(more=account.splitlines()[-1].strip()))] == ["Red", "blue"] * 2
    assert "Table" not in loaded(config(more="", pupils="pupils: {file: c.csv, group: none}")).accounts_of_lists[0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"more": "groups: [Red, Blue]"}, "gives each group its level"),
        ({"more": "groups: {Red: easy, red: hard, Blue: easy}"}, "are one group"),
        ({"more": "groups: {Red: {quiz: addition}, Blue: easy}"}, "{puzzle: {quiz: addition}}"),
        ({"more": "groups: {A: easy, B: hard}"}, "no column with the labels"),
        ({"chapters": "[groups: {Rde: easy}]"}, "Did you mean Red?"),
        ({"more": "", "chapters": "[{groups: {Red: 1, Blue: 2}}, {groups: {Red: 1}}]"}, "Blue: {}"),
        ({"pupils": "pupils: [Ava]"}, "{name: Ava, group: Red}"),
        ({"pupils": ""}, "the book has none"),
        ({"more": f"{GROUPS}one_maze_per: class"}, "Red and Blue have different keys"),
        ({"more": "one_maze_per: class", "pupils": "pupils: ['Ava, hard', Ben]"}, "different levels"),
        ({"more": "one_maze_per: group"}, "groups: {Red: easy, blue: easy}"),
        ({"more": "one_maze_per: group", "pupils": "pupils: [{name: A, group: x}, B]"}, "B is in no group"),
        ({"more": "one_maze_per: class", "chapters": "[shape: '{name}']"}, "{name} in its shape"),
        ({"more": "one_maze_per: group\ngroups: {Red: {puzzle: {trail: '{name}'}}, Blue: 2}"}, "in its puzzle"),
    ],
)
def test_what_cannot_be_meant_is_refused(keys, words):
    assert words in str(refused(config(**keys)))


def test_a_listing_has_neither_names_nor_labels():
    more = "groups: {Ava's table: {puzzle: {message: GO AVA}}, SEN: beginner}"
    nameless, _ = with_stand_ins(loaded(config("Name,Set\nAva,Ava's table\nBen,SEN\n", more)))
    first, second = nameless.printings[0].orders
    assert (first.pupil.group, second.pupil.group, second.asked_level) == ("1", "2", 1)
    assert "GO NAME" in first.recipe.key


def test_a_table_offers_a_column_of_groups_and_moves_a_pupil():
    text, at = config(more=""), (Path(), ("pupils",))
    assert shown_lists(text, Path())[0].likely_groups == [(2, ["Red", "blue"])]
    moved = with_group(text := with_groups_from(text, *at, 2), *at, 2, "blue")
    assert [row.group for row in shown_lists(moved, Path())[0].rows] == ["blue", "blue", "Red", "blue"]
    assert with_group(moved, *at, 2, "Red") == text
    assert value_at(with_groups_from(text, *at, None), ("groups",)) is None
    assert pasted_pupils("Ava\tRed\nBen\tblue", ["Red", "Blue"])[1] == {"name": "Ben", "group": "Blue"}


@pytest.fixture
def mazes(run):
    """Exports a config, and gives each pupil's group and walls."""

    def mazes(text):
        Path("a.yaml").write_text(text, encoding="utf-8")
        run("export", "a.yaml", "--format", "json", "--jobs", "1")
        found = json.loads(Path("output/a.mazes.json").read_text(encoding="utf-8"))["mazes"]
        return {maze["pupil"]: (maze["group"], str(maze["passages"])) for maze in found}

    return mazes


@pytest.mark.parametrize(("per", "distinct"), [("pupil", 4), ("group", 2)])
def test_each_maze_is_recorded_once_and_a_change_of_the_list_touches_nobody_else(mazes, per, distinct):
    more = f"groups: {{Red: 1, Blue: 1.5}}\none_maze_per: {per}"
    before = mazes(config(more=more))
    assert len({*before.values()}) == len(json.loads(Path("a.edition.json").read_text())["mazes"]) == distinct
    after = mazes(config("Name,Table\nNew,Red\nDi,Blue\nCy,Red\nBen,Red\n", more))
    assert (after["Cy"], after["Di"]) == (before["Cy"], before["Di"]) and after["Ben"][1] != before["Ben"][1]
    assert (after["New"] == after["Ben"] == before["Ava"]) == (per == "group")


def test_where_the_class_has_had_every_maze_a_pupil_still_gets_none_twice(mazes):
    sets = [mazes(config(more=f"week: {week}", chapters="[size: 3x3]")) for week in range(1, 9)]
    assert all(len({one[name] for one in sets}) == len(sets) for name in sets[0])
    assert len({maze for one in sets for maze in one.values()}) < 4 * len(sets)


def test_no_week_repeats_a_maze_even_of_the_smallest_and_each_comes_back(mazes):
    weeks = [config(more=f"week: {week}", chapters="[size: 3x4]") for week in (1, 2, 3, 4, 5, 6)]
    sets = list(map(mazes, weeks))
    walls = [{*one.values()} for one in sets]
    assert len(set().union(*walls)) == sum(map(len, walls))
    assert mazes(weeks[1]) == sets[1] and mazes(weeks[0].replace("week: 1", "")) == sets[0]
