"""Runs whole processes side by side, and prints the table in docs/speed.md. Linux or macOS.

Needs the benchmark extra: pip install -e ".[benchmark]". Exits 1 if a target is missed.
"""

import compileall
import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bookbuilder.carve.algorithms import ALGORITHMS

HERE = Path(__file__).resolve().parent
REPEATS = 3
ANY_GRID = "[backtracker, eller, wilson, kruskal, hunt-and-kill, growing-tree, prim, aldous-broder]"
GRIDS = "[square, hexagon, triangle, circle, octagon]"

Row = tuple[str, str, str, bool]
"""Work, result, target, and whether it is met."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def measured(*args: object) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, args)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {args}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def middle(costs: list[Cost]) -> Cost:
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def build(chapter: str, more: str = "", jobs: int = 2, title: str = "Benchmark", keep: bool = False) -> Cost:
    Path("book.yaml").write_text(f"title: {title}\nseed: 1\nchapters: [{{{chapter}}}]\n{more}\n")
    costs = []
    for _ in range(REPEATS):
        if not keep:
            Path("book.edition.json").unlink(missing_ok=True)
        costs.append(measured("-m", "bookbuilder", "book.yaml", "--jobs", jobs))
    return middle(costs)


def illustrated(base: float) -> Iterator[Row]:
    shutil.copy(HERE.parent / "configs" / "kids.yaml", ".")

    def kids(keep: bool) -> Cost:
        if not keep:
            Path("kids.edition.json").unlink(missing_ok=True)
        return measured("-m", "bookbuilder", "kids.yaml", "--jobs", 2)

    runs = [
        ("`kids.yaml`: 63 scenes, shapes and puzzles, with its cover", lambda: kids(False), 2),
        ("The same from its edition file", lambda: kids(True), 4),
        ("`bookbuilder quick scene=farm`", lambda: measured("-m", "bookbuilder", "quick", "scene=farm"), 8),
    ]
    for work, run, target in runs:
        seconds = middle([run() for _ in range(REPEATS)]).seconds
        yield work, f"{seconds:.2f} s, {base / seconds:.1f}x as fast", f"{target}x", base / seconds >= target


def books() -> Iterator[Row]:
    base = middle([measured(HERE / "baseline.py", 200, "baseline.pdf") for _ in range(REPEATS)]).seconds
    base_size = Path("baseline.pdf").stat().st_size
    yield "Baseline: 200 mazes of 30x40", f"{base:.1f} s, {base_size / 1e6:.1f} MB", "", True
    plain = build("size: 30x40, count: 200", "answers: {per_page: 4}").seconds
    share = Path("output/book.pdf").stat().st_size / base_size
    yield ("200 backtracker mazes of 30x40", f"{plain:.2f} s, {base / plain:.1f}x as fast", "8x", base / plain >= 8)
    yield "Its PDF", f"{share:.0%} of the baseline's size", "40%", share <= 0.4
    chapter = f"difficulty: hard, count: 200, algorithm: {ANY_GRID}, grid: {GRIDS}"
    hard = build(chapter).seconds
    yield (
        "200 `hard` mazes, 8 algorithms on 5 grids",
        f"{hard:.2f} s, {base / hard:.1f}x as fast",
        "4x",
        base / hard >= 4,
    )
    recorded = Path("book.edition.json").read_bytes()
    again = build(chapter, title="Renamed", keep=True).seconds
    same = Path("book.edition.json").read_bytes() == recorded
    yield ("That book retitled, from its edition file", f"{again:.2f} s", "faster than fresh", same and again < hard)
    yield from illustrated(base)
    many = build("size: 30x40, count: 2000", "answers: {per_page: 4}").seconds / plain
    yield "Ten times the mazes (2,000)", f"{many:.1f}x the time", "12x", many <= 12
    growths = []
    for name in ALGORITHMS.keys() - {"wilson", "aldous-broder"}:
        chapters = (f"algorithm: {name}, size: {size}, count: 100" for size in ("25x30", "79x95"))
        small, large = (build(chapter, "answers: {per_page: 1}").seconds for chapter in chapters)
        growths.append(large / small)
    worst = max(growths)
    yield (
        "Ten times the cells: 100 of 79x95 against 25x30, worst algorithm",
        f"{worst:.1f}x the time",
        "12x",
        worst <= 12,
    )


def scale() -> Iterator[Row]:
    long = build("difficulty: expert, count: 636", "answers: {per_page: 4}")
    yield (
        "An 800-page `expert` book",
        f"{long.seconds:.1f} s, {long.megabytes:.0f} MB",
        "300 MB",
        long.megabytes < 300,
    )
    series = "volumes: 50\nprinter: kdp\ntheme: playful"
    one, two = (build("difficulty: easy to hard, count: 100", series, jobs) for jobs in (1, 2))
    peak, gain = max(one.megabytes, two.megabytes), one.seconds / two.seconds
    yield "50 volumes of 100 mazes, with covers", f"{two.seconds:.0f} s, {peak:.0f} MB", "300 MB", peak < 300
    yield "The same, two cores against one", f"{gain:.2f}x as fast", "1.7x", gain >= 1.7
    build(f"difficulty: hard, count: 92, grid: {GRIDS}", "printer: kdp\nanswers: {per_page: 4}")
    check = middle([measured("-m", "bookbuilder", "check", "book.yaml") for _ in range(REPEATS)]).seconds
    yield "`check` of a 120-page `hard` book and its cover", f"{check:.1f} s", "15 s", check < 15
    shown = middle([measured("-m", "bookbuilder", "--help") for _ in range(REPEATS)]).seconds
    yield "`bookbuilder --help`", f"{shown:.2f} s", "", True


def carving() -> Iterator[Row]:
    def timings(*args: object) -> dict[str, float]:
        return json.loads(subprocess.check_output([sys.executable, HERE / "carving.py", *map(str, args)]))

    ours, theirs, larger = (
        timings("bookbuilder", 30, 40),
        timings("mazelib", 30, 40),
        timings("bookbuilder", 100, 120),
    )
    for name, seconds in theirs.items():
        gain = seconds / ours[name]
        yield f"Carving 30x40: {name}", f"{1000 * ours[name]:.2f} ms, {gain:.1f}x mazelib", "4x", gain >= 4
    growth, name = max((larger[n] / ours[n], n) for n in ours if n not in ("wilson", "aldous-broder"))
    yield (
        "The carving step alone at 100x120 against 30x40, worst algorithm",
        f"{growth:.1f}x the time ({name})",
        "",
        True,
    )


def main() -> int:
    parts = {"books": books, "scale": scale, "carving": carving}
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Result | Target |\n|---|---|---|")
    missed = False
    compileall.compile_dir(HERE.parent / "bookbuilder", quiet=1)  # as installing it would
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for work, result, target, met in (row for name in sys.argv[1:] or parts for row in parts[name]()):
            print(f"| {work} | {result} | {target}{'' if met else ': **missed**'} |", flush=True)
            missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
