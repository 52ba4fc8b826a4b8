"""A grid, a kind, a style and a theme are each one new file, and a view one new folder."""

import ast
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest
from graphs import steps_from
from making import made
from pypdf import PdfReader
from spoiling import paint

from bookbuilder.puzzles.kinds import KINDS, ROLES
from bookbuilder.puzzles.puzzle import PLAIN, Token

ROOT = Path(__file__).parent.parent
KIND = '''
from dataclasses import replace

from bookbuilder.base.words import keyed, text, whole
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Demo, Kind, Phrase
from bookbuilder.puzzles.kinds import plain
from bookbuilder.puzzles.roles import SignOutline, Role, Sign
from bookbuilder.puzzles.solver import Rule, shortest_walk

HOURGLASS = Sign([SignOutline([(-70, -70), (70, -70), (10, 0), (70, 70), (-70, 70), (-10, 0)])])
PORTAL = Role("portal", "sign", [HOURGLASS], colors=["purple"])


def options(typed):
    found = keyed(typed, {"portals": whole(1, 9), "owner_of": text})
    return found["portals"], found.get("owner_of", "Nobody")


def make(recipe, dice, repeats):
    """Portals lie off the direct way, which ends one-way."""
    puzzle, (count, owner) = plain.make(recipe, dice, repeats), recipe.puzzle.options
    route = shortest_walk(puzzle, None)
    cells = dice.shuffled(cell for cell in range(len(puzzle.mesh)) if cell not in route)[:count]
    return replace(puzzle, rule=owner, tokens=tuple(map(PORTAL.at, cells)), arrows=(tuple(route[-2:]),))


def rule(puzzle):
    return Rule(frozenset(PORTAL.texts_in(puzzle)), lambda left, cell: left - {cell}, lambda left: not left)


KIND = Kind(
    "Visit the portals.",
    make,
    options=options,
    text_keys=["owner_of"],
    rule=rule,
    roles=[PORTAL],
    says=lambda puzzle: Phrase("rule_portals", {"owner": puzzle.rule}),
    english="Visit every portal of {owner}.",
    example=Demo(Patch(3, 2), (0, 1, 4, 1, 2), [(0, 3), (2, 5)], [PORTAL.at(4)]),
)
'''
VIEW = {
    "laying": """
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import level_size
from bookbuilder.views.bare.laying import LAYING as BARE


def honeycomb(recipe, growth, dice):
    return LaidMesh(grid_mesh("hexagon", level_size("hexagon", recipe.proportions, recipe.target, growth), dice))


LAYING = BARE._replace(mesh_makers=lambda recipe: [lambda *args: honeycomb(recipe, *args)], has_scene=True)
""",
    "placing": """
from bookbuilder.views import Placing
from bookbuilder.views.bare.placing import PLACING as BARE


def fit(design, entry, frame):
    return BARE.fit(design, entry, frame.inset(60))


PLACING = Placing(BARE.diagram, fit, BARE.fit_answer, BARE.shows_picture, fills_frame=True)
""",
    "painting": """
from bookbuilder.paint.pictures import picture
from bookbuilder.views.bare.painting import PAINTING as BARE


def marks(design, slot):
    prop = next(thing.picture for thing in slot.entry.order.scene.props if thing.picture)
    corner = slot.frame.foot(50)._replace(right=slot.frame.left + 50)
    return BARE.marks(design, slot) + ([] if slot.answer else picture(design, prop, corner))


PAINTING = BARE._replace(marks=marks)
""",
    "proving": "from bookbuilder.views.bare.proving import PROVING",
    "__init__": "",
}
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
  - {count: 2, size: 6x7, puzzle: {portals: 2}, grid: [square, jostled]}
  - {count: 3, difficulty: easy, grid: jostled, algorithm: [eller, wilson], shape: [none, none, heart]}
  - {count: 1, grid: jostled, ends: center}
  - {count: 1, difficulty: easy, scene: garden, view: hive}
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs the command in a copy of the package that has the new files."""
    folder = tmp_path_factory.mktemp("extended")
    package = shutil.copytree(ROOT / "bookbuilder", folder / "bookbuilder")
    for name in ("fonts", "configs"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "tests/support/free_form.py", package / "mesh/grids/jostled.py")
    for name, text in {
        "puzzles/kinds/portals.py": KIND,
        "diagrams/styles/soft.py": STYLE,
        "data/themes/bold.toml": THEME,
        **{f"views/hive/{stage}.py": text for stage, text in VIEW.items()},
    }.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(text)
    (folder / "book.yaml").write_text(BOOK)

    def run(*args, status=0, book="book.yaml"):
        command = [sys.executable, "-m", "bookbuilder", *args, book, "--jobs", "1"]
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
    assert "Kept 7 mazes" in extended.build(style)
    assert "7 answers proved in ink" in extended("check", "--set", f"style.paths={style}", "-o", style)


def test_the_view_lays_its_own_mesh_takes_its_own_room_and_paints_its_own_page(extended):
    extended.build("soft")
    bare, hive = extended.mazes[2], extended.mazes[6]
    assert (hive["view"], hive["scene"], hive["grid"], bare["view"]) == ("hive", "garden", "hexagon", None)
    left, bottom = (min(axis) for axis in zip(*hive["cells"]))
    assert left > min(x for x, _ in bare["cells"]) + 30
    with pypdfium2.PdfDocument((extended.folder / "soft/book.pdf").read_bytes()) as pdf:
        page = pdf[hive["page"] - 1].render().to_pil().convert("L")
    assert page.crop((0, page.height - bottom + 20, left - 30, page.height - 70)).getextrema()[0] < 100  # its prop


def test_the_solver_obeys_the_kinds_rule(extended):
    for maze in extended.mazes[:2]:
        walk, passages = maze["solution"], set(map(frozenset, maze["passages"]))
        assert (maze["puzzle"], len(maze["tokens"]), walk[-1]) == ("portals", 2, maze["finish"])
        [(tail, head)] = maze["arrows"]
        assert (tail, head) in pairwise(walk) and (head, tail) not in pairwise(walk)
        assert {token["cell"] for token in maze["tokens"]} <= set(walk)
        assert all(frozenset(step) in passages for step in pairwise(walk))
        one, two = (token["cell"] for token in maze["tokens"])
        tours = ([maze["start"], *portals, maze["finish"]] for portals in ((one, two), (two, one)))
        assert len(walk) - 1 in (sum(steps_from(a, maze["passages"])[b] for a, b in pairwise(t)) for t in tours)


def test_the_new_roles_own_sign_is_what_prints(extended):
    """An hourglass has ink above and below its middle, and none beside it, where a gem, a cross or a letter would."""
    extended.build("soft")
    maze = extended.mazes[0]
    assert {token["role"] for token in maze["tokens"]} == {"portal"}
    with pypdfium2.PdfDocument((extended.folder / "soft/book.pdf").read_bytes()) as pdf:
        page = pdf[maze["page"] - 1].render(scale=2).to_pil().convert("L")
    for x, y in (maze["cells"][token["cell"]] for token in maze["tokens"]):
        rows = [[page.getpixel((2 * (x + dx), page.height - 2 * (y + dy))) for dx in (-7, 0, 7)] for dy in (12, 0, -12)]
        assert ["".join("#" if grey < 200 else "." for grey in row) for row in rows] == ["###", ".#.", "###"]


def test_the_kinds_own_rule_leads_its_pages_and_the_first_has_its_example(extended):
    extended.build("soft")
    pages = [page.extract_text() for page in PdfReader(extended.folder / "soft/book.pdf").pages[:3]]
    assert ["Visit every portal of Nobody." in page for page in pages] == [True, True, False]
    assert ["Example" in page for page in pages] == [True, False, False]


def test_its_options_take_a_pupils_name_and_a_language_file_overrides_its_english(extended):
    german = extended.folder / "bookbuilder/data/languages/de.toml"
    german.write_bytes(german.read_bytes().replace(b"[phrases]", b'[phrases]\nrule_portals = "Portale von {owner}"'))
    chapter = "{count: 1, size: 5x5, puzzle: {portals: 1, owner_of: '{name}'}}"
    (extended.folder / "class.yaml").write_text(f"title: T\nlanguage: de\npupils: [Ada]\nchapters: [{chapter}]")
    extended("build", "-o", "class", book="class.yaml")
    assert "Portale von Ada" in PdfReader(extended.folder / "class/class.pdf").pages[0].extract_text()


def test_the_proof_misses_a_token_that_is_painted_out(extended):
    extended.build("soft")
    shutil.copytree(extended.folder / "soft", extended.folder / "output", dirs_exist_ok=True)
    maze = extended.mazes[0]
    x, y = maze["cells"][maze["tokens"][0]["cell"]]
    paint(extended.folder / "output/book.pdf", maze["page"], f"1 g {x - 20} {y - 20} 40 40 re f")
    assert "[token-missing]" in extended("check", status=1)


def test_a_token_whose_role_is_in_no_row_is_an_error(monkeypatch):
    stray = replace(made(1, size="5x5"), tokens=(Token(7, "portal", ""),))
    monkeypatch.setitem(KINDS, "avoid", KINDS["avoid"]._replace(make=lambda *_: stray))
    with pytest.raises(ValueError, match='role "portal"'):
        made(1, puzzle="avoid")


def roles_named(source):
    """On lines that speak of a role, or list several. Alone, a word such as "key" means other things."""
    lines = ((line, ROLES.keys() & re.findall(r'"(\w+)"', line)) for line in source.splitlines())
    return {name for line, names in lines if len(names) > 1 or "role" in line for name in names}


def kinds_named(source):
    """In a string or an import. The usual kind is left out, and so is one whose name is a key of a chapter."""
    words = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    words |= {name.replace("_", "-") for name in re.findall(r"puzzles\.kinds(?:\.| import )(\w+)", source)}
    return words & {name for name, kind in KINDS.items() if name != PLAIN and not kind.has_own_key}


def test_only_the_kinds_know_a_role_or_a_kind_by_name():
    assert roles_named('if token.role == "key":\n_WORDY = ("question", "answer")') == {"key", "question", "answer"}
    assert kinds_named('from bookbuilder.puzzles.kinds.one_way import x\nLARGE = {"quiz": 0}') == {"one-way", "quiz"}
    same_words = {("commands.py", "keys"), ("scenes.py", "trail")}  # a command's argument, and a sort of road
    same_words.add(("desk.py", "follow"))  # a task
    found = set()
    for path in ROOT.glob("bookbuilder/**/*.py"):
        source = path.read_text(encoding="utf-8")
        if not any(
            map(path.match, ("puzzles/kinds/*", "puzzles/roles.py", "earlier_releases.py"))
        ):  # the last is fixed
            is_a_views = path.match("views/*/laying.py") or path.match("views/scenic/refusals.py")
            kinds = set() if is_a_views else kinds_named(source)  # those that it can show
            found |= {(path.name, name) for name in roles_named(source) | kinds}
    assert found - same_words == set()
