"""Class lists that stop the build, and the long form of `pupils` that settles them."""

import datetime
import io
import random
import re
import zipfile
from pathlib import Path

import pytest
from lists import CLEAN, ROWS, WORKBOOKS, lines_offered, pupils_of, wholes, workbook

from bookbuilder import BadInput
from bookbuilder.base import limits
from bookbuilder.config import reader
from bookbuilder.config.editing import applied

IDS = "Name,ID\nAva,101\nBen,102\n"
FIVE = "Ava Hart\nBen Reed\nCy Khan\nDi Lee\nEd Fox\n"


def listed(config):
    return reader.read(config, "a.yaml")[0].at(("pupils",)).plain()


@pytest.mark.parametrize(
    ("data", "row", "cause", "readings"),
    [
        ("MARTIN;Léa\nDUPONT;Hugo", 1, "no heading", ["Léa MARTIN, Hugo DUPONT", "MARTIN Léa, DUPONT Hugo"]),
        ("Förnamn;Efternamn\nAsa;Berg", 1, "no heading", [*[None] * 5, "Asa Berg", "Berg Asa", "Asa"]),
        ("STT,Tên\n1,An\n2,Bình\n4,Chi", 1, "no heading", ["An, Bình, Chi"]),
        ("Ava Hart\tCy Khan\nBen Reed", 1, "no heading",
         ["Ava Hart, Ben Reed", "Cy Khan", "Ava Hart, Ben Reed, Cy Khan"]),
        ("Ava, Ben, Cy", 1, "each cell is a pupil", ["Ava, Ben, Cy"]),
        ("Name;Vorn.\nBauer;Jörg\nFuchs;Ute\nRoth;Kai", 1, "part of the name",
         [None, "Jörg Bauer, Ute Fuchs, Kai Roth"]),
        ("No,Name,,,\n1,Ava,,3,Cy\n2,Ben,,,", 1, "more pupils", ["Ava, Ben", "Cy", "Ava, Ben, Cy"]),
        ("Mary Kate,hard\nOwen\nName,Level\nPriya,easy", 1, "above the headings", ["Priya", "Mary Kate, Owen, Priya"]),
        ("Name,Status\nAva,Active\nBen,Left\nCy,Active", 3, 'status is "Left"', ["Ava, Cy"]),
        ("No,Name\n11,Ava\n12,Ben\nCy Khan", 4, "no name", ["Ava, Ben"]),
        ("Ava\nIsla & Jack", 2, "more than one name", ["Ava"]),
        ([[["Name"], ["Ava"], ["Cy Khan\nDi Lee"]]], 3, "more than one name", ["Ava"]),
        (f"{FIVE}Moyenne de la classe", 6, "capitalised", [FIVE.strip().replace("\n", ", ")]),
        (f"{FIVE}\nFrau Sommer", 7, "stands apart", [FIVE.strip().replace("\n", ", ")]),
        ("Ava,6\nBen,5", 1, "no heading", ["Ava, Ben", "Ben"]),
        ([[["Name", None], ["Hart", "Ava"]]], 1, "part of the name", ["Hart Ava", "Ava Hart", "Hart"]),
        ("Name,Pupil\nAva,Ben", 1, "several columns", ["Ava", "Ben", "Ava, Ben"]),
        ("Student,Parent,\n,First,Last\nAva Hart,Jo,Hart", 2, "several columns", ["Jo Hart", "Ava Hart"]),
        ([[["Name:", "Mrs Jones"], [], [*ROWS[0], None, *ROWS[0]], [*ROWS[1], None, *ROWS[3]], ["Cy"]]], 3,
         "several columns", ["Zoë, Cy", "D'Andre", "Zoë, Cy, D'Andre"]),
        ([[ROWS[0], [*ROWS[1], None, *ROWS[3]]]], 1, "more pupils", ["Zoë", "D'Andre", "Zoë, D'Andre"]),
        ([[["Name"], ["Ava"]], [["Name"], ["Ben"]]], 0, "2 sheets", ["Ava", "Ben", "Ava, Ben"]),
        ('Student,ID,Quiz\n,,Manual\n Points Possible,,10\n"Hart, Ava",11,9', 3, 'nothing in "ID"', ["Hart, Ava"]),
        ("Name,Email\nAva,a@x.example\nTest,\nBen,b@x.example", 3, '"Email"', ["Ava, Ben", "Ava, Test, Ben"]),
        ("Last,First\nHart,Ava\nLeavers,\nReed,Ben", 3, 'nothing in "First"', ["Ava Hart, Ben Reed"]),
        ("Name,Sex\nAva,F\nBen,M\nOwls\nCy,M\nDi,F", 4, "nothing beside", ["Ava, Ben, Cy, Di"]),
        (f"{IDS}Ava,101", 4, "repeats the pupil of row 2", ["Ava, Ben", "Ava, Ben, Ava"]),
        ("Name,ID,Phone\nAva,101,555-01\n,102,555-02", 3, "no name", ["Ava"]),
        (f"{CLEAN},easy", 5, "no name", ["Zoë, Mary Kate, D'Andre"]),
        ("Name,Type\nAva,Pupil\nBen,Guest\nCy,Pupil", 3, 'role is "Guest"', ["Ava, Cy", "Ava, Ben, Cy"]),
        ("Ava\nPat (teacher)", 2, "teacher", ["Ava", "Ava, Pat"]),
        (f"{FIVE}Absentees", 6, "two names", [FIVE.strip().replace("\n", ", ")]),
        ("Ladybirds\n1. Ava\n2. Ben", 1, "numbered", ["Ava, Ben", "Ladybirds, Ava, Ben"]),
        ("Owls\n\nAva\nBen\nCy\nDi", 1, "stands apart", ["Ava, Ben, Cy, Di"]),
        ("Klasse 3b\nAva\nBen", 1, "not look like a name", ["Ava, Ben"]),
        ("Mrs Jones\nAva\nBen", 1, "not look like a name", ["Ava, Ben"]),
        ("Name\nAva\nGroup B\nBen\nGirls\nCy\nAs of 3 May", 3, "rows 3, 5, 7", ["Ava, Ben, Cy"]),
        ("Name,Age\nAva,6\nTeacher:,Mrs Jones", 3, "teacher", ["Ava"]),
        ("Ava\nBen\nKid\nEd", 1, "above the headings", ["Ed", "Ava, Ben, Ed", "Ava, Ben, Kid, Ed"]),
        ("Name,Level\nAva,easy\nLevel,Name\neasy,Ben", 3, "a row of headings", ["Ava"]),
        ("Name,Age\nAva,6\nSmith, Emma,7", 3, "more cells", ["Ava", "Ava, Smith"]),
        ("Name,Level\nAva,esy\nBen,hard", 2, 'the level of Ava: unknown difficulty "esy"', ["Ava, Ben", "Ben"]),
        ("Ava\nB\x1ben", 2, "control character", ["Ava"]),
        ("Ava\n" + "a" * 61, 2, "limit of 60", ["Ava"]),
        ("Ava\nTh?o", 2, "lost or misread", ["Ava, Th?o"]),
        ("Ava\nMałgorzata".encode("cp1250"), 2, "language: pl", ["Ava, Małgorzata"]),
        ("Ava\rZoë".encode("mac-roman"), 2, "lost or misread", [None]),
        ([[["Name"], ["Ava"], ["=A2"]]], 3, "formula", ["Ava"]),
        ([[["Name"], ["Ava"], ["#REF!"]]], 3, "#REF!", ["Ava"]),
        ([[ROWS[0], ["Ava", datetime.date(2027, 2, 3)], ["Ben"]]], 2, "a date", ["Ava, Ben", "Ben"]),
    ],
    ids=range(49),
)  # fmt: skip
def test_what_is_unclear_stops_with_its_row_and_its_choices_as_lines_and_as_remedies(read, data, row, cause, readings):
    with pytest.raises(BadInput) as error:
        read(data)
    [problem], config = error.value.problems, Path("a.yaml").read_text()
    assert problem.place.line == row and cause in str(problem) and "a.yaml:2" in problem.remedy
    lines = lines_offered(error.value)
    assert len(lines) >= len(readings)
    for line, names in zip(lines, readings):
        assert names in (None, ", ".join(wholes(pupils_of(line))))
    labels = [remedy.words for remedy in problem.remedies]
    assert len(set(labels)) == len(lines) and not re.search(r"[{}\[\]:]", "".join(labels))
    assert [listed(applied(config, remedy.edits)) for remedy in problem.remedies] == [*map(listed, lines)]


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("Name,Swimming\nAva,Beginner", [[1], [3]]),
        ("Name,Reading,Maths\nAva,easy,hard", [[2], [4], [3]]),
        ("Nombre;Nivel\nAva;4", [[4], [3]]),
        ("Name,\nAva,easy\nBen,hard", [[2, 4], [3, 3]]),
        ('Name,"Set: 2, #1"\nAva,easy', [[2], [3]]),
    ],
)
def test_a_column_that_could_hold_levels_is_neither_used_nor_left_unasked(read, text, levels):
    with pytest.raises(BadInput, match="whether the mazes' levels are in") as error:
        read(text)
    assert [[level for *_, level in pupils_of(line)] for line in lines_offered(error.value)] == levels


