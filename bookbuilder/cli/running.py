"""Runs a build, an export, a preview or `quick`, and reports on it."""

import secrets
import time
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from bookbuilder.base import files
from bookbuilder.base.errors import BadInput, BookError, Place, counted
from bookbuilder.base.words import for_shell
from bookbuilder.cli.console import Console
from bookbuilder.config.load import Config, load
from bookbuilder.config.quick import as_typed, quick_config, quick_rereader
from bookbuilder.pipeline import batch, outputs
from bookbuilder.pipeline.batch import quick_sheets
from bookbuilder.pipeline.build import Built, Made, Maker, PublicMaker
from bookbuilder.pipeline.open_book import with_what_follows

POLL_SECONDS = 0.25
_MOST_NAMED = 4  # files in a message
_SUMMARY_HEADINGS = ("Config", "Result", "Books", "Pages", "Mazes")


class Runner:
    """Makes the files of some configs, once or at every save. `job` holds the other fields of a BuildJob."""

    def __init__(
        self, maker: Maker | PublicMaker, configs: Sequence[Path], settings: Sequence[str], quiet: bool, **job: Any
    ) -> None:
        self.paths, self.settings = configs, settings
        self.job = batch.BuildJob(maker, **job)
        self.console = Console(quiet)
        self.stamps: dict[Path, object] = {}  # of each file that the last run read

    def once(self) -> int:
        outcomes: dict[Path, Built | BookError | None] = dict.fromkeys(batch.config_files(self.paths))
        self.stamps = {path: files.stamp(path) for path in outcomes}
        configs: list[Config] = []
        read: dict[Path, Place] = {}  # also by the configs that fail
        for path in outcomes:
            reads: dict[Path, Place] = {}
            try:
                configs.append(load(path, self.settings, reads))
                for account in configs[-1].accounts_of_lists:
                    self.console.say(account)
            except BookError as error:
                failure = type(error)(*with_what_follows(error.problems, path, self.settings, fresh=self.job.fresh))
                outcomes[path] = failure
                self.console.complain(failure)
            read |= reads
        self.stamps = {path: files.stamp(path) for path in read} | self.stamps
        with self.console.progress() as progress, closing(batch.run(configs, self.job, progress, read)) as running:
            for config, outcome in running:
                outcomes[config.path] = outcome
                if isinstance(outcome, BookError):
                    self.console.complain(outcome)
                else:
                    self._report(config, outcome)
                    self.job = self.job._replace(fresh=False)  # watching starts an edition over only once
        if len(outcomes) > 1:
            self.console.say("")
            self.console.table([_SUMMARY_HEADINGS, *map(_row, outcomes, outcomes.values())])
        return max((outcome.status for outcome in outcomes.values() if isinstance(outcome, BookError)), default=0)

    def _report(self, config: Config, built: Built) -> None:
        say, warn, edition = self.console.say, self.console.complain, config.edition_path
        for problem in built.notes:
            warn(f"Note: {problem}")
        if built.backup:
            say(f"The earlier edition is now {built.backup}.")
        if built.edition == "unrecorded":
            warn(
                f"Note: the mazes were not recorded in {edition}, because its folder is read-only.\n"
                "  To keep them for a reprint, copy the config to a folder that you can write to, and build there."
            )
        elif built.edition == "created":
            advice = f"For a reprint, keep it with {config.path} and any images or fonts of your own."
            say(f"Recorded the mazes in {edition}. {advice}")
        elif built.kept:
            say(f"Kept {counted(built.kept, 'maze')} from {edition}.")
        if built.outdated:
            say(_moved(built, self.job.folder / files.OUTDATED))
        for made in built.books:
            say(_wrote(made))

    def _watched(self) -> Iterable[Path]:
        with suppress(BookError):
            yield from batch.config_files(self.paths)
        yield from self.stamps

    def watch(self) -> int:
        self.job = self.job._replace(held={})
        try:
            while True:
                try:
                    self.once()
                except BookError as error:
                    self.console.complain(error)
                self.console.say("Watching for changes. Ctrl-C stops.")
                while all(files.stamp(path) == self.stamps.get(path) for path in self._watched()):
                    time.sleep(POLL_SECONDS)
                time.sleep(POLL_SECONDS)  # an editor may save in several steps
                self.stamps = {}
        except KeyboardInterrupt:
            return 0


def _names(paths: Sequence[Path]) -> str:
    return ", ".join(map(str, paths)) if len(paths) <= _MOST_NAMED else f"{len(paths)} files, {paths[0]} to {paths[-1]}"


def _moved(built: Built, folder: Path) -> str:
    old, new = built.outdated, [path for made in built.books for path in made.files]
    which = _names(old) if len(old) <= _MOST_NAMED else f"{len(old)} earlier files, such as {old[0].name},"
    if outputs.has_other_exports(old, new):
        return f"Moved {which} to {folder}: the mazes have changed. Export or preview again for new ones."
    return f"Moved {which} to {folder}: no longer what the config gives."


def _wrote(made: Made) -> str:
    tiles = f" on {made.tiles} sheets to join" * bool(made.tiles)
    return f"Wrote {_names(made.files)}: {counted(made.pages, 'page')}{tiles}, {counted(made.mazes, 'maze')}."


def _row(path: Path, outcome: Built | BookError | None) -> tuple[str, ...]:
    if not isinstance(outcome, Built):
        return str(path), "failed", "", "", ""
    totals = (len(outcome.books), sum(book.pages for book in outcome.books), sum(book.mazes for book in outcome.books))
    return str(path), "done", *map(str, totals)


def run_quick(keys: Sequence[str], folder: Path, jobs: int, quiet: bool) -> int:
    """Makes worksheets from KEY=VALUE words, and says how to get the same ones again."""
    console, new_seed = Console(quiet), str(10**7 + secrets.randbelow(9 * 10**7))  # of eight digits
    try:
        config = quick_config(keys, new_seed)
        for account in config.accounts_of_lists:
            console.say(account)
        with console.progress() as progress:
            built = quick_sheets(config, quick_rereader(keys, config, new_seed), folder, jobs, progress)
    except BadInput as error:
        raise BadInput(*map(as_typed, error.problems)) from None
    for problem in built.notes:
        console.complain(f"Note: {as_typed(problem)}")
    for made in built.books:
        console.say(_wrote(made))
    again = [*keys, f"seed={new_seed}"] if config.own_seed == new_seed else keys
    console.say(f"The seed is {config.own_seed}. For the same sheets again:")
    console.say(f"  bookbuilder quick {' '.join(map(for_shell, again))}")
    return 0
