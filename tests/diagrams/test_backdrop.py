"""A figure's own look, in the finished PDF."""

import colorsys

import numpy as np
import pypdfium2
import pytest
import shapely
from inking import assert_good, built
from PIL import Image, ImageDraw

from bookbuilder.base.geometry import between
from bookbuilder.catalog.colors import from_rgb
from bookbuilder.diagrams import shape_art


def pixels_in(book, points):
    """The colors at points of the first maze's mesh."""
    printed = book.puzzle(1)
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        page = pdf[printed.page - 1].render(scale=2).to_pil().convert("RGB")
    return [page.getpixel((2 * x, page.height - 2 * y)) for x, y in map(printed.at.point, points)]


@pytest.mark.parametrize(("shape", "degrees"), [("pumpkin", 30), ("brontosaurus", 140), ("heart", 355)])
def test_a_figure_has_its_own_color_pale_under_the_maze(tmp_path, shape, degrees):
    book = built(tmp_path, [f"count: 1, difficulty: 2, shape: {shape}"], "layout=worksheets", "paper=color")
    colors = pixels_in(book, book.puzzle(1).puzzle.mesh.centers)
    hue = colorsys.rgb_to_hsv(*max(set(colors), key=colors.count))[0] * 360
    assert min(abs(hue - degrees), 360 - abs(hue - degrees)) < 18
    assert all(0.299 * red + 0.587 * green + 0.114 * blue > 185 for red, green, blue in colors)


@pytest.mark.parametrize("shape", ["tractor", "butterfly", "tropical-fish", "🚕", "./house.png"])
def test_no_edge_of_color_lies_across_a_way_or_an_opening(tmp_path, shape):
    house = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(house)
    pen.rectangle((75, 190, 325, 370), "gold")
    pen.rectangle((75, 260, 325, 280), "royalblue")
    pen.polygon([(40, 190), (200, 30), (360, 190)], "red")
    house.save(tmp_path / "house.png")
    book = built(tmp_path, [f"count: 1, difficulty: 2, shape: {shape}"], "layout=worksheets", "paper=color")
    puzzle = book.puzzle(1).puzzle
    mesh = puzzle.mesh
    ways = [(cell, mesh.side_between[pair]) for pair in puzzle.passages for cell in pair] + list(puzzle.ends)
    points = [between(mesh.centers[cell], mesh.middle(side), n / 30) for cell, side in ways for n in range(30)]
    colors = np.array(pixels_in(book, points)).reshape(len(ways), 30, 3)
    assert np.abs(np.diff(colors[:-2], axis=1)).max() < 24  # the steepest is by an opening
    assert np.percentile(np.ptp(colors, axis=1).max(axis=1), 90) < 10
    assert colors[-2:, -1].min() > 245
    assert np.median(np.ptp(colors, axis=2)) > 25  # it is still colorful


@pytest.mark.parametrize(
    ("shape", "level", "face"),
    [("alien", 1, (500, 400, 250)), ("farmer", 2, (420, 480, 170)), ("mouse", 5.5, (290, 560, 70))],
)
def test_the_maze_goes_round_a_figure_sooner_than_into_its_face(tmp_path, shape, level, face):
    book = built(tmp_path, [f"count: 1, difficulty: {level}, shape: {shape}"], "layout=worksheets", "trim=letter")
    mesh = book.puzzle(1).puzzle.mesh
    x, y, radius = (n * mesh.canvas[2] / 1000 for n in face)
    area = shapely.Point(x, y).buffer(radius)
    assert not area.intersects(shapely.MultiLineString([side[:2] for side in mesh.sides]))
    spots = [(x + radius * a / 20, y + radius * b / 20) for a in range(-14, 15) for b in range(-14, 15)]
    assert sum(max(color) < 60 for color in pixels_in(book, spots)) > 3  # the face is drawn
    assert_good(book)


def test_in_black_ink_the_cat_has_a_face_and_a_white_body(tmp_path):
    book = built(tmp_path, ["count: 1, difficulty: 3, shape: cat"], "layout=worksheets")
    mesh = book.puzzle(1).puzzle.mesh
    assert set(pixels_in(book, mesh.centers)) == {(255, 255, 255)}
    left, bottom, side = mesh.canvas
    head = [(left + side * x / 200, bottom + side * y / 200) for x in range(50, 90) for y in range(100, 140)]
    assert min(y for _, y in head) > max(y for x, y in mesh.centers if x < left + side * 0.45)
    assert sum(max(color) < 60 for color in pixels_in(book, head)) > 60


@pytest.mark.parametrize(("level", "black"), [(0, 1), (102, 0.725), (215, 0.22), (250, 0)])
def test_a_grey_is_black_ink_alone(level, black):
    assert from_rgb(level, level, level) == (0, 0, 0, black)


def test_the_bundle_has_every_listed_shape_as_it_is_drawn_now():
    shapes, rerun = shape_art.listed_shapes(), "run scripts/clips.py"
    assert set(shape_art.bundle().namelist()) == set(map(shape_art.member, shapes)), rerun

    def measures(art):
        """Loose ones, since the last digits hang on shapely's version."""
        return [sum(data.numbers) for data in (art.lines, art.darks, *(data for data, _ in art.layers))]

    for shape in shapes[::25]:
        stored, drawn = shape_art.art_of(shape), shape_art.drawn(shape)
        assert measures(stored) == pytest.approx(measures(drawn), rel=0.1), rerun
        assert [*stored.wash[0][0], *stored.layers[-1][1]] == pytest.approx(
            [*drawn.wash[0][0], *drawn.layers[-1][1]], abs=0.02
        )


def test_a_grey_figure_in_color_fades_to_no_grey_that_a_service_refuses(make, run):
    chapters = "[{count: 2, difficulty: 1, shape: [rabbit, ghost]}, {count: 9, size: 4x4}]"
    make(f"title: T\nprinter: kdp\npaper: color\ntheme: playful\ncover: false\nchapters: {chapters}")
    assert run("check", "book.yaml", "--jobs", "1").status == 0
