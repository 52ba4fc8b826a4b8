"""Starts the studio as a user does, and a browser for it. The benchmark uses this too."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

# Or Chromium would try to reach its maker.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Served(NamedTuple):
    process: subprocess.Popen
    address: str  # with its code


@contextmanager
def served(*args, state=None):
    """Runs `bookbuilder studio`. Two that are given one `state` folder can find each other."""
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "bookbuilder", "studio", "--no-browser", "--port", "0", *map(str, args)]
        settings = os.environ | {"XDG_STATE_HOME": str(state or scratch)}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as process:
            try:
                yield Served(process, next(line.strip() for line in process.stdout if "http://" in line))
            finally:
                process.terminate()


@contextmanager
def chromium():
    """The browser that CHROMIUM names, or the one on the PATH, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


def family(process_id):
    """A process and all that it has started, on Linux."""
    tasks = Path(f"/proc/{process_id}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return [process_id, *(member for child in children for member in family(child))]
