"""Finds a class list's header, and which of its columns hold names and levels."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.pupils.rows import ListRow

# In English, then as lists in the product's other languages have them.
_HEADINGS = {
    "name": "name, full name, pupil, student, child, children, learner, kid, name and surname, "
    "nom, nombre, nome, nom complet, nombre completo, nome completo, élève, alumno, alumna, alumne, aluno, alunno, "
    "estudiante, schüler, isim, adı, adı soyadı, ad soyad, öğrenci, họ và tên, họ tên, שם, שם מלא, שם התלמיד, "
    "naam, leerling, imię i nazwisko, uczeń, الاسم, الاسم الكامل, اسم الطالب, اسم التلميذ",
    "first name": "first name, first, forename, given name, christian name, vorname, prénom, שם פרטי, "
    "voornaam, roepnaam, imię, الاسم الأول",
    "last name": "last name, last, surname, family name, nachname, familienname, nom de famille, apellido, cognom, "
    "cognome, sobrenome, apelido, soyadı, soyad, שם משפחה, achternaam, nazwisko, اسم العائلة",
    "level": "level, difficulty, maze level, difficulty level, maze difficulty, niveau, nivel, nivell, livello, "
    "schwierigkeit, seviye, mức độ, רמה, poziom, المستوى",
}
_WHOSE = re.compile(r"^(pupil|student|child|learner|legal)s?(?=.*name)")


def _plain(heading: str) -> str:
    """Without case, accents, a plural's s, or a remark in brackets."""
    bare = squashed(re.sub(r"\(.*", "", heading[:80])).replace("ı", "i")
    return _WHOSE.sub("", re.sub(r"\W", "", unicodedata.normalize("NFD", bare))).removesuffix("s")


_ROLES = {_plain(heading): role for role, headings in _HEADINGS.items() for heading in headings.split(", ")}


def _role(cell: str) -> str:
    return _ROLES.get(_plain(cell), "") if cell else ""


class Header(NamedTuple):
    at: int  # an index into the rows
    row: ListRow

    @property
    def strength(self) -> int:
        return sum(map(bool, map(_role, self.row.cells)))

    def column(self, role: str) -> int | None:
        found = [column for column, cell in enumerate(self.row.cells) if _role(cell) == role]
        if found[1:]:
            both = " and ".join(quoted(self.row.cells[column]) for column in found[:2])
            raise self.row.refused(f"has two columns that could be the {role}: {both}", "Rename or remove one of them.")
        return found[0] if found else None


def header_of(rows: Sequence[ListRow]) -> Header | None:
    """A title above it may be a heading's word too, such as Pupils: the fuller row wins, then the one just below."""
    best = None
    for at, row in enumerate(rows):
        header = Header(at, row)
        if {"name", "first name"}.isdisjoint(map(_role, row.cells)):
            continue
        if header.strength == 1 and "first" in map(_plain, row.cells):  # alone, that is a pupil's level
            continue
        follows_title = best and at == best.at + 1 and len(best.row.filled) == 1
        if not best or follows_title or (len(best.row.filled) == 1 and header.strength > 1):
            best = header
    return best
