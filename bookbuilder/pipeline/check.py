"""From paths to findings: the preflight of each PDF and, where its config is known, the proof in ink."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, BookError, Place, Problem, counted
from bookbuilder.base.files import folded
from bookbuilder.base.geometry import INCH, Transform
from bookbuilder.base.progress import Progress, silent
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.printers import HOME, PRINTERS, Printer
from bookbuilder.config.load import Config, Printing, load
from bookbuilder.figures.ends.markers import Fit
from bookbuilder.figures.styles import STYLES
from bookbuilder.paint.documents import documents
from bookbuilder.pipeline import batch
from bookbuilder.pipeline.books import pdf_names, planned
from bookbuilder.pipeline.counts import with_counts
from bookbuilder.pipeline.mazes.gather import gather
from bookbuilder.plan.paging.imposition import imposed, placements
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.examination import examine
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.markers import Signpost
from bookbuilder.proof.ink.prove import Printed
from bookbuilder.proof.preflight.checks import preflight, preflight_cover
from bookbuilder.proof.preflight.cover import looks_like_cover
from bookbuilder.proof.preflight.pages import Expected, interior_of
from bookbuilder.proof.reading.document import OpenPdf, opened
from bookbuilder.render.pdf import pdf as as_pdf

INTERIOR, KEY, COVER = "", "-answers", "-cover"  # what each kind of file adds to the stem


@dataclass(frozen=True)
class Report:
    path: Path
    kind: str
    printer: Printer
    pages: int  # for a cover, those that its spine was measured for; 0 if they are unknown
    findings: Sequence[Finding]
    config: Path | None = None
    puzzles: int = 0  # proved in ink
    answers: int = 0
    stale: bool = False  # the config would now build another file


class CheckJob(NamedTuple):
    printer: Printer | None = None  # in place of the book's
    book: Path | None = None  # the config of the PDFs that are named
    folder: Path = Path("output")  # where the configs that are named have built theirs
    settings: Sequence[str] = ()
    jobs: int = 1


def is_config(path: Path) -> bool:
    with suppress(OSError):
        return path.suffix.lower() in (".yaml", ".yml") or path.is_dir() or Path(f"{path}.yaml").is_file()
    return False


def check(paths: Sequence[Path], job: CheckJob, progress: Progress = silent) -> Iterator[Report | BookError]:
    """What came of each file. One that cannot be checked does not stop the rest."""
    pdfs = list(dict.fromkeys(path for path in paths if not is_config(path)))
    with Workers(job.jobs) as workers:
        if job.book:
            yield from _of_book(job.book, pdfs, job, workers, progress)
        else:
            for path in pdfs:
                try:
                    yield _alone(path, pdfs, job.printer or HOME, progress)
                except BookError as error:
                    yield error
        configs = []
        for path in filter(is_config, paths):
            try:
                configs += batch.config_files([path])
            except BookError as error:
                yield error
        for path in dict.fromkeys(configs):
            yield from _of_book(path, None, job, workers, progress)


def _kind(doc: OpenPdf) -> str:
    stem = folded(doc.path.stem)
    if stem.endswith(COVER) or looks_like_cover(doc):
        return COVER
    return KEY if stem.endswith(KEY) else INTERIOR


def _interior_for(cover: Path, named: Sequence[Path], stack: ExitStack) -> OpenPdf | None:
    """The interior of the same name; failing that, the only one that was named with the cover."""
    stem = cover.stem[: -len(COVER)] if folded(cover.stem).endswith(COVER) else None
    namesakes = [path for path in named if path.stem == stem]
    beside = [cover.with_name(stem + cover.suffix)] if stem else []
    others = [path for path in named if path != cover]
    for path in [*namesakes, *beside, *(others if len(others) == 1 else [])]:
        with suppress(BadInput):  # it is missing, or is reported when it is checked itself
            doc = stack.enter_context(opened(path))
            if _kind(doc) == INTERIOR:
                return doc
    return None


def _alone(path: Path, named: Sequence[Path], printer: Printer, progress: Progress) -> Report:
    with opened(path) as doc, ExitStack() as stack:
        if _kind(doc) != COVER:
            findings = preflight(doc, printer, tick=progress("Checking", len(doc)))
            return Report(path, INTERIOR, printer, len(doc), findings)
        interior = _interior_for(path, named, stack)
        # A file does not say how it will be bound, so the binding that suits it best is taken.
        bindings = dict.fromkeys(stock.binding for stock in printer.stocks)
        tries = [preflight_cover(doc, interior, printer, Expected(binding=binding)) for binding in bindings]
        findings = next((found for found in tries if not {"trim", "cover-size"} & {f.rule for f in found}), tries[0])
        return Report(path, COVER, printer, len(interior) if interior and printer.is_service else 0, findings)


class _Book:
    """A config with its edition's mazes. A series is planned one printing at a time, as its files come up."""

    def __init__(self, config: Config, workers: Workers, progress: Progress) -> None:
        self.config, self.workers = with_counts(config), workers
        self.gathered = gather(self.config, False, workers, progress)
        self._last: tuple[Printing, Plan] | None = None

    def plan(self, printing: Printing) -> Plan:
        if self._last is None or self._last[0] is not printing:
            mazes, seed = self.gathered.mazes[printing.volume], self.gathered.seed
            self._last = printing, planned(printing, mazes, seed, self.workers)
        return self._last[1]

    def would_differ(self, path: Path) -> bool:
        """Whether building again would change a file, as after a typo was fixed."""
        printing = next(p for p in self.config.printings if path.name in pdf_names(p))
        with printing.placing():
            return as_pdf(documents(self.plan(printing))[path.stem.removeprefix(printing.stem)]) != path.read_bytes()


