"""From paths to findings: the preflight of each PDF and, where its config is known, the proof in ink."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, BookError, counted
from bookbuilder.base.files import folded, is_config_file
from bookbuilder.base.geometry import INCH, Box, Transform
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.catalog.printers import HOME, PRINTERS, Printer
from bookbuilder.config.load import Config, Printing, load
from bookbuilder.diagrams.styles import STYLES
from bookbuilder.paint.documents import documents
from bookbuilder.pipeline import batch
from bookbuilder.pipeline.build import pdf_names
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.pipeline.planning import Planner
from bookbuilder.plan.plan import Placement, Plan, at_full_size, imposed, placements
from bookbuilder.proof.cover_rules import looks_like_cover
from bookbuilder.proof.examination import examine, preflight, preflight_cover
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.printed import Printed, Signpost
from bookbuilder.proof.ink.table import Listed, prove_table
from bookbuilder.proof.page_rules import Expected, interior_of
from bookbuilder.proof.reading.document import OpenPdf, opened
from bookbuilder.puzzles.kinds import answers_to
from bookbuilder.render.pdf import pdf

_LABEL_MARGIN = 0.25  # of a marker's box, which leaves out the ring round its label
INTERIOR, KEY, COVER = "", "-answers", "-cover"  # the parts of a book, as what each adds to its file's stem
_NAMES_SHOWN = 6  # of the files that a config builds, in a message


def _printed(where: Placement) -> Printed:
    slot, entry, signposts = where.slot, where.slot.entry, []
    at = where.at._replace(scale=1)  # markers are in points already
    for marker in slot.fitted.markers:
        if arrow := marker.arrow:
            word = marker.box.inset(_LABEL_MARGIN * marker.box.width) if marker.label else marker.word
            shaft, tip = tuple(map(at.point, arrow.shaft)), at.point(arrow.tip)
            signposts.append(Signpost(shaft, tip, slot.fitted.arrow, at.box(marker.box), word and at.box(word)))
    return Printed(
        entry.number,
        entry.puzzle,
        where.page,
        where.at,
        answer=slot.answer,
        closed=not (slot.answer or entry.show_ends),
        as_roads=STYLES[entry.diagram.style].along_paths,
        sideways=where.sideways,
        signposts=tuple(signposts),
        zoom=where.zoom,
        cutting=where.cutting,
        has_tokens=not entry.is_route_only,
        has_guide=entry.order.has_guide and not slot.answer,
    )


def printed_mazes(plan: Plan, in_key: bool = False) -> list[Printed]:
    """The mazes and answers of a plan's interior, or of its separate key."""
    return [_printed(where) for where in placements(plan) if where.in_key == in_key]


def listed_in_table(plan: Plan) -> Iterator[Listed]:
    """What a key's marking table must say. Names and answers are taken from each sheet, and not from the table."""
    names, answers = dict[int, tuple[int, Box | None]](), defaultdict[int, list[tuple[int, Box | None]]](list)
    enlarged = Transform(plan.key.slots.design.page.zoom)
    for page in plan.key.outline:
        for cell in page.table.cells:
            box = enlarged.box(cell.box)
            names |= dict.fromkeys(cell.name_of, (page.number, box))
            for number in cell.answer_of:
                answers[number].append((page.number, box))
            if not (cell.name_of or cell.answer_of):
                is_leftward = cell.kind.face.runs_leftward(cell.text)
                yield Listed(page.number, box, cell.text, "a number or a heading", is_leftward)
    nowhere = 1, None
    for entry in plan.entries if plan.key and plan.key.outline[0].table.cells else ():
        is_leftward = plan.design.type.small.face.runs_leftward(entry.pupil)
        sheet, place = names.get(entry.number, nowhere)
        yield Listed(sheet, place, entry.pupil, f"the pupil of maze {entry.number}", is_leftward)
        for n, (where, answer) in enumerate(zip_longest(answers[entry.number], answers_to(entry.puzzle)), 1):
            sheet, place = where or nowhere
            yield Listed(sheet, place, answer or "", f"answer {n} to maze {entry.number}")


@dataclass(frozen=True)
class Report:
    path: Path
    part: str
    printer: Printer
    pages: int  # for a cover, those that its spine was measured for; 0 if they are unknown
    findings: Sequence[Finding]
    config: Path | None = None
    puzzles: int = 0  # proved in ink
    answers: int = 0
    stale: bool = False  # the config would now build another file


Outcomes = Iterator[Config | Report | BookError]
"""Each config as it is read, and what came of each PDF."""


class CheckJob(NamedTuple):
    printer: Printer | None  # in place of the book's
    book: Path | None  # the config of the PDFs that are named
    folder: Path  # where the configs that are named have built theirs
    settings: Sequence[str]
    jobs: int


