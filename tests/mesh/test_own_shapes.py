import struct
import zlib
from pathlib import Path

import pytest
import shapely
from making import made
from PIL import Image, ImageDraw, ImageOps

ELL = [(60, 40), (170, 40), (170, 330), (340, 330), (340, 460), (60, 460)]


def ell(mode="L", paper=255, ink=0, scale=1):
    image = Image.new(mode, (400 * scale, 500 * scale), paper)
    ImageDraw.Draw(image).polygon([(x * scale, y * scale) for x, y in ELL], ink)
    return image


def outline_of(image, path, **saving):
    image.save(path, **saving)
    [loop] = made(1, shape={"image": path}, size="10x15").mesh.outline
    left, bottom = map(min, zip(*loop))
    return shapely.Polygon([(x - left, y - bottom) for x, y in loop])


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
    plain, other = outline_of(ell(), tmp_path / "plain.png"), outline_of(image, tmp_path / name, **options)
    assert plain.area == pytest.approx(10_000 * 15_000 * (110 * 420 + 170 * 130) / (280 * 420), rel=0.03)
    assert (plain & other).area > 0.95 * (plain | other).area


def test_an_image_can_be_inverted(tmp_path):
    image = Image.new("L", (300, 300), 0)
    ImageDraw.Draw(image).ellipse((80, 80, 220, 220), 255)
    image.save(path := tmp_path / "disc.png")
    disc, frame = (made(1, shape={"image": path, "invert": invert}, size="20x20").mesh for invert in (False, True))
    assert (len(disc.outline), len(frame.outline)) == (1, 2)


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
