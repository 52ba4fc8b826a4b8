"""Class lists as schools have them."""

import datetime
import io
import unicodedata
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from bookbuilder import BadInput, load_config
from bookbuilder.base import limits
from bookbuilder.config.pupils.headings import header_of
from bookbuilder.config.pupils.rows import text_rows

CLEAN = "Name,Level\nZoë,easy\nMary Kate,\nD'Andre,hard\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
CLASS = [("Zoë", "Zoë", 2), ("Mary Kate", "Mary Kate", 3), ("D'Andre", "D'Andre", 4)]


def workbook(*sheets, hidden=()):
    book, data = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"3{'ABC'[number]}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Each pupil's whole name, what {name} gives, and level."""
    monkeypatch.chdir(tmp_path)

    def read(data, file="class.csv"):
        Path(file).write_bytes(data if isinstance(data, bytes) else data.encode())
        Path("a.yaml").write_text(f"title: T\npupils: {file}\nchapters: [title: {{name}}]")
        book = load_config("a.yaml").printings[0].book
        return [(pupil.name, chapter.title, chapter.climb[0]) for pupil, chapter in zip(book.pupils, book.chapters)]

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN, CLEAN.encode("utf-8-sig"), CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"), CLEAN.replace(",", "\t"), CLEAN.replace(",", " , "), CLEAN.replace("\n", "\n,\n\n"),
        unicodedata.normalize("NFD", CLEAN), "sep=;\n" + CLEAN.replace(",", ";"), f"Pupils\n\n{CLEAN}Total,3\n",
        "Class 3B, Oak School, 2027\n" + CLEAN.replace(",", ";"), CLEAN.replace("Mary", "Name,Level\nMary"),
        CLEAN.replace("Name,Level", "STUDENT'S NAME,level (1-6)").replace("easy", "EASY"),
        CLEAN.replace("Name,Level", "Prénom,Niveau").replace("easy", '"2,0"'), CLEAN.replace("Name,Level\n", ""),
        'No.;Level;Parent name;First Name\n1;2;"Lee; Jo";Zoë\n2;;a, b, c, d, e;Mary\u00a0Kate\n3;4,0;;D\'Andre\n4;;;\n',
    ],
    ids=range(17),
)  # fmt: skip
def test_however_it_is_saved(read, saved):
    assert read(saved) == CLASS


def test_a_level_of_first_makes_no_row_a_header():
    rows = text_rows("Ava,first\nBen,easy\nFirst,Last", "a.csv", ",")
    assert header_of(rows).at == 2


def test_a_workbook_with_a_title_notes_and_a_hidden_class(read):
    rows = [["Class 3B"], [], [None, "Born", *ROWS[0]], *([None, datetime.date(2020, 1, 2), *row] for row in ROWS[1:])]
    rows[-1][-1] = 4
    assert read(workbook([["Bring wellies"]], rows, [["Name"], ["Other"]], hidden=[2]), "class.XLSX") == CLASS


@pytest.mark.parametrize("text", ["Ava\n\nBen\n", "Names\nAva\nBen", "1. Ava\n2. Ben", "Year 2\nName\n----\nAva\nBen"])
def test_one_name_a_line(read, text):
    assert read(text, "class.txt") == [("Ava", "Ava", 3), ("Ben", "Ben", 3)]


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Surname,First name\nSmith,Emma", "Emma Smith"), ("Name;Vorname\nSmith;Emma", "Emma Smith"),
        ("Name,Surname\nEmma,Smith", "Emma Smith"), ("Name,First name\nEmma Smith,Emma", "Emma Smith"),
        ('Name,Age\n"Smith, Emma",6', "Smith, Emma"), ("Smith, Emma", "Smith, Emma"),
        ("Name\nSmith, Emma", "Smith, Emma"),
    ],
)  # fmt: skip
def test_the_placeholder_is_the_first_name_where_the_list_tells_it(read, text, whole):
    assert read(text) == [(whole, "Emma", 3)]


@pytest.mark.parametrize(
    ("data", "row", "cause"),
    [
        (CLEAN.encode("cp1252"), 2, "not UTF-8"),
        (CLEAN.replace("\n", "\r").encode("mac-roman"), 2, "not UTF-8"),
        (CLEAN.encode("utf-16"), 1, "not UTF-8"),
        ("Ava\nBen".encode("utf-16-le"), 1, "not UTF-8"),
        ("Name,Pupil\nAva,Ben", 1, "two columns"),
        ("Ava,6\nBen,5", 1, "no header"),
        ("Ava, Ben, Cy", 1, "no header"),
        ("Class 3B\nAva\nBen", 1, "a title or a pupil"),
        ("Ava\nBen\nCy\nDi\nKid\nEd", 5, "the header or a pupil"),
        (f"{CLEAN}\nPrinted on 3 May 2027", 6, "a remark or a pupil"),
        (f"{CLEAN}Smith, Emma,easy", 5, "more cells"),
        (f"{CLEAN},easy", 5, "no name"),
        (f"{CLEAN}Ava,esy", 5, 'the level of Ava: unknown difficulty "esy"'),
        (f'{CLEAN}"Ava,easy\nBen,hard', 5, "quotation mark"),
        (f"{CLEAN}A\x1bva", 5, "control character"),
        (CLEAN + "a" * 61, 5, "limit of 60"),
        ([[*ROWS, ["=A2"]]], 5, "formula"),
        ([[*ROWS, ["#REF!"]]], 5, "#REF!"),
        ([[*ROWS, ["Ava", datetime.date(2027, 2, 3)]]], 5, "a date"),
    ],
    ids=range(19),
)
def test_what_is_unclear_is_refused_with_its_row(read, data, row, cause):
    file = "class.xlsx" if isinstance(data, list) else "class.csv"
    with pytest.raises(BadInput) as error:
        read(workbook(*data) if isinstance(data, list) else data, file)
    assert str(error.value).startswith(f"{file}:{row}: row {row}") and cause in str(error.value)


def test_files_that_are_no_class_list_or_too_large(read):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.CLASS_LIST_UNPACKED + 1))
    tall = [["Name"], *[[]] * 7, *[{16_384: "far"}] * 7]
    for data, file, cause in [
        ("Name\n", "a.csv", "no names"),
        ("", "a.txt", "no names"),
        (CLEAN, "a.xlsx", "not an .xlsx"),
        (CLEAN, "a.ods", "save it as .xlsx"),
        (workbook(ROWS, ROWS), "a.xlsx", 'two sheets could be the class list: "3A"'),
        ("Ava\n" * (limits.PUPILS + 1), "a.txt", "501 pupils are over the limit"),
        (" " * (limits.CLASS_LIST_BYTES + 1), "a.csv", "over the limit of 1,000,000 bytes"),
        ("," * limits.CLASS_LIST_CELLS, "a.csv", "100,000 cells"),
        (workbook(tall), "a.xlsx", "100,000 cells"),
        (packed.getvalue(), "a.xlsx", "when unpacked"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read(data, file)
