import ast
import json
import re
import runpy
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
import yaml
from manual import PAGES, ROOT, blocks

from bookbuilder.base.bundled import examples
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.scenes import BUILT_VIEWS, SCENES, materials
from bookbuilder.views import VIEWS


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    headings = (re.sub(r"\]\(.*?\)", "", heading) for heading in re.findall(r"(?m)^#+ (.*)", prose))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each."""
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        yield (page.parent / name).resolve() if name else page, anchor


def test_the_reference_and_the_json_schema_are_current():
    for path, content in runpy.run_path(ROOT / "scripts/reference.py")["FILES"].items():
        assert path.read_text(encoding="utf-8") == content(), "run scripts/reference.py"


def test_the_json_schema_takes_the_examples_and_not_a_misspelt_key():
    schema = json.loads((ROOT / "configs/bookbuilder.schema.json").read_bytes())
    validator = jsonschema.validators.validator_for(schema)(schema)
    validator.check_schema(schema)
    for text in [*blocks("yaml"), *(path.read_bytes() for path in examples().values())]:
        validator.validate(yaml.safe_load(text))
    with pytest.raises(jsonschema.ValidationError):
        validator.validate({"title": "T", "chapters": [{"cuont": 1}]})


def test_the_python_examples_run(run, capsys):
    Path("mybook.yaml").write_text("title: My Book\nchapters: [{count: 2}]", encoding="utf-8")
    for code in blocks("python"):
        exec(code, {})
        assert capsys.readouterr().out


def test_links_lead_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_image_is_shown():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()
    assert set(ROOT.glob("docs/images/*")) - {target for page in PAGES for target, _ in links(page)} == set()


def test_the_gallery_is_whole():
    assert all(f"`{name}`" in (ROOT / "docs/scenes.md").read_text(encoding="utf-8") for name in SCENES)
    assert all(f"`{name}`" in (ROOT / "docs/gallery.md").read_text(encoding="utf-8") for name in ALGORITHMS)


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def parts_in_order():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("\n## The parts")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| (`[^|]+) \|", table)
    return [name.removesuffix(".py").rstrip("/") for row in rows for name in re.findall("`(.*?)`", row)]


DRAWING_CODE = {"render", "paint", "plan", "diagrams", "marks"}


def test_imports_run_down_the_architecture_pages_table():
    order = parts_in_order()
    for path in ROOT.glob("bookbuilder/**/*.py"):
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        names = list(imports(path))
        used = {name.split(".")[name.startswith("bookbuilder.")] for name in names}
        own = {name.split(".")[1] for name in names if name.startswith("bookbuilder.")}
        if not part.startswith("__") and part != "views":
            assert own <= set(order[order.index(part) :]), path
        assert part == "render" or "reportlab" not in used, path
        assert part != "proof" or not own & DRAWING_CODE, path


def parts_reached(path):
    """Those that a view's module imports, itself or through the view's other modules."""
    modules, parts = [path], set()
    for module in modules:
        for name in (name.split(".") for name in imports(module) if name.startswith("bookbuilder.")):
            if name[1] != "views":
                parts.add(name[1])
            elif (other := ROOT.joinpath(*name[:4]).with_suffix(".py")).exists() and other not in modules:
                modules.append(other)
    return parts


@pytest.mark.parametrize("view", VIEWS)
def test_each_module_of_a_view_keeps_to_its_stage(view):
    order, folder = parts_in_order(), ROOT / "bookbuilder/views" / view
    for stage, part in {"laying": "puzzles", "placing": "plan", "painting": "paint", "proving": "proof"}.items():
        assert part in parts_reached(folder / f"{stage}.py") <= set(order[order.index(part) :]), stage
    assert not parts_reached(folder / "proving.py") & DRAWING_CODE


def lines_outside(*folders, matching):
    paths = (
        path for path in ROOT.glob("bookbuilder/*/**/*.py") if not set(folders) & set(path.relative_to(ROOT).parts)
    )
    return [
        f"{path.name}: {line}"
        for path in paths
        for line in path.read_text("utf-8").splitlines()
        if re.search(matching, line)
    ]


def test_no_other_code_imports_a_view_or_reads_its_land():
    assert lines_outside("views", "edition", matching=rf"views\.({'|'.join(VIEWS)})\b|mesh\.land\b") == []


def test_no_stage_after_the_orders_reads_a_chapters_lists():
    lists = "shape|hidden|grid|algorithm|puzzle|scene|view|pictures|story|recipe"
    found = lines_outside("config", matching=rf"(chapter|keys|chapters\[[\w.]+\])\.({lists})\b")
    # room.py shares out the pages before there are any orders, and request.py knows a chapter again by its lists.
    assert {line.split(":")[0] for line in found} == {"room.py", "request.py"}


def test_one_name_is_one_class():
    """The Python interface's Maze is the exception: it is the name that programs know a puzzle by."""
    sources = (ast.parse(path.read_bytes()) for path in ROOT.glob("bookbuilder/*/**/*.py"))
    names = Counter(node.name for source in sources for node in source.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_every_file_that_the_architecture_page_names_is_there():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = {
        name.rstrip("/") for name in re.findall(r"`([\w/.-]+(?:\.py|\.toml|/))`", page) if not re.search("[A-Z]", name)
    }
    paths = [path.as_posix() for top in ("bookbuilder", "scripts", "tests") for path in (ROOT / top).glob("**/*")]
    known = [*paths, "/tests"]
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in known)] == []


def test_the_page_on_views_names_every_view_and_only_true_materials_and_list_names_them_all(run):
    page, listed = (ROOT / "docs/views.md").read_text(encoding="utf-8"), run("list", "materials").out.split()
    assert [name for name in set(VIEWS) - {"bare"} if f"`{name}`" not in page] == []
    for view in BUILT_VIEWS:
        [row] = re.findall(rf"(?m)^\| `{view}` \| (`.*`) \|$", page.partition("## Materials")[2])
        assert set(re.findall(r"[\w-]+", row)) <= materials(view).keys() <= set(listed)
