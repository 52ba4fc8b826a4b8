"""The pictures in docs/views.md."""

from pictures.sheets import rows, strip
from pictures.sources import pages_of

HEAD = "title: Views\nseed: 6\nfront: []\nback: []\nchapter_pages: false\n"
IN_SCENES = """
theme: playful
chapters:
  - view: [walled, network, cutaway, terraces, roads, shaped]
    scene: [garden, city, pirates, fairy-tale, farm, sea]
    shape: [none, none, none, none, none, whale]
    difficulty: 2.3
    count: 6
"""
LINE_DRAWINGS = "chapters: [{view: [walled, network, terraces], grid: [circle, none, none], difficulty: 3.6, count: 3}]"


def draw() -> None:
    in_color, in_black = (pages_of(f"{HEAD}paper: {paper}{IN_SCENES}", range(1, 7)) for paper in ("color", "white"))
    rows("views", "#dee1e6", in_color + in_black, 6, width=2000)
    strip("line-drawings", [page.reduce(3) for page in pages_of(HEAD + LINE_DRAWINGS, range(1, 4), 150)], 3)
