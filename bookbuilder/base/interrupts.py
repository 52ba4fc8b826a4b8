"""Ctrl-C, and its like, at moments when it would leave a mess."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _raise_first(caught: list[int]) -> None:
    if caught:
        signal.raise_signal(caught[0])


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal waits for the end of the block. A process that starts in it is deaf to them until it says otherwise."""
    if threading.current_thread() is not threading.main_thread():  # only that one is ever interrupted
        yield
        return
    with ExitStack() as stack:
        caught: list[int] = []
        stack.callback(_raise_first, caught)
        for stop in STOPS:
            if (handler := signal.getsignal(stop)) not in (None, signal.SIG_IGN):
                stack.callback(signal.signal, stop, handler)
                signal.signal(stop, lambda number, _frame: caught.append(number))
        if hasattr(signal, "pthread_sigmask"):
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, STOPS))
        yield
