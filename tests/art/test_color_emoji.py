"""Color emoji as artwork: flat colors, line art, and what is kept out of the maze."""

import numpy as np
import pytest
import shapely
from shapely import Point, Polygon

from bookbuilder.art import cast, emoji
from bookbuilder.art.artwork import SIDE, enclosed
from bookbuilder.art.color import figure as emoji_figure
from bookbuilder.art.color.coats import COLOR_EMOJI, flat_coat, opaque_layers
from bookbuilder.art.color.figure import NARROWEST, fattest, hints_by_emoji
from bookbuilder.art.color.lineart import eyes_among
from bookbuilder.catalog.pictures import LISTED
from bookbuilder.typeset.fonts import bundled_font


def art(name):
    return emoji_figure.emoji_artwork(emoji.find(name))


def color_at(layers, x, y):
    return next(layer.color for layer in reversed(layers) if layer.area.contains(Point(x, y)))


def coat(left, right, *paint):
    return flat_coat(shapely.box(left, 0, right, 100), paint[:3], paint[3])


def square(low, high):
    return [(point,) for point in ((low, low), (high, low), (high, high), (low, high), (low, low))]


def test_the_bundled_font_has_its_layers_and_no_svg():
    tables = set(bundled_font(COLOR_EMOJI).face.table_tags)
    assert "COLR" in tables and "SVG " not in tables


def test_contours_that_overlap_are_filled_and_one_that_runs_back_is_a_hole():
    assert enclosed([square(0, 10), square(5, 15)], np.identity(3)).area == 175
    assert enclosed([square(0, 10), square(2, 4)[::-1]], np.identity(3)).area == 96


def test_clear_paint_is_mixed_with_each_color_under_it_and_a_glow_on_paper_is_dropped():
    coats = [coat(0, 100, 200, 0, 0, 1), coat(100, 200, 0, 0, 200, 1), coat(50, 300, 0, 0, 0, 0.25)]
    layers = opaque_layers(coats, shapely.box(0, 0, 300, 100))
    assert [color_at(layers, x, 50) for x in (25, 75, 150)] == [(200, 0, 0), (150, 0, 0), (0, 0, 150)]
    assert max(layer.area.bounds[2] for layer in layers) == 200


def test_a_blue_and_yellow_fish_does_not_turn_green():
    back, belly = (color_at(art("tropical-fish").layers, *at) for at in ((480, 740), (250, 380)))
    assert back[2] > 180 > 80 > back[0]
    assert belly[0] > 220 > 80 > belly[2]


def test_groups_are_joined_as_the_font_asks():
    red, green, blue = color_at(art("🇫🇷").layers, 150, 500)
    assert blue > 120 > 60 > max(red, green)
    assert min(color_at(art("📰").layers, 480, 530)) > 100  # its masks are black


def test_whiskers_and_sparkles_are_no_part_of_the_outline():
    cat = art("cat")
    assert cat.darks.bounds[0] < cat.silhouette.bounds[0] - 30
    rocket = art("rocket")
    assert len(rocket.silhouette.geoms) == 1
    assert all(rocket.silhouette.buffer(3).covers(layer.area) for layer in rocket.layers)


@pytest.mark.parametrize("name", ["cat", "black-cat", "mouse", "squirrel", "hedgehog"])
def test_a_muzzle_is_a_small_nose_and_lines_and_no_clot(name):
    figure = art(name)
    at_edge = [spot for spot in figure.darks.geoms if spot.dwithin(figure.silhouette.boundary, 10)]
    inside = [spot & figure.silhouette for spot in at_edge]
    assert 1000 < sum(spot.area for spot in inside) < 2700
    assert max(spot.convex_hull.area for spot in inside) < 3000


def test_a_curve_is_smooth_at_full_size_with_few_points():
    points = shapely.get_coordinates(art("egg").silhouette)
    headings = np.unwrap(np.arctan2(*np.diff(points, axis=0).T))
    assert np.degrees(np.abs(np.diff(headings))).max() < 9
    assert len(points) < 200


@pytest.mark.parametrize("name", ["egg", "moon", "cloud", "bone"])
def test_shading_and_highlights_get_no_lines(name):
    assert len(art(name).layers) > 1
    assert art(name).lines.is_empty


def test_parts_are_outlined_and_a_thin_stroke_is_one_line():
    assert art("house").lines.distance(Point(220, 413)) < 50  # a pane, nearly as light as its wall
    across_whiskers = shapely.LineString([(300, 500), (300, 640)])
    assert len((art("cat").lines & across_whiskers).geoms) == 3


