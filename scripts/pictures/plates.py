"""docs/gallery.md and its plates."""

from math import ceil

from pictures.sources import IMAGES, ROOT

from bookbuilder import make_maze, solve
from bookbuilder.art.subjects import GEOMETRIC_SHAPES
from bookbuilder.base.geometry import Box
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.catalog.pictures import LISTED
from bookbuilder.config.keys.assets import Assets
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import fit
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.marks.text import Type
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.render.pdf import page_images, pdf
from bookbuilder.typeset.lines import Typeface

CAPTION = Type(Typeface(("Nunito_800ExtraBold",), bold=True), 13, 7, 1.2)


def plate(name: str, chapters: dict[str, dict], across: int, side: int, solved: bool = True) -> str:
    """A maze for each caption, from the keys of its chapter. Those that are not solved are in color."""
    rows = ceil(len(chapters) / across)
    sheet, marks = Box(0, 0, across * side, rows * (side + 20)), []
    for (caption, keys), tile in zip(chapters.items(), sheet.inset(8).tiles(across, rows, 14)):
        maze = make_maze(3, **keys)
        shape = Assets(ROOT).shape(keys.get("shape", "none"))
        drawn = diagram_of(maze._puzzle, solve(maze), DiagramOptions(shape=shape))
        route = (MID if "hidden" in keys else COLORS["red"]) if solved else None
        colors = {} if solved else {"shade": COLORS["teal"].tint(0.25), "accent": COLORS["teal"]}
        marks += drawn.marks(fit(drawn, tile.less(bottom=22), 0).at, Pen(1 if solved else 0.8, False, route, **colors))
        marks += CAPTION.label(caption, tile.foot(20))
    [picture] = page_images(pdf(Document([Sheet(sheet[2:], sheet, marks)], name, color=True)), 110)
    picture.quantize(16 if solved else 128).save(IMAGES / f"{name}.png", optimize=True)
    return f"![{name.capitalize()}](images/{name}.png)"


def gallery() -> str:
    algorithms = {name: {"algorithm": name, "size": "22x22", "ends": "corners"} for name in ALGORITHMS}
    kinds = {
        "ends: center": {"ends": "center", "grid": "hexagon"},
        "weave: true": {"weave": True, "difficulty": 2.6},
        "loops: 0.6": {"loops": 0.6},
        "hidden: duck": {"hidden": "duck", "difficulty": "medium"},
        "hidden: whale": {"hidden": "whale", "difficulty": "hard"},
    }
    levels = {level: {"shape": "pumpkin", "difficulty": level} for level in LEVELS[:5]}
    fitted = {grid: {"shape": "brontosaurus", "grid": grid, "difficulty": 3.5} for grid in GRIDS}
    names = (("Will", "beginner"), ("Zoë", "medium"), ("Emma", "hard"), ("Mary-Kate", "hard"), ("Alexandria", "hard"))
    names = {level + " " * n: {"shape": {"text": text}, "difficulty": level} for n, (text, level) in enumerate(names)}
    shapes = {name: {"shape": name, "difficulty": 2.4} for name in (*GEOMETRIC_SHAPES, *LISTED)}
    return "\n".join([
        "# Gallery\n\n<!-- Made by scripts/pictures/plates.py. Edit that, not this. -->\n",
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
        "\n## [Kinds of puzzle](puzzles.md)\n\n![Eight of the kinds](images/puzzles.png)\n",
        "`avoid`, `collect`, `trail` and `message`; `quiz`, `keys`, `one-way` and `floors`.",
        "\n## [Shapes and names](shapes.md)\n\nA shape works at every level from `beginner` up, and on every grid.\n",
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


def draw() -> None:
    (ROOT / "docs" / "gallery.md").write_text(gallery(), encoding="utf-8")
