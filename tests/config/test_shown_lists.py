"""A class list as a table, and the choices that are made in it."""

import json
from pathlib import Path

import pytest
from lists import CLEAN, ROWS, workbook

from bookbuilder import BadInput
from bookbuilder.base.errors import Refusal
from bookbuilder.config.editing import applied
from bookbuilder.config.load import load
from bookbuilder.config.pupils.shown import ShownRow, shown_lists, with_columns, with_level, with_row, with_sheet
from bookbuilder.config.quick import quick_config

HERE, KEY = Path(), ("pupils",)
REGISTER = "Oak School\nLast,First,ID,Level\nHart,Ava,101,easy\nReed,Ben,102,\nPoints,Possible,,\n,,7,\nTotal: 2\n"
SHEETS = [["Name", "Maths"], ["Ava", 2], ["Al", 3]], [["Pupil"], ["Ben"], ["Bo"]]


@pytest.fixture
def config(tmp_path, monkeypatch):
    """Saves a list, and gives the text of a config that names it where `pupils` has an @."""
    monkeypatch.chdir(tmp_path)

    def config(data, pupils="@"):
        file, data = ("c.csv", data.encode()) if isinstance(data, str) else ("c.xlsx", workbook(*data))
        Path(file).write_bytes(data)
        return f"title: T  # mine\npupils: {pupils.replace('@', file)}\nchapters: [count: 1]\n"

    return config


def built(text):
    return [pupil.name for pupil in load(Path("a.yaml"), text=text).printings[0].book.pupils]


def agreed(text):
    """The pupils that a config builds for, which must be those that its tables show."""
    rows = [row for table in shown_lists(text, HERE) for row in table.rows]
    assert built(text) == [row.name for row in rows if row.is_pupil] and not any(row.is_doubted for row in rows)
    return built(text)


def pressed(text, words):
    with pytest.raises(BadInput) as error:
        built(text)
    return applied(text, {remedy.words: remedy.edits for remedy in error.value.problems[0].remedies}[words])


def test_an_unclear_list_is_shown_with_what_is_passed_over_and_doubted(config):
    [table] = shown_lists(config(REGISTER) + "trim: nonsense\nlanguage: xx\n", HERE)
    assert table[:-1] == (KEY, "c.csv", [], "", ["Last", "First", "ID", "Level"], [1, 0], 3, None, [])
    assert table.rows == [
        ShownRow(1, ["Oak School", "", "", ""], False, "", "", "above the headings", False),
        ShownRow(3, ["Hart", "Ava", "101", "easy"], True, "Ava Hart", "easy", "", False),
        ShownRow(4, ["Reed", "Ben", "102", ""], True, "Ben Reed", "", "", False),
        ShownRow(5, ["Points", "Possible", "", ""], True, "Possible Points", "", 'it has nothing in "ID"', True),
        ShownRow(6, ["", "", "7", ""], False, "", "", "no name", False),
        ShownRow(7, ["Total: 2", "", "", ""], False, "", "", "a total or a stamp", False),
    ]
    assert json.loads(json.dumps(table))[0] == ["pupils"]


@pytest.mark.parametrize(
    ("keys", "name", "level"),
    [
        ("name: Nom", [], None), ("level: Z", [0], None), ("only: {Class: 3B}", [0], 1), ("skip: 2-4", [], None),
        ("nmae: A, skip: Ava", [0], 1),
    ],
)  # fmt: skip
def test_a_source_that_does_not_fit_its_file_still_gives_the_table(config, keys, name, level):
    [table] = shown_lists(config(CLEAN, f"{{file: @, {keys}}}"), HERE)
    assert (table.name, table.level, [row.cells for row in table.rows]) == (name, level, ROWS[1:])


def test_what_cannot_be_read_gives_no_table(config):
    Path("bad.xlsx").write_bytes(workbook(ROWS)[:900])
    for text in ["", "- a", "pupils: [[a], {file: [b]}, {file: c.doc}, Ava, gone.csv, bad.xlsx]", "\0", config("")]:
        assert shown_lists(text, HERE) == []
        with pytest.raises(Refusal, match=r"no class list|no row"):
            with_row(text, HERE, KEY, 1, False)


def test_each_list_has_the_key_that_it_is_typed_under(config):
    text = config(CLEAN, "[Al, @]") + "volumes: [{}, {pupils: 'v{volume}.csv'}]\n"
    Path("v2.csv").write_text("Ed\nFlo")
    assert [table[:2] for table in shown_lists(text, HERE)] == [
        (("pupils", 1), "c.csv"),
        (("volumes", 1, "pupils"), "v2.csv"),
    ]
    assert "{file: 'v{volume}.csv', skip: [2]}" in with_row(text, HERE, ("volumes", 1, "pupils"), 2, False)
    assert built(with_row(text, HERE, ("pupils", 1), 3, False)) == ["Al", "Zoë", "D'Andre"]


def test_a_row_is_listed_only_where_that_is_needed(config):
    text = config(REGISTER, "{file: @, level: none}")
    out = with_row(with_row(text, HERE, KEY, 5, False), HERE, KEY, 4, False)
    assert out == text.replace("none", "none, skip: [4, 5]") and agreed(out) == ["Ava Hart"]
    back = with_row(with_row(out, HERE, KEY, 4, True), HERE, KEY, 5, True)
    assert back == text.replace("none", "none, keep: [5]") and agreed(back)[1:] == ["Ben Reed", "Possible Points"]
    total = with_row(back, HERE, KEY, 7, True)
    assert agreed(total)[-1] == "Total: 2" and with_row(total, HERE, KEY, 7, False) == back
    for number, cause in [(6, "has no name"), (2, "no row 2"), (8, "no row 8")]:
        with pytest.raises(Refusal, match=cause):
            with_row(text, HERE, KEY, number, True)


