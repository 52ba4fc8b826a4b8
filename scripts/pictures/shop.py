"""Draws the docs' pictures of a listing and of exported mazes."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from pictures.sheets import strip
from pictures.sources import IMAGES, ROOT, run
from PIL import Image

MAZES = """
title: Mazes
seed: 4
theme: playful
paper: color
chapters: [{count: 1, difficulty: easy, scene: farm}]
"""


def listing(folder: Path) -> None:
    shutil.copy(ROOT / "configs" / "dinosaurs.yaml", folder)
    run(folder, "export", "dinosaurs.yaml", "--format", "listing")
    sheet = Image.new("RGB", (3 * 410 - 10, 400), "white")
    for n, name in enumerate(("fan", "inside", "answer")):
        with Image.open(folder / "output" / f"dinosaurs-listing-{name}.jpg") as picture:
            sheet.paste(picture.resize((400, 400), Image.Resampling.LANCZOS), (410 * n, 0))
    sheet.save(IMAGES / "listing.jpg", quality=80, optimize=True)


def exports(folder: Path) -> None:
    (folder / "a.yaml").write_text(MAZES, encoding="utf-8")
    shown = []
    for name, *options in (["maze"], ["answer"], ["maze", "--clear"], ["answer", "--clear", "--no-markers"]):
        run(folder, "export", "a.yaml", "--format", "png", *options)
        with Image.open(folder / "output" / f"a-{name}-001.png") as picture:
            ground = Image.new("RGBA", picture.size, (222, 225, 230))
            shown.append(Image.alpha_composite(ground, picture.convert("RGBA")).convert("RGB").reduce(9))
    strip("exports", shown, 4)


def draw() -> None:
    with TemporaryDirectory() as scratch:
        for one in (listing, exports):
            one(Path(scratch))
