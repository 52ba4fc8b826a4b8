"""Mazes that an open book shows before its edition file has them."""

from pathlib import Path
from typing import NamedTuple

from bookbuilder.base import files
from bookbuilder.base.errors import WriteError
from bookbuilder.edition.file import encoded, read_edition
from bookbuilder.edition.history import Build, Edition


class Unrecorded(NamedTuple):
    """One build with its mazes. Edits keep them just as they would if the file had them."""

    path: Path  # of the edition file
    follows: Build | None  # the latest build of that file when they were drawn
    mazes: Edition  # of that one build

    def record(self) -> None:
        """Adds the mazes to the edition file. Raises BookError, as when another build has recorded others meanwhile."""
        stored, before = read_edition(self.path)
        if before.latest != self.follows and before.latest_records != self.mazes.latest_records:
            raise WriteError.at(self.path, "another build changed this file meanwhile", "Look, and try again.")
        if (after := before.followed_by(self.mazes)) == before:
            return
        try:
            with files.writing(self.path):
                files.swap(self.path, stored, encoded(after, self.path))
        except files.ReadOnlyFolder:
            remedy = "Move the book to one that you may write in."
            raise WriteError.at(self.path, "the folder is read-only", remedy) from None
