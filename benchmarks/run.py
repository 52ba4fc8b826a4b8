"""Prints the tables of docs/speed.md. Usage: run.py [PART...]

Needs the benchmark extra: pip install -e ".[benchmark]". The part `studio` needs Chromium too.
"""

import compileall
import json
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timing import HERE, Cost, baseline, command, fresh, python, retitled

from bookbuilder.catalog.scenes import BUILT_VIEWS, SCENES

ANY_GRID = "[backtracker, eller, wilson, kruskal, hunt-and-kill, growing-tree, prim, aldous-broder]"
GRIDS = "[square, hexagon, triangle, circle, octagon]"
KINDS = (
    "avoid", "{collect: 5}", "{trail: 1 to 60}", "{message: WELL DONE}", "{quiz: addition}", "{keys: 3}", "one-way",
    "{floors: 3}",
)  # fmt: skip
SHAPES = ("heart", "cat", "dinosaur", "{text: Emma}")
FOUR_ANSWERS, ONE_ANSWER = "answers: {per_page: 4}", "answers: {per_page: 1}"

Row = tuple[str, str]
"""The work, and its result."""


def book(chapter: str, more: str = "", jobs: int = 2) -> Cost:
    return fresh(f"title: Benchmark\nseed: 1\nchapters: [{{{chapter}}}]\n{more}\n", jobs)


def against_baseline(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s, {baseline() / cost.seconds:.1f}x as fast"


def growth(small: Cost, large: Cost) -> str:
    return f"{large.seconds:.1f} s, {large.seconds / small.seconds:.1f}x the time"


def megabytes(name: str) -> float:
    return Path(name).stat().st_size / 1e6


def plain() -> Iterator[Row]:
    yield "Baseline: 200 mazes of 30x40", f"{baseline():.1f} s, a PDF of {megabytes('baseline.pdf'):.1f} MB"
    cost = book("size: 30x40, count: 200", FOUR_ANSWERS)
    yield "200 backtracker mazes of 30x40", f"{against_baseline(cost)}, a PDF of {megabytes('output/book.pdf'):.1f} MB"
    cost = book(f"difficulty: hard, count: 200, algorithm: {ANY_GRID}, grid: {GRIDS}")
    yield "200 `hard` mazes, 8 algorithms on 5 grids", against_baseline(cost)
    yield "The same after a change of title", against_baseline(retitled())
    yield "`bookbuilder --help`", f"{command('--help').seconds:.2f} s"


def illustrated() -> Iterator[Row]:
    cost = fresh((HERE.parent / "configs" / "kids.yaml").read_text(encoding="utf-8"))
    yield "`kids.yaml`: 63 scenes, shapes and puzzles, and its cover", against_baseline(cost)
    yield "The same after a change of title", against_baseline(retitled())
    yield "`check` of it and its cover", against_baseline(command("check", "book.yaml"))
    yield "`bookbuilder quick scene=farm`", against_baseline(command("quick", "scene=farm"))


def views() -> Iterator[Row]:
    for view in ("roads", *BUILT_VIEWS):
        cost = book(f"view: {view}, scene: fairy-tale, difficulty: hard, count: 100")
        yield f"100 at `hard` with `view: {view}`, in a scene", against_baseline(cost)


def puzzles() -> Iterator[Row]:
    for key, values in (("puzzle", KINDS), ("shape", SHAPES)):
        for value in values:
            cost = book(f"{key}: {value}, difficulty: hard, count: 100")
            yield f"100 at `hard` with `{key}: {value}`", against_baseline(cost)


def scale() -> Iterator[Row]:
    few, many = (book(f"size: 30x40, count: {count}", FOUR_ANSWERS) for count in (200, 2000))
    yield "2,000 mazes of 30x40 against 200", growth(few, many)
    for name, key in (("plain", "grid: square"), ("organic", "grid: organic"), ("heart-shaped", "shape: heart")):
        small, large = (book(f"{key}, size: {size}, count: 10", ONE_ANSWER) for size in ("16x19", "52x59"))
        yield f"10 {name} mazes of 52x59 against 16x19", growth(small, large)
    scenes = f"scene: [{', '.join(SCENES)}], difficulty: beginner to hard"
    few, many = (book(scenes, f"theme: playful\npaper: color\npages: {pages}") for pages in (40, 400))
    yield "400 pages of scenes in color against 40", growth(few, many)
    yield "Its memory and size", f"{many.megabytes:.0f} MB, a PDF of {megabytes('output/book.pdf'):.1f} MB"
    cost = book("difficulty: expert, count: 636", FOUR_ANSWERS)
    yield "An 800-page `expert` book", f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"


def series() -> Iterator[Row]:
    volumes = "volumes: 50\nprinter: kdp\ntheme: playful"
    one, two = (book("difficulty: easy to hard, count: 100", volumes, jobs) for jobs in (1, 2))
    yield "50 volumes of 100 mazes, with covers", f"{two.seconds:.0f} s, {max(one.megabytes, two.megabytes):.0f} MB"
    yield "The same, two cores against one", f"{one.seconds / two.seconds:.2f}x as fast"


def studio() -> Iterator[Row]:
    import clicking

    def share(seconds: float) -> str:
        return f"{seconds:.2f} s, 1/{baseline() / seconds:.0f} of the baseline"

    def usual_and_slowest(times: list[float]) -> str:
        return f"{share(median(times))}; the slowest {max(times):.2f} s"

    kids = (HERE.parent / "configs" / "kids.yaml").read_text(encoding="utf-8")
    long = f"chapters: [{{scene: [{', '.join(SCENES)}], difficulty: beginner to hard}}]\npages: 400\n"
    books = {
        "`kids.yaml`": kids,
        "400 pages of scenes": f"title: Long\ntheme: playful\npaper: color\nprinter: kdp\n{long}",
    }
    for name, config in books.items():
        with TemporaryDirectory() as folder, chdir(folder):
            Path("book.yaml").write_text(config, encoding="utf-8")
            python("-m", "bookbuilder", "book.yaml")
            yield f"{name}: its first spread", share(clicking.first_spread())
            times = clicking.click_times()
            yield "Another draw of one maze", usual_and_slowest(times["redraw"])
            yield "A letter more in the title, on the cover", usual_and_slowest(times["title"])
            yield "A turn to pages far away", usual_and_slowest(times["turn"])
            if config != kids:
                yield f"The most memory in {clicking.EDITS} edits", f"{clicking.memory_of_edits():.0f} MB"


def carving() -> Iterator[Row]:
    def timings(library: str) -> dict[str, float]:
        return json.loads(subprocess.check_output([sys.executable, HERE / "carving.py", library, "30", "40"]))

    ours, theirs = timings("bookbuilder"), timings("mazelib")
    for name, seconds in ours.items():
        gain = f", {theirs[name] / seconds:.1f}x as fast as mazelib" if name in theirs else ""
        yield f"`{name}` at 30x40", f"{1000 * seconds:.2f} ms{gain}"


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (plain, illustrated, views, puzzles, scale, series, studio, carving)}
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    compileall.compile_dir(HERE.parent / "bookbuilder", quiet=1)  # as installing it would
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in names or parts:
            print(f"\n| {name.capitalize()} | Result |\n|---|---|")
            for work, result in parts[name]():
                print(f"| {work} | {result} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
