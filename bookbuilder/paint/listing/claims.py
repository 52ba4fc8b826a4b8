"""What a listing says of a book, in its language. Each claim is made only if it is true of what a buyer gets."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from bookbuilder.base.errors import joined, made_of
from bookbuilder.base.geometry import INCH, MM
from bookbuilder.catalog.printers import TRIMS, Size
from bookbuilder.config.keys.schema import Book
from bookbuilder.plan.design import PageFormat, Wording
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.kind import Phrase

_SAME_PAPER = 0.06  # inches: two pages of A5 are a millimeter short of A4
_FULL_ROW = 3  # callouts
_PAPERS = {"US Letter": TRIMS["letter"], "A4": TRIMS["a4"], "A5": TRIMS["a5"], "A3": TRIMS["a3"], "A2": TRIMS["a2"]}


class Claims(NamedTuple):
    headline: str
    mazes: int  # in a class set, each pupil's
    counted: str  # the words that follow that number
    ages: str  # this and the rest may be empty
    sizes: str
    answers: str
    boast: str  # what its theme is for, such as large print
    levels: str

    @property
    def callouts(self) -> list[str]:
        """What goes beside the number of mazes. The levels only make up a short row."""
        texts = [text for text in (self.boast, self.ages, self.sizes, self.answers) if text]
        return texts if len(texts) >= _FULL_ROW else [self.levels, *texts]


def sheet_of(book: Book) -> Size:
    """The inches of the paper that a book is printed on, or is cut to. A booklet has two pages on a sheet."""
    form = PageFormat(book)
    width, height = form.box.width / INCH, form.box.height / INCH
    if book.binding != "booklet":
        return width, height
    return (width, 2 * height) if form.folds_at_top else (2 * width, height)


def _left_to_right(text: str, book: Book) -> str:
    """Keeps numbers and Latin letters in their order, in any book."""
    return made_of(f"\u2066{text}\u2069", text) if PageFormat(book).right_to_left else text


def paper_name(book: Book) -> str:
    """The usual name of a book's paper, either way up, if it has one."""
    sheet = sorted(sheet_of(book))
    return next((name for name, size in _PAPERS.items() if dist(size, sheet) < _SAME_PAPER), "")


def _size(book: Book, words: Wording) -> str:
    sheet, name = sheet_of(book), paper_name(book)
    if name and not (name == "US Letter" and PageFormat(book).printer.is_service):  # a bound book goes by its measure
        return name
    if book.language == "en" and all(abs(side - round(side, 3)) < 1e-6 for side in sheet):
        return "{:g} × {:g} in".format(*sheet)
    millimeters = " × ".join(str(round(side * INCH / MM)) for side in sheet)
    return words.said(Phrase("listing_millimeters", {"size": _left_to_right(millimeters, book)}))


def _unbroken(text: str) -> str:
    return made_of(text.replace(" ", "\u00a0"), text)


def _headline(plan: Plan) -> str:
    book = plan.design.book
    if book.pupils[1:]:
        return "listing_class"
    if plan.design.page.printer.is_service:
        return "listing_book"
    if book.binding == "booklet":
        return "listing_booklet"
    if len(plan.entries) == 1:
        return "listing_printable_one"
    return "listing_worksheets" if book.is_worksheets else "listing_printable"


def claims_of(plan: Plan, sold: Sequence[Book]) -> Claims:
    """The claims for a book. `sold` has it, and the variants that a buyer gets with it."""
    book, words, boast = plan.design.book, plan.design.words, plan.design.theme.cover.boast
    count = len(plan.entries) // max(len(book.pupils), 1)
    ages = book.cover.ages if book.cover else ""
    return Claims(
        headline=words[_headline(plan)],
        mazes=count,
        counted=joined("\n", words.mazes_after(count), words["listing_each"] if book.pupils[1:] else ""),
        ages=ages and words.said(Phrase("cover_ages", {"ages": _left_to_right(ages, book)})),
        sizes=joined(" + ", *dict.fromkeys(_unbroken(_size(one, words)) for one in sold)),
        answers=words["listing_answers"] if book.answers_place != "none" else "",
        boast=boast and words[boast],
        levels=words.level_range([entry.level for entry in plan.entries]),
    )
