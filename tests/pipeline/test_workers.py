"""Sheets that workers paint give the same files, notes and refusals as those of one process."""

import shutil
from pathlib import Path

import pytest
from making import EDITIONS

from bookbuilder.base import workers
from bookbuilder.base.bundled import FONTS

BOOKS = {
    "joined letters": "title: متاهات\nlanguage: ar\nchapters: [{count: 4, size: 5x6, title: الغابة}]",
    "own font and art": (
        "title: Own\nfonts: own.ttf\npaper: color\ncover: {color: '#00a86b'}\nanswers: {place: separate}\n"
        "chapters: [{count: 4, size: 5x6, pictures: {start: cat.png, finish: fish}}]"
    ),
    "phrases in English": "title: Labyrinter\nlanguage: sv\ntheme: playful\nchapters: [{count: 4, size: 5x6}]",
    "a text that does not fit": f"title: T\ntrim: a5\nsubtitle: {'word ' * 900}\nchapters: [{{count: 4, size: 5x6}}]",
}


@pytest.mark.parametrize("name", BOOKS)
def test_workers_change_nothing(run, monkeypatch, name):
    monkeypatch.setattr(workers, "WORTH_STARTING", 0)
    monkeypatch.setattr(workers, "WORTH_SENDING", 0)
    monkeypatch.setattr(workers, "CHUNK_SECONDS", 0)
    shutil.copy(FONTS / "VarelaRound_400Regular.ttf", "own.ttf")
    shutil.copy(EDITIONS / "format-1/cat.png", ".")
    Path("book.yaml").write_text(BOOKS[name], encoding="utf-8")
    one, two = (run("book.yaml", "-q", "-o", jobs, "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert ("does not fit" in one.err, "printed in English" in one.err) == ("fit" in name, "English" in name)
    files = [[path.read_bytes() for path in sorted(Path(jobs).glob("*.pdf"))] for jobs in "12"]
    assert files[0] == files[1]
    assert bool(files[0]) == (one.status == 0)
