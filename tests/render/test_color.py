"""Colors, flat and in images, as finished files hold and show them."""

import base64
import re
import runpy
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageCms, ImageDraw

from bookbuilder.art import images, paths, profiles
from bookbuilder.art.finding.tracing import in_true_colors, traced
from bookbuilder.art.profiles import color_of, with_primaries
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, COLORS, from_rgb, on_screen
from bookbuilder.marks import marks
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.paint.vectors import vectors
from bookbuilder.render.pdf import page_images, pdf
from bookbuilder.render.svg import svg

JADE = (0, 168, 107)
P3 = with_primaries(((0.51512, 0.2412, -0.00105), (0.29198, 0.69225, 0.04189), (0.1571, 0.06657, 0.78407)))
IN_P3, IN_SRGB = (110, 165, 80), (92, 167, 67)  # one color, by the standards' own matrices
lab = runpy.run_path(Path(__file__).parents[2] / "scripts/press_tuning.py")["lab"]


def apart(one, other):
    """ΔE76."""
    return np.linalg.norm(lab(one) - lab(other), axis=-1)


def row(colors, mode="RGB"):
    return Image.frombytes(mode, (len(colors), 1), np.asarray(colors, np.uint8).tobytes())


def document(drawn, size, for_press, color=True):
    return Document([Sheet(size, Box(0, 0, *size), drawn)], "t", color=color, for_press=for_press)


def shown(file):
    [picture] = page_images(pdf(file), 72)
    return np.asarray(picture.convert("RGB"), int)


def flat(inks, for_press):
    """As PDFium shows them."""
    squares = [marks.Path(paths.polygon(Box(x, 0, x + 1, 1).corners), ink) for x, ink in enumerate(inks)]
    return shown(document(squares, (len(inks), 1), for_press))[0]


def held(file):
    """The numbers of its first image."""
    [image, *_] = pypdf.PdfReader(BytesIO(pdf(file))).pages[0]["/Resources"]["/XObject"].values()
    image = image.get_object()
    return np.frombuffer(image.get_data(), np.uint8).reshape(image["/Height"], image["/Width"], -1).astype(int)


@pytest.fixture
def placed(tmp_path):
    """A document that is all one image: a picture, which is saved first, or a file."""

    def placed(picture, for_press=True, color=True, name="x.png", dpi=72, **saving):
        if not isinstance(path := picture, Path):
            picture.save(path := tmp_path / f"{len(list(tmp_path.iterdir()))}{name}", **saving)
        size = tuple(side * 72 / dpi for side in images.upright_size(OwnImage(path)))
        return document([marks.Image(OwnImage(path), Box(0, 0, *size), color)], size, for_press, color)

    return placed


def test_printable_colors_come_back(placed):
    """Prints the figures of docs/color.md. Printable is what some mix of inks within the limit gives."""
    mixes = [mix for mix in product((0, 26, 51, 77, 102, 140, 179, 217, 255), repeat=4) if sum(mix) <= 612]
    colors = np.asarray(profiles.as_printed(row(mixes, "CMYK")))[0]
    colors = colors[colors.min(axis=1) > 0]  # the rest are beyond a screen
    colors = np.array([JADE, *colors[lab(colors)[:, 0].argsort()[::-1]]])  # a dark speck among light ones is a line
    is_deep = lab(colors)[:, 0] < lab(flat([BLACK], True))[0, 0]
    in_image = placed(row(colors))
    assert held(in_image).sum(axis=2).max() <= 612
    inks = [from_rgb(*color) for color in colors.tolist()]
    for kind, back in (("flat", flat(inks, True)), ("image", shown(in_image)[0])):
        errors = apart(back, colors)
        for part in (errors[:1], errors[~is_deep], errors[is_deep]):
            print(kind, len(part), f"median {np.median(part):.1f}, worst {part.max():.1f}, {(part > 6).sum()} over 6")
        assert errors[0] < 3 and np.median(errors) < 2.5 and errors[~is_deep].max() < 6 and errors.max() < 13


def test_greys_are_black_ink_and_as_dark_as_given(placed):
    greys = [(level,) * 3 for level in range(256)]
    file = placed(row(greys))
    inks = held(file)[0]
    assert not inks[:, :3].any() and (inks[0, 3], inks[255, 3]) == (255, 0) and (np.diff(inks[:, 3]) <= 0).all()
    assert inks[10, 3] > inks[25, 3] > inks[34, 3], "shadows keep their detail"
    assert apart(shown(file)[0], greys)[35:].max() < 6
    typed = [from_rgb(*color) for color in greys[30:]]
    assert all(ink.is_grey for ink in typed) and apart(flat(typed, True), greys[30:]).max() < 6


