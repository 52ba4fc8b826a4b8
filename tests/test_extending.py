"""A grid, a kind, a style and a theme are each one new file, as docs/architecture.md says."""

import json
import shutil
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from graphs import steps_from
from spoiling import paint

ROOT = Path(__file__).parent.parent
KIND = '''
from dataclasses import replace

from bookbuilder.base.words import whole
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.kinds import plain
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.puzzles.solver import Rule, shortest_walk


def make(recipe, dice, repeats):
    """Coins lie off the direct way, which starts one-way."""
    puzzle = plain.make(recipe, dice, repeats)
    route = shortest_walk(puzzle, None)
    cells = dice.shuffled(cell for cell in range(len(puzzle.mesh)) if cell not in route)[: recipe.puzzle.options]
    return replace(puzzle, tokens=tuple(Token(cell, "item", "7") for cell in cells), arrows=(tuple(route[-2:]),))


def rule(puzzle):
    coins = frozenset(token.cell for token in puzzle.tokens)
    return Rule(coins, lambda left, cell: left - {cell}, lambda left: not left)


KIND = Kind("Fetch the coins.", make, options=lambda typed: whole(1, 9)(typed["coins"]), rule=rule)
'''
STYLE = """
from bookbuilder.diagrams.styles import walls

STYLE = walls.STYLE._replace(about="Round.", linework=lambda given: walls.linework(given._replace(rounded=True)))
"""
THEME = 'based_on = "playful"\nabout = "Bold."\nmanner = "formal"\n[walls]\nweight = [3, 4]\ncorners = "sharp"\n'
BOOK = """
title: Extended
seed: 3
theme: bold
layout: worksheets
style: {paths: soft}
chapters:
  - {count: 2, size: 6x7, puzzle: {coins: 2}, grid: [square, jostled]}
  - {count: 3, difficulty: easy, grid: jostled, algorithm: [eller, wilson], shape: [none, none, heart]}
  - {count: 1, grid: jostled, ends: center}
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs the command in a copy of the package that has the four files."""
    folder = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(ROOT / "bookbuilder", folder / "bookbuilder")
    for name in ("fonts", "configs"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "tests/support/free_form.py", package / "mesh/grids/jostled.py")
    for name, text in {
        "puzzles/kinds/coins.py": KIND,
        "diagrams/styles/soft.py": STYLE,
        "data/themes/bold.toml": THEME,
    }.items():
        (package / name).write_text(text)
    (folder / "book.yaml").write_text(BOOK)

    def run(*args, status=0):
        command = [sys.executable, "-m", "bookbuilder", *args, "book.yaml", "--jobs", "1"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    @cache
    def build(style):
        """Into a folder of that name."""
        return run("build", "--set", f"style.paths={style}", "-o", style)

    run.folder, run.build = folder, build
    run("export", "--format", "json")
    run.mazes = json.loads((folder / "output/book.mazes.json").read_bytes())["mazes"]
    return run


@pytest.mark.parametrize("style", ["soft", "roads"])
def test_they_build_and_pass_the_proof(extended, style):
    assert "Kept 6 mazes" in extended.build(style)
    assert "6 answers proved in ink" in extended("check", "--set", f"style.paths={style}", "-o", style)


def test_the_solver_obeys_the_kinds_rule(extended):
    for maze in extended.mazes[:2]:
        walk, passages = maze["solution"], set(map(frozenset, maze["passages"]))
        assert (maze["puzzle"], len(maze["tokens"]), walk[-1]) == ("coins", 2, maze["finish"])
        [(tail, head)] = maze["arrows"]
        assert (tail, head) in pairwise(walk) and (head, tail) not in pairwise(walk)
        assert {token["cell"] for token in maze["tokens"]} <= set(walk)
        assert all(frozenset(step) in passages for step in pairwise(walk))
        one, two = (token["cell"] for token in maze["tokens"])
        tours = ([maze["start"], *coins, maze["finish"]] for coins in ((one, two), (two, one)))
        assert len(walk) - 1 in (sum(steps_from(a, maze["passages"])[b] for a, b in pairwise(t)) for t in tours)


def test_the_proof_misses_a_token_that_is_painted_out(extended):
    extended.build("soft")
    shutil.copytree(extended.folder / "soft", extended.folder / "output", dirs_exist_ok=True)
    maze = extended.mazes[0]
    x, y = maze["cells"][maze["tokens"][0]["cell"]]
    paint(extended.folder / "output/book.pdf", maze["page"], f"1 g {x - 20} {y - 20} 40 40 re f")
    assert "[token-missing]" in extended("check", status=1)
