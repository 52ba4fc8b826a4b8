import math
import os
import re
import subprocess
import sys
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
import resvg_py
from graphs import is_spanning_tree
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import bookbuilder

BOOK = """
title: <Out>
theme: playful
chapters:
  - {title: Plain, count: 2, difficulty: easy}
  - {count: 1, grid: circle, ends: center, algorithm: hunt-and-kill}
  - {count: 1, weave: true, difficulty: easy}
"""


@pytest.mark.parametrize(
    "more",
    [
        "",
        "binding: booklet",
        "binding: booklet\nanswers: {per_page: 2}",
        "printer: lulu\nbleed: true\nlanguage: he\nback: [notes" + ", notes" * 14 + "]",
    ],
)
def test_the_json_says_where_the_ink_is(make, exported, more):
    """Read with nothing but the export: between two cells there is a wall, the route, or paper."""
    make(BOOK + more)
    mazes = exported()
    assert [(m["number"], m["algorithm"], m["grid"], m["weave"]) for m in mazes[1:]] == [
        (2, "backtracker", "square", False), (3, "hunt-and-kill", "circle", False), (4, "backtracker", "square", True),
    ]  # fmt: skip
    assert all(is_spanning_tree(len(maze["cells"]), maze["passages"]) for maze in mazes)
    maze = mazes[0]
    assert (maze["chapter"], maze["solution"][0], maze["solution"][-1]) == ("Plain", maze["start"], maze["finish"])
    passages, route = set(map(frozenset, maze["passages"])), set(map(frozenset, pairwise(maze["solution"])))
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as pdf:
        for page, cells, shown in (
            (maze["page"], maze["cells"], set()),
            (maze["answer_page"], maze["answer_cells"], route),
        ):
            picture, pitch = pdf[page - 1].render(scale=6).to_pil().convert("L"), math.dist(*cells[:2])
            for a, (ax, ay) in enumerate(cells):
                for b, (bx, by) in enumerate(cells[:a]):
                    if abs(ax - bx) + abs(ay - by) < 1.1 * pitch:
                        level = picture.getpixel((int(3 * (ax + bx)), int(picture.height - 3 * (ay + by))))
                        pair = frozenset((a, b))
                        wall = 148 if shown else 0
                        assert level == pytest.approx(0 if pair in shown else 255 if pair in passages else wall, abs=30)


def test_svg_is_plain_paths_and_shows_what_the_png_shows(run):
    Path("book.yaml").write_text(BOOK.replace("playful", "classic"))
    assert (
        run("export", "book.yaml", "--format", "svg").status
        == run("export", "book.yaml", "--format", "PNG").status
        == 0
    )
    assert sorted(os.listdir("output")) == [
        f"book-{kind}-00{n}.{end}" for kind in ("answer", "maze") for n in (1, 2, 3, 4) for end in ("png", "svg")
    ]
    for path in Path("output").glob("*.svg"):
        elements = list(ElementTree.parse(path).iter())
        assert {element.tag.split("}")[1] for element in elements} == {"svg", "g", "path"}
        assert not any({"style", "class"} & element.attrib.keys() for element in elements)

    root = ElementTree.parse("output/book-maze-001.svg").getroot()
    with Image.open("output/book-maze-001.png") as png:
        png.load()
    assert png.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    assert png.width == pytest.approx(float(root.get("width")[:-2]) * 300 / 72, abs=1)
    dx, dy = map(float, root[0][0].get("transform")[:-1].split()[-2:])
    drawn, walls = Image.new("L", png.size, 255), root[0][0][0]
    for x0, y0, x1, y1 in (map(float, line) for line in re.findall(r"M(\S+) (\S+?)L(\S+) ([^M]+)", walls.get("d"))):
        points = [((x + dx) * 300 / 72, png.height - (y + dy) * 300 / 72) for x, y in ((x0, y0), (x1, y1))]
        ImageDraw.Draw(drawn).line(points, 0, round(float(walls.get("stroke-width")) * 300 / 72))
    differing = ImageChops.difference(drawn, png).filter(ImageFilter.MinFilter(3)).histogram()[255]
    assert differing < 0.05 * png.histogram()[0]  # the markers


@pytest.mark.parametrize("paper", ["white", "color"])
def test_an_svg_renders_like_its_png_fills_included(run, paper, monkeypatch):
    monkeypatch.setattr("bookbuilder.pipeline.export.DPI", 75)
    chapters = "  - {count: 1, shape: heart, difficulty: easy}\n  - {count: 1, hidden: star, size: 20x23}\n"
    Path("book.yaml").write_text(f"{BOOK.replace('count: 2', 'count: 1')}{chapters}paper: {paper}")
    for kind in ("svg", "png"):
        assert run("export", "book.yaml", "--format", kind).status == 0
    for path in Path("output").glob("*.svg"):
        with Image.open(path.with_suffix(".png")) as png:
            data = resvg_py.svg_to_bytes(svg_path=str(path), background="white", dpi=75)
            one, other = (image.convert("L").resize((150, 150)) for image in (png, Image.open(BytesIO(bytes(data)))))
        assert ImageChops.difference(one, other).getextrema()[1] < (45 if paper == "white" else 75), path


def test_building_leaves_the_calling_programs_reportlab_as_it_was(make):
    program = """
import datetime, bookbuilder
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas
rl_config.pdfMultiLine = 1
before = dict(vars(rl_config)), pdfmetrics.getRegisteredFontNames()
bookbuilder.build_book(bookbuilder.load_config("book.yaml"), "theirs")
assert (vars(rl_config), pdfmetrics.getRegisteredFontNames()) == before
assert f"D:{datetime.date.today():%Y}".encode() in Canvas("own.pdf").getpdfdata()
"""
    make(BOOK)
    subprocess.run([sys.executable, "-c", program], check=True)
    assert Path("theirs/book.pdf").read_bytes() == Path("output/book.pdf").read_bytes()
    assert b"CreationDate" not in Path("theirs/book.pdf").read_bytes()


def test_the_python_interface(tmp_path, exported):
    [first, *_] = exported("seed: 5" + BOOK)
    maze = bookbuilder.make_maze(5, difficulty="easy")
    assert (bookbuilder.solve(maze), maze.rating) == (first["solution"], first["rating"])
    built = bookbuilder.build_book(bookbuilder.load_config("book.yaml", ["answers=separate"]), tmp_path / "out")
    assert ([file.name for file in built.books[0].files], built.kept, built.edition) == (
        ["book.pdf", "book-answers.pdf"],
        4,
        "unchanged",
    )
    with pytest.raises(bookbuilder.BadInput) as error:
        bookbuilder.load_config("book.yaml", ["grid=circle"])
    assert error.value.problems[0].cause == "grid does not belong here"
