"""Draws the picture in docs/classroom.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pictures.sheets import strip

from bookbuilder import build_book, load_config
from bookbuilder.render.raster import pictures

CONFIG = """
title: Friday Mazes
seed: 28
theme: playful
pupils: [{name: Zoë, level: easy}, {name: Maximilian, level: medium}, {name: Siobhán, level: easy}]
chapters:
  - {title: "{name}’s Maze", pictures: animals}
  - {shape: "{name}"}
  - {puzzle: {message: "WELL DONE {NAME}"}}
"""


def draw() -> None:
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "class.yaml")).write_text(CONFIG, encoding="utf-8")
        sheets, key = (
            list(pictures(f.read_bytes(), 50)) for f in build_book(load_config(path), scratch).books[0].files
        )
    strip("classroom", [sheets[0], sheets[4], sheets[8], key[0]], 4)
