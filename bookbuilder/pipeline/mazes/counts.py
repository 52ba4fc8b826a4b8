"""Gives a count to each chapter that has none, from its hidden pictures, the book's `pages` and the edition."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.places import refusals_of_places
from bookbuilder.config.tree import Node, merged
from bookbuilder.edition.history import Edition
from bookbuilder.pipeline.mazes.earlier_releases import with_repeated_pictures
from bookbuilder.pipeline.mazes.request import known_volumes
from bookbuilder.plan.paging.room import least_count, shared


def _uncounted(printing: Printing) -> list[int]:
    """The indexes of the chapters that have no count."""
    indexes = range(len(printing.book.all_chapters))
    return [index for index in indexes if not printing.tree.has((*printing.book.chapter_key(index), "count"))]


def _with_counts(printing: Printing, counts: Mapping[int, int], blamed: str) -> Printing:
    """A printing with those counts, as if typed. A message about one points to the line of the `blamed` key."""
    book, tree, chapters = printing.book, printing.tree, list(printing.book.all_chapters)
    for index in (index for index in _uncounted(printing) if index in counts):
        chapters[index] = chapter = chapters[index].model_copy(update={"count": counts[index]})
        key = book.chapter_key(index)
        place = tree.at((*key, blamed) if tree.has((*key, blamed)) else (blamed,)).place
        typed = Node({"count": Node(str(chapter.count), place)}, place)
        tree = merged(tree, Node({str(key[0]): Node({str(int(key[1]) + 1): typed}, place)}, place))
        # The schema tried only as many turns of the chapter's lists as its usual count has.
        if found := chapter.refusals():
            raise BadInput(*printing.problems(refusal.under(*key) for refusal in found))
    return replace(printing, book=book.with_chapters(chapters), tree=tree)


def _in_all_printings(config: Config, counts: Mapping[int, Mapping[int, int]], blamed: str) -> Config:
    """The config with the counts of each volume, which its variants have too, whatever their own length."""
    own = (_with_counts(one, counts[one.volume], blamed) if counts.get(one.volume) else one for one in config.printings)
    return replace(config, printings=tuple(own))


def _one_for_each_picture(config: Config, edition: Edition) -> Config:
    """Gives each chapter of hidden pictures a maze for each, since a picture is a surprise only once."""
    counts = {}
    for number, printing in config.volumes.items():
        chapters, uncounted = printing.book.all_chapters, _uncounted(printing)
        hiding = [index for index in uncounted if chapters[index].hides_pictures]
        if hiding and not (printing.book.pages and hiding == uncounted):  # some chapter must fill the pages
            recorded = with_repeated_pictures(config, edition, number)
            counts[number] = {index: chapters[index].shapes_listed for index in hiding if index not in recorded}
    return _in_all_printings(config, counts, "hidden")


def _shares(printing: Printing, recorded: list[int]) -> list[int]:
    """How many mazes each chapter prints. A published one keeps what it has, and only new ones share the room."""
    book, uncounted = printing.book, _uncounted(printing)
    before = recorded[: len(book.all_chapters)] if book.published else []
    given = [
        had and max(had, least_count(chapter)) if index in uncounted else len(chapter.places)
        for index, (chapter, had) in enumerate(zip_longest(book.all_chapters, before))
    ]
    counts = shared(book, given)
    _check_limit(printing, sum(counts), limits.MAZES_IN_BOOK, "book")
    return counts


def _check_limit(printing: Printing, mazes: int, most: int, whole: str) -> None:
    if mazes > most:
        cause = f"these pages would hold {mazes:,} mazes, over the limit of {most:,} in a {whole}"
        raise BadInput(printing.problem(Refusal(cause, "Use fewer pages, or put fewer mazes on a page.", ("pages",))))


def _to_fill_pages(config: Config, edition: Edition) -> Config:
    if not (volumes := [printing for printing in config.volumes.values() if printing.book.pages]):
        return config
    recorded = {}  # the last build's counts, by the number that each volume has now
    if any(one.book.published for one in volumes) and edition.latest:
        known = known_volumes(config, edition)
        recorded = {known.number_of(volume): volume.counts for volume in edition.latest.volumes.values()}
    shares = {printing.volume: _shares(printing, recorded.get(printing.volume, [])) for printing in volumes}
    mazes = sum(sum(shares.get(number, printing.book.counts)) for number, printing in config.volumes.items())
    _check_limit(volumes[0], mazes, limits.MAZES_IN_SERIES, "series")
    counts = {
        one.volume: {n: shares[one.volume][n] + len(chapter.drop) for n, chapter in enumerate(one.book.all_chapters)}
        for one in volumes
    }
    return _in_all_printings(config, counts, "pages")


def with_counts(config: Config, edition: Edition) -> Config:
    """A config with a count for every chapter. Raises BadInput if a chapter then names a place that it lacks."""
    config = _to_fill_pages(_one_for_each_picture(config, edition), edition)
    if problems := [found for one in config.printings for found in one.tree.problems(refusals_of_places(one.book))]:
        raise BadInput(*problems)
    return config
