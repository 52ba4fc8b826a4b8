"""What an edition remembers: every maze, and the builds that printed them. It only ever grows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bookbuilder.edition.records import Origin, Record, origin_of, target_of, words_of


class ChapterTrace(NamedTuple):
    """Enough to know a chapter again. Its texts are digests, so the file holds none of the user's words."""

    keys: str  # its maze keys
    title: str  # empty if it has none
    rest: str  # all its other keys
    seed: str | None  # its own and its pupil's; formats 1 and 2 kept that only as a part of `keys`
    mazes: int  # how many it prints


class VolumeTrace(NamedTuple):
    """Enough to know a volume again, as digests."""

    title: str
    subtitle: str  # empty if it has none
    words: str  # the letters of both, which outlast a new number in "Book 2: Sea"
    isbns: tuple[str, ...]  # with those of its variants
    overrides: tuple[str, ...]  # one for each key that it has of its own


class Asked(NamedTuple):
    """What a build asked of a maze. Its record may have been drawn for another place, level or roll, and kept."""

    place: int
    target: float | None
    reroll: int


def drawn_for(record: Record) -> Asked:
    words = words_of(record["recipe"])
    return Asked(int(words.get("place", 1)), target_of(record), int(words.get("reroll", 0)))


class BuiltMaze(NamedTuple):
    """One maze of a build."""

    asked: Asked
    record: Record


class Volume(NamedTuple):
    chapters: tuple[ChapterTrace, ...]
    mazes: tuple[int, ...]  # indexes into the records, in book order
    drawn_as: int  # the volume in its recipes, which stays when it gets another number
    trace: VolumeTrace | None = None  # formats 1 and 2 kept none
    moved: Mapping[int, Asked] = {}  # by number, the mazes that were asked otherwise than they were drawn

    @property
    def counts(self) -> list[int]:
        return [chapter.mazes for chapter in self.chapters]


class Build(NamedTuple):
    request: str  # a digest of all that was asked of the mazes
    seed: str
    volumes: Mapping[int, Volume]  # by number

    @property
    def traces(self) -> dict[int, VolumeTrace]:
        return {number: volume.trace for number, volume in self.volumes.items() if volume.trace}

    @property
    def without_traces(self) -> "Build":
        return self._replace(volumes={number: volume._replace(trace=None) for number, volume in self.volumes.items()})

    def volume_drawn_as(self, drawn_as: int) -> Volume | None:
        return next((volume for volume in self.volumes.values() if volume.drawn_as == drawn_as), None)


@dataclass(frozen=True)
class Edition:
    records: tuple[Record, ...] = ()
    builds: tuple[Build, ...] = ()  # of the config as written, the latest last
    trials: tuple[Build, ...] = ()  # with --set
    seed: str = ""  # that the config had when it first had none of its own
    images: Mapping[str, str] = field(default_factory=dict)  # from a digest of bytes or pixels to the name in recipes
    pages: Mapping[str, int] = field(default_factory=dict)  # by `drawn_as` and variant, as last built
    variants: tuple[str, ...] = ()  # all that were ever made, so that their files can be known
    pairs: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by record: its end pictures, the latest first

    @property
    def latest(self) -> Build | None:
        return self.builds[-1] if self.builds else None

    @cached_property
    def latest_records(self) -> list[Record]:
        volumes = self.latest.volumes.values() if self.latest else ()
        return [self.records[index] for volume in volumes for index in volume.mazes]

    def printed(self, volume: Volume) -> list[list[BuiltMaze]]:
        """The mazes of each chapter of a volume, in book order."""
        records = enumerate((self.records[index] for index in volume.mazes), 1)
        mazes = (BuiltMaze(volume.moved.get(number) or drawn_for(record), record) for number, record in records)
        return [list(islice(mazes, count)) for count in volume.counts]

    def default_seed(self, at_first: str) -> str:
        """The seed of a config that has none. Taking the seed out of a config changes no maze, the first time."""
        return self.seed or (self.latest.seed if self.latest else at_first)

    @cached_property
    def by_recipe(self) -> dict[str, list[int]]:
        """The indexes of each recipe's records. There are several only if one was a repeat in some build."""
        found: dict[str, list[int]] = {}
        for index, record in enumerate(self.records):
            found.setdefault(record["recipe"], []).append(index)
        return found

    @cached_property
    def named_chapters(self) -> dict[Origin, list[tuple[int, Record]]]:
        """The records of formats 1 and 2 with their places, by the chapter that their recipes name."""
        found: dict[Origin, list[tuple[int, Record]]] = {}
        for record in self.records:
            if "chapter=" in record["recipe"] and "chapter" in (words := words_of(record["recipe"])):
                found.setdefault(origin_of(record), []).append((int(words.get("place", 1)), record))
        return found

    def repeatable(self, trial: bool) -> list[Build]:
        """The builds that a new one may repeat: the latest, then for a trial the trials, then the earlier ones."""
        written = self.builds[::-1]
        return [*written[:1], *self.trials * trial, *written[1:]]

    def builds_to_search(self, request: str, trial: bool) -> list[Build]:
        """Where a build looks for its mazes: in one that had the same request, and then from the latest back."""
        again = [build for build in self.repeatable(trial) if build.request == request]
        return [*again[:1], *self.builds[::-1]]

    def index_of(self, record: Record) -> int | None:
        return next((n for n in self.by_recipe.get(record.get("recipe", ""), ()) if self.records[n] == record), None)

    def with_records(self, records: Iterable[Record]) -> tuple["Edition", list[int]]:
        """The edition with those records, and the index that each has in it."""
        every, indexes, new = list(self.records), [], dict[int, int]()  # pupils may share one record
        for record in records:
            index = new.setdefault(id(record), len(every)) if (known := self.index_of(record)) is None else known
            every[index : index + 1] = [record]
            indexes.append(index)
        return replace(self, records=tuple(every)), indexes

    def _with_latest_of(self, other: "Edition") -> "Edition":
        """The edition with another's latest build as its own latest, and with the records and pairs of that build."""
        build = other.builds[-1]
        theirs = [index for volume in build.volumes.values() for index in volume.mazes]
        edition, ours = self.with_records(other.records[index] for index in theirs)
        new_index = dict(zip(theirs, ours))
        volumes = {
            n: one._replace(mazes=tuple(new_index[old] for old in one.mazes)) for n, one in build.volumes.items()
        }
        pairs = {**self.pairs, **{new_index[old]: had for old, had in other.pairs.items() if old in new_index}}
        edition = replace(edition, pairs=dict(sorted(pairs.items())))
        return edition.with_build(build._replace(volumes=volumes), trial=False)

    def followed_by(self, later: "Edition") -> "Edition":
        """The edition as it would be if it had gone straight to the latest build of a later one, with none between."""
        return replace(
            self._with_latest_of(later),
            seed=self.seed or later.seed,
            images={**later.images, **self.images},
            variants=tuple(sorted({*self.variants, *later.variants})),
        )

    def with_build(self, build: Build, trial: bool) -> "Edition":
        """The edition with that build as its latest, or its latest trial, in place of any that it repeats."""
        is_known = build in self.trials or (self.latest and self.latest.without_traces == build.without_traces)
        if trial and is_known:
            return self
        earlier = self.trials if trial else self.builds
        others = (one for one in earlier if one.request != build.request or one.traces not in ({}, build.traces))
        return replace(self, trials=(*others, build)) if trial else replace(self, builds=(*others, build))