def is_config(path: Path) -> bool:
    """Whether a path names a config, with or without its ending, or a folder of configs."""
    is_named_so = path.suffix.lower() in (".yaml", ".yml") or os.path.isfile(f"{path}.yaml")
    return is_named_so or os.path.isdir(path) or is_config_file(path)


def check(paths: Sequence[Path], job: CheckJob, progress: Progress) -> Outcomes:
    """Checks the PDFs that are named, then those of the configs. One that cannot be checked does not stop the rest."""
    pdfs = list(dict.fromkeys(path for path in paths if not is_config(path)))
    with Workers(job.jobs) as workers:
        if job.book:
            yield from _check_with_config(job.book, pdfs, job, workers, progress)
        else:
            yield from _each(partial(_check_alone, named=pdfs, printer=job.printer or HOME, progress=progress), pdfs)
        configs = []
        for path in filter(is_config, paths):
            try:
                configs += batch.config_files([path])
            except BookError as error:
                yield error
        for path in dict.fromkeys(configs):
            yield from _check_with_config(path, None, job, workers, progress)


def _each(check_one: Callable[[Path], Report], pdfs: Iterable[Path]) -> Outcomes:
    for path in pdfs:
        try:
            yield check_one(path)
        except BookError as error:
            yield error


def _check_with_config(
    path: Path, named: Sequence[Path] | None, job: CheckJob, workers: Workers, progress: Progress
) -> Outcomes:
    """Checks the `named` PDFs against a config; or with None, all that it has built."""
    try:
        if not os.path.isdir(path):
            [path] = batch.config_files([path])  # its ending may be left off
        yield (config := load(path, job.settings))
        if named is not None:
            yield from _each(_Checker(config, named, job.printer, workers, progress).check, named)
            return
        built = [job.folder / name for printing in config.printings for name in pdf_names(printing)]
        if missing := list(filter(_is_missing, built)):
            more = f", nor {counted(len(missing) - 1, 'other')}" if len(missing) > 1 else ""
            cause = f"there is no such file{more} that {config.path} builds"
            remedy = "Build the book first, and give check the same -o and --set as the build."
            yield BadInput.at(missing[0], cause, remedy)
        if pdfs := [one for one in built if one not in missing]:
            yield from _each(_Checker(config, pdfs, job.printer, workers, progress).check_built, pdfs)
    except BookError as error:
        yield error


def _is_missing(path: Path) -> bool:
    with suppress(OSError):  # opening it will say what is wrong
        return not path.exists()
    return False


def _check_alone(path: Path, named: Sequence[Path], printer: Printer, progress: Progress) -> Report:
    """The preflight of a PDF with no config. `named` has all the PDFs of the run, where a cover's interior may be."""
    with opened(path) as doc:
        if _likely_part(doc) != COVER:
            findings = preflight(doc, printer, tick=progress("Checking", len(doc)))
            return Report(path, INTERIOR, printer, len(doc), findings)
        interior = _interior_for(path, named)
        # A file does not say how it will be bound, so the first binding that its size suits is taken.
        bindings = dict.fromkeys(stock.binding for stock in printer.stocks)
        tries = [preflight_cover(doc, interior, printer, Expected(binding=binding)) for binding in bindings]
        suited = (findings for findings in tries if not any(one.rule in ("trim", "cover-size") for one in findings))
        pages = len(interior) if interior and printer.is_service else 0
        return Report(path, COVER, printer, pages, next(suited, tries[0]))


def _likely_part(doc: OpenPdf) -> str:
    """Which part of a book a file is, by its name and its size."""
    stem = folded(doc.path.stem)
    if stem.endswith(COVER) or looks_like_cover(doc):
        return COVER
    return KEY if stem.endswith(KEY) else INTERIOR


def _interior_for(cover: Path, named: Sequence[Path], last: OpenPdf | None = None) -> OpenPdf | None:
    """The interior of the same name, or else the only one named with the cover. `last` is one already read.

    It is returned closed, since a cover needs only the number and sizes of its pages.
    """
    stem = cover.stem[: -len(COVER)] if folded(cover.stem).endswith(COVER) else None
    namesakes = [path for path in named if path.stem == stem]
    beside = [cover.with_name(stem + cover.suffix)] if stem else []
    others = [path for path in named if path != cover]
    for path in [*namesakes, *beside, *(others if len(others) == 1 else [])]:
        if last and last.path == path:
            return last
        with suppress(BadInput), opened(path) as doc:  # it is missing, or is reported when it is checked itself
            if _likely_part(doc) == INTERIOR:
                return doc
    return None


