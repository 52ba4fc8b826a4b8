"""Fonts that cannot be read in a maze's cells. Each is made here from the figures of a bundled one."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTFont

from bookbuilder.art.artwork import enclosed, polygons
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.truetype import truetype

HANDS = {
    "plain": lambda area: area,
    "dots": lambda area: shapely.points(shapely.get_coordinates(area.segmentize(70))[::4]),
    "hairlines": lambda area: area.boundary.buffer(5),
    "outlines": lambda area: area.buffer(50) - area,
    "stripes": lambda area: area - shapely.union_all([shapely.box(0, y, 999, y + 40) for y in range(100, 700, 180)]),
    "blocks": lambda area: area.envelope,
}
QUIZ = "layout: worksheets\nfonts: own.ttf\nchapters: [{count: 1, difficulty: 2, puzzle: {quiz: addition}}]"


def write_font(hand, more=""):
    """Any `more` characters are drawn as its 7."""
    source, glyphs = bundled_font("NotoSans_700Bold"), []
    for figure in "0123456789" + "7" * len(more):
        area = HANDS[hand](enclosed(source.contours(source.shaper.get_nominal_glyph(ord(figure))), np.eye(3), 2))
        area = shapely.union_all(shapely.buffer(area, 16, quad_segs=2)) if hand == "dots" else area
        rings = shapely.get_rings(polygons(shapely.orient_polygons(area)))
        glyphs.append(([[(point,) for point in ring.coords[:-1]] for ring in rings], 600))
    builder = FontBuilder(font=TTFont(BytesIO(truetype(glyphs, 1000, {"psName": "Own"}, "0123456789" + more))))
    builder.setupOS2(fsType=0)
    builder.font.save("own.ttf")


def in_own_font(path="output/book.pdf"):
    """The pieces of text on the first page that are set in it."""
    found = []

    def visit(text, _matrix, _text_matrix, font, _size):
        found.extend(text.split() if font and "+Own" in font["/BaseFont"] else [])

    pypdf.PdfReader(path).pages[0].extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize("hand", HANDS)
def test_sums_are_set_in_a_font_only_if_it_can_be_read(make, hand):
    write_font(hand)
    make(f"title: T\n{QUIZ}")
    assert (len(in_own_font()) > 10) if hand == "plain" else set(in_own_font()) <= {"1"}  # the maze's number


def test_dots_are_kept_for_titles_inside_and_left_off_the_cover(make):
    write_font("dots")
    book = "title: '123'\nsubtitle: '456'\nfonts: own.ttf\nchapters: [{count: 1, size: 5x6}]\n"
    make(book)
    assert in_own_font() == ["123"]
    make(book + "cover: {layout: label}")
    assert in_own_font() == []


def test_a_character_that_only_such_a_font_has_still_prints(make):
    write_font("hairlines", more="迷")
    make("title: T\nsubtitle: 迷 12\nfonts: own.ttf\nchapters: [{count: 1, size: 5x6}]")
    assert in_own_font() == ["迷"]


def test_a_lone_dotted_figure_is_no_shape(make):
    write_font("dots")
    error = make("title: T\nchapters: [{count: 1, shape: {text: '5', font: own.ttf}}]", status=2).err
    assert "own.ttf is too thin to hold a maze" in error and not Path("output/book.pdf").exists()