def test_eyes_get_a_glint_and_buttons_do_not():
    spots = art("snowman").darks.geoms
    assert sorted(spot.centroid.y > 550 for spot in spots if spot.interiors) == [True, True]
    assert sum(spot.centroid.y < 400 for spot in spots) == 2


def test_a_sliver_and_what_lies_behind_it_are_left_out_but_corners_stay():
    block = shapely.box(0, 0, 300, 300)
    kept = fattest(block | shapely.box(300, 100, 500, 100 + NARROWEST) | shapely.box(500, 0, 700, 200))
    assert kept.covers(block.buffer(-0.5, join_style="mitre"))
    assert kept.bounds[2] < 300 + NARROWEST


@pytest.mark.parametrize("name", [name for name in LISTED if not cast.is_drawn(name)])
def test_a_listed_figure_has_one_fat_body_and_keeps_what_it_is_meant_to(name):
    figure = art(name)
    (body,) = figure.body.geoms
    assert body.is_valid and figure.silhouette.buffer(0.5).covers(body)
    assert shapely.box(-10, -10, SIDE + 10, SIDE + 10).covers(figure.silhouette)
    assert body.area > max(0.38 * figure.silhouette.area, 0.13 * SIDE**2)
    assert len(body.interiors) <= 5
    assert all(Polygon(hole).area > 500 for hole in body.interiors)
    if kept := hints_by_emoji().get(emoji.find(name)):
        assert body.area < 0.98 * figure.silhouette.area
        picked = [Point(point) for points in kept.parts for point in zip(points[::2], points[1::2])]
        assert not any(map(body.contains, picked))


@pytest.mark.parametrize("name", ["cat", "dinosaur", "turtle", "owl", "goat", "reindeer", "black-cat", "spider"])
def test_a_head_is_kept_whole_whether_it_is_described_or_found(name):
    figure = art(name)
    eye = max((spot for spot in figure.darks.geoms if spot.interiors), key=lambda spot: spot.centroid.y)
    assert not any(Polygon(piece.exterior).intersects(eye) for piece in figure.body.geoms)


@pytest.mark.parametrize("name", ["🙂", "alien", "wizard", "👸🏿", "👩‍🚒", "panda", "🦥", "octopus"])
def test_a_face_with_no_neck_to_cut_at_stays_a_drawing_altogether(name):
    assert art(name).body.is_empty


@pytest.mark.parametrize("name", ["witch", "mermaid", "🪿", "🦓", "🦙", "🦬", "🐥", "blowfish"])
def test_a_body_keeps_well_away_from_the_eyes(name):
    figure = art(name)
    eye = {"🦓": (225, 780), "🦙": (185, 815), "🦬": (320, 570)}.get(name)  # these have no plain oval
    gaze = Point(eye) if eye else shapely.union_all(eyes_among(figure.darks.geoms)).convex_hull
    assert not gaze.is_empty and figure.body.area > 0.08 * SIDE**2
    assert Polygon(figure.body.geoms[0].exterior).distance(gaze) > 30


def test_a_sequence_that_the_color_font_has_only_the_parts_of_is_drawn_in_black():
    assert art("👨‍❤‍👩").body.area > 0.2 * SIDE**2


def test_no_sliver_of_paper_shows_where_a_spiders_legs_meet():
    figure = art("spider")
    gaps = figure.layers[0].area.geoms
    assert gaps and all(max(color_at(figure.layers, *gap.point_on_surface().coords[0])) < 200 for gap in gaps)


def test_a_black_cats_head_is_light_enough_to_go_with_its_body_and_its_eye_stays_black():
    layers = art("black-cat").layers
    assert min(color_at(layers, 500, 650)) > 140 and max(color_at(layers, 335, 695)) < 30


@pytest.mark.parametrize(
    ("name", "is_whole"), [("wand", True), ("⚽", True), ("🇫🇷", True), ("web", False), ("🔴", False)]
)
def test_a_thing_that_is_too_thin_or_is_told_by_its_inside_stays_a_drawing(name, is_whole):
    assert art(name).body.is_empty == is_whole


def test_an_unlisted_car_keeps_its_wheels():
    taxi = art("taxi")
    assert len([part for part in (taxi.silhouette - taxi.body).geoms if part.area > 20000]) == 2


def test_the_black_font_stands_in_for_a_picture_that_the_color_font_lacks(monkeypatch):
    monkeypatch.setattr(emoji_figure, "coats", lambda character: [])
    figure = emoji_figure.emoji_artwork.__wrapped__("🍎")
    assert not figure.layers
    assert figure.body.area > 0.3 * SIDE**2
    assert shapely.box(0, 0, SIDE, SIDE).covers(figure.body)
