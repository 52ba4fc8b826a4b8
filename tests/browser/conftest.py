"""These tests drive real Chromium through the studio. They run only when this folder is named."""

import textwrap
from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import chromium, served

from bookbuilder.config.editing import value_at
from bookbuilder.studio.shelf import id_of

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"  # from npm install
expect.set_options(timeout=60_000)  # only so that a failure ends

_IS_STILL = """() => !document.querySelector(".page[aria-busy=true], .working, .desk.stale, [data-saving]")
    && document.querySelector(".page, .problem")
    && [...document.querySelectorAll(".page > img")].every((one) => one.complete)"""


class User:
    """Someone at a 1280x720 laptop, with the studio in a tab."""

    def __init__(self, page, folder, studio):
        self.page, self.folder, self.studio = page, folder, studio

    def open(self, text, name="book.yaml"):
        (self.folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
        self.page.goto(f"{self.studio.address}#{id_of(Path(name))}")
        self.wait()

    def wait(self):
        """Until the last change is saved, and its pages are on screen."""
        self.page.wait_for_function(_IS_STILL, polling=30)

    def button(self, name, exact=True):
        top = self.page.locator("dialog[open]")
        return (top if top.count() else self.page).get_by_role("button", name=name, exact=exact)

    def click(self, *names, exact=True):
        self.wait()
        for name in names:
            self.button(name, exact).first.click()
        self.wait()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).blur()
        self.wait()

    def choose_file(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).first.click()
        chooser.value.set_files(path)

    @property
    def config(self):
        [path] = self.folder.glob("*.yaml")
        return path

    def saved(self, *key):
        return value_at(self.config.read_text(encoding="utf-8"), key)

    def pictures(self):
        return self.page.locator(".page > img").evaluate_all("(all) => all.map((one) => one.src)")

    def finish(self):
        """Makes the files, and saves each as a browser does. Returns their paths."""
        self.button("Print or save").click()
        expect(self.page.locator(".verdict")).to_contain_text("Ready to print")
        saved = []
        for link in self.page.get_by_role("link", name="Save").all():
            with self.page.expect_download() as download:
                link.click()
            saved.append(self.folder.parent / "Downloads" / download.value.suggested_filename)
            download.value.save_as(saved[-1])
        return saved

    def check_access(self):
        """Holds the screen to axe's checks, and to the width of the laptop."""
        self.page.evaluate(f"window.axe || (() => {{ {AXE.read_text(encoding='utf-8')} }})(), 0")
        found = self.page.evaluate("axe.run()")["violations"]
        assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in found] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def locale():
    return "en-US"


@pytest.fixture
def user(browser, tmp_path, locale):
    """Whatever the test does, the page must throw nothing, break no rule of its policy, and ask no other host."""
    faults = []
    options = {"viewport": {"width": 1280, "height": 720}, "locale": locale}
    with served(folder := tmp_path / "books") as studio, browser.new_context(**options) as context:
        context.set_default_timeout(60_000)
        origin = studio.address.partition("?")[0]
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        context.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        (page := context.new_page()).goto(studio.address)
        yield User(page, folder, studio)
    assert faults == []