def _of_book(
    path: Path, pdfs: Sequence[Path] | None, job: CheckJob, workers: Workers, progress: Progress
) -> Iterator[Report | BookError]:
    """Checks the PDFs given, or else all that the config builds."""
    try:
        config = load(path, job.settings)
        if pdfs is None:
            built = [job.folder / name for printing in config.printings for name in pdf_names(printing)]
            pdfs = [pdf for pdf in built if _exists(pdf)]
            if missing := [pdf for pdf in built if pdf not in pdfs]:
                yield _not_built(config, missing)
        if not pdfs:
            return
        book = _Book(config, workers, progress)
    except BookError as error:
        yield error
        return
    for pdf in pdfs:
        is_stale: Callable[[], bool] = (lambda: False) if job.book else cache(partial(book.would_differ, pdf))
        try:
            report = _with_book(pdf, pdfs, book, job.printer, progress, partial(_ahead, is_stale))
            yield replace(report, stale=not report.findings and is_stale())
        except BookError as error:
            yield error


def _ahead(cached: Callable[[], object]) -> None:
    """Its result may not be wanted after all. If it is, so is its error, which then comes again."""
    with suppress(BookError):
        cached()


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return True  # opening it will say what is wrong


def _not_built(config: Config, missing: list[Path]) -> BadInput:
    more = f", nor {counted(len(missing) - 1, 'other')}" if missing[1:] else ""
    cause = f"there is no such file{more} that {config.path} builds"
    remedy = f"Build it first with `bookbuilder {config.path}`, and give check the same -o and --set as the build."
    return BadInput(Problem(Place(str(missing[0])), cause, remedy))


def _identified(doc: OpenPdf, config: Config) -> tuple[Printing, str | None]:
    """Which printing a file is of and, if its name says so, which of its files."""
    for printing in config.printings:
        for name in pdf_names(printing):
            if folded(name) == folded(doc.path.name):
                return printing, Path(name).stem.removeprefix(printing.stem)
    if len(config.printings) == 1:
        return config.printings[0], None
    names = [name for printing in config.printings for name in pdf_names(printing)]
    cause = f"{config.path} makes several books, and this file's name does not say which it is"
    remedy = f"Name it as the build did: {', '.join(names[:6])}{', ...' if names[6:] else '.'}"
    raise BadInput(Problem(Place(str(doc.path)), cause, remedy))


def _with_book(
    path: Path,
    named: Sequence[Path],
    source: _Book,
    printer: Printer | None,
    progress: Progress,
    meanwhile: Callable[[], None],
) -> Report:
    with opened(path) as doc, ExitStack() as stack:
        printing, kind = _identified(doc, source.config)
        book, plan = printing.book, source.plan(printing)
        pages = len(imposed(plan))
        if kind is None:
            kind = _guessed(doc, printing, plan, pages)
        printer = printer or PRINTERS[book.printer]
        expect = Expected(book.trim, book.paper, book.binding, plan.design.page.right_to_left)
        if kind == COVER:
            interior = _interior_for(path, named, stack)
            expect = replace(expect, pages=pages, spine=book.cover.spine if book.cover else None)
            findings = preflight_cover(doc, interior, printer, expect)
            pages = len(interior) if interior else pages
            return Report(path, kind, printer, pages if printer.is_service else 0, findings, source.config.path)
        if kind == KEY:
            printer, pages = HOME, len(plan.key)
            expect = replace(
                expect,
                trim=(plan.design.page.box.width / INCH, plan.design.page.box.height / INCH),
                binding="paperback",
            )

        printed = [one for one in printed_mazes(plan, kind == KEY) if one.page <= len(doc)]
        tick = progress("Checking", len(doc))
        findings = examine(doc, interior_of(doc, printer, expect), printed, source.workers, tick, meanwhile)
        if len(doc) != pages:
            findings.append(Finding(None, "planned-pages", counted(len(doc), "page"), f"the config makes {pages}"))
        findings.sort(key=lambda finding: finding.page or 0)
        answers = sum(one.answer for one in printed)
        return Report(path, kind, printer, len(doc), findings, source.config.path, len(printed) - answers, answers)


def _guessed(doc: OpenPdf, printing: Printing, plan: Plan, pages: int) -> str:
    """The kind of a renamed file, among those that the book has."""
    kind = _kind(doc)
    if kind == INTERIOR and len(doc) == len(plan.key) != pages:
        return KEY
    return kind if f"{printing.stem}{kind}.pdf" in pdf_names(printing) else INTERIOR


def _signposts(fitted: Fit, at: Transform) -> tuple[Signpost, ...]:
    return tuple(
        Signpost(tuple(map(at.point, arrow.shaft)), at.point(arrow.tip), fitted.arrow, at.box(box))
        for _, _, box, arrow, _, _ in fitted.markers
        if arrow
    )


def printed_mazes(plan: Plan, in_key: bool = False) -> list[Printed]:
    """The mazes of the interior, or of the separate key, as the proof takes them."""
    found = []
    for slot, is_key, page, at, sideways in placements(plan):
        entry, as_roads = slot.entry, STYLES[slot.entry.figure.style].along_paths
        closed = not (slot.answer or entry.show_ends)
        if is_key == in_key:
            posts = _signposts(slot.fitted, at._replace(scale=1))
            found.append(Printed(entry.number, entry.puzzle, page, at, slot.answer, closed, as_roads, sideways, posts))
    return found
