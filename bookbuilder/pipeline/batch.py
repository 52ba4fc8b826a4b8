"""Runs builds: of several configs, where one that fails does not stop the rest, or of quick worksheets."""

import os
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base import files
from bookbuilder.base.errors import BadInput, BookError, Place, Problem, counted
from bookbuilder.base.workers import Progress, Workers, silent
from bookbuilder.config.keys.languages import is_phrase_file
from bookbuilder.config.load import Config
from bookbuilder.config.rereading import Rereader, of_file
from bookbuilder.pipeline.build import Built, Maker, PublicMaker, Staged, deliver, pdf_names, pdfs, stage
from bookbuilder.pipeline.open_book import OpenBook


class BuildJob(NamedTuple):
    maker: Maker | PublicMaker
    folder: Path
    fresh: bool = False
    records: bool = True  # whether new mazes go into the edition file
    jobs: int = 1
    held: dict[Path, OpenBook] | None = None  # for books that stay open from one run to the next


def config_files(paths: Sequence[Path]) -> list[Path]:
    """Folders give their YAML files; a file named twice counts once; .yaml may be left off.

    Files of phrases are passed over, unless there is nothing else.
    """
    found: list[Path] = []
    for path in paths:
        named = Path(f"{path}.yaml")
        one = named if os.path.isfile(named) and not os.path.exists(path) else path
        found += files.configs_in(path) or [one]
    found = [path for path in found if not is_phrase_file(path)] or found
    return list({path.absolute().parent.resolve() / path.name: path for path in found}.values())


def _check_names(configs: Sequence[Config]) -> None:
    owners: dict[str, Config] = {}
    problems = []
    for config in configs:
        names = [name for printing in config.printings for name in pdf_names(printing)]
        for name in [*names, str(config.edition_path.absolute())]:
            folded = files.folded(name)
            if folded in owners:
                cause = f"{name} would be written twice: by this and by {owners[folded].path}"
                problems.append(Problem(Place(str(config.path)), cause, "Rename a config or a variant."))
                break
            owners[folded] = config
    if problems:
        raise BadInput(*problems)


def _with_stand_ins(maker: PublicMaker, scratch: Path, workers: Workers, progress: Progress, config: Config) -> Staged:
    """Stages a class without its names. Its edition file is not even read, since mazes there may spell them."""
    from bookbuilder.config.pupils.stand_ins import with_stand_ins

    nameless, notes = with_stand_ins(config)
    nameless = replace(nameless, path=scratch / config.path.name)
    books, change, _ = stage(OpenBook(nameless.path), nameless, maker, scratch, False, workers, progress)
    return Staged(books, change._replace(notes=notes + change.notes), records=False)


def _attempt(job: BuildJob, scratch: Path, workers: Workers, progress: Progress, config: Config) -> Staged | BookError:
    book = OpenBook(config.path) if job.held is None else job.held.setdefault(config.path, OpenBook(config.path))
    try:
        if isinstance(job.maker, PublicMaker) and any(printing.book.pupils for printing in config.printings):
            return _with_stand_ins(job.maker, scratch, workers, progress, config)
        return stage(book, config, job.maker, scratch, job.fresh, workers, progress)
    except BadInput as error:
        rereader = of_file(config.path, config.settings)
        return BadInput(*book.with_remedies(error.problems, config, rereader, workers, job.fresh))
    except BookError as error:
        return error


def _in_common(config: Config, identities: frozenset[str], owners: dict[str, Config]) -> list[Problem]:
    """Notes on the mazes that an earlier config of the run gave too. `owners` gains the rest."""
    others = Counter(owners[identity].path for identity in identities if identity in owners)
    owners |= dict.fromkeys(identities - owners.keys(), config)
    seed = config.printings[0].tree.at(("seed",))
    remedy = "Unless they are meant to be one book, give each a seed of its own."
    return [
        seed.blamed(f"this and {other} give the same mazes: they have {counted(count, 'maze')} in common", remedy)
        for other, count in sorted(others.items())
    ]


def run(
    configs: Sequence[Config], job: BuildJob, progress: Progress = silent, also_read: Mapping[Path, Place] = {}
) -> Generator[tuple[Config, Built | BookError], None, None]:
    """Builds each config in turn. Raises BadInput, before anything is written, if two would write one file."""
    _check_names(configs)
    sizes = [sum(one.book.pages or sum(one.book.counts) for one in config.printings) for config in configs]  # in mazes
    spared = {**also_read, **{path: place for config in configs for path, place in config.reads.items()}}
    owners: dict[str, Config] = {}
    with files.scratch_folder() as scratch, Workers(job.jobs) as workers:
        attempt = partial(_attempt, job, scratch)
        # A config to a worker, unless one of them would hold up the rest.
        whole_configs = job.held is None and job.jobs > 1 and job.jobs * max(sizes, default=0) <= sum(sizes)
        attempts: Iterator[Staged | BookError]
        if whole_configs:
            attempts = workers.map(partial(attempt, Workers(), silent), configs, 0.005 * sum(sizes))
        else:
            attempts = map(partial(attempt, workers, progress), configs)
        tick = (progress if whole_configs else silent)("Building", len(configs))
        for config, staged in zip(configs, attempts):
            tick()
            yield config, staged if isinstance(staged, BookError) else _delivered(job, config, staged, spared, owners)


def _delivered(
    job: BuildJob, config: Config, staged: Staged, spared: Mapping[Path, Place], owners: dict[str, Config]
) -> Built | BookError:
    change = staged.change._replace(notes=staged.change.notes + _in_common(config, staged.change.identities, owners))
    if not (records := job.records and staged.records):
        change = change._replace(after=change.before, has_other_mazes=False)
    try:
        return deliver(config, staged._replace(change=change), job.folder, job.fresh and records, spared)
    except BookError as error:
        return error


def _under_free_stem(sources: Sequence[Path], stem: str, folder: Path) -> dict[Path, Path]:
    """Moves files to the first stem that is free (maze, maze-2, ...), so no sheets get the key of other sheets."""
    for own in (f"{stem}-{n}" if n > 1 else stem for n in count(1)):
        targets = {source: folder / (own + source.name.removeprefix(stem)) for source in sources}
        is_free = not any(os.path.lexists(folder / f"{own}{end}.pdf") for end in ("", "-answers", "-cover"))
        if is_free and files.add_new(targets):
            break
    return targets


def quick_sheets(config: Config, rereader: Rereader, folder: Path, jobs: int, progress: Progress) -> Built:
    """Builds worksheets that have no edition file, and never take the place of earlier ones."""
    with files.scratch_folder() as scratch, Workers(jobs) as workers:
        # An edition file of that name in the current folder is some other book's.
        config = replace(config, path=scratch / config.path.name)
        book = OpenBook(config.path)
        try:
            staged = stage(book, config, pdfs, scratch, False, workers, progress)
        except BadInput as error:
            raise BadInput(*book.with_remedies(error.problems, config, rereader, workers)) from None
        targets = _under_free_stem([path for made in staged.books for path in made.files], config.path.stem, folder)
    books = (made._replace(files=tuple(targets[path] for path in made.files)) for made in staged.books)
    return Built(tuple(books), 0, "unrecorded", notes=tuple(staged.change.notes))
