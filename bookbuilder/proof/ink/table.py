"""The proof of a key's marking table: each place must hold the right letters, and each letter must have ink."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from ctypes import c_double
from functools import partial
from itertools import groupby
from typing import NamedTuple

import pypdfium2.raw

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.reading.document import OpenPdf

RULE = "row-wrong"
_DPI, _DARK = 200, 140  # a letter has a pixel darker than this, of 255
_FIRST_REORDERED = "\u0590"  # from Hebrew on, letters need not be printed in the order typed
_LAST_WHOLE = "\uffff"  # PDFium gives later characters, such as emoji, in halves; those are not compared
_LINE_END_HYPHENS = {"\x02": "-", "\ufffe": "-"}  # as PDFium gives them


class Listed(NamedTuple):
    """A text that the table must have."""

    page: int
    box: Box | None  # in points from the lower left of the MediaBox; None if the table has no place for it
    text: str
    what: str  # as in "answer 2 to maze 7"
    is_leftward: bool = False  # it is read from the right, as the 3–4 of a Hebrew book is


def _origin(text: pypdfium2.PdfTextPage, index: int) -> tuple[float, float]:
    """Where a character stands, so that places sort line by line, from the left."""
    x, y = c_double(), c_double()
    pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, y)
    return -round(y.value), x.value


def _letters(doc: OpenPdf, page: int) -> Iterator[tuple[str, Box]]:
    """The characters of a page that can be seen, in the order that they stand, each with its place."""
    picture, scale, height = doc.render(page, _DPI), _DPI / INCH, doc.sheets[page].size[1] * INCH
    with doc.reading(page), closing(doc.loaded(page).get_textpage()) as text:
        for n in sorted(range(text.count_chars()), key=partial(_origin, text)):
            letter, box = chr(pypdfium2.raw.FPDFText_GetUnicode(text, n)), Box(*text.get_charbox(n))
            left, top, right, bottom = (scale * x for x in (box.left, height - box.top, box.right, height - box.bottom))
            pixels = picture.crop((int(left), int(top), int(right) + 1, int(bottom) + 1)).tobytes()
            if min(pixels, default=255) < _DARK and unicodedata.category(letter) != "Cs":
                yield _LINE_END_HYPHENS.get(letter, letter), box


def _only(kinds: str, text: str) -> list[str]:
    """The characters of those Unicode categories, with accents apart from their letters."""
    letters = unicodedata.normalize("NFKD", "".join(letter for letter in text if letter <= _LAST_WHOLE))
    return [letter for letter in letters if unicodedata.category(letter)[0] in kinds]


def _is_same(found: str, wanted: str, is_leftward: bool) -> bool:
    is_turned = is_leftward and not wanted.isdigit()
    if is_turned or any(letter >= _FIRST_REORDERED and letter.isalpha() for letter in wanted):
        return sorted(_only("LN", found)) == sorted(_only("LN", wanted))
    return _only("LNPS", found) == _only("LNPS", wanted) and sorted(_only("M", found)) == sorted(_only("M", wanted))


def prove_table(doc: OpenPdf, listed: Iterable[Listed]) -> Iterator[Finding]:
    """A finding for each place that lacks its text. Sheets that share a place have one between them."""
    for page, group in groupby(sorted(listed, key=lambda one: one.page), lambda one: one.page):
        letters = [(letter, *box.center) for letter, box in _letters(doc, page)] if page <= len(doc) else []
        seen = set[tuple[Box | None, str]]()
        for _, box, wanted, what, is_leftward in group:
            if (box, wanted) in seen:
                continue
            seen.add((box, wanted))
            inside = (c for c, x, y in letters if box and box.left <= x <= box.right and box.bottom <= y <= box.top)
            if not _is_same(found := "".join(inside).strip(), wanted, is_leftward):
                shown = f'"{found}"' if found else "nothing"
                yield Finding(page, RULE, f"the table has {shown} for {what}", f'it must have "{wanted}"')
