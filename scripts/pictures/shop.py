"""Draws the docs' pictures of a listing, of exported mazes and of quick sheets."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pictures.sheets import IMAGES, ROOT, strip
from PIL import Image

from bookbuilder.render.raster import pictures

MAZES = """
title: Mazes
seed: 4
theme: playful
paper: color
chapters: [{count: 1, difficulty: easy, scene: farm}]
"""
QUICK = ([], ["difficulty=easy", "scene=farm", "paper=color"], ["title=For Maya", "shape={text: Maya}", "paper=color"])


def run(folder: Path, *args: str) -> None:
    subprocess.run([sys.executable, "-m", "bookbuilder", *args, "-q", "-j1"], cwd=folder, check=True)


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


def quick(folder: Path) -> None:
    for n, keys in enumerate(QUICK):
        run(folder, "quick", *keys, f"seed={7 + n}", "-o", str(n))
    sheets = ((folder / str(n) / "maze.pdf").read_bytes() for n in range(len(QUICK)))
    strip("quick", [page.reduce(2) for sheet in sheets for page in pictures(sheet, 76)], len(QUICK))


def draw() -> None:
    with TemporaryDirectory() as scratch:
        for one in (listing, exports, quick):
            one(Path(scratch))
