"""Several configs in one run: one that fails does not stop the rest."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bookbuilder import files, press
from bookbuilder.build import Built, Draft, deliver, draft
from bookbuilder.config.load import Config
from bookbuilder.errors import BadInput, BookError, Place, Problem
from bookbuilder.progress import Progress, silent
from bookbuilder.workers import Workers


class Job(NamedTuple):
    maker: press.Maker
    folder: Path
    fresh: bool = False
    records: bool = True  # whether new mazes go into the edition file
    jobs: int = 1


def config_files(paths: Sequence[Path]) -> list[Path]:
    """Folders give their YAML files; a file named twice counts once; .yaml may be left off."""
    found: list[Path] = []
    for path in paths:
        named = Path(f"{path}.yaml")
        inside = [named if os.path.isfile(named) and not os.path.exists(path) else path]
        with suppress(OSError):
            inside = sorted(
                p
                for p in path.iterdir()
                if p.suffix.lower() in (".yaml", ".yml") and not p.name.startswith((".", "~$"))
            )
        if not inside:
            raise BadInput(
                Problem(Place(str(path)), "this folder has no .yaml files", "`bookbuilder new NAME` writes one.")
            )
        found += inside
    return list({path.absolute().parent.resolve() / path.name: path for path in found}.values())


def _check_names(configs: Sequence[Config]) -> None:
    owners: dict[str, Config] = {}
    problems = []
    for config in configs:
        names = [name for printing in config.printings for name in press.pdf_names(printing)]
        for name in [*names, str(config.edition_path.absolute())]:
            folded = files.folded(name)
            if folded in owners:
                cause = f"{name} would be written twice: by this and by {owners[folded].path}"
                problems.append(Problem(Place(str(config.path)), cause, "Rename a config or a variant."))
                break
            owners[folded] = config
    if problems:
        raise BadInput(*problems)


def _attempt(job: Job, scratch: Path, workers: Workers, progress: Progress, config: Config) -> Draft | BookError:
    try:
        return draft(config, job.maker, scratch, job.fresh, workers, progress)
    except BookError as error:
        return error


def _delivered(job: Job, config: Config, drafted: Draft) -> Built | BookError:
    try:
        return deliver(config, drafted if job.records else drafted._replace(new_edition=None), job.folder, job.fresh)
    except BookError as error:
        return error


def run(configs: Sequence[Config], job: Job, progress: Progress = silent) -> Iterator[tuple[Config, Built | BookError]]:
    """Raises BadInput, before anything is written, if two would write one file."""
    _check_names(configs)
    sizes = [sum(chapter.count for p in config.printings for chapter in p.book.all_chapters) for config in configs]
    with files.writing(Path("the folder for temporary files")):
        temporary = TemporaryDirectory(prefix="bookbuilder-", ignore_cleanup_errors=True)
    with temporary as scratch, Workers(job.jobs) as workers:
        attempt = partial(_attempt, job, Path(scratch))
        # A config to a worker, unless one of them would hold up the rest.
        whole_configs = job.jobs > 1 and job.jobs * max(sizes, default=0) <= sum(sizes)
        if whole_configs:
            drafts = workers.map(partial(attempt, Workers(), silent), configs, 0.005 * sum(sizes))
        else:
            drafts = map(partial(attempt, workers, progress), configs)
        tick = (progress if whole_configs else silent)("Building", len(configs))
        for config, drafted in zip(configs, drafts):
            tick()
            yield config, drafted if isinstance(drafted, BookError) else _delivered(job, config, drafted)