def test_the_long_form(read):
    text = "Class,Surname,First,Maths,Level\n3B,Fox,Ed,1\n3B,Lee,Di,1\n3B,Hart,Ava,2,6\n4A,Reed,Ben,1\n3C,Khan,Cy,4"
    pupils = read(text, keys="name: [First, Surname], level: Maths, only: {Class: [3B, 3C]}, skip: [2, 3]")
    assert pupils == [("Ava Hart", "Ava", 2), ("Cy Khan", "Cy", 4)]
    assert read(text, keys="name: [c, B], level: D, only: {A: [3B, 3C]}, skip: 2 to 3") == pupils
    assert wholes(pupils_of("pupils: [Al, {file: class.csv, only: {Class: 4A}}, Jo]")) == ["Al", "Ben Reed", "Jo"]
    assert read("First,Last,Nickname\nAva,Hart,Bug", keys="preferred: none") == [("Ava Hart", "Ava", 3)]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("name: Pupl", 'no column "Pupl".*Did you mean Pupil'), ("level: Z", 'no column "Z"'),
        ("level: Mark", "several columns.*C or D"), ("only: {Class: 3C}", 'no row of class.csv has "3C".*3B'),
        ("only: 3B", "only: {Class: 3B}"), ("skip: [Ava]", "is not a row"), ("skip: 2, keep: 2", "both skip and keep"),
        ("nmae: First", "Did you mean name"), ("skip: 2", "no names.*under skip"),
    ],
)  # fmt: skip
def test_a_slip_in_the_long_form(read, keys, words):
    with pytest.raises(BadInput, match=f"(?s){words}"):
        read("Pupil,Class,Mark,Mark\nAva,3B,1,2", keys=keys)


