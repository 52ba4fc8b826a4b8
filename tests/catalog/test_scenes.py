"""The scenes' data, and the drawings that they name."""

import ast
import re

import pytest

from bookbuilder.art import cast, emoji
from bookbuilder.art.drawings.outlines import points_along
from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.base.bundled import DATA, toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import MM, Box
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import BLACK, LIGHT, PALE, WHITE, luma
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED, SETS, task_key
from bookbuilder.catalog.scenes import PATHS, SCENES, Thing, from_hex, materials, scene, stars
from bookbuilder.marks.marks import Group
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.horizon import horizons
from bookbuilder.scenery.paints import Look
from bookbuilder.views.cutaway.material import material_named as cutaway_material
from bookbuilder.views.cutaway.page import full_name
from bookbuilder.views.walled.material import material_named as walled_material

ALL = [scene(name) for name in SCENES]
COLORS = scene("garden").palettes[0]
LOOKS = {
    Look(COLORS, True): None,
    Look(COLORS, False): {BLACK, WHITE},
    Look(COLORS, True, quiet=True): {LIGHT, WHITE},
}
each_scene = pytest.mark.parametrize("place", ALL, ids=SCENES)


def paths_in(marks, scale=1.0):
    for mark in marks:
        if isinstance(mark, Group):
            yield from paths_in(mark.marks, scale * mark.matrix[3])
        else:
            yield mark, scale


def assert_printable(marks, allowed, name):
    for path, scale in paths_in(marks):
        inks = {path.fill, path.stroke and path.stroke.ink} - {None}
        assert inks <= allowed if allowed else not any(ink.is_grey and 0 < ink.black < PALE.black for ink in inks), name
        assert not path.stroke or path.stroke.width * scale >= 0.76, name


def test_the_scenes_have_their_own_grounds_and_use_every_path():
    grounds = {place.ground for place in ALL}
    assert len(grounds) == len(ALL) >= 12
    assert grounds >= {"grass", "sand", "water", "snow", "stars"}
    assert {place.path for place in ALL} == set(PATHS)


@each_scene
def test_a_scene_is_complete_and_all_that_it_names_is_drawn(place):
    least = {"palettes": 4, "horizons": 2, "texture": 1, "pairs": 20, "sky": 2, "landmarks": 6, "props": 14}
    least |= {"on_foot": 12, "blockers": 4, "obstacles": 3, "items": 3}
    assert not [key for key, count in least.items() if len(set(getattr(place, key))) < count]
    assert len({hero for hero, _ in place.pairs}) >= 10
    assert not {"wizard", "witch"} <= {hero for hero, _ in place.pairs}, "they are almost one picture"
    assert not {thing[:2] for thing in place.landmarks} & {thing[:2] for thing in place.blockers}, "on every page"
    assert all(0.45 <= prop.size <= 1.6 for prop in place.props)
    assert all(cast.find(name) for pair in place.pairs for name in pair)
    assert all(cast.find(thing.picture) for thing in place.things if thing.picture)
    assert {*place.texture, *(thing.drawing for thing in place.things if thing.drawing)} <= DRAWINGS.keys()
    assert all(DRAWINGS[thing.drawing].stand for thing in place.things if thing.drawing and thing.picture)
    assert set(place.horizons) <= horizons().keys()


@each_scene
def test_a_scene_has_shapes_hidden_pictures_and_a_cover_of_its_own(place):
    row, cover = toml("starter/subjects")[place.name], toml(f"scenes/{place.name}")["cover"]
    for names, least in ((row["young"]["shapes"], 8), (row["hidden"], 4), (cover["heroes"], 3)):
        assert len({cast.find(name) or name for name in names.split()}) >= least, names
        assert all(name in GEOMETRIC or cast.find(name) for name in names.split()), names
    assert len(set(map(from_hex, cover["colors"].split()))) >= 2


def test_no_built_in_hero_or_obstacle_is_a_bust_or_a_face_alone():
    tabled = (*SETS.values(), *GEOMETRIC.values(), *LISTED.values(), *(place.pairs for place in ALL))
    shown = {*stars(), *(cast.named(hero) for pairs in tabled for hero, _ in pairs)}
    shown |= {thing.picture for place in ALL for thing in place.obstacles}
    # An emoji with a face that is no whole animal is a head or a bust, but for these, which are all there.
    faces = {one for one in shown if not cast.is_drawn(one) and emoji.has_trait("face", one)}
    assert faces <= {emoji.find(name) for name in ("ghost", "teddy", "pumpkin")}


