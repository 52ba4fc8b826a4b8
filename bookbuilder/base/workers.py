"""Spreads work over processes, when there is enough of it to pay for starting them."""

import gc
import os
import signal
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from bookbuilder.base.errors import Place, Problem, WriteError
from bookbuilder.base.interrupts import STOPS, uninterrupted
from bookbuilder.base.progress import Tick, no_tick

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")

WORTH_STARTING, WORTH_SENDING = 0.3, 0.05  # seconds of work, as estimated by the caller
CHUNK_SECONDS = 0.04

Later = Callable[[Callable[[], bytes]], Callable[[], bytes]]
"""Starts some work, and gives what to call for its result."""

_in_worker = False


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 16)


def collect_seldom() -> None:
    """Grids are many small objects and no cycles: looking among them for garbage took a third of a build."""
    gc.set_threshold(200_000, 20, 20)


def _start_worker() -> None:
    import multiprocessing
    import threading

    global _in_worker
    _in_worker = True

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

    def would_share(self, seconds: float) -> bool:
        return self.jobs > 1 and seconds >= (WORTH_SENDING if self._pool else WORTH_STARTING)

    def map(
        self, work: Callable[[T], R], items: Sequence[T], seconds: float, meanwhile: Callable[[], object] = no_tick
    ) -> Generator[R, None, None]:
        """Results in order. `meanwhile` is called only if the work goes to other processes, and this one would wait."""
        if len(items) < 2 or not self.would_share(seconds):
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


@contextmanager
def background() -> Iterator[Later]:
    """For work that lets go of the interpreter, such as compression. In a worker, no core is spare for it."""
    if _in_worker:
        yield lambda work: partial(lambda done: done, work())
        return
    from concurrent.futures import ThreadPoolExecutor

    # A thread waits its turn for the interpreter after each piece of work, so it takes several to keep up.
    with ThreadPoolExecutor(12) as threads:
        yield lambda work: threads.submit(work).result


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return [work(item) for item in items]
