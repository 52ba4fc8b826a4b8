import re
import shutil
from itertools import pairwise

import pypdf
import pytest
from graphs import steps_from
from inking import EVERY, KINDS, WEAVE, WOVEN, assert_good, book_of, built, findings, rules
from making import EDITIONS
from spoiling import BLACK, GREY, LIGHT, WHITE, resave, stroke

from bookbuilder.base.geometry import MM, Transform
from bookbuilder.mesh.walks import links_of
from bookbuilder.pipeline.check import printed_mazes
from bookbuilder.puzzles.kinds import solution


def test_a_fault_on_a_sideways_page_is_found_where_it_is(tmp_path):
    """The gap is half a cell long, and is tried in bends as well as on straights."""
    book = built(tmp_path, ["count: 2, size: 7x8"], "answers.per_page=2", "trim=letter")
    answer = book.answer(2)
    for cell in solution(answer.puzzle)[:8]:
        x, y = answer.at.point(answer.puzzle.mesh.centers[cell])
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
        "count: 1, hidden: heart, difficulty: 2",
        "count: 1, difficulty: 1.5, shape: heart, pictures: animals",
        "count: 1, size: 7x7, loops: 1",
        "count: 3, difficulty: 2, grid: [organic, wavy, contour], shape: [fish, none, star]",
    ]
    settings = f"style.corners={request.param}", "answers.per_page=1", "trim=5x7in", "front=[]"
    return built(tmp_path_factory.mktemp("ink"), chapters, *settings)


TWINS, CLOSED_WOVEN, CLOSED, HIDDEN, OUTLINED, LOOPS = (10, 11), 12, 14, 15, 16, 17
UNEVEN = (18, 19, 20)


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
    """A passage into a cell off the route, clear of bridges. It leaves from the route, if any such does."""
    route, bridges = solution(puzzle), {tunnel.under for tunnel in puzzle.maze.tunnels}
    plain = [pair for pair in puzzle.passages if pair in puzzle.mesh.side_between and bridges.isdisjoint(pair)]
    pairs = [(cell, other) for pair in plain for cell, other in (pair, pair[::-1]) if other not in route]
    if bridges:  # a road's rounded bend keeps off its cell's center, where a spoiling line would end
        links = links_of(len(puzzle.mesh), puzzle.passages)
        pairs = [(cell, other) for cell, other in pairs if len(links[other]) != 2]
    return max(pairs, key=lambda pair: pair[0] in route)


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
    return stroke(
        printed.at, [a + (half - a) * 0.2, half], (500 if mesh.flow != "never" else 0.3 * mesh.narrowest), WHITE
    )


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
    puzzle = printed.puzzle

    def has_way_round(step):
        rest = [pair for pair in puzzle.passages if set(pair) != set(step)]
        return puzzle.finish.cell in steps_from(puzzle.start.cell, rest)

    step = next(filter(has_way_round, pairwise(solution(puzzle))))
    assert rules(book.spoiled(printed, stroke(printed.at, across(puzzle, *step), 60, BLACK))) == {"passage-blocked"}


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
    """What is found when the other's page is printed in place of its own."""
    return rules(book.spoiled(one._replace(page=other.page), ""))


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
    a, b = on_route(answer.puzzle)
    way = [center(answer.puzzle, a), halfway(answer.puzzle, a, b), center(answer.puzzle, b)]
    assert rules(book.spoiled(answer, stroke(answer.at, way, 380, WHITE))) == {"route-missing"}


@pytest.mark.parametrize("uneven", UNEVEN)
def test_faults_among_uneven_cells(book, uneven):
    printed = book.puzzle(uneven)
    puzzle, mesh = printed.puzzle, printed.puzzle.mesh
    wall = stroke(printed.at, across(puzzle, *on_route(puzzle)), 40, BLACK)
    assert rules(book.spoiled(printed, wall)) == {"passage-blocked", "no-way-through"}
    shut = [pair for pair in mesh.pairs if not puzzle.maze.doors[mesh.side_between[pair]]]
    a, b = shut[len(shut) // 2]
    way = [center(puzzle, a), halfway(puzzle, a, b), center(puzzle, b)]
    assert rules(book.spoiled(printed, stroke(printed.at, way, 0.95 * mesh.narrowest, WHITE))) == {"wall-missing"}


def test_an_outline_that_runs_on_across_an_opening(book):
    printed = book.puzzle(OUTLINED)
    mesh, side = printed.puzzle.mesh, printed.puzzle.start.side
    lid = [complex(*p) for p in (mesh.sides[side].a, mesh.middle(side), mesh.sides[side].b)]
    assert "opening-blocked" in rules(book.spoiled(printed, stroke(printed.at, lid, 30, BLACK)))


@pytest.mark.parametrize("number", [1, OUTLINED])
@pytest.mark.parametrize("end", [0, 1])
def test_an_arrow_that_is_crossed_or_missing(book, number, end):
    printed = book.puzzle(number)
    post = printed.signposts[end]
    near, far, tip = (complex(*p) for p in (post.shaft[0], post.shaft[3], post.tip))
    tail = max(near, far, key=lambda p: abs(p - tip))
    spot = sum(complex(*p) * weight for p, weight in zip(post.shaft, (1, 3, 3, 1))) / 8
    aside = (far - near) * 1j * post.head / abs(far - near)
    assert rules(book.spoiled(printed, stroke(Transform(), [spot - aside, spot + aside], 0.8, BLACK))) == {
        "marker-crossed"
    }
    gone = stroke(Transform(), [tail - aside / 3, tail + aside / 3], 0.5 * post.head, WHITE)
    assert rules(book.spoiled(printed, gone)) == {"marker-missing"}


def test_a_line_behind_a_picture(book):
    printed = book.puzzle(OUTLINED)
    box = printed.signposts[0].box
    line = [complex(box.left - 3, box.bottom - 3), complex(*box.center), complex(box.left - 3, box.top + 3)]
    assert rules(book.spoiled(printed, stroke(Transform(), line, 0.8, BLACK))) == {"marker-crossed"}


def test_the_gap_through_the_outline_of_a_recorded_maze(tmp_path):
    shutil.copytree(EDITIONS / "format-1", tmp_path, dirs_exist_ok=True)
    book = book_of(tmp_path / "every-kind.yaml")
    printed = next(one for one in printed_mazes(book.plan) if one.puzzle.mesh.is_stepped and not one.as_roads)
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
    assert rules(findings(tmp_path / "blank.pdf", [book.puzzle(1)._replace(page=1)])) == {
        "wall-missing",
        "marker-missing",
    }
