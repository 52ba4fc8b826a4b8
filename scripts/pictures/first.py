"""Draws docs/images/first-mazes.png."""

from pictures.sheets import pages_of, strip

BOOK = """
title: First
seed: 4
theme: playful
paper: color
front: []
chapter_pages: false
chapters:
  - {difficulty: first, count: 2}
  - {difficulty: 0.1 to 0.85, count: 6, scene: [farm, sea, dinosaurs, city, space, garden]}
"""


def draw() -> None:
    strip("first-mazes", pages_of(BOOK, range(1, 9), 34), 4)
