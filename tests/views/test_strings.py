"""Tangled lines: their geometry, a solver that sees only the printed page, and the proof's answer to a spoiled one."""

import cmath
import json
import re
from itertools import combinations, pairwise, product
from math import degrees, hypot, sqrt

import pypdfium2
import pytest
from inking import assert_good, built, rules
from making import made
from spoiling import BLACK, WHITE, stroke

from bookbuilder import BadInput
from bookbuilder.edition.records import is_sound, puzzle_of, record_of
from bookbuilder.puzzles.kinds import KINDS, solution

SCALE, TINT = 2, 224  # pixels to a point; the grey of a line


def lines_in(puzzle):
    return [[complex(*puzzle.mesh.centers[cell]) for cell in solution(one)] for one in puzzle.by_pair]


def crossings_in(lines):
    """The place, the angle and the two lines of each, from straight steps between the cells."""
    steps = [(a, b - a, n) for n, line in enumerate(lines) for a, b in pairwise([p + 0.01j * n for p in line])]
    found = {}
    for (p, u, one), (q, v, other) in combinations(steps, 2):
        if abs(p - q) < abs(u) + abs(v) and abs(turn := (u.conjugate() * v).imag) and p + u != q:
            s, t = (((q - p).conjugate() * way).imag / turn for way in (v, u))
            if 0 <= s < 1 and 0 <= t < 1:
                angle = abs(degrees(cmath.phase(u / v)))
                found[p + s * u] = min(angle, 180 - angle), one, other
    return found


@pytest.mark.parametrize(("level", "typed", "count"), [(0, "match", 2), (2, {"match": 6}, 6), (4, "match", 5)])
def test_lines_cross_squarely_and_apart_as_often_as_their_rating_says(level, typed, count):
    puzzle = made(1, puzzle=typed, difficulty=level)
    lines, road = lines_in(puzzle), puzzle.mesh.road
    crossings = crossings_in(lines)
    assert len(lines) == count and len(puzzle.passages) == len(puzzle.mesh) - count == sum(map(len, lines)) - count
    assert puzzle.rating == pytest.approx((sqrt(len(crossings)) - 1.8) / 1.2, abs=0.07 if level == 0 else 0.001)
    assert abs(puzzle.rating - level) < (0.2 if level else 0.5)
    assert min(angle for angle, _, _ in crossings.values()) > 45
    assert min(abs(a - b) for a, b in combinations(crossings, 2)) > 3.5 * road
    assert any(one == other for _, one, other in crossings.values()), "a loop"
    for one, other in combinations(lines, 2):
        near = (p for p, q in product(one, other) if abs(p - q) < 2.4 * road)
        assert all(min(abs(p - crossing) for crossing in crossings) < 5 * road for p in near)
    assert not re.search("1–A|2–B|3–C|4–D|5–E|6–F", KINDS["match"].written(puzzle, []))
    record = json.loads(json.dumps(record_of(f"target={level}", 0, puzzle)))
    assert puzzle_of(record) == puzzle and is_sound(puzzle)


@pytest.mark.parametrize("keys", [{"shape": "cat"}, {"loops": 0.2}, {"size": "9x9"}, {"puzzle": {"match": 7}}])
def test_what_has_no_meaning_is_refused(keys):
    with pytest.raises(BadInput, match=r"match cannot have|from 2 to 6"):
        made(1, **{"puzzle": "match", **keys})


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = [
        "count: 1, puzzle: match, difficulty: 3",
        "count: 1, puzzle: match, difficulty: 1, scene: sea, view: mixed",
    ]
    return built(
        tmp_path_factory.mktemp("strings"),
        chapters,
        "theme=playful",
        "subject=none",
        "front=[]",
        "back=[]",
        "cover=false",
    )


