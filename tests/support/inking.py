"""Books to prove in ink, as they were built or spoiled."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pypdf
import pypdfium2
from making import plan_for
from spoiling import painted_page

from bookbuilder import build_book, load_config
from bookbuilder.base.geometry import INCH
from bookbuilder.pipeline.check import printed_mazes
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.ink.prove import prove
from bookbuilder.proof.reading.document import opened

GRIDS = ["square", "hexagon", "triangle", "circle", "octagon"]
WOVEN = ["square", "hexagon", "circle", "octagon"]
KINDS = [*GRIDS, *(f"woven {grid}" for grid in WOVEN)]
EVERY, WEAVE = f"count: 5, grid: {GRIDS}", f"count: 4, grid: {WOVEN}, weave: true"


@dataclass
class Book:
    path: Path
    plan: Plan

    def puzzle(self, number):
        return next(one for one in printed_mazes(self.plan) if one.number == number and not one.answer)

    def answer(self, number):
        return next(one for one in printed_mazes(self.plan) if one.number == number and one.answer)

    @cached_property
    def pages(self):
        return pypdf.PdfReader(self.path).pages

    def spoiled(self, printed, content):
        """Only its page is written out: to copy and read the rest would take far longer than the proof."""
        painted_page(self.pages[printed.page - 1], content, spoiled := self.path.with_name("spoiled.pdf"))
        return [replace(one, page=printed.page) for one in findings(spoiled, [printed._replace(page=1)])]


def built(folder, chapters, *settings):
    path = folder / "book.yaml"
    path.write_text(f"title: Ink\nseed: 1\ntrim: a5\nchapters: [{', '.join(f'{{{c}}}' for c in chapters)}]")
    return book_of(path, settings)


def book_of(path, settings=()):
    build_book(load_config(path, settings), path.parent)
    return Book(path.with_suffix(".pdf"), plan_for(path, settings))


def findings(path, printed):
    with opened(path) as doc:
        return prove(doc, printed)


def rules(found):
    return {finding.rule for finding in found}


def assert_good(book):
    assert not (found := findings(book.path, printed_mazes(book.plan))), found
    if book.plan.key:
        assert findings(book.path.with_name("book-answers.pdf"), printed_mazes(book.plan, in_key=True)) == []


def rendered(path, page, dpi):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf:
        return pdf[page - 1].render(scale=dpi / INCH).to_pil()
