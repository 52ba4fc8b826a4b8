"""The studio's folder: its books, known to the page by ids alone, and the files that are dropped in for them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from filecmp import cmp as have_same_bytes
from itertools import count
from pathlib import Path, PureWindowsPath
from unicodedata import category, normalize

from bookbuilder.base import files, limits
from bookbuilder.base.dice import digest
from bookbuilder.base.errors import BadInput, BookError, Refusal
from bookbuilder.config.editing import value_at
from bookbuilder.config.keys.assets import FONTS, IMAGES, Assets
from bookbuilder.config.keys.languages import is_phrase_file
from bookbuilder.config.load import edition_path_of
from bookbuilder.config.pupils.rows import is_workbook, workbook_rows
from bookbuilder.config.pupils.source import ENDINGS as LISTS
from bookbuilder.config.reader import decoded
from bookbuilder.studio.describing import Json
from bookbuilder.studio.saving import stored_config
from bookbuilder.studio.showing import WorkerState
from bookbuilder.studio.words import refusal, say
from bookbuilder.version import __version__

UPLOADS, REMOVED, _FRONTS = "uploads", "removed", ".fronts"  # folders
ENDINGS = {"image": IMAGES, "font": FONTS, "list": LISTS}  # of each sort of upload
MOST_BYTES = {"image": limits.ART_BYTES, "font": limits.ART_BYTES, "list": limits.CLASS_LIST_BYTES}
_LONGEST_STEM = 50  # characters, so that even in four bytes each there is room for what the files' names add


def id_of(path: Path) -> str:
    return digest(ascii(path.name))


def _stems(typed: str) -> Iterator[str]:
    """Names for a file, the first as near the typed one as is safe on any computer."""
    spaced = "".join(one if category(one)[0] in "LMN" or one == "-" else " " for one in re.sub("['’]", "", typed))
    stem = " ".join(normalize("NFC", spaced).split())[:_LONGEST_STEM].strip(" -")
    stem = stem if stem and not files.NOT_ON_WINDOWS.search(stem) else say("unnamed")
    return (f"{stem} {number}" if number > 1 else stem for number in count(1))


def sort_of(name: str) -> str:
    """Which sort of upload a file's name says that it is. Raises a Refusal."""
    ending = PureWindowsPath(name).suffix.lower()
    if sort := next((sort for sort, endings in ENDINGS.items() if ending in endings), None):
        return sort
    raise refusal("unknownFile", name=name)


def vet_upload(_state: WorkerState, path: Path, sort: str) -> None:
    """A worker's task: raises a Refusal or BadInput if a config could not use the file."""
    if sort != "list":
        (Assets.image if sort == "image" else Assets.font)(Assets(path.parent), path.name)
    elif is_workbook(data := path.read_bytes()):
        workbook_rows(data, path.name)
    else:
        decoded(data, path.name, "en")


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _configs(self) -> dict[str, Path]:
        return {id_of(path): path for path in files.configs_in(self.folder) if path.is_file()}

    def path_of(self, book: str) -> Path | None:
        return self._configs().get(book)

    def books(self) -> list[Json]:
        """The books, the last that was changed first."""
        found = []
        for book, path in self._configs().items():
            with suppress(OSError):
                title = None
                with suppress(BadInput):
                    title = value_at(stored_config(path).text, ("title",))
                if not is_phrase_file(path):
                    about = {"id": book, "file": path.name, "title": title if isinstance(title, str) else path.stem}
                    found.append(about | {"changed": path.stat().st_mtime, "front": self.front_file(path).stem})
        return sorted(found, key=lambda about: -about["changed"])

    def front_file(self, config: Path) -> Path:
        """Where the picture of a book's front is kept, for as long as the book stays as it is."""
        stamps = __version__, files.stamp(config), files.stamp(edition_path_of(config))
        return self.folder / _FRONTS / f"{id_of(config)}-{digest(str(stamps))}.png"

    def keep_front(self, file: Path, picture: bytes) -> None:
        """Keeps a front in place of that book's earlier ones. If it cannot be kept, it is painted again next time."""
        with suppress(OSError, BookError, files.ReadOnlyFolder):
            file.parent.mkdir(exist_ok=True)
            self._forget_fronts(file.name.partition("-")[0])
            files.swap(file, None, picture)

    def _forget_fronts(self, book: str) -> None:
        for old in (self.folder / _FRONTS).glob(f"{book}-*.png"):
            old.unlink(missing_ok=True)

    def _add_book(self, title: str, config: Path, folder: Path) -> Path:
        """Copies a book's files into a folder, under the first name that no file there has taken."""
        edition = edition_path_of(config)
        taken = {files.folded(path.name.partition(".")[0]) for path in files.listed(folder) if path.is_file()}
        for stem in (stem for stem in _stems(title) if files.folded(stem) not in taken):
            target = folder / f"{stem}.yaml"
            with_mazes = {edition: edition_path_of(target)} if edition.exists() else {}
            if files.add_new(with_mazes | {config: target}):
                break
        return target

    def add(self, title: str, text: str) -> Path:
        with files.scratch_folder() as scratch:
            (config := scratch / "new.yaml").write_text(text, encoding="utf-8")
            return self._add_book(title, config, self.folder)

    def copy(self, config: Path) -> Path:
        return self._add_book(config.stem, config, self.folder)

    def remove(self, config: Path) -> None:
        """Takes a book off the shelf. Its files are not deleted, but moved to a folder of their own."""
        is_shared = bool(files.namesakes(config))  # book.yml has the edition file of book.yaml
        self._add_book(config.stem, config, self.folder / REMOVED)
        with files.writing(config):
            config.unlink()
            if not is_shared:
                edition_path_of(config).unlink(missing_ok=True)
            self._forget_fronts(id_of(config))

    def uploads(self) -> dict[str, list[Json]]:
        """The files that were dropped in, by their sort. Each has the name that a config gives it."""
        found: dict[str, list[Json]] = {sort: [] for sort in ENDINGS}
        for path in files.listed(self.folder / UPLOADS):
            with suppress(Refusal):
                found[sort_of(path.name)].append({"id": id_of(path), "name": f"{UPLOADS}/{path.name}"})
        return found

    def add_upload(self, source: Path) -> str:
        """Keeps a file under its own name or the next that is free. Returns the name for a config to give."""
        for stem in _stems(source.stem):
            target = self.folder / UPLOADS / (stem + source.suffix)
            if (target.is_file() and have_same_bytes(source, target, shallow=False)) or files.add_new({source: target}):
                break
        return f"{UPLOADS}/{target.name}"


def upload_name(typed: str) -> str:
    """A safe name for an upload, from whatever name the browser gives."""
    path = PureWindowsPath(typed)  # it parts at either slash
    return next(_stems(path.stem)) + path.suffix.lower()
