import math
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pypdf
import pytest
from spoiling import BLACK, GREY, LIGHT, WHITE, edit, paint, resave, stroke

from bookbuilder import build_book, load_config
from bookbuilder.base.geometry import MM
from bookbuilder.base.progress import silent
from bookbuilder.base.workers import Workers
from bookbuilder.mesh.walks import links_of
from bookbuilder.pipeline.books import planned
from bookbuilder.pipeline.check import printed_mazes
from bookbuilder.pipeline.mazes.gather import gather
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.ink.prove import prove
from bookbuilder.proof.reading.document import opened
from bookbuilder.puzzles.kinds import solution

GRIDS = ["square", "hexagon", "triangle", "circle", "octagon"]
WOVEN = ["square", "hexagon", "circle", "octagon"]
KINDS = [*GRIDS, *(f"woven {grid}" for grid in WOVEN)]
EVERY, WEAVE = f"count: 5, grid: {GRIDS}", f"count: 4, grid: {WOVEN}, weave: true"


@dataclass
class Book:
    path: Path
    plan: Plan

    def puzzle(self, number):
        return next(one for one in printed_mazes(self.plan) if one.number == number and not one.answer)

    def answer(self, number):
        return next(one for one in printed_mazes(self.plan) if one.number == number and one.answer)

    def spoiled(self, printed, content):
        spoiled = self.path.with_name("spoiled.pdf")
        paint(self.path, printed.page, content, spoiled)
        return findings(spoiled, [printed])


def built(folder, chapters, *settings):
    path = folder / "book.yaml"
    path.write_text(f"title: Ink\nseed: 1\ntrim: a5\nchapters: [{', '.join(f'{{{c}}}' for c in chapters)}]")
    config = load_config(path, settings)
    build_book(config, folder)
    collection = gather(config, False, Workers(), silent)
    return Book(folder / "book.pdf", planned(config.printings[0], collection.mazes[1], "1", Workers()))


def findings(path, printed):
    with opened(path) as doc:
        return prove(doc, printed)


def rules(found):
    return {finding.rule for finding in found}


def assert_good(book):
    assert findings(book.path, printed_mazes(book.plan)) == []
    if book.plan.key:
        assert findings(book.path.with_name("book-answers.pdf"), printed_mazes(book.plan, in_key=True)) == []


@pytest.mark.parametrize("look", [["theme=classic"], ["theme=playful", "paper=color"]], ids=str)
@pytest.mark.parametrize(
    "chapters",
    [
        [f"{EVERY}, difficulty: 2, loops: 0.5", f"{WEAVE}, difficulty: 2, loops: 0.5"],
        [f"{EVERY}, difficulty: 2.3, ends: center", f"{WEAVE}, difficulty: 2.3, ends: center"],
        [f"{EVERY}, difficulty: 1.5, shape: heart", f"{WEAVE}, difficulty: 2, shape: heart"],
        [f"{EVERY}, difficulty: 2, show_ends: false", f"{WEAVE}, difficulty: 2, show_ends: false"],
        ["count: 2, grid: [square, hexagon], hidden: heart", "count: 1, shape: star, difficulty: 3.6"],
    ],
    ids=["loops", "rooms", "outlines", "closed", "pictures"],
)
def test_good_mazes_pass(tmp_path, chapters, look):
    assert_good(built(tmp_path, chapters, *look))


@pytest.mark.parametrize(
    "settings",
    [
        ["binding=booklet", "trim=a4"],
        ["binding=booklet", "language=he"],
        ["bleed=true", "language=he", "printer=ingramspark", "single_sided=true", "chapters.1.count=9"],
        ["layout=worksheets", "trim=a4 landscape"],
        ["answers.place=separate", "theme=large-print", "trim=letter"],
        ["answers.per_page=2", "binding=booklet", "trim=letter"],
        ["answers.per_page=6", "bleed=true", "language=he", "printer=ingramspark", "chapters.1.count=30"],
        ["style.wall_weight=0.75", "style.corners=rounded"],
    ],
    ids=str,
)
def test_good_pages_pass(tmp_path, settings):
    assert_good(built(tmp_path, ["count: 3, size: 6x6, per_page: 2", "count: 1, size: 6x6, weave: true"], *settings))


@pytest.mark.parametrize("theme", ["classic", "playful", "large-print"])
@pytest.mark.parametrize("printer", ["home", "ingramspark"])
def test_every_color_of_a_theme_is_told_from_walls_and_shading(tmp_path, theme, printer):
    chapters = ["count: 1, size: 5x5, weave: true"] * 7
    assert_good(built(tmp_path, chapters, f"theme={theme}", f"printer={printer}", "paper=color", "cover=false"))


