"""Writing files whole or not at all."""

import errno
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from bookbuilder.errors import Place, Problem, WriteError

STALE_SECONDS = 10  # a build holds an edition's draft for milliseconds
READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


def folded(name: str) -> str:
    """A file name as Windows and macOS compare them."""
    return normalize("NFC", name).casefold()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Says in plain words why a file could not be written."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, remedy = "the disk is full", "Free some space, or choose another folder with -o."
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY) and os.path.isfile(path):
            cause, remedy = (
                "it is locked by another program, or read-only",
                "Close it in your PDF viewer, and run again.",
            )
        elif error.errno in READ_ONLY:
            cause, remedy = "the folder is read-only", "Choose another folder with -o."
        elif error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
            cause, remedy = (
                "a file or folder of that name is in the way",
                "Move it, or choose another folder with -o.",
            )
        else:
            cause, remedy = error.strerror or str(error), "Try another folder with -o."
        raise WriteError(Problem(Place(str(path)), f"cannot write it: {cause}", remedy)) from None


@contextmanager
def delivering(sources: Sequence[Path], folder: Path) -> Iterator[None]:
    """Copies files into a folder under hidden names. They take their real ones only if the block succeeds."""
    drafts = {folder / source.name: folder / f".{os.getpid()}-{n}.part" for n, source in enumerate(sources)}
    try:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        for source, (target, draft) in zip(sources, drafts.items()):
            with writing(target), suppress(FileNotFoundError):
                target.open("r+b").close()  # a locked file must stop us before any other is replaced
            with writing(folder):
                shutil.copyfile(source, draft)
        yield
        for target, draft in drafts.items():
            with writing(target):
                draft.replace(target)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def swap(path: Path, expected: bytes | None, data: bytes, keep_old: bool = False) -> Path | None:
    """Replaces a file only if it is still as it was read. Gives the numbered backup, if one was asked for.

    The draft is also the lock: only one build at a time can create it.
    """
    draft, backup = path.with_name(f".{path.name}.part"), None
    while True:
        try:
            stream = draft.open("xb")
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                if abs(time.time() - draft.lstat().st_mtime) > STALE_SECONDS:
                    draft.unlink()
            time.sleep(0.05)
    try:
        with stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if (current := path.read_bytes() if path.exists() else None) not in (expected, data):
            raise WriteError(Problem(Place(str(path)), "another build changed this file meanwhile", "Run again."))
        if keep_old and current is not None:
            backup = next(name for n in count(1) if not (name := path.with_suffix(f".{n}.json")).exists())
            shutil.copyfile(path, backup)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return backup
