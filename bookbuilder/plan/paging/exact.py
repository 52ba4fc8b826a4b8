"""Brings a book to its set length: first what was asked for, then what a designer would add, while there is room."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from bookbuilder.plan.design import Design
from bookbuilder.plan.paging import room
from bookbuilder.plan.paging.answers import Packer, parted
from bookbuilder.plan.paging.length import page_limits, rounded_up, too_few_pages, too_many_pages
from bookbuilder.plan.paging.sequence import Batch, Makeup, Page, bare_makeup, least_length, page_multiple, sequence

_GIFTS = ("belongs-to", "certificate")  # the theme's pages that even a short book is the better for
_USUAL_SPARE, _MOST_SPARE, _SPARE_SHARE = 2, 3, 8  # pages to draw or write on; in a long book, at most one in eight


class _Draft(NamedTuple):
    makeup: Makeup
    batches: list[Batch]


_Improvement = Callable[[_Draft, int], Iterator[_Draft]]
"""Given how many pages are left, it offers better drafts, the best first."""


def _with_page(kind: str, draft: _Draft, _left: int) -> Iterator[_Draft]:
    yield draft._replace(makeup=draft.makeup._replace(usual=draft.makeup.usual | {kind}))


def _with(feature: str, draft: _Draft, _left: int) -> Iterator[_Draft]:
    change: dict[str, Any] = {feature: True}
    yield draft._replace(makeup=draft.makeup._replace(**change))


def _more(left: int, most: int) -> range:
    """One more than is left may fit, in the place of a blank."""
    return range(min(left + 1, most), max(min(left + 1, most) - 3, 0), -1)


def _with_spare(most: int, draft: _Draft, left: int) -> Iterator[_Draft]:
    spare = draft.makeup.spare
    return (draft._replace(makeup=draft.makeup._replace(spare=spare + n)) for n in _more(left, most - spare))


def _with_roomier_answers(packer: Packer, per_page: int, draft: _Draft, left: int) -> Iterator[_Draft]:
    now = len(draft.batches)
    return (draft._replace(batches=packer.on(now + n)) for n in _more(left, packer.pages_at(per_page) - now))


def _with_answers_parted(
    design: Design, counts: list[int], packer: Packer, draft: _Draft, _left: int
) -> Iterator[_Draft]:
    if not draft.makeup.openers:
        yield _Draft(draft.makeup._replace(apart=True), parted(design, counts, packer, draft.batches))


def _improvements(design: Design, counts: list[int], packer: Packer | None, pages: int) -> list[_Improvement]:
    """The weightiest first."""
    book, is_service = design.book, design.page.printer.is_service

    def usual(*kinds: str, when: bool = True) -> list[_Improvement]:
        return [partial(_with_page, kind) for kind in kinds if when]

    def feature(name: str, when: bool) -> list[_Improvement]:
        return [partial(_with, name)] if when else []

    def answers(per_page: int) -> list[_Improvement]:
        return [partial(_with_roomier_answers, packer, per_page)] if packer else []

    improvements: list[_Improvement] = [partial(_with_answers_parted, design, counts, packer)] if packer else []
    improvements += usual("title", when=is_service or not book.printed_cover)
    improvements += usual("copyright", when=is_service or bool(book.isbn or book.publisher))
    openers = feature("openers", when=book.chapter_pages is None and not book.is_worksheets)
    rest = usual(*(kind for kind in (*design.theme.front, *design.theme.back) if kind != "title"))
    if pages <= room.SHORT:
        improvements += usual(*_GIFTS) + answers(4) + openers + rest
    else:
        improvements += openers + feature("rectos", when=pages >= room.LONG) + usual("title", when=pages >= room.LONG)
        improvements += usual("contents", *_GIFTS) + rest + answers(4)
    return [*improvements, partial(_with_spare, _USUAL_SPARE), *answers(2), partial(_with_spare, pages)]


def _best(design: Design, counts: list[int], packer: Packer | None, pages: int) -> _Draft:
    """It is longer than that only if nothing shorter can be had."""

    def length(draft: _Draft) -> int:
        return least_length(design, counts, draft.batches, draft.makeup)

    draft = _Draft(bare_makeup(design), packer.usual() if packer else [])
    if packer:
        draft = draft._replace(batches=packer.on(len(draft.batches) - max(length(draft) - pages, 0)))
    for improve in _improvements(design, counts, packer, pages):
        draft = next((better for better in improve(draft, pages - length(draft)) if length(better) <= pages), draft)
    return draft


def _is_padded(design: Design, draft: _Draft, pages: int) -> bool:
    """With more spare pages than a reader would forgive, or the printer's multiple explain."""
    forgiven = 0 if design.book.is_worksheets else max(_MOST_SPARE, pages // _SPARE_SHARE)
    return draft.makeup.spare > max(forgiven, page_multiple(design) - 1)


def exactly(design: Design, counts: list[int], packer: Packer | None, pages: int) -> list[Page]:
    """The packer has the answers, if they are at the back."""
    makeup, batches = draft = _best(design, counts, packer, pages)
    if least_length(design, counts, batches, makeup) > pages:
        raise too_few_pages(design, counts, len(batches))
    if _is_padded(design, draft, pages) and room.has_room_for_more(design.book, counts):
        filled = least_length(design, counts, batches, makeup._replace(spare=0))
        first, step = rounded_up(design, filled), page_multiple(design)
        lengths = (n for n in (first, first - step) if page_limits(design)[0] <= n < pages)
        shorter = next((n for n in lengths if not _is_padded(design, _best(design, counts, packer, n), n)), 0)
        raise too_many_pages(design, counts, filled, shorter)
    return sequence(design, counts, batches, makeup)
