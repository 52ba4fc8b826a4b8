"""Marks as SVG: plain paths with presentation attributes, which drawing programs and browsers show alike."""

import re
from base64 import b64encode
from io import BytesIO

from bookbuilder.catalog.colors import Ink
from bookbuilder.marks import Group, Image, Mark, Path, Sheet

_STEP = re.compile(r"([^mlch]*)([mlch])")


def svg(sheet: Sheet) -> bytes:
    """For a sheet with no text or links."""
    width, height = (f"{side:.2f}" for side in sheet.size)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}">\n'
        f"{_element(Group(sheet.marks, (1, 0, 0, -1, 0, sheet.size[1])))}\n</svg>\n"
    ).encode()


def _color(ink: Ink | None) -> str:
    return "#" + bytes(round(255 * (1 - part) * (1 - ink.black)) for part in ink[:3]).hex() if ink else "none"


def _element(mark: Mark) -> str:
    if isinstance(mark, Group):
        matrix = " ".join(f"{value:.4f}" for value in mark.matrix)
        return "\n".join([f'<g transform="matrix({matrix})">', *map(_element, mark.marks), "</g>"])
    if isinstance(mark, Image):
        return _image(mark)
    assert isinstance(mark, Path), "exports hold drawings only"
    steps = []
    for numbers, step in _STEP.findall(mark.data):
        values = [float(number) for number in numbers.split()]
        points = map(mark.at.point, zip(values[::2], values[1::2]))
        steps.append(step.replace("h", "z").upper() + " ".join(f"{x:.2f} {y:.2f}" for x, y in points))
    pen = mark.stroke
    line = (
        f' stroke="{_color(pen.ink)}" stroke-width="{pen.width:.2f}" stroke-linecap="{pen.cap}" '
        f'stroke-linejoin="{pen.join}" stroke-miterlimit="3"'
        if pen
        else ""
    )
    return f'<path d="{"".join(steps)}" fill="{_color(mark.fill)}"{line}/>'


def _image(mark: Image) -> str:
    from PIL.Image import frombytes

    from bookbuilder.render.pixels import flattened

    (size, strips), mode = flattened(mark), "RGB" if mark.color else "L"
    frombytes(mode, size, b"".join(strip.convert(mode).tobytes() for strip in strips)).save(png := BytesIO(), "PNG")
    box = mark.box
    return (
        f'<image transform="matrix(1 0 0 -1 {box.left:.2f} {box.top:.2f})" '
        f'width="{box.width:.2f}" height="{box.height:.2f}" '
        f'xlink:href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
    )
