"""Users' images on the page."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from bookbuilder.art import images
from bookbuilder.art.own import OwnImage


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


MEASURING = """
from bookbuilder.cli import main
try:
    main(["book.yaml", "--jobs", "1"])
finally:
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="reads the peak of memory as Linux gives it")
@pytest.mark.parametrize(
    ("mode", "saving"), [("RGBA", {"format": "PNG"}), ("RGB", {"format": "JPEG", "progressive": 1})]
)
def test_the_largest_image_takes_under_500_mb(run, mode, saving):
    image = Image.new(mode, (8000, 8000))
    ImageDraw.Draw(image).ellipse((500, 500, 7500, 7500), "teal")
    image.save("big.png", compress_level=1, **saving)
    image.close()
    chapters = "[{count: 1, shape: big.png}, {count: 22, size: 5x6}]"
    Path("book.yaml").write_text(f"title: T\nprinter: kdp\ncover: {{art: big.png}}\nchapters: {chapters}")
    result = subprocess.run([sys.executable, "-c", MEASURING], capture_output=True, text=True, check=True)
    assert int(result.stdout.split()[-1]) * 1024 < 500e6
