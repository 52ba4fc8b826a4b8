"""Worksheets with no config: they have no edition file, and never take the place of earlier ones."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.config.load import Config
from bookbuilder.pipeline.build import Built, draft
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.pipeline.pdfs import pdfs


def _delivered(sources: Sequence[Path], stem: str, folder: Path) -> dict[Path, Path]:
    """Under the first stem that is free: maze, maze-2 and so on. Sheets never get the key of other sheets."""
    for own in (f"{stem}-{n}" if n > 1 else stem for n in count(1)):
        targets = {source: folder / (own + source.name.removeprefix(stem)) for source in sources}
        is_free = not any(os.path.lexists(folder / f"{own}{end}.pdf") for end in ("", "-answers", "-cover"))
        if is_free and files.add_new(targets):
            break
    return targets


def quick_sheets(config: Config, folder: Path, jobs: int, progress: Progress) -> Built:
    with files.scratch_folder() as scratch, Workers(jobs) as workers:
        # An edition file of that name in the current folder is some other book's.
        path = scratch / config.path.name
        drafted = draft(OpenBook(path), replace(config, path=path), pdfs, scratch, False, workers, progress)
        targets = _delivered([path for made in drafted.books for path in made.files], config.path.stem, folder)
    books = (made._replace(files=tuple(targets[path] for path in made.files)) for made in drafted.books)
    return Built(tuple(books), 0, "unrecorded", notes=tuple(drafted.notes))