@pytest.mark.parametrize("corners", ["sharp", "rounded"])
@pytest.mark.parametrize("kind", KINDS)
def test_walls_of_nearly_half_an_opening_pass(tmp_path, kind, corners):
    chapters = [f"count: 1, per_page: 4, size: 6x6, grid: {kind.split()[-1]}, weave: {'woven' in kind}"]
    [slot] = built(tmp_path, chapters, "layout=worksheets").plan.pages[0].slots
    style = f"style={{corners: {corners}, wall_weight: {min(12, 0.45 * slot.opening):.2f}}}"
    assert_good(built(tmp_path, chapters, "layout=worksheets", style))


@pytest.mark.parametrize("look", [["theme=classic"], ["style.corners=rounded", "paper=color"]], ids=str)
def test_the_smallest_answers_pass(tmp_path, look):
    chapters = [
        "count: 1, size: 44x44",
        "count: 1, size: 30x30, weave: true",
        "count: 1, size: 18x18, grid: octagon",
        "count: 1, size: 16x16, grid: octagon, weave: true",
    ]
    book = built(tmp_path, chapters, "layout=worksheets", "answers.per_page=9", *look)
    assert max(slot.opening for slot in book.plan.key[0].slots) < 1 * MM
    assert_good(book)


@pytest.mark.parametrize("per_page", [1, 4])
def test_an_answers_dot_and_star_keep_off_a_jagged_rim(tmp_path, per_page):
    shapes = "shape: [anchor, crab, star, cactus], grid: [triangle, hexagon, square]"
    chapters = [f"count: 6, difficulty: 5.3, {shapes}, ends: {ends}" for ends in ("corners", "longest")]
    book = built(tmp_path, chapters, "trim=letter", "layout=worksheets", f"answers.per_page={per_page}")
    for slot in (slot for page in book.plan.key for slot in page.slots):
        rim = [(x * slot.fitted.at.scale, y * slot.fitted.at.scale) for x, y in slot.entry.puzzle.mesh.rim_points]
        assert all(math.dist(p, end.box.center) > end.box.width / 2 for p in rim for end in slot.fitted.markers)


def test_a_thin_route_that_dips_into_a_ring_and_out_again_passes(tmp_path):
    chapter = "count: 16, grid: circle, algorithm: kruskal, difficulty: 1.7"
    assert_good(built(tmp_path, [chapter], "trim=letter", "answers.per_page=1"))


def test_a_fault_on_a_sideways_page_is_found_where_it_is(tmp_path):
    book = built(tmp_path, ["count: 2, size: 7x8"], "answers.per_page=2", "trim=letter")
    answer = book.answer(2)
    x, y = answer.at.point(answer.puzzle.mesh.centers[solution(answer.puzzle)[5]])
    [found] = book.spoiled(answer, f"1 g {-y - 12} {x - 12} 24 24 re f")
    left, top = map(int, re.search(r"(\d+) mm from the left and (\d+) mm", str(found)).groups())
    assert (answer.sideways, found.rule) == (True, "route-missing")
    assert (left, top) == pytest.approx((-y / MM, 11 * 25.4 - x / MM), abs=4)


@pytest.fixture(scope="module", params=["sharp", "rounded"])
def book(request, tmp_path_factory):
    """A maze of each kind, two more like the first, then a closed one, a hidden picture and an outline."""
    chapters = [
        f"{EVERY}, size: 7x7",
        f"{WEAVE}, size: 7x7",
        "count: 2, size: 7x7, ends: corners",
        "count: 2, size: 7x7, show_ends: false, weave: true",
        "count: 1, size: 7x7, show_ends: false",
        "count: 1, hidden: heart",
        "count: 1, difficulty: 1.5, shape: heart",
        "count: 1, size: 7x7, loops: 1",
    ]
    settings = f"style.corners={request.param}", "answers.per_page=1", "trim=5x7in", "front=[]"
    return built(tmp_path_factory.mktemp("ink"), chapters, *settings)


TWINS, CLOSED_WOVEN, CLOSED, HIDDEN, OUTLINED, LOOPS = (10, 11), 12, 14, 15, 16, 17


@pytest.fixture(params=KINDS)
def number(request):
    return KINDS.index(request.param) + 1


def center(puzzle, cell):
    return complex(*puzzle.mesh.centers[cell])


def halfway(puzzle, cell, other):
    if puzzle.maze.tunnels:
        return (center(puzzle, cell) + center(puzzle, other)) / 2
    return complex(*puzzle.mesh.middle(puzzle.mesh.side_between[cell, other]))


def across(puzzle, cell, other, share=1):
    """A line across the way between two cells, so far from the first to their side."""
    start, door = center(puzzle, cell), halfway(puzzle, cell, other)
    spot, aside = start + (door - start) * share, (door - start) / abs(door - start) * 1j
    return spot - 300 * aside, spot + 300 * aside


