"""No built-in picture shows a red cross, or a white one on red."""

import numpy as np
import pypdfium2
import pytest
import shapely
from inking import built

from bookbuilder.art.color.coats import coats
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.paths import POINTS, points_of
from bookbuilder.catalog import clips
from bookbuilder.catalog.named import named_pictures
from bookbuilder.diagrams import shape_art


def is_cross(area):
    """An upright one, with arms of about one length."""
    left, bottom, right, top = area.bounds
    (x, y), width, height = area.envelope.centroid.coords[0], right - left, top - bottom
    if not 0.7 * height < width < 1.4 * height:
        return False
    if area.area > 0.95 * area.convex_hull.area:  # such as the handles of a turned oval; a cross has notches
        return False
    crosses = (
        shapely.box(left, y - arm * height, right, y + arm * height)
        | shapely.box(x - arm * width, bottom, x + arm * width, top)
        for arm in (0.08, 0.11, 0.14, 0.17, 0.2)
    )
    return any((cross & area).area > 0.8 * (cross | area).area for cross in crosses)


def has_cross(data):
    points, loops = iter(points_of(data.numbers)), []
    for step in data.steps:
        loops += [[]] * (step == "m")
        loops[-1] += [next(points) for _ in range(POINTS[step])]
    areas = (shapely.Polygon(loop).buffer(0) for loop in loops if len(loop) >= 12)
    return any(is_cross(area) for area in areas if area.area)


def is_red(ink):
    cyan, magenta, yellow, _ = ink
    return magenta > 0.6 and yellow > 0.4 and cyan < 0.3


@pytest.mark.parametrize("character", ["🏥", "⛑"])
def test_a_cross_in_the_font_is_in_neither_the_colors_nor_the_line_art(character):
    assert any(is_cross(coat.area) for coat in coats(character))
    for clip in (clips.clip_of(character), clips.drawn(character)):
        assert not any(map(has_cross, (*(area for area, _ in clip.colors), *clip.lines, clip.darks)))


def test_no_ready_made_picture_or_shape_has_a_red_cross():
    colors = {name: clips.clip_of(name).colors for name in named_pictures()}
    colors |= {shape.name: shape_art.art_of(shape).layers for shape in shape_art.listed_shapes()}
    assert [
        name for name, layers in colors.items() if any(is_red(ink) and has_cross(area) for area, ink in layers)
    ] == []


def test_none_of_our_own_drawings_has_a_cross():
    parts = ((name, part) for name, drawing in DRAWINGS.items() for part in drawing._parts(0))
    assert [name for name, part in parts if has_cross(part.data)] == []


def test_no_page_with_a_cross_or_a_hospital_has_a_red_one(tmp_path):
    chapters = [
        "count: 1, difficulty: 2, shape: cross, pictures: none",
        "count: 1, difficulty: 2, hidden: cross",
        "count: 1, difficulty: 2, shape: hospital, pictures: none",
    ]
    book = built(tmp_path, chapters, "theme=playful", "paper=color")
    places = book.puzzle(1), book.answer(2), book.puzzle(3)
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        for printed in places:
            page = pdf[printed.page - 1].render().to_pil().convert("RGB")
            left, bottom, right, top = printed.at.box(printed.puzzle.mesh.bounds)
            red, green, _ = np.asarray(page.crop((left, page.height - top, right, page.height - bottom)), int).T
            assert (red > green + 40).mean() < 0.002