def traced(picture, tags, start):
    """The tag that a line leads to. It floods the line's tint to its far end, and hops what lies across it there."""
    pixels, seen = picture.load(), set()

    def is_tint(p):
        return pixels[p] == TINT and p not in seen

    def crosses_a_line(a, b):
        way = (pixels[round(a[0] + (b[0] - a[0]) * n / 99), round(a[1] + (b[1] - a[1]) * n / 99)] for n in range(100))
        return re.search("#t+#+ ", "".join({TINT: "t", 255: " "}.get(grey, "#") for grey in way))

    around = sorted(product(range(-36, 37), repeat=2), key=lambda step: hypot(*step))
    here = tags[start]
    while True:
        near = ((here[0] + x, here[1] + y) for x, y in around)
        piece = [next(p for p in near if is_tint(p) and (not seen or crosses_a_line(here, p)))]
        for x, y in piece:
            piece += (beside := [p for p in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if is_tint(p)])
            seen.update(beside)
        here = piece[-1]
        for name, (x, y) in tags.items():
            if name.isalpha() and hypot(x - here[0], y - here[1]) < 30:
                return name


def test_a_pencil_on_the_printed_page_finds_the_written_answer(book):
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        page = pdf[book.puzzle(1).page - 1]
        text, height = page.get_textpage(), page.get_height()
        picture = page.render(SCALE, no_smoothpath=True, no_smoothtext=True, grayscale=True).to_pil()
        found = re.search(r"1\s+2\s+3\s+4\s+A\s+B\s+C\s+D", text.get_text_range())
        boxes = {found.string[n]: text.get_charbox(n) for n in range(*found.span()) if found.string[n].strip()}
        answers = pdf[book.answer(1).page - 1].get_textpage().get_text_range()
    tags = {
        name: (round(SCALE * (a + c) / 2), round(SCALE * (height - (b + d) / 2)))
        for name, (a, b, c, d) in boxes.items()
    }
    assert ", ".join(f"{start}–{traced(picture, tags, start)}" for start in "1234") in answers


def test_the_finished_pages_pass_the_proof(book):
    assert_good(book)


def test_the_proof_sees_a_cut_line_a_closed_gap_and_a_swapped_crossing(book):
    printed = book.puzzle(2)
    puzzle, at, road = printed.puzzle, printed.at, printed.puzzle.mesh.road
    a, bridge, b = (complex(*puzzle.mesh.centers[cell]) for cell in puzzle.maze.tunnels[0])
    across = 1j * (b - a) / abs(b - a) * road
    assert "wall-missing" in rules(book.spoiled(printed, stroke(at, [b - across, b + across], road / 2, WHITE)))
    joined = stroke(at, [a + across / 2, bridge + across / 2], road / 6, BLACK)
    assert "line-touched" in rules(book.spoiled(printed, joined))
    on_top = stroke(at, [a, bridge, b], 1.3 * road, BLACK) + stroke(at, [a, bridge, b], road, WHITE)
    assert {"passage-blocked", "no-way-through"} <= rules(book.spoiled(printed, on_top))


def test_the_proof_follows_every_line_of_an_answer(book):
    printed = book.answer(1)
    last, road = lines_in(printed.puzzle)[-1], printed.puzzle.mesh.road
    assert rules(book.spoiled(printed, stroke(printed.at, last[4:7], 2 * road, WHITE))) == {"route-missing"}
    assert "route-astray" in rules(book.spoiled(printed, stroke(printed.at, [last[4], last[-5]], road, BLACK)))


def test_its_own_pictures_are_for_plain_paper(book):
    plain, in_scene = book.plan.entries
    assert plain.pair[:2] == ("kite-flyer", "diamond-kite") and not plain.order.scene
    assert in_scene.pair in in_scene.order.scene_pairs and in_scene.order.scene.name == "sea"


def test_a_small_key_labels_its_lines_and_a_scene_sets_no_task_for_one_hero(make, texts):
    chapters = "[{puzzle: match, difficulty: first, count: 12, scene: farm}]"
    make(f"title: T\nseed: 1\nlayout: worksheets\nchapters: {chapters}")
    assert re.findall(r"\b[AB]\b", texts("output/book-answers.pdf")[-1]).count("B") >= 12
    assert "Trace each line to its end." in texts()[0] and len(re.findall(r"[.!?]", texts()[0])) == 1
