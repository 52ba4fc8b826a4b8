"""Finding the figure in a user's image."""

import random
from math import pi

import drawings
import numpy as np
import pytest
import shapely
from drawings import FISH, HOUSE, STAR, arc, fish, framed, on_table, paper, ruled, solid, stroke
from PIL import ImageOps
from shapely import LineString, Point, Polygon, affinity

from bookbuilder.art.finding.tracing import traced
from bookbuilder.art.sources import artwork
from bookbuilder.art.subjects import OwnImage, Shape
from bookbuilder.base.errors import Refusal

CLEAR = (0, 0, 0, 0)


@pytest.fixture
def trace(tmp_path):
    def trace(image, invert=False):
        image.save(tmp_path / "mine.png", compress_level=0)
        return traced(OwnImage(tmp_path / "mine.png", key=("shape",)), invert).art

    return trace


def placed(geometry):
    """From a drawing's units to the canvas."""
    return affinity.affine_transform(geometry, [1, 0, 0, -1, 0, 750])


def spot(x, y):
    return placed(Point(x, y))


def likeness(area, points, tilt=0):
    """Their overlap, once they have one size and one middle."""
    true = affinity.rotate(placed(Polygon(points)), tilt)
    true = affinity.scale(true, *[(area.area / true.area) ** 0.5] * 2)
    true = affinity.translate(true, area.centroid.x - true.centroid.x, area.centroid.y - true.centroid.y)
    return (area & true).area / (area | true).area


def speckled(image):
    dice = random.Random(1)
    for _ in range(80):
        solid(arc(dice.uniform(0, 1000), dice.uniform(0, 750), 2, 2), on=image)
    return image


FISHES = {
    "clear margin": (lambda: ImageOps.expand(fish().convert("RGBA"), 30, CLEAR), 0),
    "clear ground": (lambda: fish(paper(CLEAR, "RGBA")), 0),
    "two frames": (lambda: framed(framed(fish(), 25, 0), 3, 50), 0),
    "tilted on a table": (lambda: drawings.photographed(on_table(fish(ruled()), 9)), 9),
    "sheet cut by the edge": (lambda: on_table(fish(), -7, size=(1050, 800)), -7),
    "pencil on squares": (lambda: fish(ruled(squared=True), (110, 110, 110), 3), 0),
    "two gaps, and specks": (lambda: speckled(fish(gaps=[(20, 24), (60, 65)])), 0),
    "chalk": (lambda: fish(paper((30, 70, 50)), "white"), 0),
}


@pytest.mark.parametrize("kind", FISHES)
def test_an_outlined_fish_is_found_and_keeps_its_eye(trace, kind):
    draw, tilt = FISHES[kind]
    art = trace(draw())
    assert likeness(art.silhouette, FISH, tilt) > 0.96
    assert shapely.get_num_coordinates(art.silhouette) < 300
    assert not art.layers
    eye = max(art.darks.geoms, key=lambda dark: dark.area)
    assert likeness(eye, arc(0, 0, 16, 16)) > 0.85
    assert art.body.distance(eye) > 5
    assert art.body.area > 0.9 * art.silhouette.area


@pytest.mark.parametrize(("ink", "ground", "invert"), [("black", "white", False), ("white", "black", True)])
def test_a_figure_cropped_to_its_edges_keeps_its_corners_and_its_place(trace, ink, ground, invert):
    art = trace(solid(HOUSE, ink, paper(ground)), invert)
    assert art.silhouette.hausdorff_distance(placed(Polygon(HOUSE))) < 3
    assert shapely.get_num_coordinates(art.silhouette) < 15
    assert art.body.equals(art.silhouette)
    assert not (art.layers or art.darks)


def test_inverted_a_figure_is_a_hole_in_its_ground(trace):
    (ground,) = trace(solid(STAR), invert=True).silhouette.geoms
    assert ground.bounds == pytest.approx((0, 0, 1000, 750), abs=2)
    assert likeness(Polygon(ground.interiors[0]), STAR) > 0.97


