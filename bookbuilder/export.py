"""The mazes on their own: as JSON, SVG or PNG."""

import json
from collections.abc import Iterator

from bookbuilder.geometry import Box
from bookbuilder.layout.maze_pages import drawing
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.slots import answer_slot
from bookbuilder.layout.whereabouts import Whereabouts, whereabouts
from bookbuilder.marks import Document, Sheet, moved
from bookbuilder.press import Maker
from bookbuilder.progress import Progress

DPI = 300


def _cells(where: Whereabouts) -> list[list[float]]:
    return [[round(x, 2), round(y, 2)] for x, y in map(where.at.point, where.slot.puzzle.maze.grid.centers)]


def as_json(plan: Plan, progress: Progress) -> Iterator[tuple[str, bytes]]:
    found = {(where.slot.puzzle.number, where.slot.answer): where for where in whereabouts(plan)}
    lines, tick = [], progress("Exporting", len(plan.puzzles))
    for puzzle in plan.puzzles:
        maze, where, answer = puzzle.maze, found[puzzle.number, False], found.get((puzzle.number, True))
        entry = {
            "number": puzzle.number,
            "chapter": plan.look.chapter_title(puzzle.chapter),
            "algorithm": maze.algorithm,
            "grid": maze.floor.tiling,
            "weave": bool(maze.tunnels),
            "rating": maze.rating,
            "page": where.page,
            "cells": _cells(where),
            "passages": maze.passages,
            "start": maze.start.cell,
            "finish": maze.finish.cell,
            "solution": maze.solution,
            "answer_page": answer and answer.page,
            "answer_cells": answer and _cells(answer),
        }
        lines.append(json.dumps(entry, ensure_ascii=False, separators=(",", ":")))
        tick()
    yield ".mazes.json", ('{"mazes":[\n' + ",\n".join(lines) + "\n]}\n").encode()


def _sheets(plan: Plan, progress: Progress) -> Iterator[tuple[str, Sheet]]:
    """Each maze at the size that it has in the book, and its answer at the same."""
    tick, digits = progress("Exporting", len(plan.puzzles)), max(3, len(str(len(plan.puzzles))))
    for slot in (slot for page in plan.pages for slot in page.slots if not slot.answer):
        frame = slot.frame.inset(-4)
        answer = answer_slot(plan.look, slot.puzzle, slot.frame)
        for kind, shown in (("maze", slot), ("answer", answer)):
            (x, y), size = shown.frame.center, (frame.width, frame.height)
            marks = moved(drawing(plan.look, shown), size[0] / 2 - x, size[1] / 2 - y)
            yield f"-{kind}-{slot.puzzle.number:0{digits}}", Sheet(size, Box(0, 0, *size), [marks])
        tick()


def as_svg(plan: Plan, progress: Progress) -> Iterator[tuple[str, bytes]]:
    from bookbuilder.render.svg import svg

    return ((f"{name}.svg", svg(sheet)) for name, sheet in _sheets(plan, progress))


def as_png(plan: Plan, progress: Progress) -> Iterator[tuple[str, bytes]]:
    from bookbuilder.render.pdf import pdf
    from bookbuilder.render.raster import pictures, png

    for name, sheet in _sheets(plan, progress):
        for picture in pictures(pdf(Document([sheet], name)), DPI):
            yield f"{name}.png", png(picture.convert("RGB" if plan.look.color else "L"), DPI)


FORMATS: dict[str, Maker] = {"json": as_json, "svg": as_svg, "png": as_png}
