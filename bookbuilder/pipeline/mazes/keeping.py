"""Finds the recorded maze for each want that the edition has one for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse, groupby
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Point
from bookbuilder.carve.repeats import SeenMazes, quick_digest
from bookbuilder.edition.chapters import paired
from bookbuilder.edition.history import Build, ChapterTrace, Edition
from bookbuilder.edition.records import Record, differences, puzzle_of, words_of
from bookbuilder.pipeline.mazes.request import Request, Want
from bookbuilder.puzzles.puzzle import Puzzle

_OF_THE_BOOK = {"seed", "volume", "reroll", "proportions"}  # in a recipe, what no maze key of a chapter decides


class Found(NamedTuple):
    record: Record
    puzzle: Puzzle

    @property
    def road(self) -> list[Point] | None:
        return views.laying(self.puzzle.view).road_of(self.puzzle.mesh)


class Chosen:
    """The mazes that a build has so far. Of two that are alike, it takes only the one that is offered first.

    A pupil's mazes are held only against their own and their namesakes', or a new pupil could change another's.
    """

    def __init__(self) -> None:
        self._found: dict[tuple[int, int, int], Found] = {}
        self._seen = defaultdict[str, SeenMazes](SeenMazes)
        self.failures: dict[tuple[int, int, int], Refusal] = {}  # by the id of a want that has no maze

    def get(self, want: Want) -> Found | None:
        return self._found.get(want.id)

    def __getitem__(self, want: Want) -> Found:
        return self._found[want.id]

    def take(self, want: Want, found: Found) -> None:
        """Takes a maze that is known to be no repeat."""
        self._seen[want.pupil_seed].remember(found.puzzle.maze, found.road)
        self._found[want.id] = found

    def offer(self, want: Want, found: Found, its_digest: int | None = None) -> bool:
        """Takes a maze unless it is a repeat, and says whether it did."""
        maze = found.puzzle.maze
        its_digest = quick_digest(maze) if its_digest is None else its_digest
        if is_new := self._seen[want.pupil_seed].admit(maze, its_digest, found.road):
            self._found[want.id] = found
        return is_new


def _has_same_seed(now: ChapterTrace, then: ChapterTrace, mazes: Sequence[tuple[Want, Record]]) -> bool:
    """Formats 1 and 2 do not say. There, a chapter's seed counts as changed if nothing else explains its new digest."""
    if then.seed is not None:
        return now.seed == then.seed
    changed = (name for want, record in mazes for name in differences(want.recipe.key, record["recipe"]))
    return not now.seed or now.keys == then.keys or not _OF_THE_BOOK.issuperset(changed)


def _in_build(request: Request, edition: Edition, build: Build) -> Iterator[tuple[Want, Record]]:
    """Each printed want with the record that an earlier build had at its place in its chapter."""
    for number, wants in request.wants.items():
        if not (earlier := build.volume_drawn_as(request.volumes.drawn_as[number])):
            continue
        traces, indexes = request.chapters[number], earlier.mazes_by_chapter()
        by_chapter = [list(own) for _, own in groupby(wants, lambda want: want.order.chapter)]
        for new, old in paired(traces, earlier.chapters, is_class=bool(wants[0].order.pupil)).items():
            mazes = [(want, edition.records[index]) for want, index in zip(by_chapter[new], indexes[old])]
            if _has_same_seed(traces[new], earlier.chapters[old], mazes):
                yield from mazes


def _of_earlier_formats(request: Request, edition: Edition) -> Iterator[tuple[Want, Record]]:
    """Each printed want with the records whose recipes name its chapter and place, as formats 1 and 2 did.

    This finds the mazes that are in no build as written: a trial's, and those that format 1 had stopped printing.
    """
    by_place = defaultdict[tuple[str, int], list[Record]](list)
    for record in edition.records:
        if "chapter" in (words := words_of(record["recipe"])):
            by_place[words["chapter"], int(words.get("place", 1))].append(record)
    for number, wants in request.wants.items():
        for want in wants:
            keys = request.chapters[number][want.order.chapter].keys
            yield from ((want, record) for record in by_place[keys, want.order.place])


def kept_mazes(request: Request, edition: Edition, trial: bool) -> Chosen:
    """A want keeps the first record that was drawn to its own recipe, from the weightiest build on."""
    chosen, printed = Chosen(), [want for wants in request.wants.values() for want in wants]
    precedents = edition.precedents(request.digest, trial)
    sources = [*(_in_build(request, edition, build) for build in precedents), _of_earlier_formats(request, edition)]
    for rank, source in enumerate(sources):
        if all(map(chosen.get, printed)):
            break
        for printed_want, record in source:
            for want in filterfalse(chosen.get, printed_want.with_earlier_rolls()):
                if not differences(want.recipe.key, record["recipe"]):
                    is_trusted = precedents and not rank  # the mazes of one build are known to differ
                    (chosen.take if is_trusted else chosen.offer)(want, Found(record, puzzle_of(record)))
    return chosen
