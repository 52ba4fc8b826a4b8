"""From a config and its edition file to its mazes, and to what the file must then hold."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, Place, Problem, Refusal
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.config.load import Config
from bookbuilder.edition.file import decoded, stored_bytes
from bookbuilder.edition.history import Build, Edition, Volume
from bookbuilder.edition.records import UNFAMILIAR, UnfamiliarRecord, walls_and_ends
from bookbuilder.pipeline.mazes import guards
from bookbuilder.pipeline.mazes.carving import Carver, Vet
from bookbuilder.pipeline.mazes.keeping import Chosen, kept_mazes
from bookbuilder.pipeline.mazes.replaced import replaced
from bookbuilder.pipeline.mazes.request import Request, request_of
from bookbuilder.puzzles.puzzle import Puzzle


class Recording(NamedTuple):
    """What it would do to the edition file to record a config's mazes."""

    stored: bytes | None  # the file as it was found
    before: Edition
    after: Edition
    kept: int  # mazes that came from the file
    identities: frozenset[str]  # equal for one maze in two configs
    changed: bool  # whether the config as written now gives other mazes, or more
    notes: list[Problem]


class Gathered(NamedTuple):
    request: Request
    mazes: dict[int, list[Puzzle | Refusal]]  # by volume, in book order: each, or why it could not be made
    recording: Recording | None  # None unless all could be made


def gather(
    config: Config, fresh: bool, carver: Carver, workers: Workers, progress: Progress, vet: Vet | None = None
) -> Gathered:
    """The mazes that the edition has recorded, and new ones for the rest. With `fresh`, as if it had none."""
    stored = stored_bytes(config.edition_path)
    before = Edition() if stored is None else decoded(stored, config.edition_path)
    known = Edition() if fresh else before
    request = request_of(config, known)
    if not before.latest and not fresh:
        guards.check_not_renamed(config, request)
    guards.check_has_history(config, before, fresh)
    guards.check_volumes_are_known(config, request, known)
    try:
        chosen = kept_mazes(request, known, config.trial)
        guards.check_counts_from_format_1(config, request, known, chosen)
        guards.check_published(config, request, known, chosen)
        carver.fill(request, known, chosen, workers, progress, vet)
    except UnfamiliarRecord as record:
        raise BadInput(Problem(Place(str(config.edition_path)), str(record), UNFAMILIAR)) from None
    mazes = {
        number: [chosen.failures.get(want.id) or chosen[want].puzzle for want in wants]
        for number, wants in request.wants.items()
    }
    is_whole = not any(isinstance(maze, Refusal) for own in mazes.values() for maze in own)
    return Gathered(request, mazes, _recording(config, request, chosen, stored, before, fresh) if is_whole else None)


def _recording(
    config: Config, request: Request, chosen: Chosen, stored: bytes | None, before: Edition, fresh: bool
) -> Recording:
    """A trial only ever adds to the file, even with `fresh`."""
    after, build = _with_build(config, request, chosen, Edition() if fresh and not config.trial else before)
    walls = _walls(after, build)
    is_same = bool(before.latest and walls == _walls(before, before.latest))
    notes = replaced(config, before, after, build, fresh, request.volumes.guesses)
    if fresh and is_same:
        cause = "these are the same mazes as before, because the seed is the same"
        notes.append(config.volumes[1].tree.problem(Refusal(cause, "For other mazes, set another seed.", ("seed",))))
    kept = 0 if fresh else sum(index < len(before.records) for one in build.volumes.values() for index in one.mazes)
    return Recording(stored, before, after, kept, frozenset(walls), not (is_same or config.trial), notes)


def _walls(edition: Edition, build: Build) -> list[str]:
    return [walls_and_ends(edition.records[index]) for volume in build.volumes.values() for index in volume.mazes]


def _with_build(config: Config, request: Request, chosen: Chosen, edition: Edition) -> tuple[Edition, Build]:
    edition, indexes = edition.with_records(chosen[want].record for wants in request.wants.values() for want in wants)
    each, known = iter(indexes), request.volumes
    volumes = {
        n: Volume(request.chapters[n], tuple(islice(each, len(wants))), known.drawn_as[n], known.traces[n])
        for n, wants in request.wants.items()
    }
    build = Build(request.digest, request.seed, volumes)
    edition = replace(
        edition,
        seed=edition.seed or ("" if config.own_seed else edition.default_seed(config.default_seed)),
        images=request.images | dict(edition.images),
        variants=tuple(sorted({*edition.variants, *(printing.variant for printing in config.printings)} - {""})),
    )
    return edition.with_build(build, config.trial), build
