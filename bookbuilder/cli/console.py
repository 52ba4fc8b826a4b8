"""What reaches the terminal, and the words of a command line: blaming one that was typed, or quoting one."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.base.workers import Progress, Tick, silent

_BAR_WIDTH, _BAR_SECONDS = 30, 0.1
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def keep_every_letter() -> None:
    """Gives a file or a pipe UTF-8, where Windows would give it a code page. An old terminal gets escapes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _plain(text: str) -> str:
    """Escapes control characters, so that a user's text cannot steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


class Console:
    def __init__(self, quiet: bool = False) -> None:
        self.quiet = quiet
        self._bar = ""  # as it stands on the last line

    def say(self, text: str) -> None:
        if not self.quiet:
            self._show_bar("")
            print(_plain(text), flush=True)

    def complain(self, text: object) -> None:
        self._show_bar("")
        print(_plain(str(text)), file=sys.stderr, flush=True)

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Prints rows in columns. A row of one cell is a line to itself, and widens none."""
        widths = [max(map(len, column)) for column in zip(*(row for row in rows if row[1:]))]
        for row in rows:
            self.say("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())

    def _show_bar(self, bar: str) -> None:
        """Draws over the last line with only a carriage return, which every terminal has."""
        if bar != self._bar:
            print(f"\r{bar:{len(self._bar)}}\r", end="", file=sys.stderr, flush=True)
            self._bar = bar

    def _stage(self, name: str, steps: int) -> Tick:
        done, shown = 0, 0.0

        def tick() -> None:
            nonlocal done, shown
            done += 1
            if monotonic() - shown > _BAR_SECONDS:
                shown, filled = monotonic(), _BAR_WIDTH * min(done, steps) // max(steps, 1)
                self._show_bar(f"{name:14} [{'#' * filled:{_BAR_WIDTH}}] {min(done, steps)}/{steps}")

        return tick

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        try:
            yield silent if self.quiet or not sys.stderr.isatty() else self._stage
        finally:
            self._show_bar("")


@contextmanager
def blaming(typed: str) -> Iterator[None]:
    """Turns a Refusal into BadInput, with these words in place of a file and a line."""
    try:
        yield
    except Refusal as refusal:
        raise BadInput.at(typed, refusal.cause, refusal.remedy) from None
