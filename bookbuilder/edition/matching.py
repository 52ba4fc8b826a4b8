"""Knows a chapter or a volume again after an edit, so that its mazes follow it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from itertools import count, filterfalse
from typing import NamedTuple

from bookbuilder.edition.history import Build, ChapterTrace, Edition, Volume, VolumeTrace
from bookbuilder.edition.records import words_of

Clues = Mapping[int, Sequence[Hashable]]  # by the number of a volume: what it has that another may lack


def paired(
    now: Sequence[ChapterTrace], then: Sequence[ChapterTrace], is_class: bool, known: Mapping[int, int] = {}
) -> dict[int, int]:
    """For each chapter that an earlier build had too, the index that it had there. Some may be `known` already."""
    pairs, moved = dict(known), set[str]()

    def unpaired(likeness: Callable[[ChapterTrace], Hashable]) -> list[tuple[list[int], list[int]]]:
        """The indexes of the new chapters and of the earlier ones, in groups with one likeness that is not empty."""
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, (chapters, taken) in enumerate(((now, pairs), (then, set(pairs.values())))):
            for index, chapter in enumerate(chapters):
                if index not in taken and (like := likeness(chapter)):
                    groups[like][side].append(index)
        return list(groups.values())

    def pair_by_position(new: list[int], old: list[int]) -> None:
        """Pairs those that are as far from the volume's start as they were, and then those as far from its end."""
        free = set(old)
        for shift in (0, len(then) - len(now)):
            found = {index: index + shift for index in new if index not in pairs and index + shift in free}
            free.difference_update(found.values())
            pairs.update(found)

    def pair_by(likeness: Callable[[ChapterTrace], Hashable]) -> None:
        """Pairs those that are alike in their order. If there are more or fewer than before, position comes first."""
        for new, old in unpaired(likeness):
            if len(new) != len(old):
                pair_by_position(new, old)
        for new, old in unpaired(likeness):
            pairs.update(zip(new, old))

    pair_by(lambda chapter: chapter.title and (chapter.keys, chapter.title))
    # Other keys tell only if twins were just moved, added or removed. Counts of 10, 20 that become 20, 30 are no move.
    for new, old in unpaired(lambda chapter: chapter.keys):
        ours, theirs = Counter(now[n].rest for n in new), Counter(then[n].rest for n in old)
        if new and (ours <= theirs or theirs <= ours):
            moved.add(now[new[0]].keys)
    pair_by(lambda chapter: chapter.keys in moved and (chapter.keys, chapter.rest))
    pair_by(lambda chapter: chapter.keys)
    pair_by(lambda chapter: chapter.title)
    for new, old in unpaired(lambda chapter: chapter.seed if is_class else True):  # never another pupil's
        pair_by_position(new, old)
    return dict(sorted(pairs.items()))


class KnownVolumes(NamedTuple):
    """Which of an edition's volumes each volume of a config is."""

    traces: Mapping[int, VolumeTrace]  # by number
    drawn_as: Mapping[int, int]  # by number: the volume in its recipes
    guesses: Collection[int] = ()  # the volumes that took the mazes of the last build's by their place alone

    def number_of(self, earlier: Volume) -> int | None:
        """The number that a volume of an earlier build has now, unless it is left out."""
        return next((number for number, drawn_as in self.drawn_as.items() if drawn_as == earlier.drawn_as), None)


def content_clues(seed: str, chapters: Sequence[ChapterTrace], with_counts: bool = True) -> list[Hashable]:
    """All that every release has recorded of a volume. `seed` is as recipes spell it."""
    found: list[Hashable] = [("seed", seed), *((chapter.keys, chapter.mazes) for chapter in chapters if with_counts)]
    for keys, title, rest, *_ in chapters:
        found += [keys, *[("title", title)] * bool(title), *[(keys, rest)] * bool(rest)]
    return found


def _names(trace: VolumeTrace | None) -> list[Hashable]:
    return [*trace.isbns, *filter(None, (trace.subtitle, trace.title, trace.words))] if trace else []


def _recorded_clues(edition: Edition, volume: Volume) -> list[Hashable]:
    seed = words_of(edition.records[volume.mazes[0]]["recipe"])["seed"]
    own_keys = volume.trace.overrides if volume.trace else ()
    return [*_names(volume.trace), *own_keys, *content_clues(seed, volume.chapters)]


def _likeliest_pairs(now: Clues, then: Clues, most_holders: int) -> list[tuple[int, int]]:
    """New and earlier volumes that share clues, the most alike first. A clue counts for less, the more have it."""
    holders = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
    for side, volumes in enumerate((now, then)):
        for number, clues in volumes.items():
            for clue in dict.fromkeys(clues):
                holders[clue][side].append(number)
    likeness = defaultdict[tuple[int, int], float](float)
    for new, old in holders.values():
        for pair in zip(new, old) if len(new) == len(old) <= most_holders else ():
            likeness[pair] += 1 / len(new)
    return sorted(likeness, key=lambda pair: -likeness[pair])


def _gaps(drawn_as: Mapping[int, int | None]) -> dict[int, list[int]]:
    """The numbers of the volumes with no match, under the `drawn_as` of the matched one before them."""
    found, before = dict[int, list[int]](), 0
    for number, matched in drawn_as.items():
        if not matched:
            found.setdefault(before, []).append(number)
        before = matched or before
    return found


def _titles(trace: VolumeTrace) -> set[str]:
    return {trace.title, trace.subtitle} - {""}