def on_route(puzzle):
    """A passage in the middle of the route, clear of bridges."""
    bridges = {tunnel.under for tunnel in puzzle.maze.tunnels}
    steps = [s for s in pairwise(solution(puzzle)) if s in puzzle.mesh.side_between and bridges.isdisjoint(s)]
    return steps[len(steps) // 2]


def branch(puzzle):
    route, links = solution(puzzle), links_of(len(puzzle.mesh), puzzle.passages)
    pairs = ((cell, other) for cell in route for other in links[cell] if other not in route)
    return next(pair for pair in pairs if pair in puzzle.mesh.side_between)


def hole(printed, outer=False):
    """Paints out half of one wall; of a woven puzzle, one edge of a lane."""
    puzzle, mesh = printed.puzzle, printed.puzzle.mesh
    if puzzle.maze.tunnels:
        links = links_of(len(mesh), puzzle.passages)
        end = next(cell for cell in range(len(mesh)) if len(links[cell]) == 1 and cell not in solution(puzzle))
        way = center(puzzle, links[end][0]) - center(puzzle, end)
        way /= abs(way)
        edge = center(puzzle, end) + way * mesh.road * 0.5j
        return stroke(printed.at, [edge - 100 * way, edge + 200 * way], 200, WHITE)
    solid = (
        n for n, door in enumerate(puzzle.maze.doors) if not door and n not in (puzzle.start.side, puzzle.finish.side)
    )
    side = [n for n in solid if (n in mesh.rim) == outer][3]
    a, half = complex(*mesh.sides[side].a), complex(*mesh.middle(side))
    return stroke(printed.at, [a + (half - a) * 0.2, half], 0.3 * mesh.narrowest, WHITE)


def test_the_book_is_good_until_it_is_spoiled(book):
    assert_good(book)


@pytest.mark.parametrize("answer", [False, True])
def test_half_a_wall_painted_out(book, number, answer):
    printed = book.answer(number) if answer else book.puzzle(number)
    assert rules(book.spoiled(printed, hole(printed, outer=answer))) == {"wall-missing"}


@pytest.mark.parametrize(("share", "width"), [(1, 60), (0.55, 0)], ids=["on the side", "a hairline off it"])
def test_a_wall_across_the_route(book, number, share, width):
    printed = book.puzzle(number)
    wall = stroke(printed.at, across(printed.puzzle, *on_route(printed.puzzle), share), width, BLACK)
    assert rules(book.spoiled(printed, wall)) == {"passage-blocked", "no-way-through"}


def test_a_wall_off_the_route_leaves_a_way_through(book, number):
    printed = book.puzzle(number)
    a, b = across(printed.puzzle, *branch(printed.puzzle)[::-1], 0.7)
    wall = stroke(printed.at, [(3 * a + b) / 4, (a + 3 * b) / 4], 40, BLACK)
    assert rules(book.spoiled(printed, wall)) == {"passage-blocked"}


def test_a_loop_leads_round_a_wall(book):
    printed = book.puzzle(LOOPS)
    wall = stroke(printed.at, across(printed.puzzle, *on_route(printed.puzzle)), 60, BLACK)
    assert rules(book.spoiled(printed, wall)) == {"passage-blocked"}


def test_a_blocked_opening(book, number):
    printed = book.puzzle(number)
    mesh, side = printed.puzzle.mesh, printed.puzzle.finish.side
    corners = complex(*mesh.sides[side].a), complex(*mesh.middle(side)), complex(*mesh.sides[side].b)
    found = book.spoiled(printed, stroke(printed.at, corners, 60, BLACK))
    assert rules(found) == {"opening-blocked", "no-way-through"}


def test_a_puzzle_that_shows_its_route(book, number):
    printed = book.puzzle(number)
    cell, other = on_route(printed.puzzle)
    line = [center(printed.puzzle, cell), halfway(printed.puzzle, cell, other)]
    assert rules(book.spoiled(printed, stroke(printed.at, line, 120, GREY))) == {"route-shown"}


def extra_branch(answer):
    cell, other = branch(answer.puzzle)
    line = [center(answer.puzzle, cell), halfway(answer.puzzle, cell, other), center(answer.puzzle, other)]
    return stroke(answer.at, line, 120, BLACK)


def test_an_extra_branch_of_route(book, number):
    answer = book.answer(number)
    assert rules(book.spoiled(answer, extra_branch(answer))) == {"route-astray"}


def test_a_wall_across_a_branch_of_an_answer(book, number):
    answer = book.answer(number)
    a, b = across(answer.puzzle, *branch(answer.puzzle)[::-1], 0.7)
    wall = stroke(answer.at, [(3 * a + b) / 4, (a + 3 * b) / 4], 40, LIGHT)
    assert rules(book.spoiled(answer, wall)) == {"passage-blocked"}


def test_a_piece_of_route_painted_out(book, number):
    answer = book.answer(number)
    cell, other = on_route(answer.puzzle)
    line = [center(answer.puzzle, cell), halfway(answer.puzzle, cell, other), center(answer.puzzle, other)]
    assert "route-missing" in rules(book.spoiled(answer, stroke(answer.at, line, 420, WHITE)))


def swapped(book, one, other):
    def change(pdf):
        a, b = pdf.pages[one.page - 1], pdf.pages[other.page - 1]
        a.update({key: value for key, value in b.items() if key in ("/Contents", "/Resources")})

    edit(book.path, change, path := book.path.with_name("swapped.pdf"))
    return rules(findings(path, [one]))


def test_a_swapped_answer(book, number):
    found = swapped(book, book.answer(number), book.answer(TWINS[0]))
    assert found >= {"wall-missing", "passage-blocked", "route-missing"}


def test_an_answer_swapped_for_one_of_the_same_size(book):
    assert swapped(book, *map(book.answer, TWINS)) >= {"wall-missing", "passage-blocked", "route-missing"}


@pytest.mark.parametrize("grid", WOVEN)
def test_bridges(book, grid):
    printed = book.puzzle(KINDS.index(f"woven {grid}") + 1)
    puzzle, half = printed.puzzle, printed.puzzle.mesh.road / 2
    mouth, under, _ = puzzle.maze.tunnels[0]
    crossing = stroke(printed.at, [center(puzzle, mouth), center(puzzle, under)], 1.4 * half, WHITE)
    assert rules(book.spoiled(printed, crossing)) == {"wall-missing"}
    assert "passage-blocked" in rules(
        book.spoiled(printed, stroke(printed.at, across(puzzle, mouth, under, 0.6), 40, BLACK))
    )


@pytest.mark.parametrize("closed", [CLOSED, CLOSED_WOVEN])
def test_a_closed_maze_that_shows_its_start(book, closed):
    printed = book.puzzle(closed)
    (cell, side), puzzle = printed.puzzle.start, printed.puzzle
    way_in = [center(puzzle, cell), 2 * complex(*puzzle.mesh.middle(side)) - center(puzzle, cell)]
    assert rules(book.spoiled(printed, stroke(printed.at, way_in, 500, WHITE))) == {"wall-missing"}


def test_a_hidden_picture_with_a_cell_too_many_or_too_few(book):
    answer = book.answer(HIDDEN)
    assert rules(book.spoiled(answer, extra_branch(answer))) == {"route-astray"}
    cell = center(answer.puzzle, on_route(answer.puzzle)[0])
    assert rules(book.spoiled(answer, stroke(answer.at, [cell - 390, cell + 390], 780, WHITE))) == {"route-missing"}


def test_the_gap_through_an_outline(book):
    printed = book.puzzle(OUTLINED)
    mesh, side = printed.puzzle.mesh, printed.puzzle.start.side
    a, b, outward = (complex(*p) for p in (*mesh.sides[side][:2], mesh.normal(side)))
    lid = stroke(printed.at, [a + 90 * outward, b + 90 * outward], 30, BLACK)
    assert "opening-blocked" in rules(book.spoiled(printed, lid))
    sides = "".join(stroke(printed.at, [p + 100 * outward, p + 3000 * outward], 280, WHITE) for p in (a, b))
    assert rules(book.spoiled(printed, sides)) == {"wall-missing"}


def test_a_finding_says_how_many_and_where(book):
    printed = book.puzzle(1)
    passages = sorted(printed.puzzle.passages, key=max)[0], sorted(printed.puzzle.passages, key=max)[-1]
    walls = "".join(stroke(printed.at, across(printed.puzzle, *pair), 20, BLACK) for pair in passages)
    found = book.spoiled(printed, walls)[0]
    words = r"page (\d+): maze 1 has 2 passages blocked, the first (\d+) mm from the left and (\d+) mm from"
    page, left, top = map(int, re.match(words, str(found)).groups())
    door = halfway(printed.puzzle, *passages[0])
    x, y = printed.at.point((door.real, door.imag))
    assert (page, left, top) == pytest.approx((printed.page, x / MM, 7 * 25.4 - y / MM), abs=0.9)


def test_a_file_that_was_saved_again_passes(book, tmp_path):
    resave(book.path, tmp_path / "again.pdf")
    assert findings(tmp_path / "again.pdf", printed_mazes(book.plan)) == []


@pytest.mark.parametrize("size", [(20, 20), (14400, 14400)])
def test_a_page_of_any_other_size_has_no_maze(book, tmp_path, size):
    pdf = pypdf.PdfWriter()
    pdf.add_blank_page(*size)
    pdf.write(tmp_path / "blank.pdf")
    assert rules(findings(tmp_path / "blank.pdf", [book.puzzle(1)._replace(page=1)])) == {"wall-missing"}
