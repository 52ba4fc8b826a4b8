"""From a config and its edition file to its mazes, to what the file must then hold, and to notes on what is lost."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, Key, Problem, Refusal
from bookbuilder.base.words import spans
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.edition.file import read_edition
from bookbuilder.edition.history import Build, Edition, Volume
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import UNFAMILIAR, UnfamiliarRecord, differences, walls_and_ends, words_of
from bookbuilder.pipeline.mazes import guards
from bookbuilder.pipeline.mazes.keeping import Outcome, Selection, kept_mazes
from bookbuilder.pipeline.mazes.new_mazes import Draws, carve, missing_rolls, recorded_draws
from bookbuilder.pipeline.mazes.request import Request, request_of
from bookbuilder.puzzles.recipe import MAZE_KEYS

_DRAWN_ANEW = "they were drawn anew"
_RESEEDED = "the chapter's seed or another of its maze keys changed"
_REASONS = {
    "proportions": ("the trim or per_page gives them other proportions", "per_page"),
    "reroll": ("reroll changed", "reroll"),
    "target": ("another count respaces the chapter's climb", "count"),
}
BookVet = Callable[[Config, Request, Sequence[tuple[Order, Outcome]]], None]  # a `Vet` that is told of its book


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


def gather(
    config: Config, fresh: bool, draws: Draws, workers: Workers, progress: Progress, vet: BookVet | None
) -> BookMazes:
    """The mazes that the edition has recorded, and new ones for the rest. With `fresh`, as if it had none."""
    stored, before = read_edition(config.edition_path)
    known = Edition() if fresh else before
    request = request_of(config, known)
    if not before.latest and not fresh:
        guards.check_not_renamed(config, request)
    guards.check_has_history(config, before, fresh)
    guards.check_volumes_are_known(config, request, known)
    try:
        selection = kept_mazes(request, known, config.trial)
        guards.check_counts_from_format_1(config, request, known, selection)
        guards.check_published(config, request, known, selection)
        if not all(selection.record(order) for orders in request.orders.values() for order in orders):
            missing = [order for orders in request.orders.values() for order in missing_rolls(orders, selection)]
            missing.sort(key=lambda order: order.recipe.reroll)  # a rerolled maze gives way to any other
            draws = draws | recorded_draws(missing, known)
            draws = carve(missing, selection, draws, workers, progress, vet and partial(vet, config, request))
    except UnfamiliarRecord as record:
        raise BadInput.at(config.edition_path, str(record), UNFAMILIAR) from None
    mazes = {number: list(map(selection.outcome, orders)) for number, orders in request.orders.items()}
    if any(isinstance(maze, Refusal) for own in mazes.values() for maze in own):
        return BookMazes(config, request, mazes, None, draws)
    # A trial only ever adds to the file, even with `fresh`.
    after, build = _with_build(config, request, selection, before if config.trial else known)
    walls = _walls(after, build)
    is_same = bool(before.latest and walls == _walls(before, before.latest))
    notes = _notes(config, before, after, build, fresh, request.volumes.guesses)
    if fresh and is_same:
        cause = "these are the same mazes as before, because the seed is the same"
        notes.append(config.volumes[1].tree.problem(Refusal(cause, "For other mazes, set another seed.", ("seed",))))
    kept = 0 if fresh else sum(index < len(before.records) for one in build.volumes.values() for index in one.mazes)
    change = EditionChange(stored, before, after, kept, frozenset(walls), not (is_same or config.trial), notes)
    return BookMazes(config, request, mazes, change, draws)


def _walls(edition: Edition, build: Build) -> list[str]:
    return [walls_and_ends(edition.records[index]) for volume in build.volumes.values() for index in volume.mazes]


def _with_build(config: Config, request: Request, selection: Selection, edition: Edition) -> tuple[Edition, Build]:
    edition, indexes = edition.with_records(selection.record(order) for own in request.orders.values() for order in own)
    each, known = iter(indexes), request.volumes
    volumes = {
        n: Volume(request.chapters[n], tuple(islice(each, len(orders))), known.drawn_as[n], known.traces[n])
        for n, orders in request.orders.items()
    }
    build = Build(request.digest, request.seed, volumes)
    edition = replace(
        edition,
        seed=edition.seed or ("" if config.own_seed else edition.default_seed(config.default_seed)),
        images=request.images | dict(edition.images),
        variants=tuple(sorted({*edition.variants, *(printing.variant for printing in config.printings)} - {""})),
    )
    return edition.with_build(build, config.trial), build


def _notes(
    config: Config, old: Edition, new: Edition, build: Build, fresh: bool, guesses: Collection[int]
) -> list[Problem]:
    """Notes on all that a build loses or moves. `guesses` are the volumes that were known by their place alone."""
    if not old.latest:
        return []
    if config.trial:
        remedy = "This is a trial: with no --set, the book still has its own."
    elif fresh:
        remedy = "The earlier mazes are in the backup of the edition file."
    else:
        remedy = f"{config.edition_path.name} keeps the earlier ones: undo the edit to get them back."
    found, moves, listed = [], [], config.volumes[1].tree.at(("volumes",))
    numbers = {volume.drawn_as: number for number, volume in build.volumes.items()}
    for before, was in old.latest.volumes.items():
        if not (number := numbers.get(before if fresh else was.drawn_as)):
            cause = f"the last build's volume {before} is left out"
            found.append(listed.blamed(cause, remedy + guards.if_still_listed(old.latest, () if fresh else numbers)))
            continue
        now, printing = build.volumes[number], config.volumes[number]
        if number in guesses:
            cause = f"by its place alone, this is taken for the last build's volume {before}, and has its mazes"
            two_steps = "If it is not, undo the edit. Then change volumes in one build, and add or remove in the next."
            found.append(printing.overrides.blamed(cause, two_steps))
        elif number != before:
            moves.append(f"{before} is now {printing.stem}")
        if fresh or now.mazes[: len(was.mazes)] != was.mazes:
            found += map(printing.named, _changes(printing, was, now, old, new, remedy))
    if moves:
        cause = f"the last build's volume {', '.join(moves)}"
        found.append(listed.blamed(cause, "A volume's mazes follow it. Its files and printed number go by its place."))
    return found


def _changes(
    printing: Printing, was: Volume, now: Volume, old: Edition, new: Edition, remedy: str
) -> Iterator[Problem]:
    """A note for each reason why mazes of a volume's last build are replaced or left out."""
    tree, is_class = printing.tree, bool(printing.book.pupils)
    chapter_of = {walls_and_ends(new.records[n]): order.chapter for n, order in zip(now.mazes, printing.orders)}
    walls = [walls_and_ends(old.records[index]) for index in was.mazes]
    places = [(chapter, place + 1) for chapter, count in enumerate(was.counts) for place in range(count)]
    # A chapter that has another's maze is that chapter, whatever their traces say.
    known = {chapter_of[maze]: chapter for maze, (chapter, _) in zip(walls, places) if maze in chapter_of}
    successors = {before: after for after, before in paired(now.chapters, was.chapters, is_class, known).items()}
    orders = {(order.chapter, order.place): order for order in printing.orders}
    removed = ("a pupil or a chapter was removed", "pupils") if is_class else ("a chapter was removed", "chapters")
    replaced, left_out = dict[tuple[str, Key], dict[int, Key]](), dict[tuple[str, str], list[int]]()
    for number, ((chapter, place), maze, index) in enumerate(zip(places, walls, was.mazes), 1):
        if maze in chapter_of:
            continue
        if order := orders.get((successors.get(chapter, -1), place)):
            is_edited = was.chapters[chapter].keys != now.chapters[order.chapter].keys
            successor = new.records[now.mazes[order.number - 1]]
            reason, key = _reason(printing, old.records[index]["recipe"], successor["recipe"], is_edited, order.key)
            if reason == _DRAWN_ANEW and successor in old.records:
                reason = "an earlier build of these chapters had others"
            replaced.setdefault((reason, key[2:] if key[0] == "pupils" else key), {})[order.number] = key
        else:
            why = ("a count is lower", "chapters") if chapter in successors else removed
            left_out.setdefault(why, []).append(number)
    for (reason, _), mazes in replaced.items():
        cause, keys = f"{_numbers(list(mazes))} replaced, because {reason}", list(mazes.values())
        yield tree.shared_problem(Refusal(cause, remedy, keys[0]), keys)
    for (reason, name), numbers in left_out.items():
        cause = f"the last build's {_numbers(numbers)} left out, because {reason}"
        if min(numbers) <= len(now.mazes):
            cause += "; the mazes that remain are numbered afresh"
        yield tree.problem(Refusal(cause, remedy, (name,)))


