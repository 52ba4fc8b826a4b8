"""The preflight of a PDF with no config: what it is must be told from its name, its size and the files beside it."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from bookbuilder.base.errors import BadInput
from bookbuilder.base.folders import folded
from bookbuilder.base.progress import Progress
from bookbuilder.catalog.print_rules import Printer
from bookbuilder.pipeline.check.report import COVER, INTERIOR, KEY, Report
from bookbuilder.proof.examination import preflight, preflight_cover
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.preflight.cover import looks_like_cover
from bookbuilder.proof.preflight.pages import Expected
from bookbuilder.proof.reading.document import OpenPdf, opened


def check_alone(path: Path, named: Sequence[Path], printer: Printer, progress: Progress) -> Report:
    """`named` has all the PDFs of the run, among which a cover may have its interior."""
    with opened(path) as doc, ExitStack() as stack:
        if likely_part(doc) != COVER:
            findings = preflight(doc, printer, tick=progress("Checking", len(doc)))
            return Report(path, INTERIOR, printer, len(doc), findings)
        interior = interior_for(path, named, stack)
        pages = len(interior) if interior and printer.is_service else 0
        return Report(path, COVER, printer, pages, _in_likeliest_binding(doc, interior, printer))


def _in_likeliest_binding(cover: OpenPdf, interior: OpenPdf | None, printer: Printer) -> list[Finding]:
    """A file does not say how it will be bound, so the first binding that its size suits is taken."""
    bindings = dict.fromkeys(stock.binding for stock in printer.stocks)
    tries = [preflight_cover(cover, interior, printer, Expected(binding=binding)) for binding in bindings]
    suited = (findings for findings in tries if not any(one.rule in ("trim", "cover-size") for one in findings))
    return next(suited, tries[0])


def likely_part(doc: OpenPdf) -> str:
    stem = folded(doc.path.stem)
    if stem.endswith(COVER) or looks_like_cover(doc):
        return COVER
    return KEY if stem.endswith(KEY) else INTERIOR


def interior_for(cover: Path, named: Sequence[Path], stack: ExitStack) -> OpenPdf | None:
    """The interior of the same name; failing that, the only one that was named with the cover."""
    stem = cover.stem[: -len(COVER)] if folded(cover.stem).endswith(COVER) else None
    namesakes = [path for path in named if path.stem == stem]
    beside = [cover.with_name(stem + cover.suffix)] if stem else []
    others = [path for path in named if path != cover]
    for path in [*namesakes, *beside, *(others if len(others) == 1 else [])]:
        with suppress(BadInput):  # it is missing, or is reported when it is checked itself
            doc = stack.enter_context(opened(path))
            if likely_part(doc) == INTERIOR:
                return doc
    return None