def shadows():
    """From black on the left to a dark brown on the right, with noise."""
    ramp = np.linspace(0, 1, 120)[None, :, None] * (60, 25, 10) + np.random.default_rng(1).uniform(0, 4, (120, 120, 3))
    return Image.fromarray(ramp.astype(np.uint8))


def test_a_photographs_shadows_have_no_pale_patches_or_rims(placed, monkeypatch):
    monkeypatch.setattr(images, "_STRIP_PIXELS", 120 * 20)
    photo = shadows()
    photo.paste("white", (10, 23, 50, 56))  # a few rows from where two strips join
    lighter = lab(shown(placed(photo)))[..., 0] - lab(photo)[..., 0]
    assert lighter.max() < 4
    inks = held(placed(photo, dpi=300))
    assert inks[:23, :, :3].sum(axis=2)[8:].min() > 200 and inks[56:, :, :3].sum(axis=2).min() > 200


@pytest.mark.parametrize("beside_a_photograph", [False, True])
def test_a_scanned_line_is_in_black_ink_alone(placed, monkeypatch, beside_a_photograph):
    monkeypatch.setattr(images, "_STRIP_PIXELS", 300 * 20)
    scan = Image.new("RGB", (300, 120), (250, 248, 243))
    scan.paste((70, 170, 230), (0, 44, 150, 120))
    ImageDraw.Draw(scan).rectangle((0, 32, 150, 43), (32, 28, 40))
    if beside_a_photograph:
        scan.paste(shadows(), (180, 0))
    inks = held(placed(scan, dpi=300))
    assert not inks[32:44, :140, :3].any() and inks[32:44, :140, 3].min() > 240
    assert inks[5, 5, 2] > inks[5, 5, 0], "the paper stays warm"


def test_the_output_intent_names_the_profiles_condition():
    [intent] = pypdf.PdfReader(BytesIO(pdf(document([], (9, 9), True)))).root_object["/OutputIntents"]
    assert intent["/OutputConditionIdentifier"] in ImageCms.getProfileDescription(str(profiles.PROFILE))


@pytest.mark.parametrize("name", ["x.png", "x.jpg", "x.tiff", "x.webp", "palette.png", "clear.png"])
def test_an_embedded_profile_is_honored(placed, name):
    picture = Image.new("RGBA" if name == "clear.png" else "RGB", (16, 16), IN_P3)
    picture = picture.quantize() if name == "palette.png" else picture
    saving = {"name": name, "icc_profile": P3, "lossless": True}
    home = placed(picture, False, **saving)
    data = re.search(rb'base64,([^"]*)', svg(home.sheets[0]))[1]
    assert apart(shown(home)[8, 8], IN_SRGB) < 1.5
    assert apart(Image.open(BytesIO(base64.b64decode(data))).getpixel((8, 8)), IN_SRGB) < 1.5
    assert apart(shown(placed(picture, **saving))[8, 8], IN_SRGB) < 4 < apart(IN_P3, IN_SRGB) / 2


@pytest.mark.parametrize("name", ["p3-profile.heic", "p3-named.heic"])
def test_a_phones_display_p3_is_honored(placed, name):
    """Both hold 76, 165, 112."""
    assert apart(shown(placed(Path(__file__).parents[1] / "art" / name, False))[8, 8], (13, 168, 107)) < 2


def linear_grey():
    """sRGB's profile, made over into one for greys that are in proportion to light."""
    data = bytearray(P3.replace(b"RGB ", b"GRAY", 1).replace(b"rTRC", b"kTRC", 1))
    start = int.from_bytes(data[data.index(b"kTRC") + 4 :][:4])
    data[start : start + 12] = b"curv" + bytes(8)
    return bytes(data)


@pytest.mark.parametrize(("mode", "level"), [("L", 55), ("LA", (55, 255)), ("I;16", 55 * 257)])
def test_a_grey_profile_is_honored(placed, mode, level):
    file = placed(Image.new(mode, (4, 4), level), False, False, icc_profile=linear_grey())
    assert held(file)[0, 0, 0] == pytest.approx(128, abs=1)


def test_what_is_clear_stays_clear_under_a_profile(placed):
    assert held(placed(Image.new("RGBA", (4, 4), (*IN_P3, 0)), False, icc_profile=P3)).min() == 255


@pytest.mark.parametrize("profile", [b"junk", P3[:200], P3[:128] + bytes(400), linear_grey()], ids=range(4))
def test_a_damaged_or_misfit_profile_is_passed_over(placed, profile):
    assert tuple(held(placed(Image.new("RGB", (4, 4), IN_P3), False, icc_profile=profile))[0, 0]) == IN_P3


