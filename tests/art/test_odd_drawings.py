"""Hairlines, small drawings on large pages, printed paper, and figures that could be their own background."""

import json
from pathlib import Path

import numpy as np
import pytest
from drawings import HOUSE, arc, paper, solid, stroke
from PIL import ImageDraw
from shapely import Polygon, affinity

from bookbuilder.art.artwork import close_up
from bookbuilder.art.finding import masks, tracing
from bookbuilder.art.finding.tracing import traced
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.render.pdf import page_images

HUT = [(500, 70), (830, 330), (730, 330), (730, 660), (276, 660), (276, 330), (170, 330)]
POINTS = " ".join(f"{x},{y}" for x, y in HUT)
FINE_POINTS = " ".join(f"{x / 1000},{y / 1000}" for x, y in HUT)
SHEET = "title: T\nlayout: worksheets\npaper: color\nchapters: [{{count: 1, difficulty: 2, {}}}]".format
FISH = '<path d="M140 100L195 55V145Z" fill="blue"/><ellipse cx="85" cy="100" rx="78" ry="55" fill="orange"/>'
EYE = '<circle cx="45" cy="88" r="9" fill="#000"/>'


def svg(path, body, box="0 0 1000 750"):
    Path(path).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>')
    return OwnImage(Path(path))


def assert_is_the_hut(own):
    art = close_up(traced(own).art)
    true = affinity.scale(affinity.translate(Polygon(HUT), -170, -660), 1000 / 660, -1000 / 660, origin=(0, 0))
    assert art.silhouette.hausdorff_distance(true) < 20
    assert art.body.area > 0.995 * art.silhouette.area and art.darks.area < 200


def page():
    return np.asarray(next(page_images(Path("output/book.pdf").read_bytes(), 60)).convert("RGB"), int)


@pytest.mark.parametrize(
    "body",
    [
        f'<polygon points="{POINTS}" stroke-width=".01"/>',
        f'<polygon points="{POINTS}" stroke-width="0"/>',
        f'<svg viewBox="0 0 1 .75"><polygon points="{FINE_POINTS}" style="vector-effect: non-scaling-stroke"/></svg>',
        f'<svg viewBox="170 70 660 590"><polygon points="{POINTS}" stroke-width=".01"/></svg>',
        f'<polygon points="{POINTS}" transform="scale(.015) translate(-170 -70)"/>',
        f'<defs><polygon id="p" points="{POINTS}"/></defs><use href="#p" transform="translate(900) scale(.02)"/>',
    ],
    ids=["thin", "no width", "fixed width", "at the edges", "in a corner", "small copy"],
)
def test_a_hairline_is_an_outline(tmp_path, body):
    assert_is_the_hut(svg(tmp_path / "cut.svg", f'<g fill="none" stroke="red">{body}</g>'))


def lined(image, ink, pitch, width):
    for at in range(10, 1000, pitch):
        stroke(stroke(image, [(0, at), (1000, at)], ink, width), [(at, 0), (at, 750)], ink, width)
    return image


def dotted(image):
    for x, y in np.mgrid[15:1000:36, 15:750:36].reshape(2, -1).T:
        ImageDraw.Draw(image).ellipse((x - 5, y - 5, x + 5, y + 5), "silver")
    return image


def hut(image):
    return stroke(image, HUT + HUT[:2], (30, 30, 45), 6)


PAPERS = {
    "squares over the pen": lambda: lined(hut(paper()), (190, 210, 240), 33, 2),
    "a wall along a line": lambda: hut(lined(paper(), (190, 210, 240), 33, 2)),
    "millimeters": lambda: hut(lined(paper(), (240, 170, 130), 7, 1)),
    "black squares": lambda: hut(lined(paper(), (40, 40, 40), 38, 1)),
    "dots": lambda: hut(dotted(paper())),
}


@pytest.mark.parametrize("kind", PAPERS)
def test_what_is_printed_on_the_paper_is_no_part_of_the_shape(tmp_path, kind):
    PAPERS[kind]().save(tmp_path / "mine.png", compress_level=0)
    assert_is_the_hut(OwnImage(tmp_path / "mine.png"))


def test_a_small_drawing_on_a_large_page_prints_as_if_cropped(make):
    def printed(box):
        svg("mine.svg", FISH + EYE, box)
        make(SHEET("shape: mine.svg"))
        [outline] = json.loads(Path("book.edition.json").read_bytes())["mazes"][-1]["outline"]
        figure = Polygon(np.reshape(outline, (-1, 2)))
        return figure.area / figure.convex_hull.area, eye()

    def eye():
        """How far across the page it lies."""
        return np.nonzero(masks.thick(page().max(axis=2) < 60, 6))[1].mean()

    cropped, small = printed("0 40 202 120"), printed("-200 -300 2100 2970")
    assert small[0] == pytest.approx(cropped[0], abs=0.01)
    assert small[1] == pytest.approx(cropped[1], abs=15)


def test_as_a_picture_it_keeps_its_smooth_edge(make):
    def printed(box):
        svg("mine.svg", FISH, box)
        make(SHEET("pictures: {start: mine.svg}"))
        return (abs(page() - (255, 165, 0)).max(axis=2) < 40).sum()

    assert printed("-200 -300 9000 9000") == pytest.approx(printed("0 40 202 120"), rel=0.05)


def gate():
    return solid([*arc(500, 350, 150, 150, 180, 360), (650, 750), (350, 750)], "white", paper("black"))


@pytest.mark.parametrize(
    ("draw", "is_ambiguous"),
    [(gate, True), (lambda: solid(HOUSE), False), (lambda: solid(HUT, "white", paper("black")), False)],
)
def test_only_a_figure_that_reaches_the_edge_like_a_ground_is_ambiguous(tmp_path, draw, is_ambiguous):
    draw().resize((200, 150)).save(tmp_path / "mine.png")
    assert traced(OwnImage(tmp_path / "mine.png")).is_ambiguous == is_ambiguous


def test_a_note_names_invert_until_the_config_does(make):
    gate().resize((200, 150)).save("gate.png")
    assert "{image: gate.png, invert: true}" in make(SHEET("shape: gate.png")).err
    settled = make(SHEET("shape: {image: gate.png, invert: false}"))
    assert settled.err == "" and "Kept 1 maze" in settled.out


def test_a_recorded_maze_prints_though_no_figure_is_found_in_its_image_now(make, run, monkeypatch):
    def refuse(*_):
        raise Refusal("no figure", "")

    svg("mine.svg", FISH)
    make(SHEET("shape: mine.svg"))
    svg("mine.svg", FISH + "<!-- saved again, so that nothing is cached -->")
    monkeypatch.setattr(tracing, "traced", refuse)
    assert "Kept 1 maze" in make(SHEET("shape: mine.svg")).out
    assert run("check", "book.yaml", "--jobs", "1").status == 0
