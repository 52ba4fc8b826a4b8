"""A worker's tasks that make a book's files, just as the commands do."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from bookbuilder.base.errors import BadInput, BookError, Problem
from bookbuilder.config.load import Config, load
from bookbuilder.paint.layers import LayerOptions
from bookbuilder.pipeline import batch
from bookbuilder.pipeline.build import Built, Maker, PublicMaker, pdfs
from bookbuilder.pipeline.check import CheckJob, Report, check
from bookbuilder.pipeline.export import exporter
from bookbuilder.pipeline.open_book import with_what_follows
from bookbuilder.studio.describing import Json
from bookbuilder.studio.showing import WorkerState

OUTPUT = "output"  # beside the config


class Finished(NamedTuple):
    files: list[tuple[Path, Json]]  # each with what the page says of it
    notes: list[Problem]


def _built(state: WorkerState, config: Config, maker: Maker | PublicMaker) -> Built:
    job = batch.BuildJob(maker, config.path.parent / OUTPUT, jobs=state.workers.jobs)
    [(_, built)] = batch.run([config], job, state.progress)
    if isinstance(built, BookError):
        raise built
    return built


def _loaded(path: Path) -> Config:
    try:
        return load(path)
    except BadInput as error:
        raise BadInput(*with_what_follows(error.problems, path, ())) from None


def build_and_check(state: WorkerState, path: Path) -> Finished:
    """Builds the PDFs, and checks each. Raises BookError."""
    built = _built(state, _loaded(path), pdfs)
    printings = {file: index for index, made in enumerate(built.books) for file in made.files}
    files = []
    for outcome in check([path], CheckJob(None, None, path.parent / OUTPUT, (), state.workers.jobs), state.progress):
        if isinstance(outcome, BookError):
            raise outcome
        if isinstance(outcome, Report):
            findings = [{"sheet": one.page, "text": f"{one.measured}; {one.wanted}"} for one in outcome.findings]
            part = outcome.part.removeprefix("-") or "interior"
            about = {"part": part, "pages": outcome.pages, "mazes": outcome.puzzles, "findings": findings}
            files.append((outcome.path, about | {"printing": printings[outcome.path]}))
    return Finished(files, list(built.notes))


def make_listing(state: WorkerState, path: Path) -> Finished:
    """Makes the files for a shop. Raises BookError."""
    built = _built(state, _loaded(path), exporter("listing", LayerOptions(True, True)))
    return Finished([(file, {}) for made in built.books for file in made.files], [])


def zipped(paths: list[Path]) -> bytes:
    """The files in one archive. Pictures are packed already, so it only stores them."""
    with ZipFile(data := BytesIO(), "w", strict_timestamps=False) as archive:
        for path in paths:
            archive.write(path, path.name)
    return data.getvalue()
