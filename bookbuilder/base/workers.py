"""Spreads work over processes, when there is enough of it to pay for starting them."""

import gc
import os
import pickle
import signal
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from bookbuilder.base import files
from bookbuilder.base.errors import Place, Problem, WriteError
from bookbuilder.base.files import STOPS, uninterrupted

Tick = Callable[[], object]
Progress = Callable[[str, int], Tick]
"""Starts a stage of so many steps, and gives what to call after each."""


def no_tick() -> None:
    pass


def silent(_stage: str, _steps: int) -> Tick:
    return no_tick


if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")

WORTH_STARTING, WORTH_SENDING = 0.3, 0.05  # seconds of work, as estimated by the caller
_UNFORKED = 3.5  # times as much, where a worker must import the program anew
CHUNK_SECONDS = 0.04


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 16)


def collect_seldom() -> None:
    """Grids are many small objects and no cycles: looking among them for garbage took a third of a build."""
    gc.set_threshold(200_000, 20, 20)


def _is_worth_starting(seconds: float) -> bool:
    if seconds < WORTH_STARTING:
        return False
    import multiprocessing

    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork" or seconds >= _UNFORKED * WORTH_STARTING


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
    """Those of one kind in a row, so that they share what is cached."""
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
        """At once: whatever is still running is no longer wanted."""
        with uninterrupted():
            if pool := self._pool:
                self._pool = None
                for process in list(pool._processes.values()):
                    process.kill()
                pool.shutdown(cancel_futures=True)

    def map_grouped(
        self,
        work: Callable[[T], R],
        items: Sequence[T],
        seconds: float,
        kind: Callable[[T], Hashable],
        tick: Tick = no_tick,
    ) -> list[R]:
        """Results in order, though items of one kind are worked on in a row."""
        order, results = grouped(range(len(items)), lambda index: kind(items[index])), {}
        for result, index in zip(self.map(work, [items[index] for index in order], seconds), order):
            results[index] = result
            tick()
        return [results[index] for index in range(len(items))]

    def map_heavy(self, work: Callable[[T], R], items: Sequence[T], seconds: float) -> Generator[R, None, None]:
        """For `work` that is too large to send with every item. Each worker reads it once, and it keeps its state."""
        if len(items) < 2 or not self._would_share(seconds):
            yield from map(work, items)
            return
        with files.scratch_folder() as folder:
            with files.writing(path := folder / "work"):
                path.write_bytes(pickle.dumps(work, pickle.HIGHEST_PROTOCOL))
            yield from self.map(partial(_by_file, path), items, seconds)

    def _would_share(self, seconds: float) -> bool:
        return self.jobs > 1 and (seconds >= WORTH_SENDING if self._pool else _is_worth_starting(seconds))

    def map(
        self, work: Callable[[T], R], items: Sequence[T], seconds: float, meanwhile: Callable[[], object] = no_tick
    ) -> Generator[R, None, None]:
        """Results in order. `meanwhile` is called only if the work goes to other processes, and this one would wait."""
        if len(items) < 2 or not self._would_share(seconds):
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
            problem = Problem(
                Place("bookbuilder"), "a worker process was stopped, perhaps for want of memory", "Try --jobs 1."
            )
            raise WriteError(problem) from None
        finally:
            if chunks:
                self._stop()


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]


@lru_cache(maxsize=1)
def _read_once(path: Path) -> Callable[[Any], Any]:
    work: Callable[[Any], Any] = pickle.loads(path.read_bytes())
    return work


def _by_file(path: Path, item: object) -> Any:
    return _read_once(path)(item)
