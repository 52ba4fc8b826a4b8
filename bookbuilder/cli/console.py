"""What reaches the terminal."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from bookbuilder.progress import Progress, Tick, silent

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _plain(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


class Console:
    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet

    def say(self, text: str) -> None:
        if not self.quiet:
            print(_plain(text), flush=True)

    def complain(self, text: object) -> None:
        print(_plain(str(text)), file=sys.stderr, flush=True)

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        widths = [max(map(len, column)) for column in zip(*rows)]
        for row in rows:
            self.say("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        if self.quiet or not sys.stderr.isatty():
            yield silent
            return
        from rich import console, progress

        columns = (progress.TextColumn("{task.description:14}"), progress.BarColumn(), progress.MofNCompleteColumn())
        # With no refresh thread, the process is still safe to fork.
        screen = console.Console(stderr=True, soft_wrap=True)
        with progress.Progress(
            *columns, console=screen, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
        ) as bar:
            task, shown = bar.add_task("", visible=False), 0.0

            def tick() -> None:
                nonlocal shown
                bar.advance(task)
                if monotonic() - shown > 0.1:
                    shown = monotonic()
                    bar.refresh()

            def stage(name: str, steps: int) -> Tick:
                bar.reset(task, description=name, total=steps, visible=bool(steps))
                return tick

            yield stage
