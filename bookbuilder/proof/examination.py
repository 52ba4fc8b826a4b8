"""The preflight and the proof in ink together, so that each page is loaded once, by whichever core is free."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bookbuilder.base.progress import Tick
from bookbuilder.base.workers import Workers
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.printed import Printed
from bookbuilder.proof.ink.prove import prove
from bookbuilder.proof.preflight.checks import SeenPage, look_at, verdict
from bookbuilder.proof.preflight.pages import Interior
from bookbuilder.proof.reading.content import Reader
from bookbuilder.proof.reading.document import OpenPdf, opened

_SECONDS_A_PAGE, _SECONDS_A_MAZE = 0.004, 0.015
_held = ExitStack()


@cache
def _reopened(path: Path) -> Reader:
    """A worker keeps one file open, until it is sent a page of another."""
    _reopened.cache_clear()
    _held.close()
    return Reader(_held.enter_context(opened(path)))


@dataclass
class _Examiner:
    path: Path
    book: Interior
    reader: Reader | None

    def __reduce__(self) -> tuple[object, ...]:
        """An open file cannot be sent to a worker."""
        return _Examiner, (self.path, self.book, None)

    def __call__(self, item: tuple[int, list[Printed]]) -> tuple[SeenPage, list[Finding]]:
        (page, mazes), reader = item, self.reader or _reopened(self.path)
        return look_at(reader, self.book, page), prove(reader.doc, mazes)


def examine(
    doc: OpenPdf,
    book: Interior,
    printed: Sequence[Printed],
    workers: Workers,
    tick: Tick,
    meanwhile: Callable[[], object],
) -> list[Finding]:
    """The preflight's findings, then the proof's. `tick` is called once a page."""
    mazes: dict[int, list[Printed]] = {page: [] for page in doc.sheets}
    for one in printed:
        mazes[one.page].append(one)
    # Puzzles go beside their answers, while their meshes' tables are still in memory.
    items = sorted(mazes.items(), key=lambda item: min((one.number for one in item[1]), default=0))
    seconds = _SECONDS_A_PAGE * len(doc) + _SECONDS_A_MAZE * len(printed)
    seen, in_ink = {}, {}
    results = workers.map(_Examiner(doc.path, book, Reader(doc)), items, seconds, meanwhile)
    for result, (page, _) in zip(results, items):
        seen[page], in_ink[page] = result
        tick()
    return verdict(doc, book, seen) + [finding for page in doc.sheets for finding in in_ink[page]]
