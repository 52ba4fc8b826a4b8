"""The page that explains mazes, with a small one solved."""

from itertools import pairwise

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.figures.figure import figure
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks.marks import Mark
from bookbuilder.mesh.making import tiled
from bookbuilder.mesh.mesh import Patch
from bookbuilder.paint import furniture
from bookbuilder.paint.markers import marker_marks
from bookbuilder.paint.pages.working import headed
from bookbuilder.paint.pens import pen_for
from bookbuilder.plan.design import Design
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.sequence import Page
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import End, Puzzle


def _worked_puzzle() -> Puzzle:
    mesh = tiled("square", Patch(6, 4))
    corridors = ("0 6 7 1 2 3 9 15 16 10 4 5 11 17 23", "7 13 12 18 19", "9 8 14 20 21 22")
    passages = [(int(a), int(b)) for cells in map(str.split, corridors) for a, b in pairwise(cells)]
    start, finish = (
        End(cell, next(n for n in mesh.rim if mesh.sides[n].cell == cell and mesh.normal(n) == (0, way)))
        for cell, way in ((0, 1), (23, -1))
    )
    return Puzzle(Maze(mesh, doors_of(mesh, passages)), start, finish, rating=1)


def how_to_solve(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, room = headed(design, page, live, design.words["how_to_solve"])
    steps = [design.words[f"how_to_{step}"] for step in ("start", "draw", "turn_back", "finish")]
    steps += [design.words["how_to_levels"]] * (
        design.book.shows_difficulty and room.height > 24 * design.type.body.size
    )
    size, wide = design.type.body.size, room.width > 1.25 * room.height
    words, art = design.page.split(room, 0.55 * room.width, 2.5 * size) if wide else (room, room)
    words = Box.at(words.center, min(words.width, max(map(design.type.body.width, steps)) + 2.6 * size), words.height)
    smallest = design.type.body.times(0.8)
    heights = [size * 1.1 + smallest.block(step, words.less(left=2.4 * size)).box.height for step in steps]
    gap = min(0.9 * size, ((1 if wide else 0.6) * words.height - sum(heights)) / len(steps))
    gap = max(gap, -0.6 * size)
    total = sum(heights) + gap * len(steps)
    words = (
        words.less(top=(words.height - total) / 2)
        if wide
        else words.foot(total + max(0, 0.4 * words.height - total) / 2)
    )
    art = art if wide else art._replace(bottom=words.top + size / 2)
    for number, (step, height) in enumerate(zip(steps, heights), 1):
        mark, text = design.page.split(words.head(height + gap), 1.7 * size, 0.7 * size)
        marks += furniture.badge(
            design.type.label._replace(size=size), str(number), mark.center, 1.6 * size, design.inks.accent()
        )
        marks += design.type.body.label(step, text, design.page.start)
        words = words.less(top=height + gap)
    return marks + _worked_example(
        design, Box.at(art.center, min(art.width, 380 * design.page.scale), 0.94 * art.height)
    )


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
        marks += kind.label(
            design.words["start"],
            Box(start.right + 4, start.center[1] - kind.size, frame.right, start.center[1] + kind.size),
            "left",
        )
        marks += kind.label(
            design.words["finish"],
            Box(frame.left, finish.center[1] - kind.size, finish.left - 4, finish.center[1] + kind.size),
            "right",
        )
    return marks