def test_a_profile_changes_a_shapes_colors_and_nothing_that_decides_its_maze(tmp_path):
    picture = Image.new("RGB", (120, 120), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 110, 110), IN_P3)
    picture.save(tmp_path / "plain.png")
    picture.save(tmp_path / "tagged.png", icc_profile=P3)
    plain, tagged = OwnImage(tmp_path / "plain.png"), OwnImage(tmp_path / "tagged.png")
    assert images.pixel_digest(plain) == images.pixel_digest(tagged)
    assert (art := traced(tagged).art) == traced(plain).art == in_true_colors(art, plain)
    assert apart(in_true_colors(art, tagged).layers[0].color, IN_SRGB) < 1.5


INKS = [(0, 0, 0, 255), (0, 0, 0, 128), (255, 0, 0, 0), (153, 102, 102, 255), (0, 0, 0, 0), (204, 204, 204, 255)]


@pytest.fixture(params=["tiff", "tagged tiff", "Adobe's jpeg", "plain jpeg"])
def swatches(request, tmp_path):
    """INKS, each eight pixels square."""
    picture, path = row(INKS, "CMYK").resize((48, 8), Image.Resampling.NEAREST), tmp_path / "swatches"
    if request.param == "plain jpeg":  # not a negative, and without the marker that says so
        picture.point(lambda level: 255 - level).save(path, "JPEG", quality=100)
        path.write_bytes(path.read_bytes().replace(b"Adobe", b"Other"))
    else:
        profile = profiles.PROFILE.read_bytes() if "tagged" in request.param else None
        picture.save(
            path, request.param[-4:], icc_profile=profile, **{"quality": 100} if "jpeg" in request.param else {}
        )
    return path


def test_cmyk_art_keeps_its_inks_up_to_the_limit(placed, swatches):
    assert held(placed(swatches))[4, 4::8].tolist() == [*map(list, INKS[:-1]), [119, 119, 119, 255]]


def test_cmyk_art_looks_right_at_home_and_in_black_ink(placed, swatches):
    black, half, cyan, rich, paper, _ = held(placed(swatches, False))[4, 4::8]
    assert (black.max(), rich.max(), paper.min()) == (0, 0, 255)
    assert apart([half, cyan], shown(placed(swatches))[4, [12, 20]]).max() < 4
    black, half, cyan, rich, paper, _ = held(placed(swatches, color=False))[4, 4::8, 0]
    assert (black, rich, paper) == (0, 0, 255) and abs(half - 127) <= 2 and 60 < cyan < 140


def test_resampled_inks_stay_under_the_limit(placed):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (60, 60, 4), np.uint8), "CMYK")
    assert 600 < held(placed(noise, name="x.tiff", dpi=700)).sum(axis=2).max() <= 612


def test_at_home_a_users_color_is_as_given_and_ours_as_printed(tmp_path):
    given = [(0, 0, 255), JADE, (255, 0, 255), (128, 128, 128), (230, 230, 230), (0, 0, 0)]
    assert flat([from_rgb(*color) for color in given], False).tolist() == [*map(list, given)]
    named = [ink for ink in COLORS.values() if not ink.is_grey]
    assert apart(flat(named, False), flat(named, True)).max() < 6
    (path := tmp_path / "x.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="#00f"/></svg>'
    )
    file = document([vectors(OwnImage(path), Box(0, 0, 9, 9), False, True)], (9, 9), False)
    assert tuple(shown(file)[4, 4]) == (0, 0, 255) and b'fill="#0000ff"' in svg(file.sheets[0])


def test_tints_and_shades_of_a_users_color_go_with_it():
    blue = from_rgb(0, 0, 255)
    assert tuple(on_screen(blue.shade(0))) == tuple(on_screen(blue.tint(1))) == (0, 0, 255)
    assert on_screen(blue.tint(0.85))[2] > 220 and on_screen(blue.shade(0.2))[2] > 190
    assert apart(list(on_screen(blue.tint(0.15))), list(color_of(blue.tint(0.15)))) < 3


def test_a_preview_shows_what_will_print(run):
    Image.new("RGB", (1300, 1300), (0, 0, 255)).save("blue.png", compress_level=1)
    book = "title: T\ntrim: 5x8\nprinter: kdp\npaper: premium-color\ncover: none\nchapters: [{count: 1, size: 5x6}]"
    Path("book.yaml").write_text(f"{book}\nfront: [{{image: blue.png}}{', notes' * 20}]")
    assert run("preview", "book.yaml", "--jobs", "1").status == 0
    [sheet] = Path("output").rglob("*-pages.png")
    counts = {color: count for count, color in Image.open(sheet).getcolors(1 << 20)}
    assert (0, 0, 255) not in counts and counts[tuple(flat([from_rgb(0, 0, 255)], True)[0])] > 30_000