def test_a_coarse_image_shows_no_steps(trace):
    star = trace(solid(STAR).resize((200, 150), 0)).silhouette
    assert shapely.get_num_coordinates(star) < 20
    assert star.hausdorff_distance(placed(Polygon(STAR))) < 10
    ring = solid(arc(500, 375, 140, 140), "white", solid(arc(500, 375, 330, 330)))
    (found,) = trace(ring.resize((200, 150), 0)).silhouette.geoms
    assert len(found.interiors) == 1
    headings = np.diff(np.array(found.exterior.coords) @ [1, 1j])
    assert abs(np.angle(headings[1:] / headings[:-1])).sum() < 2.1 * pi  # steps would turn to and fro


def test_thin_necks_and_parts_apart_stay_and_crumbs_go(trace):
    image = solid(arc(700, 250, 120, 120), on=solid([(100, 550), (900, 550), (800, 700), (200, 700)]))
    stroke(solid([(150, 480), (450, 480), (450, 60)], on=image), [(445, 400), (445, 600)], width=8)
    silhouette = trace(solid(arc(60, 60, 12, 12), on=image)).silhouette
    assert len(silhouette.geoms) == 2
    assert silhouette.contains(placed(LineString([(445, 400), (445, 600)])))


@pytest.mark.parametrize("fur", [None, (250, 170, 60)])
def test_a_head_stays_whole_and_stripes_are_covered(trace, fur):
    art = trace(drawings.cat(fur))
    assert not art.body.intersects(placed(Polygon(arc(330, 240, 150, 135))))
    assert art.body.contains(placed(LineString([(400, 490), (850, 490)])))
    assert art.darks.contains(spot(280, 215))
    assert art.darks.contains(spot(330, 305))
    assert art.darks.contains(spot(119, 246))  # a whisker
    assert art.silhouette.distance(spot(119, 246)) > 40
    assert len([layer for layer in art.layers if layer.area.contains(spot(600, 490))]) == bool(fur)  # a stripe
    at_mouth = [layer.color for layer in art.layers if layer.area.contains(spot(330, 305))]
    assert at_mouth == ([fur, (0, 0, 0)] if fur else [])


def test_clip_art_keeps_its_colors_wheels_and_window(trace):
    art = trace(drawings.car())
    for where, color in ((spot(600, 450), (220, 40, 40)), (spot(420, 270), (160, 215, 250))):
        assert [layer.color for layer in art.layers if layer.area.contains(where)][-1] == color
    assert not any(art.body.contains(where) for where in (spot(420, 270), spot(260, 490), spot(750, 550)))
    assert art.lines.distance(spot(490, 260)) < 3
    assert art.body.area > 0.6 * art.silhouette.area


def test_a_small_figure_on_a_large_sheet_is_read_from_near(trace):
    art = trace(ImageOps.expand(solid(STAR).convert("L"), (100, 100, 1900, 1150), 255))
    true = affinity.affine_transform(Polygon(STAR), [1 / 3, 0, 0, -1 / 3, 100 / 3, 1900 / 3])
    assert art.silhouette.hausdorff_distance(true) < 1


def test_an_image_is_traced_once_under_any_name(tmp_path):
    solid(STAR).resize((200, 150)).save(path := tmp_path / "mine.png")
    by_bytes, by_pixels = (artwork(Shape("image", name, OwnImage(path))) for name in ("bytes", "pixels"))
    assert by_bytes is by_pixels


def test_a_plain_rectangle_is_one(trace):
    corners = [(200, 200), (800, 200), (800, 550), (200, 550)]
    assert likeness(trace(solid(corners)).silhouette, corners) > 0.99


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: ImageOps.expand(drawings.busy(4), 60, "white"), "no plain background"),
        (lambda: drawings.landscape(2), "too busy"),
        (
            lambda: solid([(0, 400), (1000, 400), (1000, 750), (0, 750)], "green", paper("blue")),
            "fill the whole picture",
        ),
        (lambda: on_table(paper(), 5), "is blank"),
        (ruled, "is blank"),
        (lambda: drawings.busy(1).convert("L").point(lambda level: 255 * (level > 140)), "too busy"),
        (lambda: stroke(paper(), [(100, 600), (300, 100), (600, 650), (900, 100)]), "enclose too little"),
    ],
)
def test_where_there_is_no_figure_the_file_is_named(trace, draw, words):
    with pytest.raises(Refusal, match=words) as refused:
        trace(draw())
    assert "mine.png" in refused.value.cause
    assert refused.value.key == ("shape",)