@each_scene
def test_a_road_takes_a_pencil_and_stands_out(place):
    for colors in place.palettes:
        assert luma(*colors.road) >= 200 and luma(*colors.edge) <= 75
        assert abs(luma(*colors.road) - luma(*colors.ground)) >= 28, colors


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_every_pair_of_a_scene_has_a_task_of_its_own(code):
    phrases = tables.language(code).phrases
    for place in ALL:
        assert len({phrases[task_key(*pair)] for pair in place.pairs}) == len(place.pairs), place.name


def test_a_drawing_can_be_taken_for_the_goal_but_not_what_only_stands_under_a_picture():
    goals = {emoji.find("mushroom"), emoji.find("wood")}
    assert Thing(None, "toadstool").resembles(goals) and Thing(emoji.find("wood")).resembles(goals)
    assert Thing(emoji.find("house-with-garden")).resembles({emoji.find("house")})
    assert not Thing(None, "rock").resembles(goals) and not Thing(emoji.find("owl"), "stump").resembles(goals)


def named_by_materials():
    for one in map(walled_material, materials("walled")):
        yield from (one.pier, one.piece, *one.ornaments, *(studs.drawing for studs in one.studs))
    for table in materials("network").values():
        yield from (table.get(key, "") for key in ("joint", "bridge", "hall", "paving"))
        yield from (name for key in ("ends", "buildings", "beside", "rows") for name in table.get(key, ()))
    for one in map(cutaway_material, materials("cutaway")):
        lists = (*one.rooms, one.hung, one.top, one.ledges, one.corners, one.strewn)
        yield from (full_name(name) for names in lists for name in names)


def named_by_views():
    """The drawings whose whole name is a string in a view's code. A cutaway leaves the prefix off its own."""
    for path in (DATA.parent / "views").glob("*/*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        texts = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
        yield from DRAWINGS.keys() & (map(full_name, texts) if path.parent.name == "cutaway" else texts)


def test_nothing_is_drawn_that_no_scene_uses():
    shown = [horizons()[name] for name in {name for place in ALL for name in place.horizons}]
    texts = [
        *(thing.drawing for place in ALL for thing in place.things),
        *(name for place in ALL for name in place.texture),
        *(name for place in ALL for name in (*place.sea.texture, *(thing.drawing for thing in place.sea.things))),
        *named_by_materials(),
        *named_by_views(),
        *(horizon.strewn for horizon in shown),
        *(row.of for horizon in shown for land in horizon.lands for row in land.rows),
        *(name for drawing in DRAWINGS.values() for name in re.findall(r"put (\S+)", drawing.parts)),
    ]
    assert len(shown) == len(horizons())
    assert set(re.findall(r"[\w-]+", " ".join(texts))) | set(CAST) == DRAWINGS.keys()


def test_drawings_stay_in_their_hulls():
    for name, drawing in DRAWINGS.items():
        hull, bounds = drawing.hull, Box.around(drawing.hull)
        assert len(hull) <= 16
        assert (*bounds.center, max(bounds.width, bounds.height)) == pytest.approx((0, 0, 1), abs=1e-3), name
        sides = [(x, y, u - x, v - y) for (x, y), (u, v) in zip(hull, hull[1:] + hull)]
        # The last variant, mirrored.
        (group,) = drawing_marks(drawing, Look(COLORS, True), Box.at((0, 0), 100), 2 * drawing.variants - 1)
        across, _, _, up, dx, dy = group.matrix
        for x, y in {
            point for path in group.marks if not isinstance(path, Group) for point in list(points_along(path.data))[::5]
        }:
            x, y = (across * x + dx) / 100, (up * y + dy) / 100
            assert all(u * (y - b) - v * (x - a) >= -1e-4 for a, b, u, v in sides), name


@pytest.mark.parametrize("look", LOOKS, ids=["color", "black", "quiet"])
def test_drawings_and_horizons_hold_to_the_printers_rules(look):
    for name, drawing in DRAWINGS.items():
        for side in (2 * MM, 45 * MM):
            assert_printable(drawing_marks(drawing, look, Box.at((0, 0), side), 0), LOOKS[look], name)
    for name, horizon in horizons().items():
        assert_printable(horizon.marks(look, Box(0, 0, 100 * MM, 25 * MM), Dice(name)), LOOKS[look], name)


def test_a_horizon_differs_with_the_dice_and_keeps_its_sky_free():
    band, look = Box(0, 0, 180 * MM, 40 * MM), Look(COLORS, True)
    for name, horizon in horizons().items():
        assert horizon.marks(look, band, Dice(1)) != horizon.marks(look, band, Dice(2))
        tops = [land.high + row.high * (1 - row.sunk) for land in horizon.lands for row in land.rows]
        assert max(tops) <= 1.15 - horizon.sky_share, name  # a tip on a crest may pass behind a cloud
