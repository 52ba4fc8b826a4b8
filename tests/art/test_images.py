"""Users' images on the page."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from bookbuilder.art import images
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal


@pytest.mark.parametrize("orientation", range(1, 9))
def test_strips_add_up_to_the_upright_picture(tmp_path, monkeypatch, orientation):
    monkeypatch.setattr(images, "_STRIP_PIXELS", 500)
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.frombytes("L", (60, 84), random.Random(1).randbytes(60 * 84)).save(path := tmp_path / "x.png", exif=exif)
    with Image.open(path) as stored:
        upright = ImageOps.exif_transpose(stored).convert("RGBA")
    assert images.thumbnail(OwnImage(path), 84).tobytes() == upright.tobytes()
    assert (
        not ImageChops.difference(images.thumbnail(OwnImage(path), 28), upright.reduce(3))
        .point(lambda v: v > 1)
        .getbbox(alpha_only=False)
    )


def corner(mode="RGB"):
    """White, with its upper left quarter black."""
    image = Image.new("RGB", (96, 64), "white")
    image.paste("black", (0, 0, 48, 32))
    return image.convert(mode)


def quarters(path):
    """Its size, and which quarters are dark."""
    picture = images.on_white(images.thumbnail(OwnImage(path), 96)).convert("L")
    return picture.size, [level < 128 for level in picture.resize((2, 2), Image.Resampling.BOX).tobytes()]


@pytest.mark.parametrize(("ending", "mode"), [("webp", "RGB"), ("tiff", "RGB"), ("tiff", "L"), ("heic", "RGB")])
def test_other_formats_are_set_upright(tmp_path, ending, mode):
    path = Path(__file__).with_name("turned.heic")  # the same picture
    if ending != "heic":
        exif = Image.Exif()
        exif[0x0112] = 6
        corner(mode).save(path := tmp_path / f"x.{ending}", exif=exif)
    assert quarters(path) == ((64, 96), [False, True, False, False])


@pytest.mark.parametrize("ending", ["gif", "tiff", "webp"])
def test_of_several_frames_the_first_counts(tmp_path, ending):
    corner().save(tmp_path / "x.png")
    corner().save(path := tmp_path / f"x.{ending}", save_all=True, append_images=[corner().rotate(180)], lossless=True)
    assert images.pixel_digest(OwnImage(path)) == images.pixel_digest(OwnImage(tmp_path / "x.png"))


@pytest.mark.parametrize(("mode", "ending"), [("I;16", "png"), ("I;16", "tiff"), ("I;16B", "tiff")])
def test_sixteen_bits_are_scaled_as_editions_recorded_them(tmp_path, mode, ending):
    levels = [0, 256, 257, 32768, 65534, 65535]
    data = b"".join(level.to_bytes(2, "big" if "B" in mode else "little") for level in levels)
    Image.frombytes(mode, (6, 1), data).save(path := tmp_path / f"x.{ending}")
    assert images.pixel_digest(OwnImage(path)) == "5be08099a09ad258"


@pytest.mark.parametrize("ending", ["webp", "gif", "tiff", "heic"])
def test_a_file_cut_short_is_named(tmp_path, ending):
    path = Path(__file__).with_name("turned.heic")
    if ending != "heic":
        corner().save(path := tmp_path / f"whole.{ending}")
    (short := tmp_path / f"short.{ending}").write_bytes(path.read_bytes()[:-60])  # into the pixels
    with pytest.raises(Refusal, match=f"short.{ending} cannot be read"):
        images.thumbnail(OwnImage(short), 96)


MEASURING = """
from bookbuilder.cli import main
try:
    main(["book.yaml", "--jobs", "1"])
finally:
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="reads the peak of memory as Linux gives it")
@pytest.mark.parametrize(
    ("mode", "saving", "shape"),
    # A JPEG differs only in how it is read, and a cover holds more beside it than a shape does.
    [("RGBA", {"format": "PNG"}, "big.png"), ("RGB", {"format": "JPEG", "progressive": 1}, "none")],
)
def test_the_largest_image_takes_under_500_mb(run, mode, saving, shape):
    image = Image.new(mode, (8000, 8000))
    ImageDraw.Draw(image).ellipse((500, 500, 7500, 7500), "teal")
    image.save("big.png", compress_level=1, **saving)
    image.close()
    chapters = f"[{{count: 1, shape: {shape}}}, {{count: 22, size: 5x6}}]"
    Path("book.yaml").write_text(f"title: T\nprinter: kdp\ncover: {{art: big.png}}\nchapters: {chapters}")
    result = subprocess.run([sys.executable, "-c", MEASURING], capture_output=True, text=True, check=True)
    assert int(result.stdout.split()[-1]) * 1024 < 500e6
