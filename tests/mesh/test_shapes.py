import struct
import zlib
from pathlib import Path

import pytest
from graphs import is_spanning_tree
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from making import made
from PIL import Image, ImageDraw, ImageOps

from bookbuilder.art.figures import FIGURES
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.figures import LISTED
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.outline import crossings

ELL = [(60, 40), (170, 40), (170, 330), (340, 330), (340, 460), (60, 460)]


def ell(mode="L", paper=255, ink=0, scale=1):
    image = Image.new(mode, (400 * scale, 500 * scale), paper)
    ImageDraw.Draw(image).polygon([(x * scale, y * scale) for x, y in ELL], ink)
    return image


def cells_of(image, path, **saving):
    image.save(path, **saving)
    return set(made(1, shape={"image": path}, size="40x60").mesh.centers)


def line_drawing():
    image = Image.new("L", (400, 500), 255)
    ImageDraw.Draw(image).polygon(ELL, outline=90, width=2)
    return image


def specked():
    image = ell()
    ImageDraw.Draw(image).ellipse((380, 10, 388, 18), 0)
    ImageDraw.Draw(image).point([(5, 495), (100, 100)], 128)
    return image


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return ell().rotate(90, expand=True), "x.jpg", {"exif": exif}


@pytest.mark.parametrize(
    "saved",
    [
        lambda: (ImageOps.invert(ell()), "x.png", {}),
        lambda: (ell("RGB", "white", "yellow"), "x.jpg", {}),
        lambda: (ell("RGB", "skyblue", "red").convert("P"), "x.png", {}),
        lambda: (ell("RGBA", (0, 0, 0, 0), "white"), "x.png", {}),
        lambda: (ell("RGBA", (0, 0, 0, 0), "black"), "x.png", {}),
        lambda: (ell("RGB", "white", "navy").convert("CMYK"), "x.jpg", {}),
        lambda: (ell("I;16", 60000, 9000), "x.png", {}),
        lambda: (ell("1", 1, 0, scale=10), "x.png", {}),
        lambda: (line_drawing(), "x.png", {}),
        lambda: (specked(), "x.png", {}),
        sideways,
    ],
)
def test_an_image_gives_its_shape_however_it_was_saved(tmp_path, saved):
    image, name, options = saved()
    plain, other = cells_of(ell(), tmp_path / "plain.png"), cells_of(image, tmp_path / name, **options)
    assert len(plain) == pytest.approx(40 * 60 * (110 * 420 + 170 * 130) / (280 * 420), rel=0.05)
    assert len(plain & other) > 0.93 * len(plain | other)


def test_holes_stay_holes_and_ends_are_on_the_true_outside(tmp_path):
    image = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(image).ellipse((10, 10, 290, 290), outline=0, width=70)
    image.save(tmp_path / "ring.png")
    for shape in ({"image": tmp_path / "ring.png"}, "ring", "O"):
        for seed in range(4):
            puzzle = made(seed, shape=shape, size="41x41")
            gaps = [abs(x - 20500) + abs(y + 20500) for x, y in puzzle.mesh.centers]
            assert min(gaps) > 3000
            assert min(gaps[puzzle.start.cell], gaps[puzzle.finish.cell]) > 14000


@pytest.mark.parametrize("name", ["Emma", "Mary Jo", "Nguyễn", "נועה", "42"])
def test_the_letters_of_a_name_are_joined(name):
    puzzle = made(1, shape={"text": name}, difficulty="expert")
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert puzzle.mesh.bounds.width > 0.88 * 1000 * puzzle.mesh.source.columns


@pytest.mark.parametrize("shape", [*FIGURES, *LISTED, "A", "W", {"text": "Emma"}], ids=str)
def test_a_beginner_gets_the_shapes_outline_round_a_small_maze(shape):
    puzzle = made(1, shape=shape, difficulty="beginner")
    assert puzzle.rating == pytest.approx(1, abs=0.1)
    assert all(len(crossings(puzzle.mesh.outline, center, (0, 1))) % 2 for center in puzzle.mesh.centers)


def test_with_cells_enough_a_shape_needs_no_outline():
    assert len(LISTED) >= 40
    assert not made(1, shape="pumpkin", difficulty="hard").mesh.outline
    assert made(1, shape="cat", size="40x40") == made(1, shape="🐈️", size="40x40")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    blobs=st.lists(
        st.tuples(st.integers(5, 130), st.integers(5, 130), st.integers(25, 65), st.integers(25, 65)),
        min_size=1,
        max_size=6,
    ),
    grid=st.sampled_from(list(GRIDS)),
    algorithm=st.sampled_from([name for name in ALGORITHMS if ALGORITHMS[name].any_grid]),
    level=st.sampled_from([2.5, 3, 4]),
)
@example(blobs=[(5, 5, 25, 25), (52, 5, 25, 25)], grid="square", algorithm="backtracker", level=2.5)
@example(blobs=[(5, 5, 25, 25), (130, 5, 25, 25)], grid="square", algorithm="backtracker", level=3)
def test_any_blots_make_a_perfect_maze_at_its_level(tmp_path, blobs, grid, algorithm, level):
    image = Image.new("L", (200, 200), 255)
    for x, y, width, height in blobs:
        ImageDraw.Draw(image).ellipse((x, y, x + width, y + height), 0)
    image.save(tmp_path / "blots.png")
    puzzle = made(1, shape={"image": tmp_path / "blots.png"}, grid=grid, algorithm=algorithm, difficulty=level)
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert puzzle.rating == pytest.approx(level, abs=0.1)


def claiming(side):
    """A PNG whose header claims more pixels than it has."""
    ell().save("bad.png")
    data = bytearray(Path("bad.png").read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    Path("bad.png").write_bytes(data)


def truncated():
    ell().save("bad.png")
    Path("bad.png").write_bytes(Path("bad.png").read_bytes()[:200])


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: None, 'cannot find or open the file "bad.png"'),
        (lambda: Path("bad.png").write_text("not a picture"), "bad.png cannot be read"),
        (truncated, "bad.png cannot be read"),
        (lambda: Image.new("RGB", (50, 50), "white").save("bad.png"), "bad.png is blank"),
        (lambda: Image.new("RGBA", (50, 50)).save("bad.png"), "bad.png is blank"),
        (lambda: claiming(10_000), "bad.png is over the limit"),
        (lambda: claiming(100_000), "bad.png is over the limit"),
    ],
)
def test_a_bad_image_is_named(make, write, message):
    write()
    error = make("title: T\nchapters:\n- count: 1\n  shape: {image: bad.png}", status=2).err
    assert error.startswith("book.yaml:4: ")
    assert message in error
