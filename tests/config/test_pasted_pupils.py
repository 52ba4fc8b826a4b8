"""Pupils as a teacher types or pastes them."""

import re

import pytest

from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal
from bookbuilder.config.editing import set_value
from bookbuilder.config.pupils.class_book import names_a_file, typed_pupil
from bookbuilder.config.pupils.shown import pasted_pupils
from bookbuilder.config.reader import read

TWO, WHOLE = ["Ava", "Ben"], ["Ava Hart", "Ben Reed"]
LEVELLED = [{"name": "Ava", "level": "easy"}, "Ben"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (" \n", []),
        *(
            (text, TWO)
            for text in (
                "Ava\r\n\r\nBen\r\n", "1. Ava\n2) Ben", "•\tAva\n•\tBen", "Ava, Ben", "Ava and Ben.", "Ava; Ben;",
                "Ava (nuts, eggs), Ben", "Names:\nAva\nBen\nTotal: 2", "Ava\t101\nBen\t102", "1. Ava, 2. Ben",
            )
        ),
        *(
            (text, LEVELLED)
            for text in (
                "Ava easy\nBen", "Ava, easy, Ben", "- Ava (easy)\n- Ben", "Ava\teasy\nBen\t",
                "Ava\t101\teasy\nBen\t102", "Level\tName\neasy\tAva\n\tBen",
            )
        ),
        *(
            (text, WHOLE)
            for text in (
                "Ava Hart, Ben Reed", "Ava\tHart\t3B\nBen\tReed\t3B", "Surname,First name\nHart,Ava\nReed,Ben",
                "Förnamn\tEfternamn\tID\nAva\tHart\t11\nBen\tReed\t12",
            )
        ),
        ("Hart, Ava, easy\nReed, Ben", [{"name": "Hart, Ava", "level": "easy"}, "Reed, Ben"]),
        ("Hart, Ava; Reed, Ben", ["Hart, Ava", "Reed, Ben"]),
        ("MARTIN\tLéa\nDUPONT\tHugo", ["Léa MARTIN", "Hugo DUPONT"]),
        ("Ava, Ben, Cy\nDi, Ed", [*TWO, "Cy", "Di", "Ed"]),
        ("Ava\tBen\tCy", [*TWO, "Cy"]),
        ("Emma B., Al King, Jr.", ["Emma B.", "Al King, Jr."]),
        ("राम, सीता, मोहन", ["राम", "सीता", "मोहन"]),
        ("Table 1, Table 2", ["Table 1", "Table 2"]),
        ("Ava Hart\nBen Reed\nCy Khan\nDi Lee\nEd", [*WHOLE, "Cy Khan", "Di Lee", "Ed"]),
        ("Name\tLevel\nAva\t3", [{"name": "Ava", "level": "3"}]),
        ("Null\nHard\nAl.txt", ["Null", {"name": "Hard"}, {"name": "Al.txt"}]),
    ],
)  # fmt: skip
def test_what_is_pasted_becomes_items_that_a_config_reads_as_those_pupils(text, items):
    assert pasted_pupils(text) == items
    nodes = read(set_value("title: T\n", ("pupils",), items), "a.yaml")[0].at(("pupils",)).value
    found = [(pupil.name, pupil.level) for pupil in map(typed_pupil, nodes)]
    assert found == [(one, "") if isinstance(one, str) else (one["name"], one.get("level", "")) for one in items]
    assert not any(map(names_a_file, nodes))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ava, Ben\nCy", "one pupil or two"),
        ("Ava Hart, Ben Reed\nCy Khan, Di Lee", "one pupil or two"),
        ("Ava Hart\tJo Hart\nBen Reed\tAl Reed", "which column has the pupils' names"),
        ("Ava Hart\tOwls\nBen Reed\tFoxes", "which column has the pupils' names"),
        ("Ava, 6\nBen, 5", "whether the numbers"),
        ("Name\tSwimming\nAva\tBeginner", "has the levels"),
        ("Class 3B\nAva\nBen", '"Class 3B" may not be a pupil'),
        ("Owls\n1. Ava\n2. Ben", '"Owls" may not be a pupil'),
        ("Name\tStatus\nAva\tActive\nBen\tLeft\nCy\tActive", 'status is "Left"'),
        ("Ava\nIsla & Jack", "more than one name"),
        ("Ava, esy\nBen, hard", 'unknown difficulty "esy"'),
        ("a" * 61, "limit of 60"),
        ("Name", "no names"),
        ("Ava\0", "no names"),
        ("Ava\n" * (limits.PUPILS + 1), "limit of 500"),
        ("Ava, " * limits.CLASS_LIST_CELLS, "too much text"),
    ],
    ids=range(16),
)
def test_what_could_mean_two_things_is_refused_in_plain_words(text, cause):
    with pytest.raises(Refusal, match=cause) as error:
        pasted_pupils(text)
    assert not re.search(r"[{}\[\]]|\.txt|pupils:", str(error.value))
