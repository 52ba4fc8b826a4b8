"""Draws the pictures in docs/images, and writes docs/gallery.md."""

import shutil
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bookbuilder import Maze, build_book, load_config, make_maze, solve
from bookbuilder.art.figures import FIGURES
from bookbuilder.base.geometry import Box
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.catalog.figures import LISTED
from bookbuilder.figures.figure import figure
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import Pen
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.marks.text import Type
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures
from bookbuilder.typeset.lines import Typeface

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
CAPTION = Type(Typeface(("Nunito_800ExtraBold",), bold=True), 13, 7, 1.2)


def plate(name: str, mazes: dict[str, Maze], across: int, side: int, solved: bool = True) -> str:
    rows = ceil(len(mazes) / across)
    sheet, marks = Box(0, 0, across * side, rows * (side + 20)), []
    for (caption, maze), tile in zip(mazes.items(), sheet.inset(8).tiles(across, rows, 14)):
        puzzle = maze._puzzle
        drawn = figure(puzzle, solve(maze), "walls", rounded=False)
        route = (MID if puzzle.kind == "hidden" else COLORS["red"]) if solved else None
        marks += drawn.marks(fit(drawn, tile.less(bottom=22), 0).at, Pen(1, False, route))
        marks += CAPTION.label(caption, tile.foot(20))
    [picture] = pictures(pdf(Document([Sheet(sheet[2:], sheet, marks)], name)), 110)
    picture.quantize(16).save(IMAGES / f"{name}.png", optimize=True)
    return f"![{name.capitalize()}](images/{name}.png)"


def gallery() -> str:
    algorithms = {name: make_maze(3, algorithm=name, size="22x22", ends="corners") for name in ALGORITHMS}
    grids = {name: make_maze(3, grid=name) for name in GRIDS}
    kinds = {
        "ends: center": {"ends": "center", "grid": "hexagon"},
        "weave: true": {"weave": True, "difficulty": 2.6},
        "loops: 0.6": {"loops": 0.6},
        "hidden: star": {"hidden": "star"},
        "shape: {text: Mia}": {"shape": {"text": "Mia"}, "difficulty": "hard"},
    }
    levels = {
        level: make_maze(3, shape="pumpkin", difficulty=level)
        for level in ("beginner", "easy", "medium", "hard", "expert")
    }
    shapes = {name: make_maze(3, shape=name, difficulty=2.7) for name in (*FIGURES, *LISTED)}
    return "\n".join([
        "# Gallery\n\n<!-- Made by scripts/gallery.py. Edit that, not this. -->\n",
        "## Algorithms\n\nTheir plain output at 22x22, corner to corner.\n",
        plate("algorithms", algorithms, 4, 220),
        "\n| Algorithm | Texture | Bias | Grids and shapes |\n|---|---|---|---|",
        *((f"| `{name}` | {a.texture} | {a.bias} | "
        f"{'all' if a.any_grid else 'square, no shape'} |") for name, a in ALGORITHMS.items()),
        "\nWith a `difficulty`, the texture stays and the [route is designed](difficulty.md#designed-routes). "
        "These are `hard`.\n",
        plate("routes", {name: make_maze(3, algorithm=name, difficulty="hard") for name in ALGORITHMS}, 4, 220),
        "\n## Grids\n\nAll at `medium`.\n",
        plate("grids", grids, 5, 180),
        "\n## Rooms, bridges, loops, hidden pictures and names\n",
        plate("kinds", {name: make_maze(3, **keys) for name, keys in kinds.items()}, 5, 180),
        "\nA hidden picture needs a long route, so these mazes measure `hard` or above; "
        "a small `size` makes one easier.",
        "The algorithm only seeds the paths round the picture, which are lengthened to match it. On triangles the",
        "route leaves about a fifth of the picture's cells out.\n",
        "A space in a name starts a new line. At a level too low for a route through a whole name, the maze fills its",
        "first letters. Long names have thin strokes, and need a wide page to keep their cells at 2 mm.",
        "\n## Shapes\n\nWhere a level has too few cells to show a shape, "
        "its outline is drawn round the maze that fits inside.\n",
        plate("levels", levels, 5, 180, solved=False),
        "\nThese are the geometric shapes, and the emoji that read well (a model looked at each; no person has).",
        "Any other emoji in `bookbuilder list emoji` works too.\n",
        plate("shapes", shapes, 8, 120, solved=False),
        "\nFor `{image: FILE}`, the background is whatever the image's border mostly is, "
        "or its transparent part. A drawing",
        "of thin lines is filled from outside; in a solid figure, holes stay holes. Parts under 2% of the largest are",
        "dropped, and the rest are joined. A photograph needs a plain background.\n",
    ])  # fmt: skip


def pages() -> None:
    """The README's picture: the kids' book's cover and some of its pages."""
    with TemporaryDirectory() as scratch:
        config = shutil.copy(ROOT / "configs" / "kids.yaml", scratch)
        interior, cover = build_book(load_config(config), scratch).books[0].files
        shown = [page for n, page in enumerate(pictures(interior.read_bytes(), 72), 1) if n in (20, 50, 81)]
        [wrap] = pictures(cover.read_bytes(), 72)
    width, height = shown[0].size
    shown.insert(0, wrap.crop((wrap.width - width - 9, 9, wrap.width - 9, height + 9)))
    strip = Image.new("RGB", (len(shown) * (width + 16) + 16, height + 32), (222, 225, 230))
    for n, page in enumerate(shown):
        strip.paste(page, (16 + n * (width + 16), 16))
    strip.quantize(128).save(IMAGES / "pages.png", optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    (ROOT / "docs" / "gallery.md").write_text(gallery(), encoding="utf-8")
    pages()
