"""An SVG as pixels. Only this imports resvg, and it is given only what `document` has made safe."""

from io import BytesIO

import resvg_py
from PIL import Image

from bookbuilder.art.own import OwnImage
from bookbuilder.art.svg.parsing import NAMESPACE, PLAIN
from bookbuilder.base.errors import Refusal


def drawn(own: OwnImage, elements: str, size: tuple[int, int], area: tuple[float, float, float, float]) -> Image.Image:
    """An area of them, given by its left, top, right and bottom, as RGBA."""
    left, top, right, bottom = area
    frame = f'width="{size[0]}" height="{size[1]}" viewBox="{left} {top} {right - left} {bottom - top}"'
    text = f'<svg xmlns="{NAMESPACE}" {frame} preserveAspectRatio="none">{elements}</svg>'
    try:
        png = resvg_py.svg_to_bytes(text, skip_system_fonts=True, dpi=96)
    except ValueError:
        raise Refusal(f"{own.path.name} cannot be drawn", PLAIN, own.key) from None
    return Image.open(BytesIO(png))
