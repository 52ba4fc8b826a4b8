"""Finds a class list's header, and which of its columns hold names and levels."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.pupils.rows import ListRow

# In English, then as lists in the product's other languages have them.
_HEADINGS = {
    "name": "name, full name, pupil, student, child, children, learner, kid, name and surname, "
    "last first, last name first name, surname forename, surname first name, first and last name, "
    "nom, nombre, nome, nom complet, nombre completo, nome completo, élève, alumno, alumna, alumne, aluno, alunno, "
    "estudiante, schüler, isim, adı, adı soyadı, ad soyad, öğrenci, họ và tên, họ tên, שם, שם מלא, שם התלמיד, "
    "naam, leerling, imię i nazwisko, uczeń, الاسم, الاسم الكامل, اسم الطالب, اسم التلميذ",
    "first name": "first name, first, forename, given name, christian name, vorname, prénom, שם פרטי, "
    "preferred first name, preferred forename, voornaam, roepnaam, imię, الاسم الأول",
    "last name": "last name, last, surname, family name, nachname, familienname, nom de famille, apellido, cognom, "
    "cognome, sobrenome, apelido, soyadı, soyad, שם משפחה, achternaam, nazwisko, اسم العائلة, "
    "preferred last name, preferred surname, last initial, primer apellido, primer cognom",
    "level": "level, difficulty, maze level, difficulty level, maze difficulty, niveau, nivel, nivell, livello, "
    "schwierigkeit, seviye, mức độ, רמה, poziom, المستوى",
}
_WHOSE = re.compile(r"^((pupil|student|child|learner|legal)(s(?!urname))?)+(?=.*name)")
_ALSO_PUPILS = ("Adi", "adi")  # a name; the Turkish heading has no dot on its i


def _plain(heading: str) -> str:
    """Without case, accents, a plural's s, or a remark in brackets."""
    bare = squashed(re.sub(r"\(.*", "", heading[:80])).replace("ı", "i")
    return _WHOSE.sub("", re.sub(r"\W", "", unicodedata.normalize("NFD", bare))).removesuffix("s")


_ROLES = {_plain(heading): role for role, headings in _HEADINGS.items() for heading in headings.split(", ")}


def _role(cell: str) -> str:
    return _ROLES.get(_plain(cell), "") if cell and cell not in _ALSO_PUPILS else ""


class Header(NamedTuple):
    at: int  # an index into the rows
    row: ListRow

    @property
    def strength(self) -> int:
        return sum(map(bool, map(_role, self.row.cells)))

    def column(self, role: str) -> int | None:
        found = [column for column, cell in enumerate(self.row.cells) if _role(cell) == role]
        # Preferred names may be filled in only where they differ.
        found = [column for column in found if not _plain(self.row.cells[column]).startswith("preferred")] or found
        if found[1:]:
            both = " and ".join(quoted(self.row.cells[column]) for column in found[:2])
            remedy = "If they are two lists side by side, move one under the other. If not, rename or remove a column."
            raise self.row.refused(f"has two columns that could be the {role}: {both}", remedy)
        return found[0] if found else None

    def is_repeated_in(self, row: ListRow) -> bool:
        """As at the head of each printed page."""
        return _headings(row) == _headings(self.row)

    def has_rival_in(self, row: ListRow) -> bool:
        """Whether that row may head another list, with other columns."""
        own, its = _headings(self.row), _headings(row)
        known = {column for column, heading in its.items() if heading in _ROLES and heading != "first"}
        return len(known) > 1 or any(its[column] == own.get(column) for column in known)


def _headings(row: ListRow) -> dict[int, str]:
    return {column: _plain(row.cells[column]) for column in row.filled}


def _is_form(row: ListRow) -> bool:
    """Such as "Name: | Mrs Jones" or "Pupils | 28": a label and what was filled in."""
    cells = [row.cells[column] for column in row.filled]
    if len(cells) == 2 and cells[1].isdecimal():
        return True
    filled_in = (label for label, value in pairwise(cells) if not (_role(value) or value.endswith(":")))
    return any(label.endswith(":") and _role(label) for label in filled_in)


def header_of(rows: Sequence[ListRow]) -> Header | None:
    """A title above it may be a heading's word too, such as Pupils: the fuller row wins, then the one just below."""
    best = None
    for at, row in enumerate(rows):
        header = Header(at, row)
        if {"name", "first name"}.isdisjoint(map(_role, row.cells)) or _is_form(row):
            continue
        if header.strength == 1 and "first" in map(_plain, row.cells):  # alone, that is a pupil's level
            continue
        follows_title = best and at == best.at + 1 and len(best.row.filled) == 1
        if not best or follows_title or (len(best.row.filled) == 1 and header.strength > 1):
            best = header
    return best
