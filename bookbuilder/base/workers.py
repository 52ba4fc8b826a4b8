"""Spreads work over processes, when there is enough of it to pay for starting them, and reports its progress."""

import gc
import os
import pickle
import signal
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from bookbuilder.base.errors import WriteError
from bookbuilder.base.files import STOPS, scratch_folder, uninterrupted, writing

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")
Tick = Callable[[], object]
Progress = Callable[[str, int], Tick]
"""Starts a stage of so many steps, and gives what to call after each."""
WORTH_STARTING, WORTH_SENDING = 0.3, 0.05  # seconds of work, as estimated by the caller
_UNFORKED = 3.5  # times as much, where a worker must import the program anew
CHUNK_SECONDS = 0.04


def no_tick() -> None:
    pass


def silent(_stage: str, _steps: int) -> Tick:
    return no_tick


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 16)


def collect_seldom() -> None:
    """Makes the garbage collector run seldom. Among a mesh's many small objects, it took a third of a build."""
    gc.set_threshold(200_000, 20, 20)


def _start_worker() -> None:
    import multiprocessing
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent answers it
    threading.Thread(target=leave_with_parent, daemon=True).start()


def grouped(items: Iterable[T], kind: Callable[[T], Hashable]) -> list[T]:
    """Sorts items so that those of one kind follow each other, and share what is cached."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(kind(item), []).append(item)
    return [item for group in groups.values() for item in group]


class Workers:
    def __init__(self, jobs: int = 1) -> None:
        self.jobs = jobs
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def _stop(self) -> None:
        """Stops the processes at once: whatever is still running is no longer wanted."""
        with uninterrupted():
            if pool := self._pool:
                self._pool = None
                for process in list(pool._processes.values()):
                    process.kill()
                pool.shutdown(cancel_futures=True)

    def map_grouped(
        self, work: Callable[[T], R], items: Sequence[T], seconds: float, kind: Callable[[T], Hashable]
    ) -> list[R]:
        """Returns the results in order, though items of one kind are worked on in a row."""
        order = grouped(range(len(items)), lambda index: kind(items[index]))
        results = dict(zip(order, self.map(work, [items[index] for index in order], seconds), strict=True))
        return [results[index] for index in range(len(items))]

    def map_heavy(self, work: Callable[[T], R], items: Sequence[T], seconds: float) -> Generator[R, None, None]:
        """As `map`, for `work` that is too large to send with every item. Each worker reads it once, and keeps it."""
        if not self._would_share(items, seconds):
            yield from map(work, items)
            return
        with scratch_folder() as folder:
            with writing(path := folder / "work"):
                path.write_bytes(pickle.dumps(work, pickle.HIGHEST_PROTOCOL))
            yield from self.map(partial(_by_file, path), items, seconds)

    def _would_share(self, items: Sequence[object], seconds: float) -> bool:
        if self.jobs < 2 or len(items) < 2 or seconds < (WORTH_SENDING if self._pool else WORTH_STARTING):
            return False
        import multiprocessing

        method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
        return bool(self._pool) or method == "fork" or seconds >= _UNFORKED * WORTH_STARTING

    def map(
        self, work: Callable[[T], R], items: Sequence[T], seconds: float, meanwhile: Callable[[], object] = no_tick
    ) -> Generator[R, None, None]:
        """Yields the results in order. `meanwhile` is called only if other processes do the work while this waits."""
        if not self._would_share(items, seconds):
            yield from map(work, items)
            return
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        size = max(1, int(len(items) * CHUNK_SECONDS / seconds))
        with uninterrupted():  # starting multiprocessing's own helper unblocks the signals, so this is a block apart
            self._pool = self._pool or ProcessPoolExecutor(self.jobs, initializer=_start_worker)
        with uninterrupted():
            chunks = [self._pool.submit(_each, work, items[n : n + size]) for n in range(0, len(items), size)]
        try:
            meanwhile()
            while chunks:
                yield from chunks.pop(0).result()
        except BrokenExecutor:
            self._stop()
            cause = "a worker process was stopped, perhaps for want of memory"
            raise WriteError.at("bookbuilder", cause, "Try --jobs 1.") from None
        finally:
            if chunks:
                self._stop()


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]


@lru_cache(maxsize=1)
def _read_once(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def _by_file(path: Path, item: object) -> Any:
    return _read_once(path)(item)
