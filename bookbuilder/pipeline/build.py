"""Makes an open book's files in a scratch folder, and then delivers them. Workers paint the sheets of its PDFs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base import files
from bookbuilder.base.errors import Place, Problem, Refusal, Refusals, counted
from bookbuilder.base.workers import Progress, Workers, silent
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.load import Config, Printing
from bookbuilder.edition.file import encoded
from bookbuilder.edition.history import Edition
from bookbuilder.paint.cover.own_art import art_doubts
from bookbuilder.paint.documents import documents
from bookbuilder.pipeline import outputs
from bookbuilder.pipeline.mazes.gather import EditionChange
from bookbuilder.pipeline.mazes.keeping import Outcome
from bookbuilder.pipeline.notes import english_notes, image_notes, level_notes, notes, rude_route_notes
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.pipeline.planning import Planner
from bookbuilder.plan.plan import Plan, imposed
from bookbuilder.render.operators import Writer, WrittenSheet

_SECONDS_A_PAGE = 0.0015  # roughly


def pdf_names(printing: Printing) -> list[str]:
    book = printing.book
    has_cover = PRINTERS[book.printer].is_service and book.cover
    extras = {"": True, "-answers": book.answers_place == "separate", "-cover": has_cover}
    return [f"{printing.stem}{suffix}.pdf" for suffix, made in extras.items() if made]


class _SheetWriter:
    def __init__(self, plan: Plan) -> None:
        self.documents, self.words = documents(plan), plan.design.words
        self.writers = {suffix: Writer(one.color, one.for_press) for suffix, one in self.documents.items()}

    def __call__(self, which: tuple[str, int]) -> tuple[WrittenSheet, dict[str, None]]:
        """One sheet as written, with the phrases that this process has had to print in English."""
        suffix, index = which
        return self.writers[suffix].written(self.documents[suffix].sheets[index]), dict(self.words.in_english)


def _seconds(plan: Plan) -> float:
    for_views = 2 * sum(views.painting(entry.puzzle.view).seconds for entry in plan.entries)  # with their answers
    return _SECONDS_A_PAGE * (len(plan.pages) + len(plan.key)) + for_views


def pdfs(plan: Plan, progress: Progress, workers: Workers) -> Iterator[tuple[str, bytes]]:
    write = _SheetWriter(plan)
    in_order = sorted(write.documents.items(), key=lambda named: len(named[1].sheets))  # a slow cover would be last
    every = [(suffix, index) for suffix, document in in_order for index in range(len(document.sheets))]
    tick = progress("Setting pages", len(every))
    with closing(workers.map_heavy(write, every, _seconds(plan))) as results:

        def sheets(count: int) -> Iterator[WrittenSheet]:
            for sheet, in_english in islice(results, count):
                plan.design.words.in_english |= in_english
                yield sheet

        from bookbuilder.render.pdf import bound

        files = {suffix: bound(document, sheets(len(document.sheets)), tick) for suffix, document in in_order}
    return ((f"{suffix}.pdf", files[suffix]) for suffix in write.documents)


Maker = Callable[[Plan, Progress, Workers], Iterator[tuple[str, bytes]]]
"""Makes a plan's files. Each comes with what its name adds to the stem."""


class PublicMaker(NamedTuple):
    """Makes files for strangers to see. So it gets a class only with stand-ins for its pupils, and records none."""

    maker_for: Callable[[Config, Printing], Maker]


class Made(NamedTuple):
    """The files of one printing."""

    files: tuple[Path, ...]
    pages: int
    mazes: int
    tiles: int = 0  # the sheets that its pages are cut into


_Result = tuple[Made, list[Problem]]  # with the notes that only a finished book can give


class Staged(NamedTuple):
    """All that a build makes, before any file of the user's is touched."""

    books: list[Made]
    change: EditionChange  # with all of the build's notes
    records: bool = True  # whether its mazes belong in the edition file


@dataclass(frozen=True)
class Built:
    books: tuple[Made, ...]
    kept: int  # mazes that came from the edition file
    edition: str  # what became of that file: created, updated, unchanged, or unrecorded in a read-only folder
    backup: Path | None = None
    notes: tuple[Problem, ...] = ()
    outdated: tuple[Path, ...] = ()  # where the files stood that were set aside