def test_any_jumble_of_rows_is_read_or_stops_and_the_offered_lines_lead_to_a_reading(read):
    dice, stops = random.Random(1), 0
    cells = [
        "",
        "",
        "Name",
        "First",
        "Last",
        "Level",
        "Ava",
        "Ben",
        "Hart",
        "easy",
        "hard",
        "7",
        "101",
        "student",
        "3B",
    ]
    for _ in range(150):
        width = dice.randint(1, 4)
        text = "\n".join(",".join(dice.choices(cells, k=width)) for _ in range(dice.randint(1, 6)))
        Path("class.csv").write_text(text)
        lines, tried = ["pupils: class.csv"], []
        while lines:
            stops, lines, line = stops + 1, [], lines[0]
            assert line not in tried and len(tried) < 6, (text, tried)
            tried.append(line)
            try:
                assert all(word in cells for whole in wholes(pupils_of(line)) for word in whole.split())
            except BadInput as error:
                lines = lines_offered(error)
                assert lines or "no names" in str(error) or "no column" in str(error), (text, line)
    assert stops > 200


@pytest.mark.parametrize("typed", ["Class", "class.csv", "{file: class}"])
def test_a_list_named_without_its_ending_is_suggested(read, typed):
    read([ROWS])
    with pytest.raises(BadInput, match=r"Did you mean class\.xlsx"):
        pupils_of(f"pupils: {typed}")


def test_files_that_are_no_class_list_or_too_large(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.CLASS_LIST_UNPACKED + 1))
    repeated = io.BytesIO()
    with zipfile.ZipFile(WORKBOOKS / "register.ods") as whole, zipfile.ZipFile(repeated, "w") as archive:
        for part in whole.namelist():
            row = b"<table:table-row "
            archive.writestr(part, whole.read(part).replace(row, row + b'table:number-rows-repeated="999999" ', 1))
    tall = [["Name"], *[[]] * 7, *[{16_384: "far"}] * 7]
    for data, file, cause in [
        ("Name\n", "a.csv", "no names"),
        ("", "a.txt", "no names"),
        (workbook(ROWS)[:900], "a.xlsx", "damaged"),
        ((WORKBOOKS / "register.xls").read_bytes()[:900], "a.xls", "damaged"),
        ("<html><table><tr><td>Ava", "a.xls", "a web page"),
        ("Ava\nBen".encode("utf-16-le"), "a.txt", "not plain text"),
        (f'{CLEAN}"Ava,easy\nBen,hard', "a.csv", "row 5 has a quotation mark"),
        (CLEAN, "a.numbers", "save it as .xlsx"),
        (repeated.getvalue(), "a.ods", "100,000 cells"),
        ("Ava\n" * (limits.PUPILS + 1), "a.txt", "501 pupils are over the limit"),
        (" " * (limits.CLASS_LIST_BYTES + 1), "a.csv", "over the limit of 1,000,000 bytes"),
        ("," * limits.CLASS_LIST_CELLS, "a.csv", "100,000 cells"),
        (workbook(tall), "a.xlsx", "100,000 cells"),
        (packed.getvalue(), "a.xlsx", "when unpacked"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read(data, file)
