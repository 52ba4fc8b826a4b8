import ast
import json
import re
import runpy
import shutil
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
import yaml

from bookbuilder.base.bundled import examples
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.scenes import SCENES

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    ]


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


@pytest.mark.parametrize("text", blocks("yaml"), ids=lambda text: text.splitlines()[0])
def test_every_config_in_the_docs_builds(make, text):
    shutil.copy(ROOT / "tests/editions/format-1/cat.png", ".")
    assert "Wrote" in make(text).out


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


def test_imports_run_down_the_architecture_pages_table():
    rows = re.findall(
        r"(?m)^\| (`[^|]+) \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("\n## ")[1]
    )
    order = [name.removesuffix(".py").rstrip("/") for row in rows for name in re.findall("`(.*?)`", row)]
    for path in ROOT.glob("bookbuilder/**/*.py"):
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        names = list(imports(path))
        used = {name.split(".")[name.startswith("bookbuilder.")] for name in names}
        own = {name.split(".")[1] for name in names if name.startswith("bookbuilder.")}
        if not part.startswith("__"):
            assert own <= set(order[order.index(part) :]), path
        assert part == "render" or "reportlab" not in used, path
        assert part != "proof" or not own & {"render", "paint", "plan", "diagrams", "marks"}, path


def test_one_name_is_one_class():
    """The Python interface's Maze is the exception: it is the name that programs know a puzzle by."""
    sources = (ast.parse(path.read_bytes()) for path in ROOT.glob("bookbuilder/*/**/*.py"))
    names = Counter(node.name for source in sources for node in source.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
