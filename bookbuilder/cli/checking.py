"""Runs the checks on the files named, and reports on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from bookbuilder.base.errors import BadInput, BookError, counted
from bookbuilder.base.words import one_of
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.cli.console import Console, blaming
from bookbuilder.config.load import Config
from bookbuilder.pipeline.check import COVER, KEY, CheckJob, Report, check, is_config
from bookbuilder.proof.ink.printed import RULES

MOST_OF_A_RULE = 5  # findings shown for one file; a fault in every page would bury the rest


def run_checks(paths: Sequence[Path], printer: str | None, quiet: bool, **options: Any) -> int:
    """Checks each file, and returns the exit status. `options` holds the other fields of a CheckJob."""
    _vet_options(paths, options["book"], options["settings"])
    with blaming(f"--printer {printer}"):
        job = CheckJob(None if printer is None else PRINTERS[one_of("printer", PRINTERS)(printer)], **options)
    console, status, assumed_home = Console(quiet), 0, False
    with console.progress() as progress:
        for outcome in check(paths, job, progress):
            if isinstance(outcome, BookError):
                console.complain(outcome)
                status = max(status, outcome.status)
            elif isinstance(outcome, Config):
                for account in outcome.accounts_of_lists:
                    console.say(account)
            else:
                _tell(outcome, console)
                status = max(status, 1 if outcome.findings else 0)
                assumed_home |= not (printer or outcome.config)
    if assumed_home and not quiet:
        services = ", ".join(name for name, one in PRINTERS.items() if one.is_service)
        remedy = f"For a service's, add --printer with one of {services}. To prove the mazes too, add --book CONFIG."
        console.complain(f"Note: no printer was named, so the rules were those for printing at home.\n  {remedy}")
    return status


def _vet_options(paths: Sequence[Path], book: Path | None, settings: Sequence[str]) -> None:
    if book and all(map(is_config, paths)):
        remedy = "Name a PDF too, or leave --book out to check all that a config built."
        raise BadInput.at(f"--book {book}", "this is the config of a PDF, and none is named", remedy)
    if settings and not book and not any(map(is_config, paths)):
        remedy = "Add --book CONFIG. To choose the printer for a PDF alone, use --printer."
        raise BadInput.at(f"--set {settings[0]}", "there is no config to change", remedy)


def _tell(report: Report, console: Console) -> None:
    if report.findings:
        console.complain("\n".join(_failure(report)))
    else:
        console.say(_success(report))
    if report.stale:
        remedy = "Unless you changed the PDF yourself, build it again before you upload it."
        console.complain(f"Note: {report.path} is not what {report.config} builds now.\n  {remedy}")


def _success(report: Report) -> str:
    if report.part == COVER:
        size = f"sized for {counted(report.pages, 'page')}" if report.pages else "its size not checked"
        return f"{report.path}: passed for {report.printer.in_a_sentence}: a cover, {size}."
    proved = [counted(n, noun) for n, noun in ((report.puzzles, "maze"), (report.answers, "answer")) if n]
    ink = f", with {' and '.join(proved)} proved in ink" if proved else ""
    key = "a key of " if report.part == KEY else ""
    return f"{report.path}: passed for {report.printer.in_a_sentence}: {key}{counted(report.pages, 'page')}{ink}."


def _failure(report: Report) -> Iterator[str]:
    seen = Counter[str]()
    for finding in report.findings:
        seen[finding.rule] += 1
        if seen[finding.rule] <= MOST_OF_A_RULE:
            yield f"{report.path}: {finding} [{finding.rule}]"
    left_out = [f"{n - MOST_OF_A_RULE} more of {rule}" for rule, n in seen.items() if n > MOST_OF_A_RULE]
    rest = f" Not shown: {', '.join(left_out)}." if left_out else ""
    yield f"{report.path}: failed for {report.printer.in_a_sentence}, with {counted(seen.total(), 'finding')}.{rest}"
    if seen.keys() & {*RULES, "planned-pages"}:
        remedy = "Give check the same --set as the build."
        yield f"  If {report.config} has changed since this was built, build it again. {remedy}"
