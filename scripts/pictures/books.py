"""The pictures of the pages on scenes and puzzles."""

from pictures.sheets import strip
from pictures.sources import pages_of

from bookbuilder.catalog.scenes import SCENES


def draw() -> None:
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
