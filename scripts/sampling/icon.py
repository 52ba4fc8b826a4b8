"""The icon for a desktop shortcut, in each system's format, from the studio's icon.svg."""

from io import BytesIO

import resvg_py
from pictures.sources import ROOT
from PIL import Image, ImageOps

SVG = ROOT / "bookbuilder" / "studio" / "web" / "icon.svg"
FOLDER = ROOT / "bookbuilder" / "data" / "icon"
MAC_MARGIN = 0.1  # on each side: an icon that fills its square looks too large in the Dock


def _icon(side: int, margin: float = 0) -> Image.Image:
    """The icon drawn anew at that size, which is sharper than a large one reduced."""
    clear = round(margin * side)
    png = resvg_py.svg_to_bytes(svg_path=str(SVG), width=side - 2 * clear, height=side - 2 * clear)
    return ImageOps.expand(Image.open(BytesIO(png)).convert("RGBA"), clear)


def draw(only_missing: bool) -> None:
    FOLDER.mkdir(exist_ok=True)
    files = {
        "icon.png": [_icon(256)],
        "icon.ico": [_icon(side) for side in (256, 128, 64, 48, 32, 24, 16)],
        "icon.icns": [_icon(side, MAC_MARGIN) for side in (1024, 512, 256, 128, 64, 32)],
    }
    for name, (largest, *others) in files.items():
        if not (only_missing and (FOLDER / name).exists()):
            largest.save(FOLDER / name, append_images=others, optimize=True)
