"""A cover's subject, its group of heroes, and the color and font of its title."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdf
import pytest
from inking import built
from PIL import Image

from bookbuilder.art.profiles import color_of
from bookbuilder.base.geometry import Box, is_in_convex
from bookbuilder.catalog.colors import COLORS
from bookbuilder.catalog.fonts import FONT_NAMES, named_font
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.appearance import Cover
from bookbuilder.config.keys.assets import Assets
from bookbuilder.marks.marks import Document, Text, with_boxes
from bookbuilder.paint.cover.adventure import is_dull
from bookbuilder.paint.cover.group import group
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.plan import unbound
from bookbuilder.paint.cover.shore import shore_of
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.render.pdf import page_images, pdf
from bookbuilder.scenery.paints import ink_of

pytestmark = pytest.mark.usefixtures("shared_mazes")

BARE = "front=[]", "back=[]", "answers=none", "theme=playful", "title=Mazes", "trim=letter"
INKS = {"a.png": (255, 0, 255), "b.png": (0, 255, 0), "c.png": (0, 255, 255)}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return built(tmp_path_factory.mktemp("plain"), ["count: 2, size: 5x6"], *BARE, "subject=christmas").plan


def changed(plan, cover=(), volume=None, flavor=0, **keys):
    book = plan.design.book.model_copy(update={"cover": Cover().model_copy(update=dict(cover)), **keys})
    return replace(plan, design=plan.design._replace(book=book, volume=volume, flavor=flavor))


def pixels(plan, dpi=24):
    [picture] = page_images(pdf(Document([front_alone(plan)], "front", color=True)), dpi)
    return np.asarray(picture.convert("RGB"), int)


def where(color, picture):
    return abs(picture - tuple(color)).max(2) < 30


@pytest.mark.parametrize("name", SCENES)
def test_a_subject_gives_its_heroes_scene_and_color_and_each_volume_others(plain, name):
    volumes = [cover_plan(changed(plain, volume=n, subject=name)) for n in (1, 2, 3, 4)]
    first, subject = volumes[0], scene(name)
    assert (first.adventure.heroes, first.adventure.scene) == (subject.heroes[:3], subject)
    assert first.ground == ink_of(subject.cover_colors[0])
    assert len({one.adventure.hero for one in volumes}) == len({one.ground for one in volumes}) == 4
    assert all(subject.heroes[0] in one.adventure.heroes and not is_dull(one.adventure.goal) for one in volumes)


def test_a_quiet_front_has_the_subjects_heroes_and_a_deep_color(plain):
    front = pixels(changed(plain, {"layout": "medallion"}, flavor=1))
    assert where((23, 104, 63), front).mean() > 0.4 and where((220, 45, 50), front).mean() > 0.005  # Santa's coat


def test_a_general_book_has_three_creatures_and_no_petrol_pump(tmp_path):
    plan = built(
        tmp_path, ["count: 2, size: 3, pictures: vehicles", "count: 4, size: 4, pictures: animals"], *BARE
    ).plan
    for flavor in (0, 7, 14):
        assert set(cover_plan(changed(plan, flavor=flavor)).adventure.heroes) == {"🐕", "🐇", "🐒"}
    assert not is_dull(cover_plan(changed(plan, {"maze": 1})).adventure.goal) and is_dull(plan.entries[0].pair.finish)


@pytest.mark.parametrize("name", SCENES)
def test_a_group_fills_its_box_and_stands_close(plain, name):
    box = Box(0, 0, 500, 300)
    *others, lead = (one.box for one in group(cover_plan(changed(plain, subject=name)), box))
    whole = Box.around(corner for one in (lead, *others) for corner in one.corners)
    assert max(whole.width / box.width, whole.height / box.height) == pytest.approx(1, abs=0.01)
    assert all(one.overlaps(lead) and lead.bottom < one.bottom < lead.center[1] for one in others)


@pytest.mark.parametrize("way", [1, -1])
def test_a_maze_shrinks_until_its_way_is_clear_of_the_heroes(plain, way):
    cover = cover_plan(plain)
    panel = unbound(cover.design, Box(0, 0, 612, 792))
    shore = shore_of(cover, panel, 250, way)
    room = shore.room(panel.safe._replace(bottom=320), aspect=1.2)
    frame = shore.frame(room, [(room.center[0], room.bottom)])
    assert shore.frame(room, [(room.center[0], room.top)]) == room and 0.5 < frame.height / room.height < 0.95
    assert not any(is_in_convex((frame.center[0], frame.bottom + 12), one.hull) for one in shore.heroes)


@pytest.mark.parametrize("layout", ["journey", "map", "label"])
def test_each_of_a_list_of_pictures_is_seen_and_the_first_is_largest(plain, tmp_path, layout):
    for name, color in INKS.items():
        picture = Image.new("RGBA", (500, 500))
        picture.paste(color, (50, 50, 450, 450))
        picture.save(tmp_path / name)
    cover = Cover.model_validate({"picture": [*INKS], "layout": layout}, context=Assets(tmp_path))
    lead, *others = (where(color, front).mean() for front in [pixels(changed(plain, cover))] for color in INKS.values())
    assert lead > max(others) and min(others) > 0.015


@pytest.mark.parametrize(("layout", "color"), [("medallion", "navy"), ("gallery", "cream"), ("journey", "navy")])
def test_a_title_in_the_color_of_its_ground_is_outlined(plain, layout, color):
    plan = changed(plain, {"layout": layout, "color": COLORS[color], "title_color": COLORS[color]})
    [(text, box)] = (one for one in with_boxes(front_alone(plan).marks, Text) if one[0].source == "Mazes")
    title = pixels(plan, 36)[round((792 - box.top) / 2) : round((792 - box.bottom) / 2)].mean(2)
    assert text.ink == COLORS[color]
    assert (abs(title - np.mean(tuple(color_of(text.ink)))) > 120)[
        :, round(box.left / 2) : round(box.right / 2)
    ].mean() > 0.1


def test_fonts_are_named_and_the_covers_is_its_own(make):
    make(
        "title: Mazes\nfront: [title]\nfonts: nunito\ncover: {font: Baloo 2}\n"
        "chapters: [{count: 1, difficulty: 1, shape: {text: O, font: Fredoka}}]"
    )
    cover, _, title_page, *_ = pypdf.PdfReader("output/book.pdf").pages
    assert fonts_on(cover) == {"Baloo2-ExtraBold"} and fonts_on(title_page) == {"Nunito-ExtraBold"}


def fonts_on(page):
    used = set()
    page.extract_text(visitor_text=lambda text, _cm, _tm, font, _size: text.strip() and used.add(font["/BaseFont"]))
    return {name.partition("+")[2] for name in used}


def test_no_two_names_are_one_font():
    assert all(named_font(one) != named_font(other) for one, other in combinations(FONT_NAMES, 2))
