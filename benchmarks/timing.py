"""The time and memory of whole processes, run in the current folder. Linux or macOS."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def python(*args: object) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, args)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {args}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def repeated(run: Callable[[], Cost]) -> Cost:
    """The median time, and the most memory."""
    costs = [run() for _ in range(REPEATS)]
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def command(*args: object) -> Cost:
    return repeated(lambda: python("-m", "bookbuilder", *args))


def fresh(config: str, jobs: int = 2) -> Cost:
    """A build with no edition file."""
    Path("book.yaml").write_text(config, encoding="utf-8")

    def run() -> Cost:
        Path("book.edition.json").unlink(missing_ok=True)
        return python("-m", "bookbuilder", "book.yaml", "--jobs", jobs)

    return repeated(run)


def retitled() -> Cost:
    """The last book again, with a word put before its title."""
    config = Path("book.yaml")
    config.write_text(config.read_text(encoding="utf-8").replace("title: ", "title: More ", 1), encoding="utf-8")
    return command("book.yaml", "--jobs", 2)


@cache
def baseline() -> float:
    return repeated(lambda: python(HERE / "baseline.py", 200, "baseline.pdf")).seconds
