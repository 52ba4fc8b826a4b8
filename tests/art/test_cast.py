"""Our own drawings as pictures and as shapes."""

import json
from pathlib import Path

import pytest

from bookbuilder.art import cast, emoji
from bookbuilder.art.artwork import SIDE, widest_radius
from bookbuilder.art.drawings.figure import drawn_artwork
from bookbuilder.art.drawings.parts import CAST, DRAWINGS, ROOM, Drawing
from bookbuilder.base.bundled import tables_in
from bookbuilder.base.geometry import Box
from bookbuilder.base.words import squashed
from bookbuilder.catalog.colors import WHITE
from bookbuilder.catalog.pictures import LISTED
from bookbuilder.catalog.scenes import scene
from bookbuilder.marks.marks import Group
from bookbuilder.paint.pictures import built_in_picture
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import Look


@pytest.mark.parametrize(
    ("typed", "name"),
    [("digger", "digger"), ("Excavator", "digger"), ("Father Christmas", "santa"), ("Dump Truck", "dump-truck")],
)
def test_everyday_words_find_a_drawing(typed, name):
    assert cast.find(typed) == name


def test_a_name_means_our_drawing_and_an_emoji_means_itself():
    assert cast.find("unicorn") == "unicorn" and cast.find("🦄") == "🦄"


def test_no_two_drawings_share_a_name_and_every_other_name_leads_to_its_own():
    assert tables_in("drawings").keys().isdisjoint(CAST)
    others = [(word, name) for name in CAST for word in DRAWINGS[name].also_called.split(", ") if word]
    assert [(word, name) for word, name in others if cast.find(word) != name] == []
    assert len({squashed(word) for word, _ in others}) == len(others)


def test_those_with_a_room_are_the_ones_offered_as_shapes():
    roomy = {name for name in CAST if any(part.kind == ROOM for part in DRAWINGS[name].parts_of(0))}
    assert roomy == set(filter(cast.is_drawn, LISTED))


@pytest.mark.parametrize("name", ["digger", "unicorn"])
def test_a_room_becomes_a_body_that_leaves_the_rest_drawn(name):
    art = drawn_artwork(name)
    assert art.silhouette.buffer(1).contains(art.body) and 0.3 < art.body.area / art.silhouette.area < 0.95
    assert 2 * widest_radius(art.body).length > 0.2 * SIDE and art.lines.length and len(art.layers) > 5


@pytest.mark.parametrize("size", [30, 120, 360])
def test_a_drawing_and_an_emoji_have_lines_of_one_weight_in_black(size):
    box = Box.at((0, 0), size)
    contour, inner, *_ = (path.stroke.width for path in built_in_picture(emoji.find("dog"), box, False) if path.stroke)
    [group] = drawing_marks(Drawing("solid red oval 50 50 50"), Look(scene("garden").palettes[0], False), box, 0)
    under, edge = (path.stroke.width * group.matrix[3] for path in group.marks)
    assert ((under + edge) / 2, edge) == pytest.approx((contour, inner), rel=0.2)


def test_a_patch_on_a_body_is_cut_off_at_its_edge():
    drawing = Drawing("body red oval 30 50 30 oval 70 50 30\non patch blue box -40 40 180 20")
    [group] = drawing_marks(drawing, Look(scene("garden").palettes[0], False), Box.at((0, 0), 100), 0)
    *_, body, patch = group.marks
    assert body.fill == WHITE and isinstance(patch, Group) and patch.clip == body.data
    assert drawing.bounds.width / drawing.bounds.height < 1.7  # the patch takes no room


def test_a_shape_that_an_earlier_release_recorded_as_an_emoji_keeps_its_maze(run):
    recorded = Path(__file__).parent / "recorded"
    for file in recorded.glob("unicorn.*"):
        Path(file.name).write_bytes(file.read_bytes())
    built = run("unicorn.yaml", "--jobs", "1")
    assert built.status == 0 and "Kept 2 mazes" in built.out + built.err
    assert run("unicorn.yaml", "--jobs", "1", "--fresh").status == 0
    assert "emoji:unicorn" in json.dumps(json.loads(Path("unicorn.edition.json").read_bytes()))
