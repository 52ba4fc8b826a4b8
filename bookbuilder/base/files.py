"""Finds the user's files, knows them by their content, and writes files whole or not at all, even at Ctrl-C."""

import errno
import os
import re
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from io import BufferedReader
from itertools import count
from pathlib import Path
from unicodedata import normalize

from bookbuilder.base import limits
from bookbuilder.base.errors import Key, Refusal, WriteError

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_STALE_SECONDS = 10  # a build holds an edition's draft for milliseconds
_LEFTOVER_SECONDS = 600  # and its books' drafts for seconds
OUTDATED = "outdated"  # the folder for files that a config no longer gives
_READ_ONLY = (errno.EACCES, errno.EPERM, errno.EROFS)
_BACKUPS = ("~", ".bak", ".backup", ".old", ".orig", ".swp", ".tmp")
_CHAPTERS = re.compile(rb"""(?im)(^[^\w\n]*|[{,]\s*["']?)chapters["']?\s*:""")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
NOT_ON_WINDOWS = re.compile(
    r'(?i)[\x00-\x1f<>:"\\|?*]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))'
)
_ENDINGS = re.compile(r"(\.[a-z][a-z\d]{1,4})+$")


def folded(name: str) -> str:
    """Returns a file name in the form that Windows and macOS compare."""
    return normalize("NFC", name).casefold()


def listed(folder: Path) -> list[Path]:
    """Lists a folder in order; or nothing, if it is no folder that can be read."""
    with suppress(OSError, ValueError):
        return sorted(folder.iterdir())
    return []


def likely_file(folder: Path, typed: str, endings: tuple[str, ...]) -> str:
    """The path to type for a file whose name differs only in its case or its endings, or that lies one folder down.

    Windows and macOS hide endings, so people leave them out or add a second. Empty if there is no such file.
    """

    def stem(name: str) -> str:
        return _ENDINGS.sub("", folded(name))

    start, wanted = folder, Path(typed)
    for part in wanted.parent.parts:
        alike = (path for path in listed(folder) if folded(path.name) == folded(part))
        folder = folder / part if os.path.isdir(folder / part) else next(alike, folder / part)
    for place in (folder, *listed(folder)):
        named = (one for one in listed(place) if stem(one.name) == stem(wanted.name) and one.suffix.lower() in endings)
        if found := [path for path in named if os.path.isfile(path) and os.access(path, os.R_OK)]:
            best = min(found, key=lambda path: not folded(path.name).startswith(folded(wanted.name)))
            return (best if wanted.anchor else best.relative_to(start)).as_posix()
    return ""


def is_config_name(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith((".", "~$"))


def is_config_file(path: Path) -> bool:
    """Whether a file is a config, whatever its name, as Notepad's book.yaml.txt is. An editor's backup is none."""
    with suppress(OSError):
        if path.is_file() and not path.name.lower().endswith(_BACKUPS):
            if is_config_name(path):
                return True
            may_be = path.suffix.lower() != ".pdf" and path.stat().st_size <= limits.FILE_BYTES
            return may_be and bool(_CHAPTERS.search(path.read_bytes().replace(b"\0", b"")))  # UTF-16 too
    return False


def configs_in(folder: Path) -> list[Path]:
    return list(filter(is_config_name, listed(folder)))


def namesakes(config: Path) -> list[Path]:
    """The other configs whose edition file and books would have the same names as this one's.

    Beside book.yaml, book.txt is no obstacle: it is the one that is refused.
    """
    others = configs_in(config.parent) if is_config_name(config) else listed(config.parent)
    same_stem = [path for path in others if folded(path.stem) == folded(config.stem)]
    return [path for path in same_stem if is_config_file(path) and not (config.exists() and path.samefile(config))]


def _digest(stream: BufferedReader) -> str:
    from hashlib import file_digest  # `--help` can do without it

    return file_digest(stream, "sha256").hexdigest()[:16]


@dataclass(frozen=True)
class OwnFile:
    """A file that a config names, known by its content, so that no cache takes a new file for the one it replaced."""

    path: Path
    digest: str = field(default="", repr=False)  # of its bytes; if none is given, of those that it has now
    key: Key = field(default=(), compare=False, repr=False)  # where this use of it was typed

    def __post_init__(self) -> None:
        if not self.digest:
            with self.path.open("rb") as stream:
                object.__setattr__(self, "digest", _digest(stream))

    @contextmanager
    def opened(self) -> Iterator[BufferedReader]:
        """Opens the file, and refuses it if it no longer has the bytes of its digest."""
        changed = Refusal(f"{self.path.name} changed while the book was being made", "Build it again.", self.key)
        try:
            stream = self.path.open("rb")
        except OSError:
            raise changed from None
        with stream:
            if _digest(stream) != self.digest:
                raise changed
            stream.seek(0)
            yield stream

    def read(self) -> bytes:
        with self.opened() as stream:
            return stream.read()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Makes a signal wait for the end of the block. A process that starts in it is deaf until it says otherwise."""
    if threading.current_thread() is not threading.main_thread():  # only that one is ever interrupted
        yield
        return
    with ExitStack() as stack:
        caught: list[int] = []
        stack.callback(lambda: signal.raise_signal(caught[0]) if caught else None)
        for stop in STOPS:
            if (handler := signal.getsignal(stop)) not in (None, signal.SIG_IGN):
                stack.callback(signal.signal, stop, handler)
                signal.signal(stop, lambda number, _frame: caught.append(number))
        if hasattr(signal, "pthread_sigmask"):
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, STOPS))
        yield


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Says in plain words why a file could not be written."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, remedy = "the disk is full", "Free some space, or choose another folder with -o."
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY) and os.path.isfile(path):
            cause = "it is locked by another program, or read-only"
            remedy = "Close it in your PDF viewer, or whatever has it open, and run again."
        elif error.errno in _READ_ONLY:
            cause, remedy = "the folder is read-only", "Choose another folder with -o."
        elif error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
            cause, remedy = "a file or folder of that name is in the way", "Move it, or choose another folder with -o."
        else:
            cause, remedy = error.strerror or str(error), "Try another folder with -o."
        raise WriteError.at(path, f"cannot write it: {cause}", remedy) from None


def _sweep(folder: Path) -> None:
    """Removes the drafts of a build that was killed."""
    for path in listed(folder):
        with suppress(OSError):
            if re.fullmatch(r"\.\d+-\d+\.part", path.name) and time.time() - path.stat().st_mtime > _LEFTOVER_SECONDS:
                path.unlink()


def _set_aside(path: Path) -> None:
    """Moves a file to the folder of outdated ones. It is not deleted, since the user may have worked on it."""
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
    """No file can be made in the folder of the one that was to be replaced."""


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
                if abs(time.time() - draft.lstat().st_mtime) > _STALE_SECONDS:
                    draft.unlink()
            time.sleep(0.05)
        except OSError as error:
            if error.errno in _READ_ONLY and not os.path.lexists(draft):
                raise ReadOnlyFolder from None
            raise
    try:
        with stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if (current := path.read_bytes() if path.exists() else None) not in (expected, data):
            raise WriteError.at(path, "another build changed this file meanwhile", "Run again.")
        if keep_old and current is not None:
            backup = next(name for n in count(1) if not (name := path.with_suffix(f".{n}.json")).exists())
            shutil.copyfile(path, backup)
        if current is not None:
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException:
        for leftover in filter(None, (draft, backup)):
            leftover.unlink(missing_ok=True)
        raise
    return backup


def stamp(path: Path) -> object:
    """Returns what changes when a file is saved, in place or by a rename, even with the size and date it had."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
