"""A process that does the studio's work, one task at a time, and that can be ended when its work is overtaken.

Run as a module, this is that process. Tasks and their results go through its standard input and output, as pickles.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

from bookbuilder.base.errors import BookError, Refusal
from bookbuilder.base.workers import Tick, Workers, collect_seldom, default_jobs
from bookbuilder.studio.showing import WorkerState
from bookbuilder.studio.words import refusal

P = ParamSpec("P")
R = TypeVar("R")
Report = Callable[[str, float], object]
"""Is told of a stage of the work, and the part of it that is done."""

_PATIENCE = 2  # seconds for an overtaken task to stop by itself, since a new process must plan the book again
_REPORT_SECONDS = 0.1
_SIZE_BYTES = 8
_STOP = "stop"  # a file in the process's scratch folder


class _Overtaken(Exception):
    """Nobody waits for this task any more."""


def _framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_SIZE_BYTES) + data


class Worker:
    """Its process starts with its first task, and again with the first after it was ended."""

    def __init__(self, report: Report = lambda *_: None) -> None:
        self.report = report
        self._process: asyncio.subprocess.Process | None = None
        self._scratch: TemporaryDirectory[str] | None = None  # the process's, since it may not live to clear it
        self._turn = asyncio.Lock()

    @property
    def is_running(self) -> bool:
        return bool(self._process and self._process.returncode is None)

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def do(self, task: Callable[Concatenate[WorkerState, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Runs a task when its turn comes. It raises what the task raises, or a Refusal if the process is lost."""
        await self._turn.acquire()
        exchange = asyncio.create_task(self._exchange((task, args, kwargs)))
        exchange.add_done_callback(lambda _: self._turn.release())
        try:
            has_failed, result = await asyncio.shield(exchange)
        except asyncio.CancelledError:
            self._ask_to_stop(True)
            timer = asyncio.get_running_loop().call_later(_PATIENCE, self.end)
            exchange.add_done_callback(lambda _: timer.cancel())
            raise
        if has_failed:
            raise result
        return result  # type: ignore[no-any-return]

    def _ask_to_stop(self, is_asked: bool) -> None:
        """Leaves or takes away the file that a task looks for whenever it reports its progress."""
        if self._scratch:
            with suppress(OSError):
                sign = Path(self._scratch.name, _STOP)
                sign.touch() if is_asked else sign.unlink()

    async def _started(self) -> asyncio.subprocess.Process:
        self._ask_to_stop(False)
        if not self.is_running:
            await self.close()
        if not self._process:
            self._scratch = TemporaryDirectory(prefix="bookbuilder-", ignore_cleanup_errors=True)
            pipe, settings = asyncio.subprocess.PIPE, os.environ | {"TMPDIR": self._scratch.name}
            command = sys.executable, "-P", "-m", __name__
            self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=settings)
        return self._process

    async def _exchange(self, request: object) -> tuple[bool, Any]:
        process = await self._started()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(_framed(request))
            while True:
                size = int.from_bytes(await process.stdout.readexactly(_SIZE_BYTES))
                sort, content = pickle.loads(await process.stdout.readexactly(size))
                if sort != "progress":
                    return sort == "error", content
                self.report(*content)
        except (asyncio.IncompleteReadError, ConnectionError):
            await self.close()
            return True, refusal("workerLost")

    def end(self) -> None:
        """Stops the process at once, unless it is putting files in place. Its task fails."""
        if self._process:
            with suppress(ProcessLookupError):
                self._process.terminate()

    async def close(self) -> None:
        """Ends the process, and waits until nothing is left of it."""
        self.end()
        process, scratch, self._process, self._scratch = self._process, self._scratch, None, None
        if process and scratch:
            with scratch:
                await process.wait()


@asynccontextmanager
async def one_errand() -> AsyncIterator[Worker]:
    """A worker for one long task, which leaves the book's own free to paint pages."""
    worker = Worker()
    try:
        yield worker
    finally:
        await worker.close()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server answers it
    collect_seldom()
    requests, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr

    def reply(sort: str, content: object) -> None:
        try:
            replies.write(_framed((sort, content)))
            replies.flush()
        except OSError:  # the server has gone
            os._exit(0)

    def progress(stage: str, steps: int) -> Tick:
        done, reported = 0, monotonic()

        def tick() -> None:
            nonlocal done, reported
            done += 1
            if monotonic() - reported > _REPORT_SECONDS:
                reported = monotonic()
                if Path(os.environ["TMPDIR"], _STOP).exists():
                    raise _Overtaken
                reply("progress", (stage, min(done / max(steps, 1), 1)))

        return tick

    state = WorkerState(Workers(default_jobs()), progress)
    while size := int.from_bytes(requests.read(_SIZE_BYTES)):
        task, args, kwargs = pickle.loads(requests.read(size))
        try:
            with state.workers:
                result = task(state, *args, **kwargs)
            reply("result", result)
        except _Overtaken:
            reply("result", None)
        except (BookError, Refusal) as error:
            reply("error", error)
        except Exception as error:  # a fault of ours must not take the book from the screen
            logging.exception("A fault in bookbuilder")
            reply("error", refusal("fault", error=repr(error)))


if __name__ == "__main__":
    _serve()
