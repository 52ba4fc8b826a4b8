"""A book in a running studio: nothing is lost, and what is on screen is what is recorded and printed."""

import asyncio
import json
import os
import signal
import time
from itertools import count
from pathlib import Path

import pytest
from serving import family, served

from bookbuilder.config.editing import value_at
from bookbuilder.config.load import load
from bookbuilder.edition.file import read_edition
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.render.svg import svg
from bookbuilder.studio.desk import Desk
from bookbuilder.studio.shelf import id_of

BOOK = """\
title: Desk
seed: {seed}
front: none
chapter_pages: false
chapters:
  - title: One  # mine
    difficulty: beginner to easy
    count: 3
"""
ONE = ["chapters", 0]
_SEEDS = count(1)


@pytest.fixture
def book(folder, studio):
    seed = next(_SEEDS)
    (path := folder / f"desk-{seed}.yaml").write_text(BOOK.format(seed=seed), encoding="utf-8")
    return path


def edition_of(book):
    return book.with_suffix(".edition.json")


def soon(is_so):
    deadline = time.monotonic() + 30  # only so that a failure ends
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def on_screen(tab, pages=3):
    tab.shown()
    return [tab.client.get(f"/api/pictures/{tab.page(index)['picture']}").content for index in range(pages)]


def from_its_files(book, pages=3):
    (opened := OpenBook(book)).read()
    return [svg(opened.page(index)[0]) for index in range(pages)]


def test_a_book_that_is_left_records_the_mazes_on_screen_and_none_that_were_passed_over(client, book):
    with client.tab(book) as tab:
        first = on_screen(tab)
        for _ in range(3):
            tab.change("redraw", chapter=ONE, place=2)
            tab.shown()
        assert [a == b for a, b in zip(first, on_screen(tab))] == [True, False, True]
        tab.change("length", chapter=ONE, mazes="4")
        last = on_screen(tab, 4)
        assert tab.page(0, solved=1)["picture"] != tab.page(0)["picture"] and not edition_of(book).exists()
    soon(edition_of(book).exists)
    assert len(read_edition(edition_of(book))[1].records) == 4 and from_its_files(book, 4) == last


def test_a_book_that_lies_idle_is_recorded(tmp_path):
    (book := tmp_path / "idle.yaml").write_text(BOOK.format(seed=1))

    async def lie_idle():
        async with (desk := Desk(book, idle_seconds=0)).visited(), asyncio.timeout(30):
            while not edition_of(book).exists():
                await asyncio.sleep(0.02)
        await desk.close()

    asyncio.run(lie_idle())
    assert len(read_edition(edition_of(book))[1].records) == 3


def test_its_files_are_the_bytes_that_the_command_gives(client, book, run, tmp_path):
    with client.tab(book) as tab:
        tab.shown()
        tab.change("set", key=["answers"], value="separate")
        tab.change("length", chapter=ONE, mazes="4")
        client.post(f"{tab.address}/finish/pdfs")
        files = tab.until(lambda news: "files" in news.get("finish", {}).get("pdfs", {}))["finish"]["pdfs"]["files"]
        assert from_its_files(book, 4) == on_screen(tab, 4)
    assert [(one["part"], one["mazes"], one["findings"]) for one in files] == [("interior", 4, []), ("answers", 0, [])]
    assert run(book, "--jobs", 1).status == 0
    for one in files:
        assert (
            client.get(f"{tab.address}/files/{one['id']}").content == (tmp_path / "output" / one["name"]).read_bytes()
        )


def test_an_edit_made_elsewhere_shows_up_and_outlasts_a_change_and_an_undo_from_a_tab_that_has_not_heard(client, book):
    with client.tab(book) as tab:
        base = tab.shown()["file"]["text"]
        book.write_text(base.replace("Desk", "Theirs"), encoding="utf-8")
        assert tab.shown()["book"]["title"] == "Theirs"
        ours = tab.change("drop", base, chapter=ONE, place=1).json()["ours"]
        assert book.read_text() == base.replace("Desk", "Theirs") + "    drop: [1]\n"
        tab.change("restore", ours, whole=base)
        refused = tab.change("set", base, key=["title"], value="Ours")
        assert "another tab" in refused.json()["problems"][0]["cause"]
        assert book.read_text() == base.replace("Desk", "Theirs")


def test_a_bad_value_leaves_the_last_pages_and_a_cramped_maze_gets_a_remedy_that_works(client, book):
    with client.tab(book) as tab:
        before = on_screen(tab)
        tab.change("set", key=[*ONE, "grid"], value="sqaure")
        [problem] = tab.until(lambda news: news["problems"]["found"])["problems"]["found"]
        assert problem["key"] == [*ONE, "grid"] and on_screen(tab) == before
        tab.change("set", key=[*ONE, "grid"], value=None)
        tab.change("set", key=[*ONE, "mazes", "1", "size"], value="99x99")
        news = tab.until(lambda news: any(one["remedies"] for one in news["problems"]["found"]))
        tab.change("remedy", edits=news["problems"]["found"][0]["remedies"][0]["edits"])
    (opened := OpenBook(book)).read()
    assert opened.problems() == []


