"""Shows pictures side by side, in color and in black ink, to look at while drawing them.

    python scripts/drawings.py sheet.png digger santa rabbit --inches 2.5

A name is any picture, or any drawing of the scenery. Under the two large ones stands each at the size of a token.
"""

import argparse
from pathlib import Path

import resvg_py

from bookbuilder.art import cast, paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog.scenes import scene
from bookbuilder.marks.marks import Mark, Sheet
from bookbuilder.marks.marks import Path as PathMark
from bookbuilder.paint.pictures import built_in_picture
from bookbuilder.render.svg import svg
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import Look, ink_of

TOKEN, GAP, PIXELS = 30, 8, 1600


def shown(name: str, box: Box, in_color: bool) -> list[Mark]:
    if name in DRAWINGS and not cast.is_drawn(name):
        return drawing_marks(DRAWINGS[name], Look(scene("garden").palettes[0], in_color), box, 0)
    return built_in_picture(cast.find(name) or name, box, in_color)


def sheet(names: list[str], side: float, columns: int, inks: list[bool]) -> Sheet:
    width, height, rows = len(inks) * side, side + TOKEN + GAP, -(-len(names) // columns)
    page = Box(0, 0, min(columns, len(names)) * width, rows * height)
    marks: list[Mark] = [PathMark(paths.polygon(page.corners), ink_of((236, 244, 228)))]
    for number, name in enumerate(names):
        for across, in_color in enumerate(inks):
            x, top = number % columns * width + (across + 0.5) * side, page.top - number // columns * height
            marks += shown(name, Box.at((x, top - side / 2), side - GAP), in_color)
            marks += shown(name, Box.at((x, top - side - TOKEN / 2), TOKEN), in_color)
    return Sheet((page.width, page.height), page, marks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--inches", type=float, default=2.5)
    parser.add_argument("--columns", type=int, default=3)
    parser.add_argument("--ink", choices=["color", "black"], help="only this one")
    asked = parser.parse_args()
    inks = [asked.ink == "color"] if asked.ink else [True, False]
    drawn = svg(sheet(asked.names, asked.inches * INCH, asked.columns, inks)).decode()
    asked.file.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=drawn, width=PIXELS, dpi=96)))
