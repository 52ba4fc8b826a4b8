"""The pictures in docs/pages.md, hidden-pictures.md, languages.md, pictures.md and publishing.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pictures.sheets import strip
from PIL import Image, ImageDraw

from bookbuilder import build_book, load_config
from bookbuilder.render.pdf import page_images

DPI = 36
THEME = """
title: Rainy Day Mazes
author: Your Name
seed: 3
theme: {}
paper: color
front: [title]
chapters: [{{difficulty: 2.6, count: 1}}]
"""
BARE = "title: Mazes\nseed: 6\ntheme: playful\npaper: color\nfront: []\nback: []\nchapter_pages: false\n"
STORY = """
chapters:
  - count: 1
    difficulty: easy
    pictures: &pip {start: mouse, task: Help Pip find his supper.}
    story: Pip woke up hungry. The pantry was empty, and the rain was on its way.
  - {count: 1, difficulty: easy, pictures: *pip, frame: border.svg}
  - {count: 1, difficulty: easy, pictures: *pip, style: {wall_color: green, fill_color: yellow}}
"""
HIDDEN = """
answers: {per_page: 1}
chapters: [{count: 1, hidden: house, difficulty: easy}, {count: 1, hidden: cat, difficulty: hard}]
"""
LANGUAGE = "language: {}\nchapters: [{{count: 1, difficulty: 1.6, scene: {}}}]"
DRAWING = """
chapters:
  - {count: 1, difficulty: medium, shape: fish.png}
  - {count: 1, difficulty: easy, pictures: {start: fish.png, finish: coral, task: Help my fish swim home.}}
"""
WRAPAROUND = """
title: Mazes for Long Journeys
author: Your Name
seed: 70214398
isbn: 978-0-306-40615-7
printer: ingramspark
trim: 8x10in
theme: playful
cover: {color: teal, ages: 5-9, back_text: "A hundred mazes for trains, planes and waiting rooms."}
chapters: [{difficulty: easy to hard, count: 100}]
"""


def built(folder: Path, config: str, file: int = 0) -> list[Image.Image]:
    """The pages of the interior, or of file 1, the cover. The config may name files in the folder."""
    (path := folder / "book.yaml").write_text(config, encoding="utf-8")
    [book] = build_book(load_config(path), folder, fresh=True).books
    return [page.reduce(2) for page in page_images(book.files[file].read_bytes(), 2 * DPI)]


def border() -> str:
    colors = ("#e63946", "#f4a261", "#2a9d8f", "#457b9d")
    places = [(x, y) for x in range(17) for y in range(22) if x in (0, 16) or y in (0, 21)]
    dots = (f'<circle cx="{x + 0.5}" cy="{y + 0.5}" r="0.4" fill="{colors[(x + y) % 4]}"/>' for x, y in places)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 17 22">{"".join(dots)}</svg>'


def fish() -> Image.Image:
    """In pen and crayon, on a white page."""
    page = Image.new("RGB", (850, 1100), "white")
    pen, ink = ImageDraw.Draw(page), "#202030"
    pen.polygon([(290, 550), (50, 330), (100, 550), (50, 770)], "#ffd166", ink, 10)
    pen.polygon([(370, 350), (390, 190), (590, 320)], "#ffd166", ink, 10)
    pen.ellipse((200, 290, 800, 810), "#f78c3c", ink, 10)
    pen.ellipse((620, 430, 710, 520), "white", ink, 8)
    pen.ellipse((655, 458, 692, 495), ink)
    pen.arc((660, 540, 790, 650), 60, 160, ink, 10)
    return page


def draw() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "border.svg").write_text(border(), encoding="utf-8")
        fish().save(folder / "fish.png")

        books = [built(folder, THEME.format(theme)) for theme in ("classic", "playful", "large-print")]
        strip("themes", [book[0] for book in books] + [book[3] for book in books], 3)
        strip("story", built(folder, BARE + STORY)[:3], 3)

        pages = built(folder, BARE + HIDDEN)
        strip("hidden", [pages[0], pages[-2], pages[1], pages[-1]], 4)

        scenes = {"de": "forest", "es": "farm", "he": "sea", "ar": "space"}
        strip("languages", [built(folder, BARE + LANGUAGE.format(*each))[0] for each in scenes.items()], 4)

        pages = built(folder, BARE + DRAWING)
        strip("drawing", [fish().resize(pages[0].size, Image.Resampling.LANCZOS), *pages[:2]], 3)
        strip("wraparound", built(folder, WRAPAROUND, file=1), 1)
