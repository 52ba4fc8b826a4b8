"""Keeps the output folder true: it spares the user's own files, and clears away what a build no longer makes."""

import os
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.errors import BadInput, Place, Problem
from bookbuilder.config.load import Config
from bookbuilder.edition.history import Edition

PREVIEW_DPI = 120
SIGNATURE = "Made by bookbuilder"  # the comment in a listing's pictures
# What each command adds to a printing's stem.
_BOOKS = r"(-answers|-cover)?\.pdf"
_LISTING = r"(-listing-((cover|fan|inside|answer|header)\.jpg|page-\d+\.png|preview\.pdf)|-listing\.txt)"
_OTHERS = (
    _LISTING,
    r"-(pages(-\d+)?|cover|difficulty)\.png",
    r"\.mazes\.json",
    r"-(maze|answer)-\d{3,}\.svg",
    r"-(maze|answer)-\d{3,}\.png",
)


def signed(text: bytes) -> bytes:
    """A text with a last line by which we can tell that it is ours, and that nobody has changed it."""
    return text + f"{SIGNATURE} ({zlib.crc32(text):08x})\n".encode()


def _identity(path: Path) -> object:
    """A value that is the same for one file under any name."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return (status.st_dev, status.st_ino) if status.st_ino else files.folded(str(path.resolve()))
    return None


def _is_listing(path: Path) -> bool:
    return bool(re.search(f"{_LISTING}$", files.folded(path.name)))


def _kind(path: Path) -> str:
    return next((ending for ending in _OTHERS if re.search(f"{ending}$", files.folded(path.name))), _BOOKS)


def has_other_exports(outdated: Sequence[Path], made: Sequence[Path]) -> bool:
    """Whether exports or previews were set aside that this command has not made again."""
    return bool(set(map(_kind, outdated)) - {_BOOKS, *map(_kind, made)})


def check_spared(targets: Sequence[Path], read: Mapping[Path, Place]) -> None:
    inputs = {identity: place for path, place in read.items() if (identity := _identity(path))}
    for target in targets:
        if place := inputs.get(_identity(target)):
            cause = f"this names {target}, which the command would write over"
            raise BadInput(Problem(place, cause, "Choose another folder with -o, or give your file another name."))
        if _is_listing(target) and os.path.isfile(target) and not _is_ours(target):
            what = "file" if target.suffix in (".txt", ".pdf") else "picture"
            cause = f"this {what} is your own, or one that you changed, and the command would write over it"
            raise BadInput.at(target, cause, "Give it another name, or choose another folder with -o.")


def _stems(config: Config, edition: Edition) -> str:
    """A pattern for the stem of every printing that the config has or has had."""
    volumes = {number for build in edition.builds + edition.trials for number in build.volumes} | config.volumes.keys()
    variants = {*edition.variants, *(printing.variant for printing in config.printings)} - {""}
    numbers = "".join(f"-{number:02}|" for number in volumes)
    names = "".join(f"-{re.escape(files.folded(name))}|" for name in variants)
    return f"{re.escape(files.folded(config.path.stem))}(?:{numbers})(?:{names})"


def _is_ours(path: Path) -> bool:
    """Whether we made a file. People give their own PDFs, cover art and shop pictures such names too."""
    with suppress(OSError):
        if path.suffix.lower() == ".pdf":
            return b"/Producer (bookbuilder)" in path.read_bytes()
        if path.suffix.lower() == ".txt":
            data = path.read_bytes()
            return data == signed(data.rpartition(SIGNATURE.encode())[0])
        if not (_is_listing(path) or files.folded(path.name).endswith("-cover.png")):
            return path.is_file()
        from PIL import Image

        with suppress(Image.DecompressionBombError), Image.open(path) as picture:
            if _is_listing(path):
                return picture.info.get("comment") in (SIGNATURE, SIGNATURE.encode())
            return bool(round(picture.info.get("dpi", (0,))[0]) == PREVIEW_DPI)
    return False


def outdated(
    config: Config, edition: Edition, targets: Sequence[Path], spared: Collection[Path], changed_at: float | None
) -> list[Path]:
    """This command's earlier files that it no longer makes; and exports and previews from before the mazes changed.

    `spared` has every config of the run, and all that they read.
    """
    folder, stems, own = targets[0].parent, _stems(config, edition), files.folded(config.path.stem)
    made = {files.folded(path.name) for path in targets}
    patterns = {ending: re.compile(stems + ending) for ending in (_BOOKS, *_OTHERS)}
    same_kind = [pattern for pattern in patterns.values() if pattern.fullmatch(files.folded(targets[0].name))]
    # book-02.yaml makes the files that a second volume of book.yaml would.
    stem_of = {path: files.folded(path.stem) for path in (*files.listed(config.path.parent), *spared)}
    longer = {stem for path, stem in stem_of.items() if stem.startswith(f"{own}-") and files.is_config_file(path)}
    theirs = tuple(stem + mark for stem in longer for mark in "-.")
    inputs = set(map(_identity, spared))

    def is_outdated(path: Path, name: str) -> bool:
        if any(pattern.fullmatch(name) for pattern in same_kind):
            return True
        is_export = any(patterns[ending].fullmatch(name) for ending in _OTHERS)
        return is_export and changed_at is not None and os.lstat(path).st_mtime <= changed_at

    return [
        path
        for path in files.listed(folder)
        if (name := files.folded(path.name)) not in made
        and not name.startswith(theirs)
        and is_outdated(path, name)
        and _identity(path) not in inputs
        and _is_ours(path)
    ]
