"""Writing files whole or not at all."""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from bookbuilder.base.errors import Place, Problem, WriteError
from bookbuilder.base.folders import listed
from bookbuilder.base.interrupts import uninterrupted

STALE_SECONDS = 10  # a build holds an edition's draft for milliseconds
LEFTOVER_SECONDS = 600  # and its books' drafts for seconds
OUTDATED = "outdated"
READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)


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
                "Close it in your PDF viewer, or whatever has it open, and run again.",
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


def _sweep(folder: Path) -> None:
    """Removes the drafts of a build that was killed."""
    for path in listed(folder):
        with suppress(OSError):
            if re.fullmatch(r"\.\d+-\d+\.part", path.name) and time.time() - path.stat().st_mtime > LEFTOVER_SECONDS:
                path.unlink()


def _set_aside(path: Path) -> None:
    """It is moved and not deleted, since the user may have worked on it."""
    (folder := path.parent / OUTDATED).mkdir(exist_ok=True)
    names = (folder / (f"{path.stem} ({n}){path.suffix}" if n > 1 else path.name) for n in count(1))
    path.rename(next(name for name in names if not os.path.lexists(name)))


@contextmanager
def delivering(sources: Sequence[Path], folder: Path, outdated: Sequence[Path] = ()) -> Iterator[None]:
    """Copies files into a folder under hidden names. They take their real ones only if the block succeeds."""
    drafts = {folder / source.name: folder / f".{os.getpid()}-{n}.part" for n, source in enumerate(sources)}
    with uninterrupted():
        try:
            with writing(folder):
                folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            for path in (*drafts, *outdated):
                with writing(path), suppress(FileNotFoundError):
                    path.open("r+b").close()  # a locked file must stop us before any other is replaced
            for source, draft in zip(sources, drafts.values()):
                with writing(folder):
                    shutil.copyfile(source, draft)
            yield
            for path in outdated:
                with writing(folder / OUTDATED), suppress(FileNotFoundError):
                    _set_aside(path)
            for target, draft in drafts.items():
                with writing(target):
                    draft.replace(target)
        finally:
            for draft in drafts.values():
                with suppress(OSError):
                    draft.unlink()


def add_new(targets: Mapping[Path, Path]) -> bool:
    """Copies each file to its target, or none if one of those exists. Of two that try at once, one succeeds."""
    made: list[Path] = []
    with uninterrupted():
        try:
            for source, target in targets.items():
                with writing(target.parent):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    try:
                        stream = target.open("xb")
                    except FileExistsError:
                        return False
                    made.append(target)
                    with stream:
                        stream.write(source.read_bytes())
            made.clear()
        finally:
            for path in made:
                with suppress(OSError):
                    path.unlink()
    return True


@contextmanager
def scratch_folder() -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with ExitStack() as stack:
        with uninterrupted(), writing(Path("the folder for temporary files")):
            temporary = TemporaryDirectory(prefix="bookbuilder-", ignore_cleanup_errors=True)
            stack.callback(uninterrupted()(temporary.cleanup))
        yield Path(temporary.name)


class ReadOnlyFolder(Exception):
    """No file can be made there."""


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
        except OSError as error:
            if error.errno in READ_ONLY and not os.path.lexists(draft):
                raise ReadOnlyFolder from None
            raise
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
        for leftover in filter(None, (draft, backup)):
            leftover.unlink(missing_ok=True)
        raise
    return backup
