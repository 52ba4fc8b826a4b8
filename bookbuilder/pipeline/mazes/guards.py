"""Stops a build that would silently give other mazes than the user has printed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.errors import BadInput, Edit, Key, Place, Problem, Refusal, counted
from bookbuilder.config.keys.chapter import USUAL_COUNT
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.edition.file import ENDING, read_edition
from bookbuilder.edition.history import Build, Edition, Volume
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import Record, differences, is_mended, walls_and_ends
from bookbuilder.pipeline.mazes.keeping import Selection
from bookbuilder.pipeline.mazes.request import Request


@dataclass(frozen=True)
class LeftBehind(Problem):
    """A config seems to have been renamed without its edition file."""

    edition: Path = field(kw_only=True)


def _refused(printing: Printing, cause: str, remedy: str, key: Key) -> BadInput:
    return BadInput(printing.problem(Refusal(cause, remedy, key)))


def _strays(config: Config) -> Iterator[tuple[Path, Edition]]:
    """The edition files in the config's folder that no config is named after."""
    paths, by_stem = files.listed(config.path.parent), defaultdict[str, list[Path]](list)
    for path in (path for path in paths if path.name != config.path.name):
        by_stem[files.folded(path.stem)].append(path)
    for path in (path for path in paths if path.name.endswith(ENDING) and path != config.edition_path):
        if not any(map(files.is_config_file, by_stem[files.folded(path.name.removesuffix(ENDING))])):
            with suppress(BadInput):
                yield path, read_edition(path)[1]


def _share(ours: set[Hashable], theirs: set[Hashable]) -> float:
    """How much of the larger set the two have in common."""
    return len(ours & theirs) / max(len(ours), len(theirs))


def _signs_of_own(config: Config, request: Request, stray: Edition) -> list[str]:
    """What a config has in common with an edition, if that is more than two books share by chance."""
    build = stray.latest or stray.trials[-1]
    now, then = request.volumes.traces.values(), build.traces.values()
    isbns, their_isbns = ({isbn for trace in side for isbn in trace.isbns} for side in (now, then))
    same_title = bool({(one.title, one.subtitle) for one in now} & {(one.title, one.subtitle) for one in then})
    same_seed = request.seed in {each.seed for each in stray.builds + stray.trials}
    if isbns & their_isbns:
        return ["ISBN"]
    if (isbns and their_isbns and not same_title) or (config.own_seed and not same_seed):
        return []
    ours = [chapter for chapters in request.chapters.values() for chapter in chapters]
    theirs = [chapter for volume in build.volumes.values() for chapter in volume.chapters]
    by_keys = _share({chapter.keys for chapter in ours}, {chapter.keys for chapter in theirs})
    signs = ["title"] * (same_title or (same_seed and not config.own_seed)) + ["seed"] * bool(config.own_seed)
    is_format_1 = not build.request  # it kept nothing of a chapter but its maze keys
    in_full = by_keys if is_format_1 else _share({one[:3] for one in ours}, {one[:3] for one in theirs})
    if in_full > 0.5:
        return [*signs, "chapters" if in_full == 1 else "chapters, for the most part"]
    return signs if by_keys >= 0.5 or (by_keys and "title" in signs) else []


def check_not_renamed(config: Config, request: Request) -> None:
    """Refuses a config with no edition file if it seems to have been renamed, and to have left its file behind."""
    strays = ((path, stray) for path, stray in _strays(config) if stray.builds or stray.trials)
    likeness = {path: signs for path, stray in strays if (signs := _signs_of_own(config, request, stray))}
    if likeness:
        best = max(likeness, key=lambda path: ("ISBN" in likeness[path], len(likeness[path])))
        shared = " and ".join(likeness[best])
        cause = f"this config has no edition file, and {best.name} looks like its own: they share their {shared}"
        remedy = (
            f"To keep those mazes, rename that file to {config.edition_path.name}. "
            "If this is another book, build it once with --fresh."
        )
        raise BadInput(LeftBehind(Place(str(config.path)), cause, remedy, edition=best))


def check_has_history(config: Config, edition: Edition, fresh: bool) -> None:
    """Refuses a published book that would not be printed from its edition file."""
    for printing in (printing for printing in config.printings if printing.book.published):
        name = config.edition_path.name
        if not edition.latest:
            lack = "holds only trials" if edition.records else "is missing"
            remedy = (
                f"Put the book's {name} back beside this config. If it has never been built, "
                "set published: false, build it with no --set, and set it to true again."
            )
            raise _refused(printing, f"the book is published, but {name} {lack}", remedy, ("published",))
        if fresh:
            cause = "the book is published, and --fresh would start its edition over"
            raise _refused(printing, cause, "Leave out --fresh, or set published: false first.", ("published",))


