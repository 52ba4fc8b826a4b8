"""Colors and variables of CSS in a user's SVG."""

import json
from pathlib import Path

import pytest

from bookbuilder.art import images
from bookbuilder.art.subjects import OwnImage
from bookbuilder.art.svg.flat import flat
from bookbuilder.art.svg.parsing import plain_color
from bookbuilder.render.pdf import page_images

ORANGE = (255, 128, 0)
SQUARE = '<rect width="9" height="9" {}/>'.format


def write(path, body):
    Path(path).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>')
    return OwnImage(Path(path))


def middle(own):
    return images.on_white(images.thumbnail(own, 9)).getpixel((4, 4))


@pytest.mark.parametrize(
    "color",
    [
        "rgb(255 128 0 / 100%)",
        "rgb(255 128 0/1)",
        "hsla(30.1deg, 100%, 50%, 1)",
        "HSL(30.1deg 100% 50%)",
        "hwb(30.1 0% 0%)",
        "lab(67.8 45.5 74.8)",
        "oklch(73.2% 0.186 53)",
        "color(display-p3 0.936 0.529 0.199)",
        "color(srgb-linear 1 .216 0)",
        "light-dark(#ff8000, black)",
        "light-dark(rgb(255, 128, 0), var(--dark, black))",
        "#ff8000 icc-color(press, 0, .5, 1, 0)",
        "var(--unset, var(--neither, rgb(255 128 0)))",
        "url(#nothing) oklch(73.2% 0.186 53)",
    ],
)
def test_every_syntax_gives_its_color_as_vectors_and_in_a_gradient(tmp_path, color):
    [piece] = flat(write(tmp_path / "flat.svg", SQUARE(f'fill="{color}"')))
    assert piece.color == pytest.approx(ORANGE, abs=3)
    stop = f'<stop offset=".9" style="stop-color: {color.removeprefix("url(#nothing)")}"/>'
    gradient = f'<linearGradient id="g">{stop}<stop offset="1" stop-color="blue"/></linearGradient>'
    assert middle(write(tmp_path / "g.svg", gradient + SQUARE('fill="url(#g)"'))) == pytest.approx(ORANGE, abs=3)


@pytest.mark.parametrize(
    "body",
    [
        "<style>:root {--a: #ff8000; --b: var(--a)} [data-dark] {--a: black}</style>" + SQUARE('fill="var(--b)"'),
        '<g style="--rgb: 255 128 0">' + SQUARE('style="fill: rgb(var(--rgb))"') + "</g>",
        SQUARE('style="fill: #ff8000; fill: future(1 2 3)"'),
        SQUARE('fill="#ff8000" style="fill: var(--unset)"'),
        SQUARE('color="oklch(73.2% 0.186 53)" fill="currentcolor"'),
        "<style>@media (prefers-color-scheme: light) {rect {fill: #ff8000}}"
        "@media (prefers-color-scheme: dark) {rect {fill: blue}}</style>" + SQUARE(""),
        '<symbol id="s">' + SQUARE('fill="var(--c)"') + '</symbol><use href="#s" style="--c: blue"/>'
        '<use href="#s" style="--c: #ff8000"/>',
        SQUARE('fill="#ff8000" stroke="null"') + '<g display="none">' + SQUARE('fill="ornage"') + "</g>",
    ],
)
def test_variables_and_fallbacks_are_followed(tmp_path, body):
    own = write(tmp_path / "mine.svg", body)
    assert middle(own) == pytest.approx(ORANGE, abs=2)
    assert not images.color_fault(own)


@pytest.mark.parametrize("color", ["rgb(", "rgb()", "color-mix(in srgb)", "rgb(calc(1 / 0) 0 0)", "(" * 400])
def test_a_broken_color_is_unknown(color):
    assert plain_color(color) is None


@pytest.mark.parametrize(
    "color",
    [
        "color-mix(in srgb, red, yellow)",
        "rgb(calc(200 + 55) 128 0)",
        "hsl(from red 30 s l)",
        "contrast-color(white)",
        "device-cmyk(0 50% 100% 0)",
        "light-dark(color-mix(in srgb, red, yellow), black)",
        "var(--mixed)",
    ],
)
def test_a_computed_color_is_refused_and_never_gives_way_to_the_one_that_it_overrides(tmp_path, color):
    sheet = "<style>rect {fill: blue; --mixed: color-mix(in srgb, red, yellow)}</style>"
    fault = images.color_fault(write(tmp_path / "mine.svg", sheet + SQUARE(f'style="fill: {color}"')))
    assert color in fault.cause and "plain value" in fault.remedy


@pytest.mark.parametrize("use", ["pictures: {start: mine.svg}", "shape: mine.svg"])
@pytest.mark.parametrize("fill", ["ornage", "var(--brand)", "var(--loop)"])
def test_an_unknown_color_stops_the_build(make, use, fill):
    write("mine.svg", f'<circle cx="4" cy="4" r="4" style="--loop: var(--loop) var(--loop)" fill="{fill}"/>')
    error = make(f"title: T\nchapters:\n- count: 1\n  {use}", status=2).err
    assert error.startswith("book.yaml:4:") and "mine.svg has an unknown color" in error and fill in error


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (SQUARE('style="--a: url(other.svg#a); fill: var(--a)"'), "links to"),
        ('<g id="a" opacity="var(--o, 1)"><use href="#a" style="--o: .5"/></g>', "holds itself"),
    ],
)
def test_a_variable_gets_round_no_limit(make, body, words):
    write("mine.svg", body)
    assert words in make("title: T\nchapters: [{shape: mine.svg}]", status=2).err


def test_a_maze_that_was_recorded_in_an_unknown_color_still_prints(make, monkeypatch):
    write("mine.svg", '<circle cx="4" cy="4" r="4" fill="ornage"/>')
    book = "title: T\nchapters: [{count: 1, difficulty: 1, shape: mine.svg}]"
    with monkeypatch.context() as earlier:
        earlier.setattr(images, "color_fault", lambda own: None)
        make(book)
    before = json.loads(Path("book.edition.json").read_bytes())["mazes"]
    assert "Note: book.yaml:2: mine.svg has an unknown color" in make(book).err
    assert json.loads(Path("book.edition.json").read_bytes())["mazes"] == before


def test_the_page_has_the_color(make):
    write("mine.svg", SQUARE('style="fill: color(display-p3 0.936 0.529 0.199)"'))
    make("title: T\nlayout: worksheets\npaper: color\nchapters: [{count: 1, size: 5x6, pictures: {start: mine.svg}}]")
    colors = next(page_images(Path("output/book.pdf").read_bytes(), 40)).convert("RGB").getcolors(10**6)
    assert sum(count for count, color in colors if color == pytest.approx(ORANGE, abs=4)) > 200
