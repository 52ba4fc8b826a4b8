"""The page that explains mazes, with a small one solved."""

from itertools import pairwise

from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.figures.ends.markers import fit
from bookbuilder.figures.figure import figure
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.mesh.making import tiled
from bookbuilder.mesh.mesh import Patch
from bookbuilder.paint import furniture
from bookbuilder.paint.maze.markers import marker_marks
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.pages.working import headed
from bookbuilder.paint.scenes.worked import has_dead_ends, worked_road
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End, Puzzle

_FOR_STEPS = 0.66  # of an upright page's height, before their type shrinks
_INDENT, _BADGE, _APART = 2.4, 1.85, 0.7  # in sizes of their type: a step's indent, its least height, and the least gap
_TIGHT = 1.15  # their leading, where even the smallest type is short of room
_LEAST_EXAMPLE = 100  # points of height; a smaller one would explain nothing
_ENDLESS = 1e6


def _worked_puzzle() -> Puzzle:
    mesh = tiled("square", Patch(6, 4))
    corridors = ("0 6 7 1 2 3 9 15 16 10 4 5 11 17 23", "7 13 12 18 19", "9 8 14 20 21 22")
    passages = [(int(a), int(b)) for cells in map(str.split, corridors) for a, b in pairwise(cells)]
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (0, way)))
        for cell, way in ((0, 1), (23, -1))
    )
    return Puzzle(Maze(mesh, doors_of(mesh, passages)), start, finish, rating=1)


def _sized(body: Type, steps: list[str], room: Box, wide: bool) -> tuple[Type, list[float]]:
    """The largest type in which all the steps fit their share of the room, and the height of each."""
    usual = room.height * (1 if wide else _FOR_STEPS)
    kind = body
    while True:
        column = room.less(left=_INDENT * kind.size + 0.01)._replace(bottom=-_ENDLESS)
        fitted = kind.for_all((step, column) for step in steps)
        blocks = [fitted.block(step, column, "start") for step in steps]
        heights = [max(block.box.height + _APART * kind.size, _BADGE * kind.size) for block in blocks]
        if fitted.size == kind.size and sum(heights) <= usual:
            return kind, heights
        if other := body.stand_in(" ".join(steps), kind.size):
            return _sized(other, steps, room, wide)
        if kind.size <= kind.smallest and kind.leading > _TIGHT:
            kind = kind._replace(leading=_TIGHT)
        elif kind.size <= kind.smallest:  # they take from the example, and then close up
            return kind, [height * min(1, room.height / sum(heights)) for height in heights]
        kind = kind.times(0.96)


def how_to_solve(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, room = headed(design, page, live, design.words["how_to_solve"])
    names = ("start", "draw", *["turn_back"] * has_dead_ends(plan.entries), "finish")
    steps = [design.words[f"how_to_{step}"] for step in names]
    steps += [design.words["how_to_levels"]] * (
        design.book.shows_difficulty and room.height > 24 * design.type.body.size
    )
    wide = room.width > 1.25 * room.height
    words, art = design.page.split(room, 0.55 * room.width, 2.5 * design.type.body.size) if wide else (room, room)
    kind, heights = _sized(design.type.body, steps, words, wide)
    size = kind.size
    words = Box.at(words.center, min(words.width, max(map(kind.width, steps)) + _INDENT * size + 1), words.height)
    gap = clamped(((1 if wide else 0.5) * words.height - sum(heights)) / len(steps), 0, 1.3 * size)
    total = sum(heights) + gap * len(steps)
    has_example = (art.height if wide else art.height - total) > _LEAST_EXAMPLE
    words = (
        words.less(top=(words.height - total) / 2)
        if wide or not has_example
        else words.foot(total + max(0, 0.4 * words.height - total) / 2)
    )
    art = art if wide else art._replace(bottom=words.top + size / 2)
    for number, (step, height) in enumerate(zip(steps, heights), 1):
        mark, text = design.page.split(words.head(height + gap), 1.7 * size, (_INDENT - 1.7) * size)
        marks += furniture.badge(
            design.type.label._replace(size=size), str(number), mark.center, 1.6 * size, design.inks.accent()
        )
        marks += kind.block(step, text, design.page.start).marks
        words = words.less(top=height + gap)
    if not has_example:
        return marks
    frame = Box.at(art.center, min(art.width, 380 * design.page.scale), 0.94 * art.height)
    return marks + (worked_road(design, plan.entries, frame) or _worked_example(design, frame))


def _worked_example(design: Design, frame: Box) -> list[Mark]:
    puzzle = _worked_puzzle()
    drawn = figure(puzzle, solution(puzzle), design.book.style.paths, design.rounded_walls)
    arrow = max(min(frame.height / 22, 11), 3)
    fitted = fit(drawn, frame.inset(0, design.type.tag.size / 3), arrow)
    pen = pen_for(design, drawn, fitted.at.scale, 0, answer=False)
    weight = max(min(pen.weight, drawn.opening * fitted.at.scale / 6), THINNEST)
    # Its walls are a puzzle's, so its route is a crayon's.
    pen = pen._replace(weight=weight, route=COLORS["red"] if design.inks.in_color else MID)
    marks = drawn.marks(fitted.at, pen) + marker_marks(design, fitted, None, design.inks.accent())
    start, finish = (Transform(1, *fitted.at[1:]).box(marker.box) for marker in fitted.markers)
    kind, maze = design.type.label.times(0.85), fitted.at.box(drawn.bounds)
    if start.bottom - maze.top > 0.4 * kind.size:
        ends = [
            (design.words["start"], Box(start.right + 4, -kind.size, frame.right, kind.size).moved(0, start.center[1])),
            (
                design.words["finish"],
                Box(frame.left, -kind.size, finish.left - 4, kind.size).moved(0, finish.center[1]),
            ),
        ]
        kind = kind.for_all(ends)
        for (word, box), side in zip(ends, ("left", "right")):
            marks += kind.block(word, box, side).marks
    return marks