def check_volumes_are_known(config: Config, request: Request, edition: Edition) -> None:
    """Refuses to guess which volume is which, if the series is published or an earlier release recorded it."""
    if not (latest := edition.latest) or not request.volumes.guesses:
        return
    printing, had = config.volumes[min(request.volumes.guesses)], counted(len(latest.volumes), "volume")
    if not latest.traces:
        cause = f"{config.edition_path.name} is from an earlier release, and does not say which volume is which"
        remedy = (
            f"Build once with just the {had} of the last build, as listed then. After that, make this edit again, "
            "and each volume keeps its mazes. To start the series over instead, build with --fresh."
        )
        raise BadInput(printing.overrides.blamed(cause, remedy))
    if any(volume.book.published for volume in config.volumes.values()):
        cause = f"the series is published, and it is not clear which of these are the {had} of its last build"
        remedy = "Make the edit in two steps, with a build after each: first change the volumes, then add the new ones."
        raise BadInput(printing.overrides.blamed(cause, remedy))


def _is_kept(was: Record, now: Record | None) -> bool:
    """Whether a record is an earlier one, or differs from it only by a mended text."""
    if now and (is_mended(was) or is_mended(now)):
        return walls_and_ends(was) == walls_and_ends(now)
    return was == now


def _first_lost(volume: Volume, orders: Sequence[Order], edition: Edition, kept: Selection) -> int | None:
    """The index of the first maze of an earlier volume that the orders would not print under its number."""
    pairs = zip(volume.mazes, chain(map(kept.record, orders), repeat(None)))
    return next((n for n, (index, record) in enumerate(pairs) if not _is_kept(edition.records[index], record)), None)


def check_counts_from_format_1(config: Config, request: Request, edition: Edition, kept: Selection) -> None:
    """Refuses to lengthen a chapter of 0.1.0, where one with no count had ten mazes, however many its shapes."""
    if not edition.latest or edition.latest.request:
        return
    for volume in edition.latest.volumes.values():
        if not (number := request.volumes.number_of(volume)):
            continue
        printing, traces = config.volumes[number], request.chapters[number]
        if not printing.book.published and _first_lost(volume, request.orders[number], edition, kept) is None:
            continue
        for new, old in paired(traces, volume.chapters, is_class=False).items():
            now, then, key = traces[new], volume.chapters[old], printing.book.chapter_key(new)
            has_count = printing.tree.has((*key, "count"))
            if now.keys == then.keys and then.mazes == USUAL_COUNT < now.mazes and not has_count:
                cause = f"this chapter had {USUAL_COUNT} mazes, and with no count it would now have {now.mazes}"
                remedy = f"To keep the book as it was, add count: {USUAL_COUNT}. For all, add count: {now.mazes}."
                raise _refused(printing, cause, remedy, key)


def if_still_listed(latest: Build, drawn_as: Iterable[int]) -> str:
    """More of a remedy for a volume that is left out, if another is new and may be meant for it."""
    remedy = " If it is still listed, change its title, its ISBN and its place in separate builds."
    return "" if all(map(latest.volume_drawn_as, drawn_as)) else remedy


def _check_published_volumes(config: Config, request: Request, latest: Build, way_out: str) -> None:
    """Refuses to drop or renumber a published volume, or to give its ISBN to other mazes."""
    published = {number: printing for number, printing in config.volumes.items() if printing.book.published}
    for was, volume in latest.volumes.items() if published else ():
        number = request.volumes.number_of(volume)
        if not number:
            remedy = f"Undo the edit, and put new volumes at the end. To leave it out, {way_out}."
            remedy += if_still_listed(latest, request.volumes.drawn_as.values())
            cause, first = f"the series is published, and this would drop volume {was}", config.volumes[1]
            raise BadInput(first.tree.problem(Refusal(cause, remedy, ("volumes" if first.in_series else "published",))))
        if number != was and number in published:
            cause = f"the series is published, and this would renumber volume {was} as volume {number}"
            remedy = (
                "Keep the published volumes in their order, and put new ones at the end. "
                f"To renumber them, {way_out} for one build: each keeps its mazes."
            )
            raise BadInput(published[number].overrides.blamed(cause, remedy))
        for other, printing in published.items():
            if other != number and volume.trace and set(volume.trace.isbns) & set(request.volumes.traces[other].isbns):
                cause = f"the series is published, and this would give the ISBN of volume {was} to other mazes"
                raise _refused(
                    printing, cause, f"Give each volume its own ISBN back, or {way_out} for one build.", ("isbn",)
                )


def check_published(config: Config, request: Request, edition: Edition, kept: Selection) -> None:
    """Refuses an edit after which a published volume would not begin with the mazes of its last build."""
    if not edition.latest:
        return
    way_out = "--set published=false" if config.trial else "set published: false"
    _check_published_volumes(config, request, edition.latest, way_out)
    for volume in edition.latest.volumes.values():
        if not (number := request.volumes.number_of(volume)) or not config.volumes[number].book.published:
            continue
        orders = request.orders[number]
        if (lost := _first_lost(volume, orders, edition, kept)) is not None:
            order = orders[min(lost, len(orders) - 1)]
            is_reseeded = "seed" in differences(order.recipe.key, edition.records[volume.mazes[lost]]["recipe"])
            cause = f"the book is published, and this would change, renumber or drop maze {lost + 1}"
            remedy = f"Undo the edit, and put new mazes in a new chapter at the end. For other mazes, {way_out}."
            refusal = Refusal(cause, remedy, ("seed",) if is_reseeded else order.key)
            raise BadInput(config.volumes[number].problem(refusal.settled_by(Edit(("published",), False))))
