"""Users' SVG files: what they look like, what they may not do, and how they print."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from PIL import Image
from shapely import Point

from bookbuilder.art import images
from bookbuilder.art.finding.tracing import traced
from bookbuilder.art.subjects import OwnImage
from bookbuilder.art.svg.flat import flat
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box
from bookbuilder.paint.vectors import vectors

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SQUARE = '<rect width="50" height="50" {}/>'.format
GRADIENT = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="{}"/></linearGradient>'.format


def svg(body, before="", frame='viewBox="0 0 100 100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{before}<svg {spaces} {frame}>{body}</svg>"


def embedded(size=(4, 4), mode="RGB"):
    Image.new(mode, size, "red").save(png := BytesIO(), "PNG")
    return f'<image id="i" width="50" height="50" href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'


@pytest.fixture
def own(tmp_path):
    def own(text, name="mine.svg"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return OwnImage(tmp_path / name, key=("cover", "art"))

    return own


FLAT = {
    "viewBox": (svg(SQUARE('fill="red"'), frame='width="2cm" height="2cm" viewBox="-50 -50 100 100"'), {(75, 75): RED}),
    "classes": (
        svg(SQUARE('class="a b"') + "<style>/* } */ svg > .a.b {fill: red} .b {fill: blue} g .a {fill: tan}</style>"),
        {(25, 25): RED},
    ),
    "entities": (svg(SQUARE('style="&st0;"'), '<!DOCTYPE svg [<!ENTITY st0 "fill:#00f">]>'), {(25, 25): BLUE}),
    "use": (
        svg(
            '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="currentColor"/></symbol>'
            '<g transform="rotate(90 50 50)"><use xlink:href="#s" x="50" width="50" height="50" color="red"/></g>'
        ),
        {(75, 75): RED, (52, 52): WHITE, (75, 25): WHITE},
    ),
    "nonzero": (svg('<path d="M0 0h90v90h-90zM20 20h50v50h-50z"/>'), {(45, 45): BLACK}),
    "evenodd": (svg('<path fill-rule="evenodd" d="M0 0h90v90h-90zM20 20h50v50h-50z"/>'), {(45, 45): WHITE}),
    "stroke": (
        svg('<path d="M0 25h100" transform="scale(1 2)" stroke="red" stroke-width="10" stroke-dasharray="20"/>'),
        {(10, 58): RED, (30, 50): WHITE, (10, 62): WHITE},
    ),
    "miter": (svg('<path d="M0 45 70 50 0 55" fill="none" stroke="red" stroke-width="10"/>'), {(75, 50): WHITE}),
    "opacity": (
        svg(SQUARE('fill="blue"') + '<g opacity=".2"><circle r="90"/><circle r="80" fill="red"/></g>'),
        {(25, 25): (51, 0, 204), (60, 10): (255, 204, 204)},
    ),
    "clip": (
        svg('<clipPath id="c"><circle r="50"/></clipPath>' + SQUARE('clip-path="url(#c)"')),
        {(25, 25): BLACK, (45, 45): WHITE},
    ),
    "swatch": (svg(GRADIENT("red") + SQUARE('fill="url(#g)"')), {(25, 25): RED}),
    "hidden text": (svg('<g style="display:none"><text>Hi</text></g><text/>' + SQUARE("")), {(25, 25): BLACK}),
}


@pytest.mark.parametrize("feature", FLAT)
def test_what_drawing_programs_write_becomes_flat_areas(own, feature):
    text, colors = FLAT[feature]
    pieces = flat(own(text))
    assert {piece.opacity for piece in pieces} == {1}
    for (x, y), color in colors.items():
        assert [WHITE, *(piece.color for piece in pieces if piece.area.contains(Point(40 * x, 40 * y)))][-1] == color


@pytest.mark.parametrize(
    "body",
    [
        GRADIENT("#f00008") + SQUARE('fill="url(#g)"'),
        '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>' + SQUARE('fill="red" filter="url(#f)"'),
        embedded(),
        # Only the comparison with resvg's picture can tell this one.
        SQUARE('fill="red"') + SQUARE('fill="yellow" style="mix-blend-mode: multiply"'),
    ],
    ids=["gradient", "filter", "image", "blending"],
)
def test_the_rest_becomes_pixels(own, body):
    file = own(svg(body))
    assert flat(file) is None
    picture = images.on_white(images.thumbnail(file, 100))
    assert picture.getpixel((25, 25)) == pytest.approx(RED, abs=10)
    assert picture.getpixel((75, 75)) == WHITE


@pytest.mark.parametrize(("dashes", "offset"), [("5", "1e999"), ("1e308", "-1")])
def test_dashes_whose_numbers_overflow_become_pixels(own, dashes, offset):
    line = f'<path d="M0 0 90 90" stroke="red" stroke-dasharray="{dashes}" stroke-dashoffset="{offset}"/>'
    assert flat(own(svg(line))) is None


def doubling(step):
    return "".join(step.format(k, k + 1) for k in range(30))


REFUSED = {
    "image": (svg('<image href="other.png" width="9" height="9"/>'), "links to 'other.png'"),
    "image by id": (svg('<image href="#other.png" width="9" height="9"/>'), "links to '#other.png'"),
    "use": (svg('<use xlink:href="other.svg#a"/>'), "links to 'other.svg#a'"),
    "paint": (svg(SQUARE('style="fill: URL( other.svg#a)"')), "links to 'other.svg#a'"),
    "filter": (svg('<filter><feImage href="other.png"/></filter>'), "links to 'other.png'"),
    "import": (svg("<style>@import url(other.css);</style>"), "links to 'url(other.css)'"),
    "sheet": (svg("", '<?xml-stylesheet href="other.css"?>'), "other.css"),
    "entity": (svg("&x;", '<!DOCTYPE svg [<!ENTITY x SYSTEM "other.txt">]>'), "links to 'other.txt'"),
    "inner svg": (svg(f'<image href="data:image/svg+xml;base64,{b64encode(b"<svg/>").decode()}"/>'), "not a PNG"),
    "text": (svg("<text><tspan>Emma</tspan></text>"), "has text ('Emma')"),
    "entities": (svg("", '<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>'), "limit is one level"),
    "long entity": (svg("&a;" * 4000, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 4000}">]>'), "10,000,000 characters"),
    "copies": (svg(doubling('<g id="a{0}"><use href="#a{1}"/><use href="#a{1}"/></g>')), "50,000 elements"),
    "patterns": (
        svg(SQUARE('fill="url(#0)"') + doubling('<g fill="url(#{1})"><pattern id="{0}"><rect/><rect/></pattern></g>')),
        "50,000 elements",
    ),
    "loop": (svg('<g id="a"><use href="#a"/></g>'), "holds itself"),
    "depth": (svg("<g>" * 200 + "</g>" * 200), "100 levels"),
    "effects": (svg(f'<filter id="f">{"<feOffset/>" * 201}</filter>' + SQUARE('filter="url(#f)"')), "200 masks"),
    "pixels": (svg(embedded((1000, 1000), "1") + '<use href="#i"/>' * 64), "64,000,000 pixels"),
    "selector": (svg("<style>g + g {fill: red}</style>"), "only a browser"),
    "no size": (svg("", frame=""), "has no size"),
    "no svg": ("<html/>", "is not an SVG"),
    "cut short": (svg("")[:-3], "cannot be read as SVG"),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSED)
def test_links_absurd_sizes_and_text_are_refused_before_anything_is_drawn(own, case):
    text, words = REFUSED[case]
    with pytest.raises(Refusal) as refused:
        images.upright_size(own(text))
    assert refused.value.cause.startswith("mine.svg ")
    assert words in refused.value.cause
    assert refused.value.key == ("cover", "art")


def test_its_digest_is_of_the_drawing_and_not_of_its_notes(own):
    bodies = [SQUARE(""), f"<!-- saved again --><title>A</title>\n{SQUARE('')}", SQUARE('x="1"')]
    plain, noted, moved = (images.pixel_digest(own(svg(body), f"{k}.svg")) for k, body in enumerate(bodies))
    assert plain == noted != moved


def test_it_can_be_a_shape(own):
    art = traced(own(svg('<path d="M50 10 90 90H10z" fill="red"/>'))).art
    assert art.silhouette.bounds == pytest.approx((100, 100, 900, 900), abs=3)
    assert [layer.color for layer in art.layers] == [RED]


def test_a_hairline_is_thickened_for_the_press(own):
    file = own(svg('<path d="M10 50h80" stroke="black" stroke-width=".01"/>'))
    stamp = vectors(file, Box(0, 0, 300, 300), crop=False, in_color=False)
    heights = stamp.symbol.marks[0].data.numbers[1::2]
    assert 0.75 <= (max(heights) - min(heights)) * stamp.at.scale < 0.95


@pytest.mark.parametrize("paper", ["white", "premium-color"])
def test_a_book_keeps_it_as_vectors_and_passes_the_printers_rules(make, run, own, paper):
    hair = '<path d="M0 99h100" stroke="navy" stroke-width=".01"/>'
    own(svg(SQUARE('fill="red"') + SQUARE('x="50" fill="#ddd"') + f'<circle cy="99" r="40" opacity=".5"/>{hair}'))
    own(svg(GRADIENT("blue") + '<rect width="9" height="9" fill="url(#g)"/>', frame='viewBox="0 0 9 9"'), "shaded.svg")
    make(f"""
        title: T
        printer: kdp
        paper: {paper}
        trim: 5x8
        front: [{{image: mine.svg}}]
        cover: {{art: mine.svg}}
        chapters:
        - {{count: 17, size: 5x6, pictures: {{start: mine.svg, finish: mine.svg}}}}
        - {{count: 1, size: 5x6, pictures: {{start: shaded.svg, finish: mine.svg}}}}
        """)
    assert run("check", "output/book.pdf", "--printer", "kdp").status == 0
    reader = pypdf.PdfReader("output/book.pdf")
    used = [list(page["/Resources"]["/XObject"].values()) for page in reader.pages]
    stored = [ref.get_object() for ref in {ref.idnum: ref for refs in used for ref in refs}.values()]
    # Once as a page and once as a marker, whose hairline is thicker.
    assert sum(each.get("/BBox") == [0, 0, 40000, 40000] for each in stored) == 2
    assert [ref.get_object()["/Subtype"] for ref in used[0]] == ["/Form"]
    assert any(each["/Subtype"] == "/Image" for each in stored)
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as document:
        red, green, _ = document[0].render().to_pil().convert("RGB").getpixel((110, 220))
    assert red == green < 100 if paper == "white" else red > 200 > 80 > green


def test_an_export_keeps_it_as_vectors(run, own):
    own(svg(SQUARE('fill="#444"')))
    Path("book.yaml").write_text("title: T\nchapters: [{count: 1, pictures: {start: mine.svg, finish: mine.svg}}]")
    assert run("export", "book.yaml", "--format", "svg", "--jobs", "1").status == 0
    text = Path("output/book-maze-001.svg").read_text()
    assert text.count('fill="#444444"') == 1
    assert "<image" not in text