def _make(maker: Maker, folder: Path, printing: Printing, plan: Plan, workers: Workers, progress: Progress) -> _Result:
    paths = []
    with printing.raising_problems():
        if plan.refusals:
            raise Refusals(plan.refusals)
        for suffix, data in maker(plan, progress, workers):
            paths.append(path := folder / (printing.stem + suffix))
            with files.writing(path):
                path.write_bytes(data)
        doubts = [*art_doubts(plan), *english_notes(plan), *rude_route_notes(plan), *image_notes(plan)]
    remarks = [*printing.tree.problems(level_notes(plan)), *map(printing.tree.problem, doubts)]
    tiles = len(imposed(plan)) if maker is pdfs and printing.book.is_tiled else 0
    return Made(tuple(paths), len(plan.pages), len(plan.entries), tiles), remarks


def _make_alone(folder: Path, seed: str, item: tuple[Maker, Printing, list[Outcome]]) -> _Result:
    """Plans and makes one printing of several, all in one process."""
    maker, printing, mazes = item
    return _make(maker, folder, printing, Planner().plan(printing, mazes, seed, Workers()), Workers(), silent)


def _cover_notes(config: Config, edition: Edition, labels: list[str], books: list[Made]) -> Iterator[Problem]:
    """Notes on published books whose pages, and so spine, have changed. `labels` are their names in the edition."""
    remedy = "Upload its cover again, together with the interior: the spine has another width."
    for printing, label, (_, pages, *_) in zip(config.printings, labels, books):
        before = edition.pages.get(label)
        if not printing.book.published or before == pages:
            continue
        if before:
            cause = f"the published book had {counted(before, 'page')}, and now has {pages}"
            yield printing.problem(Refusal(cause, remedy, ("published",)))
        elif not edition.pages and PRINTERS[printing.book.printer].is_service:
            cause = f"the published book has {counted(pages, 'page')}; its edition file does not say how many it had"
            yield printing.problem(Refusal(cause, f"If that was another number: {remedy}", ("published",)))


def stage(
    book: OpenBook,
    config: Config,
    maker: Maker | PublicMaker,
    scratch: Path,
    fresh: bool,
    workers: Workers,
    progress: Progress,
) -> Staged:
    """Brings an open book up to its config, and makes its files in the scratch folder."""
    config, request, mazes, change, _ = book.update(config, workers, progress, fresh, strict=True)
    folder = Path(mkdtemp(dir=scratch))
    assert change, "a strict update makes every maze"
    makers = [maker.maker_for(config, one) if isinstance(maker, PublicMaker) else maker for one in config.printings]
    if len(config.printings) == 1:
        done = [_make(makers[0], folder, config.printings[0], book.plan(), workers, progress)]
    else:
        items = [(own, printing, mazes[printing.volume]) for own, printing in zip(makers, config.printings)]
        tick, done, seconds = progress("Setting books", len(items)), [], sum(0.05 + 0.002 * len(m) for *_, m in items)
        for made in workers.map(partial(_make_alone, folder, request.seed), items, seconds):
            done.append(made)
            tick()
    books, late = [made for made, _ in done], dict.fromkeys(note for _, some in done for note in some)
    after, remarks = change.after, [*notes(config), *change.notes, *late]
    if maker is pdfs:
        labels = [f"{request.volumes.drawn_as[one.volume]} {one.variant}".strip() for one in config.printings]
        remarks += _cover_notes(config, change.before, labels, books)
        if not config.trial:
            after = replace(after, pages={**after.pages, **{label: made.pages for label, made in zip(labels, books)}})
    return Staged(books, change._replace(after=after, notes=remarks))


def deliver(config: Config, staged: Staged, folder: Path, fresh: bool, spared: Mapping[Path, Place]) -> Built:
    """Moves staged files to their folder. The edition is recorded first, so no book exists whose mazes were lost."""
    change, starts_over, path = staged.change, fresh and not config.trial, config.edition_path
    new_edition = encoded(change.after, path) if starts_over or change.after != change.before else None
    sources = [file for made in staged.books for file in made.files]
    targets = [folder / file.name for file in sources]
    outputs.check_spared(targets, spared)
    last_edit = inf if fresh else max((file.stat().st_mtime for file in config.reads if file.exists()), default=inf)
    outdated = outputs.outdated(config, change.before, targets, spared, last_edit if change.has_other_mazes else None)
    state, backup = "unchanged", None
    with files.delivering(sources, folder, outdated), files.writing(path):
        if new_edition:
            try:
                backup = files.swap(path, change.stored, new_edition, keep_old=starts_over)
                state = "created" if change.stored is None else "updated"
            except files.ReadOnlyFolder:
                state = "unchanged" if change.after.records == change.before.records else "unrecorded"
    books = (made._replace(files=tuple(folder / file.name for file in made.files)) for made in staged.books)
    return Built(tuple(books), change.kept, state, backup, tuple(change.notes), tuple(outdated))