def _reason(printing: Printing, old: str, new: str, is_edited: bool, where: Key) -> tuple[str, Key]:
    """Why the recipe at a place is another. `is_edited` if the chapter's maze keys are no longer the same."""
    names, words = differences(old, new), (words_of(old), words_of(new))
    if "seed" in names:
        return "the book's seed changed", ("seed",)
    if "target" in names and any(float(each.get("target", 1)) < 1 for each in words):
        names = [name for name in names if name != "view"]  # first mazes bring their own
    config_keys = {"target": "difficulty", "view": "view" if printing.tree.has((*where, "view")) else "scene"}
    if not (keys := [config_keys.get(name, name) for name in MAZE_KEYS if is_edited and name in names]):
        reasons = ((reason, (*where, key)) for name, (reason, key) in _REASONS.items() if name in names)
        return next(reasons, (_RESEEDED, (*where, "seed")) if is_edited else (_DRAWN_ANEW, ("chapters",)))
    if all(each.get(keys[0], "").startswith("image:") for each in words):
        return f"the image of the chapter's {keys[0]} changed", (*where, keys[0])
    return f"the chapter's {' and '.join(keys)} changed", (*where, keys[0])


def _numbers(numbers: Sequence[int]) -> str:
    """Mazes' numbers with their verb: "mazes 1-3, 7 are"."""
    listed = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in spans(sorted(numbers)))
    return f"mazes {listed} are" if numbers[1:] else f"maze {listed} is"
