"""The studio's times, from a click in Chromium to the new page on screen; and its memory. Linux only."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from timing import HERE, REPEATS

sys.path.insert(0, str(HERE.parent / "tests" / "support"))

from serving import chromium, family, served

EDITS = 500
_CLICKS = 9  # of each sort
_LOOKING = 1500  # milliseconds between timed clicks

# Starts a clock at the next click or key. It stops at the frame after the pages have new pictures, all loaded.
_START_CLOCK = """() => {
    const pictures = () => [...document.querySelectorAll(".page > img")];
    const before = pictures().map((one) => one.src).join();
    const frame = () => new Promise(requestAnimationFrame);
    const started = new Promise((resolve) => {
        for (const type of ["click", "input"]) addEventListener(type, (event) => resolve(event.timeStamp), true);
    });
    window.clock = started.then(async (start) => {
        const isNew = () => pictures().length && pictures().map((one) => one.src).join() !== before;
        const isWhole = () => pictures().length === document.querySelectorAll(".page").length;
        while (!(isNew() && isWhole() && pictures().every((one) => one.complete))) await frame();
        await frame();
        await frame();
        return (performance.now() - start) / 1000;
    });
}"""


def _timed(page: Any, act: Callable[[], object]) -> float:
    page.evaluate(_START_CLOCK)
    act()
    return float(page.evaluate("window.clock"))


def _button(page: Any, name: str) -> Any:
    return page.get_by_role("button", name=name, exact=True)


@contextmanager
def _opened() -> Iterator[tuple[Any, int, float]]:
    """The book of the current folder in a new studio: its page, the server's id, and how long it took to open."""
    with served(".") as studio, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(studio.address)
        page.wait_for_selector(".plain-front", state="detached")
        page.wait_for_selector(".front img")
        page.wait_for_timeout(_LOOKING)
        yield page, studio.process.pid, _timed(page, page.locator("a.book").click)


def first_spread() -> float:
    def once() -> float:
        with _opened() as (_, _, seconds):
            return seconds

    return median(once() for _ in range(REPEATS))


def _turn_to(page: Any, share: float) -> None:
    """Turns to the maze that is that far through the book."""
    climb = page.locator(".under-stage .climb svg")
    climb.click(position={"x": share * climb.bounding_box()["width"], "y": 20})


def click_times() -> dict[str, list[float]]:
    """The seconds that each sort of change takes, on mazes from all through the book."""
    times: dict[str, list[float]] = {"title": [], "turn": [], "redraw": []}
    with _opened() as (page, _, _):
        page.get_by_label("Title", exact=True).press("End")
        for _ in range(_CLICKS):
            page.wait_for_timeout(_LOOKING)
            times["title"].append(_timed(page, lambda: page.keyboard.type("s")))
        for step in range(_CLICKS):
            page.wait_for_timeout(_LOOKING)
            times["turn"].append(_timed(page, lambda step=step: _turn_to(page, (step + 0.5) / _CLICKS)))
            page.wait_for_timeout(_LOOKING)
            times["redraw"].append(_timed(page, _button(page, "Draw another").click))
    return times


def _megabytes(server: int) -> float:
    """The resident memory of the server and its workers together."""
    statuses = (Path(f"/proc/{member}/status").read_text() for member in family(server))
    return sum(int(size) for status in statuses for size in re.findall(r"VmRSS:\s*(\d+)", status)) / 1000


def memory_of_edits() -> float:
    """The most memory after any of many edits: four new draws of a maze, a new task for it, and so on to the next."""
    most = 0.0
    with _opened() as (page, server, _):
        for edit in range(EDITS):
            if edit % 5 == 0:
                _turn_to(page, (edit * 0.123 + 0.01) % 1)
                page.wait_for_selector(".page[aria-busy=true]", state="detached")
                task = page.get_by_label("Task", exact=True)
                _timed(page, lambda edit=edit, task=task: task.fill(f"Find way {edit}."))
            else:
                _timed(page, _button(page, "Draw another").click)
            most = max(most, _megabytes(server))
    return most
