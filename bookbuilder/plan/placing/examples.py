"""A tiny solved puzzle of each kind, which stands beside the heading of a book's first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.base.typed import joined, made_of
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.diagrams.diagram import Dress, diagram_of
from bookbuilder.diagrams.ends.markers import Fit, fit_answer
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Patch
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.tokens import closed_up, least_type, token_sizes
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.labels.quizzes import SIGN_PHRASES
from bookbuilder.puzzles.labels.rude import with_clean_decoys
from bookbuilder.puzzles.puzzle import End, Panel, Puzzle, Token
from bookbuilder.typeset.breaks import clusters

# Lengths are points.
_LEAST_CELLS, _LARGEST_CELL = (19, 16, 14), 90
_MOST = (0.37, 0.22)  # of the width and height of its maze's part of the page, unless it is the smallest
_PADDING, _END, _WALL = 5, 10, 2
_LENGTH = 5  # of what is spelled or counted
# A question, its right answer and a wrong one. The page's own may use some of them.
_SUMS = {
    "+": (("1 + 2", "3", "4"), ("2 + 2", "4", "5"), ("3 + 2", "5", "6"), ("1 + 1", "2", "3")),
    "−": (("3 − 1", "2", "1"), ("4 − 1", "3", "2"), ("5 − 2", "3", "4"), ("2 − 1", "1", "3")),
    "×": (("2 × 3", "6", "5"), ("2 × 4", "8", "6"), ("3 × 3", "9", "6"), ("1 × 2", "2", "3")),
    "÷": (("6 ÷ 2", "3", "4"), ("8 ÷ 2", "4", "6"), ("9 ÷ 3", "3", "6"), ("2 ÷ 1", "2", "1")),
}


class _Texts(NamedTuple):
    of_tokens: Sequence[str] = ()
    spelled: str = ""  # to be said in the example's title


def _on_route(puzzle: Puzzle) -> list[str]:
    texts = {token.cell: token.text for token in puzzle.tokens}
    return [texts[cell] for cell in solution(puzzle) if cell in texts]


def _another_word(design: Design, puzzle: Puzzle) -> _Texts:
    """One that the page does not spell; and after it, letters of another for the wrong turns."""
    phrase, on_page = design.words["example_words"], "".join(_on_route(puzzle)).upper()
    words = [letters for word in phrase.split() if len(letters := clusters(word)) == _LENGTH]
    word, *others = sorted([*words, list("ABCDE"), list("VWXYZ")], key=lambda word: "".join(word) in on_page)
    wrong = [letter for letter in dict.fromkeys(chain(*others)) if letter not in word]
    return _Texts(word + wrong, made_of("".join(word), phrase))


def _start_of_trail(design: Design, puzzle: Puzzle) -> _Texts:
    """The rule itself gives a sequence away. A word gets another in its place."""
    says = KINDS[puzzle.kind].says
    if says and says(puzzle).phrase in ("rule_trail_word", "rule_trail_again"):
        return _another_word(design, puzzle)
    if len(labels := _on_route(puzzle)) < _LENGTH:
        labels = list("12345" if labels[0].isdigit() else "ABCDE")
    return _Texts([*labels[:_LENGTH], labels[4], labels[0], labels[3]])


def _another_sum(design: Design, puzzle: Puzzle) -> _Texts:
    """With the page's sign."""
    on_page = [token.text for token in puzzle.tokens]
    signs = {sign: design.words[SIGN_PHRASES[sign]] if sign in SIGN_PHRASES else sign for sign in _SUMS}
    sign = next((sign for sign in _SUMS if any(f" {signs[sign]} " in text for text in on_page)), "+")
    used = {text for asked in on_page for text in (asked, asked[::-1])}
    question, *answers = min(_SUMS[sign], key=lambda asked: asked[0].replace(sign, signs[sign]) in used)
    return _Texts([closed_up(question.replace(sign, signs[sign])), *answers])


class _Sketch(NamedTuple):
    """Its cells are numbered row by row from the top. It is entered from the left, and left on the right."""

    patch: Patch
    route: str
    others: str  # corridors
    tokens: str = ""  # for each its cell, its role and its text; a number in braces is one of `texts`
    texts: Callable[[Design, Puzzle], _Texts] = lambda _design, _puzzle: _Texts()  # that suit the page's own puzzle
    arrows: tuple[Passage, ...] = ()
    stairs: tuple[Passage, ...] = ()
    panels: tuple[Panel, ...] = ()


