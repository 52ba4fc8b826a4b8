"""Draws the pictures in docs/images, and writes docs/gallery.md."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bookbuilder import build_book, load_config, make_maze, solve
from bookbuilder.art.figures import FIGURES
from bookbuilder.base.geometry import Box
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.catalog.figures import LISTED
from bookbuilder.catalog.scenes import SCENES
from bookbuilder.config.assets import Assets
from bookbuilder.figures.figure import figure
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import Pen
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.marks.text import Type
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.render.pdf import pdf
from bookbuilder.render.raster import pictures
from bookbuilder.typeset.lines import Typeface

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
CAPTION = Type(Typeface(("Nunito_800ExtraBold",), bold=True), 13, 7, 1.2)


def plate(name: str, chapters: dict[str, dict], across: int, side: int, solved: bool = True) -> str:
    """A maze for each caption, from the keys of its chapter. Those that are not solved are in color."""
    rows = ceil(len(chapters) / across)
    sheet, marks = Box(0, 0, across * side, rows * (side + 20)), []
    for (caption, keys), tile in zip(chapters.items(), sheet.inset(8).tiles(across, rows, 14)):
        maze = make_maze(3, **keys)
        shape = Assets(ROOT).shape(keys.get("shape", "none"))
        drawn = figure(maze._puzzle, solve(maze), "walls", rounded=False, shape=shape)
        route = (MID if "hidden" in keys else COLORS["red"]) if solved else None
        colors = {} if solved else {"shade": COLORS["teal"].tint(0.25), "accent": COLORS["teal"]}
        marks += drawn.marks(fit(drawn, tile.less(bottom=22), 0).at, Pen(1 if solved else 0.8, False, route, **colors))
        marks += CAPTION.label(caption, tile.foot(20))
    [picture] = pictures(pdf(Document([Sheet(sheet[2:], sheet, marks)], name, color=True)), 110)
    picture.quantize(16 if solved else 128).save(IMAGES / f"{name}.png", optimize=True)
    return f"![{name.capitalize()}](images/{name}.png)"


def gallery() -> str:
    algorithms = {name: {"algorithm": name, "size": "22x22", "ends": "corners"} for name in ALGORITHMS}
    kinds = {
        "ends: center": {"ends": "center", "grid": "hexagon"},
        "weave: true": {"weave": True, "difficulty": 2.6},
        "loops: 0.6": {"loops": 0.6},
        "hidden: duck": {"hidden": "duck", "difficulty": "medium"},
        "hidden: whale": {"hidden": "whale"},
    }
    levels = {level: {"shape": "pumpkin", "difficulty": level} for level in LEVELS[:5]}
    fitted = {grid: {"shape": "brontosaurus", "grid": grid, "difficulty": 3.5} for grid in GRIDS}
    names = (("Will", "beginner"), ("Zoë", "medium"), ("Emma", "hard"), ("Mary-Kate", "hard"), ("Alexandria", "hard"))
    names = {level + " " * n: {"shape": {"text": text}, "difficulty": level} for n, (text, level) in enumerate(names)}
    shapes = {name: {"shape": name, "difficulty": 2.4} for name in (*FIGURES, *LISTED)}
    return "\n".join([
        "# Gallery\n\n<!-- Made by scripts/gallery.py. Edit that, not this. -->\n",
        "[Scenes](scenes.md) are pictured on their own page.\n",
        "## Algorithms\n\nTheir plain output at 22x22, corner to corner.\n",
        plate("algorithms", algorithms, 4, 220),
        "\n| Algorithm | Texture | Bias | Grids and shapes |\n|---|---|---|---|",
        *((f"| `{name}` | {a.texture} | {a.bias} | "
        f"{'all' if a.any_grid else 'square, no shape'} |") for name, a in ALGORITHMS.items()),
        "\nWith a `difficulty`, the texture stays and the [route is designed](difficulty.md#designed-routes). "
        "These are `hard`.\n",
        plate("routes", {name: {"algorithm": name, "difficulty": "hard"} for name in ALGORITHMS}, 4, 220),
        "\n## Grids\n\nAll at `medium`. With rounded corners, hexagons and octagons flow like `organic`.\n",
        plate("grids", {name: {"grid": name} for name in GRIDS}, 5, 180),
        "\n## Rooms, bridges, loops and [hidden pictures](hidden-pictures.md)\n",
        plate("kinds", kinds, 5, 180),
        "\n## [Kinds of puzzle](puzzles.md)\n\n![The eight kinds](images/puzzles.png)\n",
        "`avoid`, `collect`, `trail` and `message`; `quiz`, `keys`, `one-way` and `floors`.",
        "\n## [Shapes and names](shapes.md)\n\nA shape works at every level, and on every grid.\n",
        plate("levels", levels, 5, 180, solved=False),
        "",
        plate("fitted", fitted, 5, 180, solved=False),
        "\nA name has the maze in its letters, or round them.\n",
        plate("names", names, 5, 180, solved=False),
        "\nThese are the geometric shapes, and the emoji that read well (a model looked at each; no person has).",
        "Any other emoji in `bookbuilder list emoji` works too, and so do [your own pictures](pictures.md).\n",
        plate("shapes", shapes, 8, 130, solved=False),
        "",
    ])  # fmt: skip


def strip(name: str, pages: list[Image.Image], across: int) -> None:
    (width, height), gap = pages[0].size, pages[0].width // 40
    sheet = Image.new(
        "RGB", (across * (width + gap) + gap, len(pages) // across * (height + gap) + gap), (222, 225, 230)
    )
    for n, page in enumerate(pages):
        sheet.paste(page, (gap + n % across * (width + gap), gap + n // across * (height + gap)))
    sheet.quantize(256, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def pages_of(config: str, numbers: Iterable[int], dpi: int) -> list[Image.Image]:
    """Page 0 is the front of its cover."""
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "book.yaml")).write_text(config, encoding="utf-8")
        interior, *cover = build_book(load_config(path), scratch).books[0].files
        pages = list(pictures(interior.read_bytes(), dpi))
        (width, height), bleed = pages[0].size, dpi // 8
        wraps = (wrap for file in cover for wrap in pictures(file.read_bytes(), dpi))
        fronts = [wrap.crop((wrap.width - width - bleed, bleed, wrap.width - bleed, height + bleed)) for wrap in wraps]
    return [pages[number - 1] if number else fronts[0] for number in numbers]


def pages() -> None:
    """Those of the README, and of the pages on scenes and puzzles."""
    dinosaurs, kids = (
        (ROOT / "configs" / f"{name}.yaml").read_text(encoding="utf-8") for name in ("dinosaurs", "kids")
    )
    strip("pages", pages_of(dinosaurs, (0, 10, 20, 27), 56) + pages_of(kids, (9, 30, 45, 61), 56), 4)
    sheets = "title: Scenes\nseed: 5\ntheme: playful\nfront: []\npaper: {}\nchapters: [{{scene: {}, difficulty: {}}}]"
    strip("scenes", pages_of(sheets.format("color", list(SCENES), "1.5 to 3, count: 12"), range(2, 14), 50), 4)
    levels = sheets.format("white", "[farm, pirates, space, winter]", "1 to 4, count: 4")
    kinds = "avoid, collect, {trail: 1 to 20}, {message: WELL DONE}, {quiz: addition}, keys, one-way, floors"
    chapters = [
        f"{{puzzle: {kind}, count: 1, difficulty: {2 if n < 5 else 3}}}" for n, kind in enumerate(kinds.split(", "))
    ]
    chapters[:2] = [chapter.replace("{", f"{{scene: {name}, ", 1) for chapter, name in zip(chapters, ("sea", "sweets"))]
    pack = f"title: Puzzles\nseed: 2\ntheme: playful\npaper: color\nfront: []\nchapters: [{', '.join(chapters)}]"
    strip("puzzles", pages_of(pack, range(2, 18, 2), 60), 4)
    strip("scene-levels", pages_of(levels, range(2, 6), 56), 4)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    (ROOT / "docs" / "gallery.md").write_text(gallery(), encoding="utf-8")
    pages()
