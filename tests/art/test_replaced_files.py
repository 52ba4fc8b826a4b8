"""A file that is replaced between two builds in one process, as under --watch."""

import json
import os
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw

from bookbuilder.art import images
from bookbuilder.art.profiles import with_primaries
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.cli import running
from bookbuilder.render.pdf import page_images
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.truetype import truetype

SRGB = ((0.436, 0.222, 0.014), (0.385, 0.717, 0.097), (0.143, 0.061, 0.714))


def font(second):
    """Its T is another letter in the second."""
    source = bundled_font("Baloo2_800ExtraBold")
    contours = source.contours(source.shaper.get_nominal_glyph(ord("H" if second else "D")))
    builder = FontBuilder(font=TTFont(BytesIO(truetype([(contours, 700)], 1000, {"psName": "Own"}, "T"))))
    builder.setupOS2(fsType=0)
    builder.font.save(file := BytesIO())
    return file.getvalue()


def png(second, **options):
    picture = Image.new("RGB", (120, 120), "white")
    ImageDraw.Draw(picture).regular_polygon((60, 60, 55), 5 + second, fill="red")
    picture.save(file := BytesIO(), "PNG", **options)
    return file.getvalue()


def profiled(second):
    return png(False, icc_profile=with_primaries(SRGB[::-1] if second else SRGB))


def svg(second):
    return f'<svg viewBox="0 0 100 100"><ellipse cx="50" cy="50" rx="48" ry="{38 + 10 * second}"/></svg>'.encode()


def phrases(second):
    return b"maze: Doolhof" if second else b"maze: Bludisko"


def replace(path, data):
    """With the same size, time and inode."""
    before = path.stat()
    path.write_bytes(data.ljust(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("name", "content", "book", "chapter"),
    [
        ("own.ttf", font, "fonts: own.ttf", "title: T"),
        ("own.png", png, "", "pictures: {start: own.png, finish: own.png}"),
        ("own.svg", svg, "", "shape: own.svg"),
        ("own.yaml", phrases, "text: own.yaml", ""),
    ],
    ids=["book's font", "picture", "svg", "phrases"],
)
def test_the_second_build_is_of_the_new_file(make, monkeypatch, name, content, book, chapter):
    def page():
        make(f"title: T\nlayout: worksheets\npaper: color\n{book}\nchapters: [{{count: 1, difficulty: 1, {chapter}}}]")
        return next(page_images(Path("output/book.pdf").read_bytes(), 40)).tobytes()

    Path(name).write_bytes(content(False).ljust(max(len(content(False)), len(content(True)))))
    first = page()
    replace(Path(name), content(True))
    second = page()
    Path("elsewhere").mkdir()
    shutil.copy(name, "elsewhere")
    monkeypatch.chdir("elsewhere")
    assert first != second == page()


def test_a_shape_is_recorded_with_the_outline_of_its_new_font(make):
    def loops():
        make("title: T\nchapters: [{count: 1, difficulty: 1, shape: {text: T, font: own.ttf}}]", "--fresh")
        return len(json.loads(Path("book.edition.json").read_bytes())["mazes"][0]["outline"])

    Path("own.ttf").write_bytes(font(False).ljust(2000))
    assert loops() == 2
    replace(Path("own.ttf"), font(True))
    assert loops() == 1


def test_the_same_pixels_with_another_profile_get_its_colors(make):
    for second in (False, True):
        Path("own.png").write_bytes(profiled(second))
        make("title: T\nlayout: worksheets\npaper: color\nchapters: [{count: 1, difficulty: 1, shape: own.png}]")
        colors = next(page_images(Path("output/book.pdf").read_bytes(), 40)).convert("RGB").getcolors(10**6)
        red, _, blue = sorted(colors)[-2][1]  # the commonest after the paper
        assert (blue > red) == second


def test_a_watch_sees_it(make, run, monkeypatch):
    Path("own.yaml").write_bytes(phrases(False))
    make("title: T\ntext: own.yaml\nchapters: [{count: 1, size: 5x6}]")
    waits = iter([lambda: replace(Path("own.yaml"), phrases(True)), lambda: None])

    def sleep(_seconds):
        if not (step := next(waits, None)):
            raise KeyboardInterrupt
        step()

    monkeypatch.setattr(running.time, "sleep", sleep)
    assert run("book.yaml", "--watch", "--jobs", "1").out.count("Wrote") == 2


@pytest.mark.parametrize(("name", "content"), [("own.png", png), ("own.svg", svg)])
def test_one_that_changes_during_a_build_is_not_read_under_its_old_digest(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content(False))
    own = OwnImage(path)
    path.write_bytes(content(True))
    with pytest.raises(Refusal, match="changed while"):
        images.thumbnail(own, 20)