def test_a_row_with_a_bad_level_is_doubted_again_when_it_is_ticked_back(config):
    text = with_row(config("Name,Level\nAva,esy\nBen,hrd", "{file: @, skip: 2}"), HERE, KEY, 2, True)
    assert "{file: c.csv}" in text and all(row.is_doubted for row in shown_lists(text, HERE)[0].rows)
    assert agreed(with_columns(text, HERE, KEY, [0], None)) == ["Ava", "Ben"]


@pytest.mark.parametrize(
    ("data", "name", "level", "keys", "pupils"),
    [
        (CLEAN, [0], 1, "", ["Zoë", "Mary Kate", "D'Andre"]),
        ("Hart, Ava\nReed, Ben", [0], None, "", ["Hart, Ava", "Reed, Ben"]),
        ("Name,Swimming\nAva,Beginner", [0], None, ", level: none", ["Ava"]),
        ("Name,Mark,Mark\nAva,1,2", [0], 2, ", level: C", ["Ava"]),
        ("MARTIN;Léa\nDUPONT;Hugo", [1, 0], None, ", name: [B, A]", ["Léa MARTIN", "Hugo DUPONT"]),
        ("STT,Tên\n11,An\n12,Chi", [1], None, ", name: Tên", ["An", "Chi"]),
        ("STT,Tên,\n11,Lê,An\n12,Vũ,Chi", [2], None, ", name: C, skip: [1]", ["An", "Chi"]),
    ],
)
def test_columns_are_written_only_where_the_headings_do_not_give_them(config, data, name, level, keys, pupils):
    text = with_columns(config(data, "{file: @}"), HERE, KEY, name, level)
    assert text == config(data, f"{{file: @{keys}}}") and agreed(text) == pupils
    assert shown_lists(text, HERE)[0][5:7] == (name, level)


@pytest.mark.parametrize(("name", "level"), [([0], 0), ([5], None), ([-1], None), ([0], 2)])
def test_columns_that_cannot_be_used(config, name, level):
    with pytest.raises(Refusal, match="column"):
        with_columns(config(f",,Autumn\n{CLEAN}"), HERE, KEY, name, level)


def test_sheets(config):
    text = config(SHEETS)
    assert shown_lists(text, HERE)[0][2:5] == (["3A", "3B"], "3A", ["Name", "Maths"])
    assert agreed(with_sheet(text, HERE, KEY, "3A")) == ["Ava", "Al"]
    first = with_columns(with_row(text, HERE, KEY, 2, False), HERE, KEY, [0], 1)
    assert agreed(first) == ["Al"] and with_sheet(first, HERE, KEY, "3A") == first
    assert agreed(with_sheet(first, HERE, KEY, "3B")) == ["Ben", "Bo"]
    with pytest.raises(Refusal, match="no sheet"):
        with_sheet(text, HERE, KEY, "4C")


@pytest.mark.parametrize(
    ("data", "typed", "words", "pupils"),
    [
        (SHEETS, "@", "Use the sheet 3B", ["Ben", "Bo"]),
        (SHEETS, "\n- Jo\n- @\n- Ed  # new", "Use each of these sheets", ["Jo", "Ava", "Al", "Ben", "Bo", "Ed"]),
        (REGISTER, "{file: @, skip: 3}", "Leave out row 5", ["Ben Reed"]),
        ("Name,\nHart,Ava", "[Jo, @]", "Take the names from column B + Name (Ava Hart)", ["Jo", "Ava Hart"]),
        ("Ava,Ben,Cy", "[@, Jo]", "Take each cell for a pupil", ["Ava", "Ben", "Cy", "Jo"]),
        ("Name\nAva", "{file: @, name: Pupil}", "Find the names again", ["Ava"]),
        ("Name\nAva", "{file: @, only: {Class: 3B}}", "Use the whole list", ["Ava"]),
    ],
)
def test_a_remedy_settles_its_doubt_and_keeps_the_comments(config, data, typed, words, pupils):
    text = pressed(before := config(data, typed), words)
    assert built(text) == pupils and text.count("#") == before.count("#")


def test_a_list_that_a_command_names_has_no_remedies(config):
    config(REGISTER)
    with pytest.raises(BadInput, match="may not be a pupil") as error:
        quick_config(["pupils=c.csv"], "1")
    assert not error.value.problems[0].remedies


def test_one_row_is_given_a_level_in_place_of_the_files(config):
    def levels(text):
        return [pupil.level for pupil in load(Path("a.yaml"), text=text).printings[0].book.pupils]

    text = config("Name,Level\nAva,easy\nBen,\nCy,hard")
    changed = with_level(with_level(text, HERE, KEY, 3, "1.5"), HERE, KEY, 2, "medium")
    assert levels(changed) == [(3, 3), (1.5, 1.5), (4, 4)] and shown_lists(changed, HERE)[0].rows[0].level == "medium"
    assert levels(with_level(with_level(changed, HERE, KEY, 2, ""), HERE, KEY, 3, "")) == levels(text)
    with pytest.raises(BadInput, match="eesy"):
        levels(config("Name\nAva", "{file: @, levels: {2: eesy}}"))