SKETCHES = {
    "avoid": _Sketch(Patch(4, 3), "0 4 8 9 5 6 10 11", "0 1 2 3 7 11", "2 obstacle"),
    "collect": _Sketch(Patch(4, 3), "0 4 8 9 10 6 2 3", "0 1 2, 1 5, 10 11 7", "8 item, 6 item"),
    "one-way": _Sketch(Patch(4, 3), "0 4 8 9 5 6 10 11", "0 1 2 3 7 11", arrows=((2, 1), (8, 9), (5, 6))),
    "keys": _Sketch(Patch(4, 3), "0 1 5 4 8 4 5 6 2 3", "6 10 9, 10 11 7", "8 key circle, 2 door circle"),
    "trail": _Sketch(
        Patch(4, 2),
        "0 1 5 6 7",
        "0 4, 1 2 3 7",
        "0 label {0}, 1 label {1}, 5 label {2}, 6 label {3}, 7 label {4}, 2 label {5}, 3 label {6}, 4 label {7}",
        _start_of_trail,
    ),
    "message": _Sketch(
        Patch(4, 2),
        "0 4 5 6 2 3",
        "0 1, 6 7",
        "0 label {0}, 4 label {1}, 5 label {2}, 2 label {3}, 3 label {4}, 1 label {5}, 7 label {6}",
        _another_word,
    ),
    "quiz": _Sketch(Patch(3, 2), "3 4 1 2", "3 0, 4 5", "4 question {0}, 1 answer {1}, 5 answer {2}", _another_sum),
    "floors": _Sketch(
        Patch(5, 2, frozenset({2, 7})),
        "0 1 5 6 2 3",
        "0 4, 3 7",
        "5 stairs A, 6 stairs A",
        stairs=((5, 6),),
        panels=(Panel("1", 0, 1), Panel("2", 2, 3)),
    ),
}


class Example(NamedTuple):
    entry: Entry
    title: str
    box: Box
    title_box: Box
    fitted: Fit

    def hung_from(self, top: Point) -> "Example":
        """With the middle of its top edge there."""
        dx, dy = top[0] - self.box.center[0], top[1] - self.box.top
        fitted = self.fitted._replace(at=self.fitted.at.moved(dx, dy))
        return self._replace(box=self.box.moved(dx, dy), title_box=self.title_box.moved(dx, dy), fitted=fitted)


def _cells(text: str) -> list[int]:
    return list(map(int, text.split()))


def sketched(kind: str, texts: Sequence[str], mirrored: bool = False) -> tuple[Puzzle, list[int]]:
    """And its answer."""
    sketch = SKETCHES[kind]
    mesh, way = tiled_mesh("square", sketch.patch), -1 if mirrored and not sketch.panels else 1
    across = len(mesh) // sketch.patch.rows
    place = [row * across + column for row in range(sketch.patch.rows) for column in range(across)[::way]]
    route, *others = ([place[n] for n in _cells(text)] for text in (sketch.route, *sketch.others.split(",")))
    passages = {(min(step), max(step)) for cells in (route, *others) for step in pairwise(cells)} - {*sketch.stairs}
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (side, 0)))
        for cell, side in ((route[0], -way), (route[-1], way))
    )
    listed = ([*each.split(), ""] for each in sketch.tokens.split(",") if each)
    tokens = tuple(Token(place[int(cell)], role, text.format(*texts)) for cell, role, text, *_ in listed)
    arrows = tuple((place[tail], place[head]) for tail, head in sketch.arrows)
    maze = Maze(mesh, doors_of(mesh, sorted(passages)))
    return Puzzle(maze, start, finish, 1, kind, "", tokens, arrows, sketch.stairs, sketch.panels), route


def _framed(design: Design, entry: Entry, title: str, cell: float) -> Example:
    bounds, kind = entry.diagram.bounds, design.type.tag
    above = kind.size * 0.2 * bool(entry.puzzle.panels)  # their labels may be taller than the room that they have
    width, height = bounds.width * cell / UNIT + 2.15 * _END + 2 * _WALL, bounds.height * cell / UNIT + _WALL
    box = Box(0, 0, max(width, kind.width(title) + 1) + 2 * _PADDING, height + above + 1.3 * kind.size + 2 * _PADDING)
    frame = Box.at((box.center[0], _PADDING + height / 2), width, height)
    title_box = box.inset(_PADDING, 0.6 * _PADDING).head(1.4 * kind.size)
    return Example(entry, title, box, title_box, fit_answer(entry.diagram, frame, _END, _WALL))


def examples(design: Design, entry: Entry, box: Box) -> Iterator[Example]:
    """For a maze with that part of a page: from type as large as a puzzle's, down to an answer's."""
    if entry.puzzle.kind not in SKETCHES:
        return
    texts, word = SKETCHES[entry.puzzle.kind].texts(design, entry.puzzle)
    puzzle, route = sketched(entry.puzzle.kind, texts, design.page.right_to_left)
    puzzle = with_clean_decoys(puzzle, route, design.book.language)
    drawn = diagram_of(puzzle, route, Dress("walls", entry.rounded))
    shown, title = entry._replace(puzzle=puzzle, diagram=drawn, is_example=True), design.words["example"]
    ratio = least_type(design, answer=False) / least_type(design, answer=True)

    def will_do(cell: int, wanted: float) -> bool:
        sizes = token_sizes(design, shown, cell / UNIT, answer=True)
        return sizes.legibility >= wanted and not sizes.marks

    for least, wanted in zip(_LEAST_CELLS, (ratio, sqrt(ratio), 1)):
        if cell := next((cell for cell in range(least, _LARGEST_CELL) if will_do(cell, wanted)), None):
            example = _framed(design, shown, joined(": ", title, word), cell)
            is_modest = example.box.width < _MOST[0] * box.width and example.box.height < _MOST[1] * box.height
            if is_modest or (least == _LEAST_CELLS[-1] and example.box.width < box.width):
                yield example
