"""An ISBN as an EAN-13 barcode."""

import re

from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.config.values import ean
from bookbuilder.geometry import MM, Box
from bookbuilder.layout import paths
from bookbuilder.layout.text import Type
from bookbuilder.marks import Mark, Path
from bookbuilder.typeset.lines import Typeface

MODULE = 0.33 * MM  # the standard's nominal size
_ODD = ("0001101", "0011001", "0010011", "0111101", "0100011", "0110001", "0101111", "0111011", "0110111", "0001011")
_INVERSE = str.maketrans("01", "10")
_EVEN_AFTER_NINE = (1, 2, 4)  # the first digit, always 9 in an ISBN, is told by which of the next six are reversed


def _modules(digits: str) -> str:
    codes = [_ODD[int(digit)] for digit in digits[1:]]
    left = (code.translate(_INVERSE)[::-1] if n in _EVEN_AFTER_NINE else code for n, code in enumerate(codes[:6]))
    return "101" + "".join(left) + "01010" + "".join(codes[6:]).translate(_INVERSE) + "101"


def isbn_line(isbn: str) -> str:
    return isbn if isbn.upper().startswith("ISBN") else f"ISBN {isbn}"


def barcode(isbn: str, box: Box) -> list[Mark]:
    """Black ink alone on white, so that it scans."""
    digits = ean(isbn)
    kind = Type(Typeface((), bold=False), 8.5, 7, 1)
    bars = Box.at(box.center, 95 * MODULE, box.height - 36).moved(2, 0)
    data = ""
    for run in re.finditer("1+", _modules(digits)):
        guard = run.start() < 3 or 45 < run.start() < 50 or run.start() > 91
        bar = Box(bars.left + run.start() * MODULE, bars.bottom - 5 * guard, bars.left + run.end() * MODULE, bars.top)
        data += paths.polygon(bar.corners)
    marks: list[Mark] = [Path(paths.polygon(box.corners), WHITE), Path(data, BLACK)]
    for text, first, last in ((digits[0], -9, -2), (digits[1:7], 3, 46), (digits[7:], 49, 92)):
        marks += kind.label(
            text, Box(bars.left + first * MODULE, bars.bottom - 12, bars.left + last * MODULE, bars.bottom - 1)
        )
    return marks + kind.label(isbn_line(isbn), Box(box.left + 4, bars.top + 2, box.right - 4, bars.top + 14))
