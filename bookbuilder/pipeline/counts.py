"""Gives a count to each chapter that has none in a book of a set length, as if it had been typed."""

from dataclasses import replace
from itertools import zip_longest

from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal, Refusals
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.tree import Node, merged
from bookbuilder.edition.file import read_edition
from bookbuilder.pipeline.mazes.request import known_volumes
from bookbuilder.plan.paging.room import least_count, shared


def _is_typed(printing: Printing, index: int) -> bool:
    return printing.tree.has((*printing.book.chapter_key(index), "count"))


def _recorded_counts(config: Config) -> dict[int, list[int]]:
    """The chapters' counts in the last build, by the number that each volume has now."""
    _, edition = read_edition(config.edition_path)
    if not (latest := edition.latest):
        return {}
    drawn_as = known_volumes(config, edition).drawn_as
    return {number: old.counts for number in drawn_as if (old := latest.volume_drawn_as(drawn_as[number]))}


def _counts(printing: Printing, recorded: list[int]) -> list[int]:
    """The count of each chapter. A published one keeps what it has, and only new ones share the room."""
    book = printing.book
    before = recorded[: len(book.all_chapters)] if book.published else []
    given = [
        chapter.count if _is_typed(printing, index) else had and max(had, least_count(chapter))
        for index, (chapter, had) in enumerate(zip_longest(book.all_chapters, before))
    ]
    counts = shared(book, given)
    _check_limit(printing, sum(counts), limits.MAZES_IN_BOOK, "book")
    return counts


def _check_limit(printing: Printing, mazes: int, most: int, whole: str) -> None:
    if mazes > most:
        with printing.placing():
            cause = f"these pages would hold {mazes:,} mazes, over the limit of {most:,} in a {whole}"
            raise Refusal(cause, "Use fewer pages, or put fewer mazes on a page.", ("pages",))


def _with_counts(printing: Printing, counts: list[int]) -> Printing:
    """A printing with those counts, as if typed. A message about such a count points to the line with the pages."""
    book, tree, chapters = printing.book, printing.tree, list(printing.book.all_chapters)
    place = tree.at(("pages",)).place
    for index, count in enumerate(counts[: len(chapters)]):
        if _is_typed(printing, index):
            continue
        chapters[index] = chapter = chapters[index].model_copy(update={"count": count})
        key = book.chapter_key(index)
        typed = Node({"count": Node(str(count), place)}, place)
        tree = merged(tree, Node({str(key[0]): Node({str(int(key[1]) + 1): typed}, place)}, place))
        # The schema tried only as many turns of the chapter's lists as its usual count has.
        if found := chapter.refusals_at(range(1, count + 1)):
            with printing.placing():
                raise Refusals([refusal.under(*key) for refusal in found])
    own = len(book.chapters)
    book = book.model_copy(update={"chapters": tuple(chapters[:own]), "extra_chapters": tuple(chapters[own:])})
    return replace(printing, book=book, tree=tree)


def with_counts(config: Config) -> Config:
    """A config with a count for every chapter. A variant has those of its volume, whatever its own length."""
    if not (volumes := [printing for printing in config.volumes.values() if printing.book.pages]):
        return config
    recorded = _recorded_counts(config) if any(printing.book.published for printing in volumes) else {}
    counts = {printing.volume: _counts(printing, recorded.get(printing.volume, [])) for printing in volumes}
    others = (one for number, p in config.volumes.items() if number not in counts for one in p.book.all_chapters)
    mazes = sum(map(sum, counts.values())) + sum(chapter.count for chapter in others)
    _check_limit(volumes[0], mazes, limits.MAZES_IN_SERIES, "series")
    return replace(config, printings=tuple(_with_counts(p, counts.get(p.volume, [])) for p in config.printings))
