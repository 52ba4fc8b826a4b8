"""The second step of press_profile.sh: press_tuning.py PROFILE TUNED.

Many mixes of ink give nearly one color. PDFium has its own model of a SWOP press, which differs from TR 003 in dark
colors; where it does, this picks a mix that is near the color in both. Only the table from colors to inks is changed:
the one that says how inks print stays as TR 003 has it.
"""

import struct
import sys
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageCms
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from bookbuilder.art.profiles import FLAGS, INTENT

NEAR, MOST_MOVED = 2.5, 4.5  # ΔE76: in PDFium, and on the press
MOST_INK = 610
STEPS = (16, 8, 8, 4, 4, 2, 1)
WIDTH = 200


def lab(colors):
    levels = np.asarray(colors) / 255
    light = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    xyz = light @ to_xyz.T / to_xyz.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 216 / 24389, np.cbrt(xyz), (xyz * 24389 / 27 + 16) / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -1)


def in_pdfium(picture):
    canvas = Canvas(data := BytesIO(), picture.size)
    canvas.drawImage(ImageReader(picture), 0, 0)
    canvas.save()
    return pypdfium2.PdfDocument(data.getvalue())[0].render().to_pil().convert("RGB")


def seen(inks, show):
    """In Lab."""
    rows = -(-len(inks) // WIDTH)
    data = inks.round().astype(np.uint8).tobytes().ljust(4 * WIDTH * rows, b"\0")
    return lab(show(Image.frombytes("CMYK", (WIDTH, rows), data))).reshape(-1, 3)[: len(inks)]


def tuned(inks, on_press):
    """Each mix walks downhill, by ever smaller steps."""
    wanted = seen(inks, on_press)
    is_off = np.linalg.norm(seen(inks, in_pdfium) - wanted, axis=1) > NEAR
    start, wanted = inks[is_off], wanted[is_off]

    def cost(mixes):
        shown, moved = (np.linalg.norm(seen(mixes, show) - wanted, axis=1) for show in (in_pdfium, on_press))
        errors = 6 * (shown - NEAR).clip(0) ** 2 + 0.3 * moved**2 + 50 * (moved - MOST_MOVED).clip(0) ** 2
        unevenness = ((mixes - start) ** 2).sum(axis=1) / 200  # neighbours in the table must stay alike
        return errors + unevenness + 1e6 * (mixes.sum(axis=1) > np.maximum(start.sum(axis=1), MOST_INK))

    best, least = start.copy(), cost(start)
    for step, way in product(STEPS, product((-1, 0, 1), repeat=4)):
        tried = (best + step * np.array(way)).clip(0, 255)
        is_better = (costs := cost(tried)) < least
        best[is_better], least[is_better] = tried[is_better], costs[is_better]
    inks[is_off] = best
    return inks


def main(source, target):
    profile = bytearray(Path(source).read_bytes())
    on_press = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), "CMYK", "RGB", INTENT, FLAGS).apply
    # ICC's lut16Type: a header, a curve for each of L, a and b, the table, and a curve for each ink.
    (tag,) = struct.unpack_from(">I", profile, profile.index(b"B2A1") + 4)
    count, (before, after) = 4 * profile[tag + 10] ** 3, struct.unpack_from(">HH", profile, tag + 48)
    numbers = np.frombuffer(profile, ">u2", count + 4 * after, tag + 52 + 6 * before)
    table, curves = numbers[:count].reshape(-1, 4), numbers[count:].reshape(4, -1) / 257
    steps = np.linspace(0, 65535, after)
    inks = np.stack([np.interp(column, steps, curve) for column, curve in zip(table.T, curves)], axis=1)
    for column, ink, curve in zip(table.T, tuned(inks, on_press).T, curves):
        column[:] = np.interp(ink, curve, steps).round()
    Path(target).write_bytes(profile)


if __name__ == "__main__":
    main(*sys.argv[1:])