def test_to_publish_a_book_locks_the_mazes_that_are_on_screen(client, book):
    with client.tab(book) as tab:
        tab.shown()
        tab.change("redraw", chapter=ONE, place=1)
        tab.change("set", key=["published"], value=True)
        assert from_its_files(book) == on_screen(tab) and tab.news["book"]["published"]
        tab.change("redraw", chapter=ONE, place=1)
        assert "is published" in tab.until(lambda news: news["problems"]["found"])["problems"]["found"][0]["cause"]


def test_long_work_shows_progress_and_is_overtaken_with_no_maze_lost(client, book):
    with client.tab(book) as tab:
        tab.shown()
        tab.change("length", chapter=ONE, mazes="4")
        before = on_screen(tab, 4)
        tab.change("add", key=["chapters"], value={"difficulty": "extreme", "loops": 0.5, "count": 1900})
        assert tab.until(lambda news: news["work"] and "part" in news["work"])["work"]["part"] < 1
        tab.change("set", key=["chapters", 1], value=None)
        assert on_screen(tab, 4) == before


def test_a_second_volume_is_published_with_the_mazes_that_are_on_screen(client, book, run):
    book.write_text(book.read_text() + "volumes: [{subtitle: A}, {subtitle: B}]\n")
    with client.tab(book) as tab:
        tab.shown()
        tab.change("set", key=["volumes", 0, "published"], value=True)
        tab.change("set", key=["volumes", 1, "seed"], value="other")
        tab.change("set", key=["volumes", 1, "published"], value=True)
        assert tab.shown()["problems"]["found"] == []


def test_a_renamed_book_can_take_its_mazes_along(client, book):
    with client.tab(book) as tab:
        shown = on_screen(tab)
        client.post(f"{tab.address}/record")
    with client.tab(book.rename(book.with_name("renamed.yaml"))) as tab:
        [problem] = tab.until(lambda news: "problems" in news)["problems"]["found"]
        assert problem["canAdoptEdition"] and "--fresh" not in problem["advice"]
        client.post(f"{tab.address}/adopt-edition")
        tab.until(lambda news: "book" in news)
        assert on_screen(tab) == shown and not edition_of(book).exists()


def test_to_remove_a_namesake_leaves_the_other_its_mazes(client, book):
    edition_of(book).write_text("recorded")
    (twin := book.with_suffix(".yml")).write_text("title: Twin")
    client.post(f"/api/books/{id_of(twin)}/remove")
    assert not twin.exists() and edition_of(book).read_text() == "recorded"


def test_a_copy_has_the_same_mazes_and_a_removed_book_keeps_its_files(client, book, folder):
    with client.tab(book) as tab:
        shown, text = on_screen(tab), book.read_text()
        client.post(f"{tab.address}/copy")
    assert client.get(f"{tab.address}/front").content.startswith(b"\x89PNG")
    client.post(f"{tab.address}/remove")
    assert from_its_files(folder / f"{book.stem} 2.yaml") == shown == from_its_files(folder / "removed" / book.name)
    assert (folder / "removed" / book.name).read_text() == text and edition_of(folder / "removed" / book.name).exists()
    assert id_of(book) not in [one["id"] for one in client.get("/api/books").json()["books"]]


def test_a_second_start_finds_the_first_a_busy_port_is_no_error_and_quit_records(tmp_path, connect):
    (book := tmp_path / "first.yaml").write_text(BOOK.format(seed=1))
    with served(tmp_path, state=tmp_path / "state") as first:
        client = connect(first)
        [note] = tmp_path.glob("state/**/*.json")
        assert note.stat().st_mode & 0o077 == 0
        with served(book, state=tmp_path / "state") as second:
            assert second.address == f"{first.address}#{id_of(book)}" and second.process.wait() == 0
        with served(tmp_path / "other", "--port", client.base_url.port) as third:
            assert connect(third).get("/").is_success and f":{client.base_url.port}/" not in third.address
        with client.tab(book) as tab:
            tab.shown()
            client.post("/api/quit")
            assert first.process.wait() == 0
    assert edition_of(book).exists() and not note.exists()


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="it finds the workers as Linux lists them")
def test_after_a_kill_the_files_are_whole_no_worker_is_left_and_the_studio_starts_again(tmp_path, connect):
    (book := tmp_path / "killed.yaml").write_text(BOOK.format(seed=1))
    with served(tmp_path, state=tmp_path / "state") as studio, connect(studio).tab(book) as tab:
        shown = on_screen(tab)
        os.kill(lost := family(studio.process.pid)[1], signal.SIGKILL)
        soon(lambda: not os.path.exists(f"/proc/{lost}"))
        tab.page(0)
        assert on_screen(tab) == shown
        workers = family(studio.process.pid)[1:]
        tab.change("set", key=["published"], value=True)
        tab.change("set", key=["title"], value="Last")
        os.kill(studio.process.pid, signal.SIGKILL)
    assert workers and value_at(book.read_text(), ("title",)) == "Last" and load(book)
    assert len(json.loads(edition_of(book).read_bytes())["mazes"]) == 3
    soon(lambda: not any(map(is_alive, workers)))
    with served(tmp_path, state=tmp_path / "state") as again:
        assert connect(again).get("/api/books").is_success


def is_alive(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
