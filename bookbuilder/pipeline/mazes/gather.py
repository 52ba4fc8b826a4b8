"""From a config and its edition file to its mazes, and to what the file must then hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, Problem, Refusal
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.config.load import Config
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Build, Edition, Volume, drawn_for
from bookbuilder.edition.records import UNFAMILIAR, UnfamiliarRecord, is_mended, walls_and_ends
from bookbuilder.edition.unrecorded import Unrecorded
from bookbuilder.pipeline.mazes import guards
from bookbuilder.pipeline.mazes.changes import notes_on_changes
from bookbuilder.pipeline.mazes.counts import with_counts
from bookbuilder.pipeline.mazes.earlier_chapter import asked_of
from bookbuilder.pipeline.mazes.earlier_releases import with_recorded_emoji, with_recorded_levels
from bookbuilder.pipeline.mazes.keeping import Outcome, Selection, kept_mazes
from bookbuilder.pipeline.mazes.kept_pairs import PairsHad, with_pairs
from bookbuilder.pipeline.mazes.new_mazes import Draws, carve, missing_rolls, recorded_draws
from bookbuilder.pipeline.mazes.request import Request, request_of

BookVet = Callable[[Config, Request, Sequence[tuple[Order, Outcome]]], None]  # a `Vet` that is told of its book


@dataclass(frozen=True)
class EditionFile:
    """An edition file as a build found it."""

    stored: bytes | None
    edition: Edition
    fresh: bool  # whether the build is to start it over
    unrecorded: Unrecorded | None = None  # what an open book has shown since

    @property
    def recorded(self) -> Edition:
        return Edition() if self.fresh else self.edition

    @cached_property
    def known(self) -> Edition:
        """The edition that the build takes its mazes from."""
        return self.recorded.followed_by(self.unrecorded.mazes) if self.unrecorded else self.recorded


class EditionChange(NamedTuple):
    """What it would do to the edition file to record a config's mazes."""

    stored: bytes | None  # the file as it was found
    before: Edition
    after: Edition
    kept: int  # mazes that came from the file
    identities: frozenset[str]  # equal for one maze in two configs
    has_other_mazes: bool  # whether the config as written now gives others, or more
    notes: list[Problem]


class BookMazes(NamedTuple):
    """A config with its mazes."""

    config: Config
    request: Request
    by_volume: dict[int, list[Outcome]]  # in book order
    change: EditionChange | None  # None unless all could be made
    draws: Draws  # of the new mazes, which spare the next edit from carving them again


def completed(config: Config, edition: Edition) -> Config:
    """The config with what it leaves to the edition: each chapter's count, and recorded levels and shapes."""
    return with_counts(with_recorded_levels(with_recorded_emoji(config, edition), edition), edition)


def gather(
    config: Config, found: EditionFile, draws: Draws, workers: Workers, progress: Progress, vet: BookVet | None
) -> BookMazes:
    """The mazes that the edition has recorded, and new ones for the rest. With `fresh`, as if it had none."""
    stored, before, fresh, known = found.stored, found.edition, found.fresh, found.known
    request = request_of(config, known)
    if not before.latest and not fresh:
        guards.check_not_renamed(config, request)
    guards.check_has_history(config, before, fresh)
    guards.check_volumes_are_known(config, request, known)
    try:
        selection = kept_mazes(request, known, config.trial)
        guards.check_counts_from_format_1(config, request, known, selection)
        guards.check_published(config, request, found.recorded, selection)
        if not all(selection.record(order) for orders in request.orders.values() for order in orders):
            missing = missing_rolls(request.orders.values(), selection)
            selection.avoid_other_weeks(missing, known)
            draws = draws | recorded_draws(missing, known)
            draws = carve(missing, selection, draws, workers, progress, vet and partial(vet, config, request))
    except UnfamiliarRecord as record:
        raise BadInput.at(config.edition_path, str(record), UNFAMILIAR) from None
    config, pairs = with_pairs(config, request, selection, known)
    mazes = {number: list(map(selection.outcome, orders)) for number, orders in request.orders.items()}
    if any(isinstance(maze, Refusal) for own in mazes.values() for maze in own):
        return BookMazes(config, request, mazes, None, draws)
    # A trial only ever adds to the file, even with `fresh`.
    after, build = _with_build(config, request, selection, before if config.trial else known)
    if not config.trial:
        after = replace(after, pairs=dict(sorted({**after.pairs, **_by_record(pairs, request, build)}.items())))
    walls = _walls(after, build)
    is_same = bool(before.latest and walls == _walls(before, before.latest))
    notes = notes_on_changes(config, before, after, build, fresh, request.volumes.guesses)
    if fresh and is_same:
        cause = "these are the same mazes as before, because the seed is the same"
        notes.append(config.volumes[1].tree.problem(Refusal(cause, "For other mazes, set another seed.", ("seed",))))
    indexes = {index for volume in build.volumes.values() for index in volume.mazes}
    kept = 0 if fresh else sum(index < len(before.records) or is_mended(after.records[index]) for index in indexes)
    change = EditionChange(stored, before, after, kept, frozenset(walls), not (is_same or config.trial), notes)
    return BookMazes(config, request, mazes, change, draws)


def _by_record(pairs: dict[int, PairsHad], request: Request, build: Build) -> dict[int, tuple[str, ...]]:
    """The pairs of each volume's mazes, by the indexes of their records."""
    mazes = ((n, one) for n, orders in request.orders.items() for one in orders if one.drawn_number in pairs[n])
    return {build.volumes[n].mazes[order.number - 1]: pairs[n][order.drawn_number] for n, order in mazes}


def _walls(edition: Edition, build: Build) -> list[str]:
    """A text for each maze of a build, which is equal for two that print alike."""
    records = (edition.records[index] for volume in build.volumes.values() for index in volume.mazes)
    return [walls_and_ends(record) + repr(record.get("tokens")) for record in records]


def _with_build(config: Config, request: Request, selection: Selection, edition: Edition) -> tuple[Edition, Build]:
    edition, indexes = edition.with_records(selection.record(order) for own in request.orders.values() for order in own)
    each, known = iter(indexes), request.volumes
    volumes = {}
    for n, orders in request.orders.items():
        moved = {one.number: asked_of(one) for one in orders if asked_of(one) != drawn_for(selection.record(one))}
        mazes = tuple(islice(each, len(orders)))
        volumes[n] = Volume(request.chapters[n], mazes, known.drawn_as[n], known.traces[n], moved)
    build = Build(request.digest, request.seed, volumes)
    edition = replace(
        edition,
        seed=edition.seed or ("" if config.own_seed else edition.default_seed(config.default_seed)),
        images=request.images | dict(edition.images),
        variants=tuple(sorted({*edition.variants, *(printing.variant for printing in config.printings)} - {""})),
    )
    return edition.with_build(build, config.trial), build
