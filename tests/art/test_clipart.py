"""Pictures as they print: the bundled clips, users' cut-outs, and the pages that show a cast."""

import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
import resvg_py
import shapely
from PIL import Image, ImageDraw

from bookbuilder.art import emoji, paths
from bookbuilder.art.emoji import facing_direction
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import MM, Box
from bookbuilder.catalog import clips
from bookbuilder.catalog.colors import LIGHT, Ink
from bookbuilder.catalog.named import named_pictures
from bookbuilder.config.load import load
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.marks.marks import Path as Shape
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.plan.design import design_of
from bookbuilder.render.pdf import pdf
from bookbuilder.render.svg import svg

PAGE, PLACE = Box(0, 0, 200, 200), Box(20, 20, 180, 180)
GROUND = Shape(paths.polygon(PAGE.corners), Ink(0.5, 0, 0.8, 0))
RERUN = "run scripts/clips.py"


@pytest.fixture(scope="module")
def designs(tmp_path_factory):
    path, found = tmp_path_factory.mktemp("clipart") / "book.yaml", {}
    for paper in ("white", "color"):
        path.write_text(f"title: A\nauthor: B\nprinter: kdp\npaper: {paper}\nchapters: [{{count: 24}}]")
        found[paper] = design_of(load(path).printings[0].book)
    return found


def printed(marks):
    return pdf(Document([Sheet(PAGE[2:], PAGE, marks)], "A", color=True, for_press=True))


def pixels(data, page=0, scale=2):
    with pypdfium2.PdfDocument(data) as document:
        return np.asarray(document[page].render(scale=scale).to_pil().convert("RGB"), int)


def stored(data, kind):
    reader = pypdf.PdfReader(BytesIO(data))
    objects = map(reader.get_object, range(1, reader.trailer["/Size"]))
    return [each for each in objects if hasattr(each, "get_data") and each.get("/Subtype") == kind]