class _Checker:
    """Holds PDFs against the book that a config makes. `named` has them all, and `printer` overrides the book's."""

    def __init__(
        self, config: Config, named: Sequence[Path], printer: Printer | None, workers: Workers, progress: Progress
    ) -> None:
        self._mazes = OpenBook(config.path).update(config, workers, progress, strict=True)
        self._config, self._named, self._printer = self._mazes.config, named, printer
        self._workers, self._progress = workers, progress
        self._last: tuple[Printing, Plan] | None = None
        self._interior: OpenPdf | None = None  # the last that was checked

    def check(self, path: Path, meanwhile: Callable[[], object] = lambda: None) -> Report:
        """Checks one PDF. `meanwhile` is work for this process, if it would otherwise wait for the workers."""
        with opened(path) as doc:
            printing, part = self._identified(doc)
            plan, config = self._plan(printing), self._config.path
            printer = HOME if part == KEY else self._printer or PRINTERS[printing.book.printer]
            planned, expect = len(plan.key if part == KEY else imposed(plan)), _expected(printing, plan, part)
            if part == COVER:
                interior = _interior_for(path, self._named, self._interior)
                pages = (len(interior) if interior else planned) if printer.is_service else 0
                return Report(path, part, printer, pages, preflight_cover(doc, interior, printer, expect), config)
            self._interior = doc if _likely_part(doc) == INTERIOR else self._interior
            printed = [one for one in printed_mazes(plan, in_key=part == KEY) if one.page <= len(doc)]
            book, tick = interior_of(doc, printer, expect), self._progress("Checking", len(doc))
            findings = examine(doc, book, printed, self._workers, tick, meanwhile)
            findings += prove_table(doc, listed_in_table(plan) if part == KEY else ())
        if len(doc) != planned:
            findings.append(Finding(None, "planned-pages", counted(len(doc), "page"), f"the config makes {planned}"))
        findings.sort(key=lambda finding: finding.page or 0)
        answers = sum(one.answer for one in printed)
        return Report(path, part, printer, len(doc), findings, config, len(printed) - answers, answers)

    def check_built(self, path: Path) -> Report:
        """Checks a file that stands where the build left it. If it passes, it is also compared with a new build."""
        is_stale = cache(partial(self._would_differ, path))

        def compare_ahead() -> None:
            with suppress(BookError):  # it comes again below, if the comparison is wanted
                is_stale()

        report = self.check(path, compare_ahead)
        return replace(report, stale=not report.findings and is_stale())

    def _plan(self, printing: Printing) -> Plan:
        """A printing's plan. Only the last is kept, as the files of a series come up one printing at a time."""
        if self._last is None or self._last[0] is not printing:
            mazes, seed = self._mazes.by_volume[printing.volume], self._mazes.request.seed
            plan = Planner().plan(printing, mazes, seed, self._workers)
            if plan.refusals:
                raise BadInput(*printing.problems(plan.refusals))
            self._last = printing, plan
        return self._last[1]

    def _would_differ(self, path: Path) -> bool:
        """Whether building again would change a file, as after a typo was fixed."""
        printing = next(one for one in self._config.printings if path.name in pdf_names(one))
        with printing.raising_problems():
            return pdf(documents(self._plan(printing))[path.stem.removeprefix(printing.stem)]) != path.read_bytes()

    def _identified(self, doc: OpenPdf) -> tuple[Printing, str]:
        """Which printing a file is of, and which part."""
        printings = self._config.printings
        for printing in printings:
            for name in pdf_names(printing):
                if folded(name) == folded(doc.path.name):
                    return printing, Path(name).stem.removeprefix(printing.stem)
        if len(printings) == 1:  # the file was renamed
            printing, plan, part = printings[0], self._plan(printings[0]), _likely_part(doc)
            if part == INTERIOR and len(doc) == len(plan.key) != len(imposed(plan)):
                return printing, KEY
            return printing, part if f"{printing.stem}{part}.pdf" in pdf_names(printing) else INTERIOR
        names = [name for printing in printings for name in pdf_names(printing)]
        cause = f"{self._config.path} makes several books, and this file's name does not say which it is"
        shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else ".")
        raise BadInput.at(doc.path, cause, f"Name it as the build did: {shown}")


def _expected(printing: Printing, plan: Plan, part: str) -> Expected:
    book, page = printing.book, plan.design.page
    expect = Expected(book.trim, book.paper, book.binding, page.right_to_left)
    if part == COVER:
        return replace(expect, pages=len(imposed(plan)), spine=book.cover.spine if book.cover else None)
    if part == KEY or book.is_tiled:  # single sheets, even for a booklet
        for sheet in (at_full_size(plan.key) if part == KEY else imposed(plan))[:1]:
            return replace(expect, trim=(sheet.size[0] / INCH, sheet.size[1] / INCH), binding="paperback")
    return expect