def _own_titles(trace: VolumeTrace, series: Collection[VolumeTrace]) -> set[str]:
    """A volume's title and subtitle, but for any that the whole of its series shares."""
    return _titles(trace) - (set.intersection(*map(_titles, series)) if len(series) > 1 else set())


class _Matching:
    """Gives each volume of a config the mazes of an earlier one, by one kind of evidence at a time."""

    def __init__(self, traces: Mapping[int, VolumeTrace], edition: Edition) -> None:
        self.traces, self.edition = traces, edition
        self.drawn_as, self.guesses = dict[int, int](), list[int]()

    def _is_free(self, volume: Volume) -> bool:
        return volume.drawn_as not in self.drawn_as.values()

    def could_gain_from(self, build: Build) -> bool:
        return len(self.drawn_as) < len(self.traces) and any(map(self._is_free, build.volumes.values()))

    def _is_other_book(self, new: VolumeTrace, old: VolumeTrace | None, build: Build) -> bool:
        """Whether a volume cannot be an earlier one, since it has both another title and another ISBN.

        A single book that stays one is always the same book. If the earlier volume had been left out, another title
        is enough.
        """
        if not old or set(new.isbns) & set(old.isbns):
            return False
        lost = _own_titles(old, build.traces.values()) - _titles(new)
        gained = _own_titles(new, self.traces.values()) - _titles(old)
        if build is not self.edition.latest:
            return bool(lost and gained)
        return bool(lost and gained and new.isbns and old.isbns) and len(self.traces) + len(build.volumes) > 2

    def _pair(self, number: int, build: Build, earlier: int, is_guess: bool = False) -> None:
        volume = build.volumes[earlier]
        is_open = number not in self.drawn_as and self._is_free(volume)
        if is_open and not self._is_other_book(self.traces[number], volume.trace, build):
            self.drawn_as[number] = volume.drawn_as
            self.guesses += [number] * is_guess

    def by_name(self, build: Build) -> None:
        now = {number: _names(trace) for number, trace in self.traces.items()}
        for number, was in _likeliest_pairs(now, {n: _names(old.trace) for n, old in build.volumes.items()}, 1):
            self._pair(number, build, was)

    def by_content(self, build: Build, contents: Clues) -> None:
        now = {number: [*_names(trace), *trace.overrides, *contents[number]] for number, trace in self.traces.items()}
        then = {number: _recorded_clues(self.edition, old) for number, old in build.volumes.items()}
        for number, was in _likeliest_pairs(now, then, max(len(now), len(then)) - 1):
            self._pair(number, build, was)

    def _go_by_number(self, numbers: Sequence[int], olds: Sequence[VolumeTrace | None]) -> bool:
        """Whether the volumes, as they are or as they were, have nothing but their numbers to tell them apart."""
        news = [self.traces[number] for number in numbers]
        if all(old and not old.overrides and _titles(old) <= _titles(new) for old, new in zip(olds, news)):
            return True
        return len(self.traces) > 1 and not any(new.overrides for new in news)

    def by_place(self, build: Build) -> None:
        """Pairs the volumes that stand between the same neighbours as before. As many as there were are no guess."""
        both = {volume.drawn_as for volume in build.volumes.values()} & set(self.drawn_as.values())
        now = {n: self.drawn_as.get(n) for n in self.traces if n not in self.drawn_as or self.drawn_as[n] in both}
        then = _gaps({n: old.drawn_as if old.drawn_as in both else None for n, old in build.volumes.items()})
        for before, numbers in _gaps(now).items():
            earlier = then.get(before, [])
            olds = [build.volumes[number].trace for number in earlier]
            is_sure = len(numbers) == len(earlier) or self._go_by_number(numbers, olds)
            for number, was in zip(numbers, earlier):
                self._pair(number, build, was, not is_sure)
        for was, old in build.volumes.items():  # one that has moved, and has no name to be known by
            for number, new in self.traces.items():
                if not old.trace or not (old.trace.overrides or new.overrides):
                    self._pair(number, build, was, is_guess=not old.trace)

    def by_number(self, build: Build, later: Collection[int]) -> None:
        """Brings back volumes that had only a number when they were left out. Later builds had the `later` ones."""
        for number, volume in build.volumes.items():
            if number in self.traces and volume.drawn_as not in later and not (volume.trace and volume.trace.overrides):
                self._pair(number, build, number)


def recognized_volumes(
    traces: Mapping[int, VolumeTrace], contents: Callable[[], Clues], edition: Edition, repeatable: Sequence[Build]
) -> KnownVolumes:
    """Finds each volume among the earlier ones: by its names, else by its content, else by its place or number.

    If one of the `repeatable` builds had just these volumes, they are as they were then. So an edit can be undone.
    """
    for build in repeatable:
        if build.traces == traces:
            return KnownVolumes(traces, {number: volume.drawn_as for number, volume in build.volumes.items()})
    matching, builds, used = _Matching(traces, edition), edition.builds[::-1], set[int]()
    for build in filter(matching.could_gain_from, builds):
        matching.by_name(build)
    for build in builds:
        own = {volume.drawn_as for volume in build.volumes.values()}
        if matching.could_gain_from(build) and not own <= used:
            matching.by_content(build, contents())
            if build is edition.latest:
                matching.by_place(build)
            else:
                matching.by_number(build, used)
        used |= own
    unused = filterfalse(used.__contains__, count(1))
    return KnownVolumes(traces, {n: matching.drawn_as.get(n) or next(unused) for n in traces}, matching.guesses)
