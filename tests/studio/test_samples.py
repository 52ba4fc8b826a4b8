"""The ready-made pictures of the studio's galleries, and the icon. scripts/samples.py draws them."""

import json
from pathlib import Path

import pytest
from PIL import Image

from bookbuilder.puzzles.recipe import ROAD_STROKES

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "bookbuilder/studio/web/samples"
SCHEMA = json.loads((ROOT / "configs/bookbuilder.schema.json").read_text(encoding="utf-8"))
BOOK, CHAPTER = SCHEMA["properties"], SCHEMA["$defs"]["Chapter"]["properties"]


def offered(key):
    return {name for choice in key["anyOf"] for name in choice.get("enum", ())}


NAMES = {
    "scene": offered(CHAPTER["scene"]),
    "view": offered(CHAPTER["view"]),
    "shape": offered(CHAPTER["shape"]) | {"text"},
    "grid": offered(CHAPTER["grid"]),
    "algorithm": offered(CHAPTER["algorithm"]),
    "ends": offered(CHAPTER["ends"]),
    "puzzle": offered(CHAPTER["puzzle"]) | {"weave", "hidden"},
    "stroke": {*ROAD_STROKES, "guide"},
    "theme": offered(BOOK["theme"]),
    "page": offered(BOOK["front"]) | {"text", "image"},
    "job": {"children", "adults", "class", "present", "first", "one", "poster"},
}
SIZES = {"theme": (280, 362), "page": (280, 362), "job": (720, 480)}


def test_every_choice_has_a_sample_and_none_is_left_over():
    found = {path.relative_to(SAMPLES).as_posix() for path in SAMPLES.rglob("*.*")}
    assert found == {f"{group}/{name}.webp" for group in NAMES for name in NAMES[group]}, "run scripts/samples.py"


@pytest.mark.parametrize("group", NAMES)
def test_samples_have_their_size_and_none_is_blank_or_a_copy(group):
    seen = {}
    for path in (SAMPLES / group).glob("*.webp"):
        with Image.open(path) as sample:
            assert sample.size == SIZES.get(group, (280, 280)), path
            assert sample.has_transparency_data == (group == "job"), path
            greys = sample.convert("L")
        darkest, lightest = greys.getextrema()
        assert (lightest - darkest < 100) == ((group, path.stem) == ("page", "blank")), path
        assert seen.setdefault(greys.tobytes(), path) == path


def test_the_samples_keep_the_wheel_small():
    assert sum(path.stat().st_size for path in SAMPLES.rglob("*.webp")) < 2_000_000


@pytest.mark.parametrize("kind", ["png", "ico", "icns"])
def test_the_icon_is_there_in_each_systems_format(kind):
    with Image.open(ROOT / f"bookbuilder/data/icon/icon.{kind}") as icon:
        assert icon.format == kind.upper() and icon.width == icon.height >= 256
        colors = {color for _, color in icon.convert("RGBA").getcolors(10_000)}
    assert {(0x0F, 0x6B, 0x66, 255), (0xF5, 0xA6, 0x23, 255), (255, 255, 255, 255)} <= colors
