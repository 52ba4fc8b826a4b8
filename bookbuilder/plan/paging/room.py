"""Shares out a book of a set length among the chapters that have no count.

A climb spans its chapter's count, so this decides mazes. It therefore asks nothing of theme, language, printer or trim,
and a change to it gives a config other mazes. What it keeps free, the plan spends as the theme and printer need.
"""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from bookbuilder.config.keys.assets import ExtraPage
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.schema import Book
from bookbuilder.puzzles.kinds import KINDS

SHORT, LONG = 24, 48  # pages: up to the first, mazes come before all else; from the second, chapters start on rectos
_BARE, _ONE_IN = 16, 4  # beyond so many pages, one in four may go to pages that were not asked for
_LONGEST_INTRO = 200  # characters that may stand over a maze
_ANSWERS = 4  # to a page, as fit wherever their puzzles do
RECTO = ("title", "opener", "answers-opener", "certificate", "belongs-to")


class _Kept(NamedTuple):
    """Pages that no maze may have."""

    front: int
    back: int
    openers: bool
    rectos: bool


def _listed(book: Book) -> list[ExtraPage]:
    lists = (book.front, book.back, *(pages for one in book.all_chapters for pages in (one.before, one.after)))
    listed = [page for pages in lists for page in pages or ()]
    return [*listed, book.dedication_page] if book.dedication_page else listed


def lacks_page_for_owner(book: Book) -> bool:
    """Whether no page that the config lists has the owner's name. A worksheet has it on its line."""
    kinds = {page.kind for page in _listed(book)}
    return bool(book.owner) and not book.is_worksheets and kinds.isdisjoint({"belongs-to", "certificate"})


def asks_for_openers(book: Book) -> bool:
    has_long_intro = any(len(chapter.intro) > _LONGEST_INTRO for chapter in book.all_chapters)
    return not book.is_worksheets and (has_long_intro if book.chapter_pages is None else book.chapter_pages)


def _kept(book: Book) -> _Kept:
    assert book.pages
    has_cover = bool(book.cover) and "cover" in book.model_fields_set
    front = (has_cover or (book.front is None and not book.is_worksheets)) + len(book.front or ())  # or a title page
    front, back = front + lacks_page_for_owner(book) + bool(book.dedication), len(book.back or ())
    if book.is_worksheets:
        return _Kept(front, back, False, False)
    free, is_long = max(ceil((book.pages - _BARE) / _ONE_IN), 0), book.pages >= LONG
    # One at the least, for a service that wants its last page blank.
    usual = min(free, max((3 if is_long else 2) * (book.front is None) + (book.back is None), 1))
    sections, openers = len(book.all_chapters) + (book.answers_place == "back"), asks_for_openers(book)
    if not openers and book.chapter_pages is None and usual + sections <= free:
        openers, free = True, free - sections
    blanks = has_cover + sum(page.kind in RECTO or page.is_dedication for page in _listed(book))
    rectos = is_long and usual + blanks + sections * openers / 2 <= free
    return _Kept(front + usual + blanks * rectos, back, openers, rectos)


def _answers_to_a_page(book: Book, chapter: Chapter) -> int:
    level = max(chapter.climb or (3.0,))
    is_large = any(level > KINDS[one.kind].large_answers_above for one in chapter.puzzle)
    return book.answers.per_page or (2 if is_large and chapter.per_page < _ANSWERS else _ANSWERS)


def answer_pages(book: Book, counts: Sequence[int]) -> int:
    """How many pages are kept for the answers."""
    runs = groupby(zip(book.all_chapters, counts), lambda pair: _answers_to_a_page(book, pair[0]))
    return sum(ceil(sum(count for _, count in run) / each) for each, run in runs) * (book.answers_place == "back")


def _fits(book: Book, kept: _Kept, counts: Sequence[int]) -> bool:
    def opened(pages: int) -> int:
        return pages + (pages % 2 * kept.rectos + 1) * kept.openers

    pages = kept.front
    for chapter, count in zip(book.all_chapters, counts):
        pages, sheets = opened(pages + len(chapter.before or ())), ceil(count / chapter.per_page)
        pages += (pages % 2 + 2 * sheets if book.single_sided else sheets) + len(chapter.after or ())
    if book.answers_place == "back":
        pages = opened(pages) + answer_pages(book, counts)
    return pages + kept.back <= (book.pages or 0)


def seems_to_fit(book: Book, counts: Sequence[int]) -> bool:
    return _fits(book, _kept(book), counts)


def least_count(chapter: Chapter) -> int:
    """The fewest mazes that a chapter can print, and still have all that its keys list or name."""
    places = max(len(chapter.story), chapter.shapes_listed, *chapter.named_places.values())
    return max(places - len(chapter.drop), 1)


def shared(book: Book, given: Sequence[int | None]) -> list[int]:
    """The mazes that each chapter prints. Those given none have their least, and gain pages, the shortest first."""
    chapters, kept = book.all_chapters, _kept(book)
    counts = [count or least_count(chapter) for chapter, count in zip(chapters, given)]
    growing = [index for index, count in enumerate(given) if not count]
    while growing:
        sheets, index = min((counts[n] // chapters[n].per_page, n) for n in growing)
        more = [*counts[:index], (sheets + 1) * chapters[index].per_page, *counts[index + 1 :]]
        if _fits(book, kept, more):
            counts = more
        else:
            growing.remove(index)
    return counts
