"""The pipeline: config, mazes, page plan, marks, files."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from bookbuilder import edition, files, press
from bookbuilder.collect import Collection, collect
from bookbuilder.config.load import Config, Printing
from bookbuilder.errors import Refusal
from bookbuilder.maze.maze import Maze
from bookbuilder.progress import Progress, silent
from bookbuilder.workers import Workers


class Made(NamedTuple):
    """One volume in one variant."""

    files: tuple[Path, ...]
    pages: int
    mazes: int


class Draft(NamedTuple):
    """All that a build makes, before any file of the user's is touched."""

    books: list[Made]
    kept: int
    old_edition: bytes | None
    new_edition: bytes | None  # None if it has not changed


@dataclass(frozen=True)
class Built:
    books: tuple[Made, ...]
    kept: int  # mazes that came from the edition file
    edition: str  # what became of that file: created, updated, unchanged, or unrecorded in a read-only folder
    backup: Path | None = None


def gather(config: Config, fresh: bool, workers: Workers, progress: Progress) -> tuple[Collection, bytes | None, bool]:
    """The mazes, the edition file as found, and whether it must change."""
    found = edition.stored_bytes(config.edition_path)
    old = edition.Edition() if found is None else edition.decoded(found, config.edition_path)
    for printing in config.printings:
        press.check_room(printing)
        if fresh and printing.book.published and old.records:
            with printing.placing():
                raise Refusal(
                    "the book is published, and --fresh would replace its mazes",
                    "Set published: false first.",
                    ("published",),
                )
    collection = collect(config, edition.Edition() if fresh else old, workers, progress)
    return collection, found, fresh or collection.edition != old


def _make(
    maker: press.Maker, stage: Path, seed: str, workers: Workers, progress: Progress, item: tuple[Printing, list[Maze]]
) -> Made:
    printing, mazes = item
    plan, paths = press.planned(printing, mazes, seed, workers), []
    with printing.placing():
        for suffix, data in maker(plan, progress):
            paths.append(path := stage / (printing.stem + suffix))
            with files.writing(path):
                path.write_bytes(data)
    return Made(tuple(paths), len(plan.pages), len(mazes))


def draft(
    config: Config, maker: press.Maker, scratch: Path, fresh: bool, workers: Workers, progress: Progress
) -> Draft:
    collection, found, changed = gather(config, fresh, workers, progress)
    items = [(printing, collection.mazes[printing.volume]) for printing in config.printings]
    make = partial(_make, maker, Path(mkdtemp(dir=scratch)), collection.edition.seed)
    if len(items) == 1:
        books = [make(workers, progress, items[0])]
    else:
        tick, books = progress("Setting books", len(items)), []
        for made in workers.map(partial(make, Workers(), silent), items, sum(0.05 + 0.002 * len(m) for _, m in items)):
            books.append(made)
            tick()
    return Draft(books, collection.kept, found, collection.edition.encoded() if changed else None)


def deliver(config: Config, drafted: Draft, folder: Path, fresh: bool) -> Built:
    """The edition is recorded before any book appears, so no book exists whose mazes were lost."""
    state, backup = "unchanged", None
    with (
        files.delivering([path for made in drafted.books for path in made.files], folder),
        files.writing(config.edition_path),
    ):
        if drafted.new_edition:
            try:
                backup = files.swap(config.edition_path, drafted.old_edition, drafted.new_edition, keep_old=fresh)
                state = "created" if drafted.old_edition is None else "updated"
            except OSError as error:
                if error.errno not in files.READ_ONLY:
                    raise
                state = "unrecorded"
    books = (made._replace(files=tuple(folder / path.name for path in made.files)) for made in drafted.books)
    return Built(tuple(books), drafted.kept, state, backup)
