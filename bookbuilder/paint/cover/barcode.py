"""An ISBN as an EAN-13 barcode."""

import re

from bookbuilder.base.geometry import MM, Box
from bookbuilder.base.typed import joined
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.config.keys.values import ean
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData
from bookbuilder.marks.text import Type
from bookbuilder.typeset.lines import Typeface

_MODULE, _BAR_HEIGHT = 0.33 * MM, 22.85 * MM  # the standard's nominal size
_LINE_SIZE = 9  # points: the least that BISG allows for the ISBN above the bars
_ODD = ("0001101", "0011001", "0010011", "0111101", "0100011", "0110001", "0101111", "0111011", "0110111", "0001011")
_INVERSE = str.maketrans("01", "10")
_EVEN_AFTER_NINE = (1, 2, 4)  # the first digit, always 9 in an ISBN, is told by which of the next six are reversed


def _modules(digits: str) -> str:
    codes = [_ODD[int(digit)] for digit in digits[1:]]
    left = (code.translate(_INVERSE)[::-1] if n in _EVEN_AFTER_NINE else code for n, code in enumerate(codes[:6]))
    return "101" + "".join(left) + "01010" + "".join(codes[6:]).translate(_INVERSE) + "101"


def isbn_line(isbn: str) -> str:
    return isbn if isbn.upper().startswith("ISBN") else joined(" ", "ISBN", isbn)


def _thirteen(isbn: str) -> str:
    """The thirteen digits, grouped as they were typed."""
    digits, groups = ean(isbn), re.findall("[0-9X]+", re.sub(r"^ISBN(-1[03]\b)?", "", isbn.upper()))
    if len("".join(groups)) == len(digits):
        return "-".join(groups)
    if len(groups) == 1:
        return digits
    return "-".join([digits[:3], *groups])[:-1] + digits[-1]  # an ISBN-10 gets its prefix, and a new check digit


def barcode(isbn: str, box: Box) -> list[Mark]:
    """Black ink alone on white, so that it scans. The box is 2 by 1.2 inches."""
    digits = ean(isbn)
    figures = Type(Typeface((), bold=False), 8, 7, 1)
    bars = Box.at(box.center, 95 * _MODULE, _BAR_HEIGHT).moved(2, -1)
    data = PathData()
    for run in re.finditer("1+", _modules(digits)):
        guard = run.start() < 3 or 45 < run.start() < 50 or run.start() > 91  # those at the ends and between are longer
        bar = Box(bars.left + run.start() * _MODULE, bars.bottom - 5 * guard, bars.left + run.end() * _MODULE, bars.top)
        data += paths.polygon(bar.corners)
    marks: list[Mark] = [Path(paths.polygon(box.corners), WHITE), Path(data, BLACK)]
    for text, first, last in ((digits[0], -9, -2), (digits[1:7], 3, 46), (digits[7:], 49, 92)):
        marks += figures.label(
            text, Box(bars.left + first * _MODULE, bars.bottom - 8, bars.left + last * _MODULE, bars.bottom - 0.5)
        )
    line = figures._replace(size=_LINE_SIZE, smallest=_LINE_SIZE)
    return marks + line.label(f"ISBN {_thirteen(isbn)}", Box(box.left, bars.top + 1, box.right, box.top - 1))
