"""Holds PDFs against the book that their config makes."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from bookbuilder.base.errors import BadInput, BookError, Place, Problem, counted
from bookbuilder.base.folders import folded
from bookbuilder.base.geometry import INCH
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.print_rules import Printer
from bookbuilder.catalog.printers import HOME, PRINTERS
from bookbuilder.config.load import Config, Printing
from bookbuilder.paint.documents import documents
from bookbuilder.pipeline.check.alone import interior_for, likely_part
from bookbuilder.pipeline.check.printed import printed_mazes
from bookbuilder.pipeline.check.report import COVER, INTERIOR, KEY, Report
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.pipeline.pdfs import pdf_names
from bookbuilder.pipeline.planning import Planner
from bookbuilder.plan.paging.imposition import imposed
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.examination import examine, preflight_cover
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.preflight.pages import Expected, interior_of
from bookbuilder.proof.reading.document import OpenPdf, opened
from bookbuilder.render.pdf import pdf

_NAMES_SHOWN = 6


class Checker:
    """A config with its edition's mazes. `named` has the PDFs to check, and `printer` overrides the book's."""

    def __init__(
        self, config: Config, named: Sequence[Path], printer: Printer | None, workers: Workers, progress: Progress
    ) -> None:
        book = OpenBook(config.path)
        book.update(config, workers, progress, strict=True)
        self._config, self._gathered, self._named, self._printer = book.config, book.gathered, named, printer
        self._workers, self._progress = workers, progress
        self._last: tuple[Printing, Plan] | None = None

    def check(self, path: Path, meanwhile: Callable[[], object] = lambda: None) -> Report:
        """`meanwhile` is work for this process, if it would otherwise wait for the workers."""
        with opened(path) as doc:
            printing, part = self._identified(doc)
            printer = self._printer or PRINTERS[printing.book.printer]
            if part == COVER:
                return self._check_cover(doc, printing, printer)
            return self._check_pages(doc, printing, part, HOME if part == KEY else printer, meanwhile)

    def check_built(self, path: Path) -> Report:
        """For a file that stands where the build left it. If it passes, it is also compared with a new build."""
        is_stale = cache(partial(self._would_differ, path))

        def compare_ahead() -> None:
            with suppress(BookError):  # it comes again below, if the comparison is wanted
                is_stale()

        report = self.check(path, compare_ahead)
        return replace(report, stale=not report.findings and is_stale())

    def _plan(self, printing: Printing) -> Plan:
        """Only the last is kept: a series is planned one printing at a time, as its files come up."""
        if self._last is None or self._last[0] is not printing:
            mazes, seed = self._gathered.mazes[printing.volume], self._gathered.request.seed
            plan = Planner().plan(printing, mazes, seed, self._workers)
            if plan.refusals:
                raise BadInput(*printing.problems(plan.refusals))
            self._last = printing, plan
        return self._last[1]

    def _would_differ(self, path: Path) -> bool:
        """Whether building again would change a file, as after a typo was fixed."""
        printing = next(one for one in self._config.printings if path.name in pdf_names(one))
        with printing.placing():
            return pdf(documents(self._plan(printing))[path.stem.removeprefix(printing.stem)]) != path.read_bytes()

    def _identified(self, doc: OpenPdf) -> tuple[Printing, str]:
        """Which printing a file is of, and which part."""
        printings = self._config.printings
        for printing in printings:
            for name in pdf_names(printing):
                if folded(name) == folded(doc.path.name):
                    return printing, Path(name).stem.removeprefix(printing.stem)
        if len(printings) == 1:
            return printings[0], _part_of_renamed(doc, printings[0], self._plan(printings[0]))
        names = [name for printing in printings for name in pdf_names(printing)]
        cause = f"{self._config.path} makes several books, and this file's name does not say which it is"
        shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else ".")
        raise BadInput(Problem(Place(str(doc.path)), cause, f"Name it as the build did: {shown}"))

    def _check_cover(self, doc: OpenPdf, printing: Printing, printer: Printer) -> Report:
        plan = self._plan(printing)
        with ExitStack() as stack:
            interior = interior_for(doc.path, self._named, stack)
            pages = len(interior) if interior else len(imposed(plan))
            findings = preflight_cover(doc, interior, printer, _expected(printing, plan, COVER))
        return Report(doc.path, COVER, printer, pages if printer.is_service else 0, findings, self._config.path)

    def _check_pages(
        self, doc: OpenPdf, printing: Printing, part: str, printer: Printer, meanwhile: Callable[[], object]
    ) -> Report:
        plan = self._plan(printing)
        printed = [one for one in printed_mazes(plan, in_key=part == KEY) if one.page <= len(doc)]
        book = interior_of(doc, printer, _expected(printing, plan, part))
        findings = examine(doc, book, printed, self._workers, self._progress("Checking", len(doc)), meanwhile)
        pages = len(plan.key) if part == KEY else len(imposed(plan))
        if len(doc) != pages:
            findings.append(Finding(None, "planned-pages", counted(len(doc), "page"), f"the config makes {pages}"))
        findings.sort(key=lambda finding: finding.page or 0)
        answers = sum(one.answer for one in printed)
        return Report(doc.path, part, printer, len(doc), findings, self._config.path, len(printed) - answers, answers)


def _expected(printing: Printing, plan: Plan, part: str) -> Expected:
    book, page = printing.book, plan.design.page
    expect = Expected(book.trim, book.paper, book.binding, page.right_to_left)
    if part == COVER:
        return replace(expect, pages=len(imposed(plan)), spine=book.cover.spine if book.cover else None)
    if part == KEY:  # single pages, even for a booklet
        return replace(expect, trim=(page.box.width / INCH, page.box.height / INCH), binding="paperback")
    return expect


def _part_of_renamed(doc: OpenPdf, printing: Printing, plan: Plan) -> str:
    """Among the parts that the book has."""
    part = likely_part(doc)
    if part == INTERIOR and len(doc) == len(plan.key) != len(imposed(plan)):
        return KEY
    return part if f"{printing.stem}{part}.pdf" in pdf_names(printing) else INTERIOR
