"""The command: its desktop icon, and what it refuses. And the page's words, against what the server can send."""

import configparser
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from bookbuilder.config.composing.jobs import JOBS
from bookbuilder.config.load import load
from bookbuilder.studio.forms import catalog
from bookbuilder.studio.words import WEB

WORDS = json.loads((WEB / "words.json").read_bytes())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write to the real desktop")
def test_the_icon_starts_this_python_on_a_folder_with_a_space(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SUDO_USER", raising=False)
    result = run("studio", "My Books", "--shortcut")
    [icon] = tmp_path.glob("Desktop/*.desktop")
    assert icon.name == "bookbuilder-My_Books.desktop"
    (parser := configparser.ConfigParser()).read(icon)
    entry = parser["Desktop Entry"]
    assert shlex.split(entry["Exec"]) == [sys.executable, "-P", "-m", "bookbuilder", "studio", f"{tmp_path}/My Books"]
    assert Path(entry["Icon"]).name == "icon.png" and entry["Terminal"] == "false" and str(icon) in result.out
    assert "cannot lead to a path with '$'" in run("studio", "$HOME", "--shortcut").err


@pytest.mark.parametrize(("name", "cause"), [("missing.yaml", "no such file"), ("book.txt", "ends in .yaml")])
def test_what_is_no_folder_or_config_is_refused(run, name, cause):
    Path("book.txt").write_text("title: T\nchapters: [{}]")
    result = run("studio", name, "--no-browser")
    assert result.status == 2 and cause in result.err


def test_every_key_job_and_question_has_its_words():
    keys = {name for section in catalog()["sections"].values() for name in section} - {"cover"}
    options = {f"Puzzle.{name}" for offers in catalog()["puzzles"].values() for name in offers}
    assert (keys | options) - WORDS["keys"].keys() == set()
    assert JOBS.keys() == WORDS["jobs"].keys()
    assert {field for job in JOBS.values() for field in job.asks} <= WORDS["questions"].keys()


def test_every_stage_of_work_has_its_words():
    sources = (path.read_text(encoding="utf-8") for path in WEB.parents[1].glob("pipeline/**/*.py"))
    assert {stage for source in sources for stage in re.findall(r'progress\("(.*?)"', source)} == WORDS["stages"].keys()


def test_each_kind_loads_with_what_its_gallery_offers():
    for kind, options in catalog()["puzzles"].items():
        starters = {name: offers[0] for name, offers in options.items() if offers}
        if kind in catalog()["sections"]["Chapter"]["puzzle"]["choices"]:
            text = json.dumps({"title": "T", "chapters": [{"puzzle": starters or kind}]})
            assert load(Path("book.yaml"), text=text).printings[0].orders[0].recipe.kind == kind