def own(folder, kind, side=900):
    """A ring: on nothing, or on white; or a photograph."""
    image = Image.new("RGBA", (side, side), {"clear": (0, 0, 0, 0), "white": "white", "photo": "navy"}[kind])
    ImageDraw.Draw(image).ellipse([side * share for share in (0.1, 0.2, 0.9, 0.8)], outline="red", width=side // 30)
    image.save(path := Path(folder) / f"{kind}.png")
    return OwnImage(path)


def test_the_bundle_has_every_named_picture_as_it_is_drawn_now():
    assert set(clips.bundle().namelist()) == set(map(clips.member, named_pictures())), RERUN
    assert clips.FILE.stat().st_size < 2_000_000

    def measures(clip):
        """Loose ones, since the last digits hang on shapely's version."""
        parts = (clip.outline, clip.darks, *clip.lines, *(area for area, _ in clip.colors))
        return [sum(map(abs, part.numbers)) for part in parts]

    for character in map(emoji.find, ("cheese", "alien", "comet")):
        assert measures(clips.clip_of(character)) == pytest.approx(measures(clips.drawn(character)), rel=0.1), RERUN


def test_named_pictures_are_small_and_have_few_corners():
    def size(character):
        clip = clips.clip_of(character)
        parts = (clip.outline, clip.holes, *(area for area, _ in clip.colors))
        return len(zlib.compress(" ".join(str(n) for part in parts for n in part.numbers).encode(), 1))

    sizes = list(map(size, named_pictures()))
    assert sum(sizes) / len(sizes) < 3000 and max(sizes) < 8000
    assert max(len(hull(character)) for character in named_pictures()) <= 16


@pytest.mark.parametrize("paper", ["white", "color"])
def test_a_picture_is_stored_once_whatever_its_size_and_way(designs, paper):
    one = picture(designs[paper], "🦖", PLACE)
    more = [picture(designs[paper], "🦖", Box.at((99, 99), mm * MM), facing=way) for mm in (7, 15) for way in (-1, 1)]
    forms = stored(printed(one + [mark for marks in more for mark in marks]), "/Form")
    assert len(forms) == len(stored(printed(one), "/Form")) > 0


@pytest.mark.parametrize("facing", [-1, 1])
@pytest.mark.parametrize("what", ["🐇", "🦖", "👻"])
def test_ink_fills_its_box_and_keeps_within_its_hull(designs, what, facing):
    rows, columns = np.nonzero(pixels(printed(picture(designs["color"], what, PLACE, facing=facing))).min(2) < 128)
    x, y = (columns + 0.5) / 2 - 100, 100 - (rows + 0.5) / 2
    assert 156 < max(np.ptp(x), np.ptp(y)) <= 160
    assert shapely.contains_xy(shapely.Polygon(np.array(hull(what, facing)) * 160).buffer(0.6), x, y).all()


def test_only_a_picture_that_looks_the_other_way_is_mirrored(designs):
    def seen(what, facing):
        return printed(picture(designs["white"], what, PLACE, facing=facing))

    assert seen("🐇", -1) == seen("🐇", 0) != seen("🐇", 1)
    assert seen("🚀", 1) == seen("🚀", 0) != seen("🚀", -1)
    assert seen("🏫", -1) == seen("🏫", 1)
    assert (facing_direction("🏃‍♀"), facing_direction("🏃‍➡"), facing_direction("🐈‍⬛")) == (-1, 1, -1)


def test_a_quiet_picture_is_pale_in_a_color_book(designs, tmp_path):
    light = pixels(printed([GROUND._replace(fill=LIGHT)])).min()
    for what in ("🐞", own(tmp_path, "photo")):
        data = printed(picture(designs["color"], what, PLACE, quiet=True))
        assert light - 3 <= pixels(data).min() < 220
        assert all(image["/ColorSpace"] == "/DeviceCMYK" for image in stored(data, "/Image"))


@pytest.mark.parametrize("kind", ["clear", "white", "photo"])
def test_own_pictures_bring_no_white_box(designs, tmp_path, kind):
    marks = [GROUND, *picture(designs["color"], file := own(tmp_path, kind), PLACE)]
    drawn = resvg_py.svg_to_bytes(svg_string=svg(Sheet(PAGE[2:], PAGE, marks)).decode(), dpi=144)
    for seen in (pixels(printed(marks)), np.asarray(Image.open(BytesIO(bytes(drawn))).convert("RGB"), int)):
        corner = seen[42, 42] if kind == "photo" else seen[90, 50]
        assert (corner == seen[0, 0]).all() and (seen[200, 46] != seen[0, 0]).any()
        assert (seen[200, 200].min() > 250) == (kind != "photo")
    assert Box.around(hull(file)).height == pytest.approx(1 if kind == "photo" else 0.75, abs=0.02)


def test_a_coarse_picture_prints_as_large_as_it_can_and_once(designs, tmp_path):
    file = own(tmp_path, "photo", 300)
    data = printed([mark for side in (160, 60, 40) for mark in picture(designs["white"], file, Box.at((99, 99), side))])
    assert np.ptp(np.nonzero(pixels(data).min(2) < 128)[0]) / 2 == pytest.approx(72, abs=1.5)
    assert len(stored(data, "/Image")) == 1
    with pytest.raises(Refusal, match="dpi"):
        picture(designs["white"], own(tmp_path, "clear", 90), PLACE)


def test_an_opener_shows_its_chapters_own_art_and_ornaments_follow_the_seed(make, texts):
    own(".", "clear", 300)
    book = """
        title: Pets
        theme: playful
        paper: color
        front: []
        back: []
        chapters:
          - {title: Theirs, count: 1, difficulty: beginner, pictures: sea}
          - {title: Ours, count: 1, difficulty: beginner, pictures: [{start: clear.png, finish: bone}]}
        seed: """

    def built(seed):
        make(book + seed)
        return Path("output/book.pdf").read_bytes()

    first = built("1")
    openers = [number for number, text in enumerate(texts()) if text.startswith("Chapter")]
    assert [bool(pypdf.PdfReader(BytesIO(first)).pages[number].images) for number in openers] == [False, True]
    assert built("1") == first
    bands = [pixels(data, openers[0], 0.5)[:50] for data in (first, built("2"))]
    assert (bands[0] != bands[1]).any()
