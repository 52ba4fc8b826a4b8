"""The mazes on their own: as JSON, SVG or PNG."""

import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from bookbuilder.base.geometry import Box
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.config.keys.assets import name_of
from bookbuilder.marks.marks import Document, Sheet, moved
from bookbuilder.paint.layers import LayerOptions, layers
from bookbuilder.pipeline.build import Maker, PublicMaker
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.plan import Placement, Plan, placements
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.puzzle import BARE, PLAIN
from bookbuilder.puzzles.rating import LEVEL_NAMES

DPI = 300
_SECONDS_A_MAZE = {"svg": 0.005, "png": 0.2}  # roughly


def _cells(where: Placement) -> list[list[float]]:
    return [[round(x, 2), round(y, 2)] for x, y in map(where.point, where.slot.entry.puzzle.mesh.centers)]


def _exported(plan: Plan, where: Placement, answer: Placement | None) -> dict[str, object]:
    entry, puzzle, scene = where.slot.entry, where.slot.entry.puzzle, where.slot.entry.order.scene
    ways, recipe = list(map(solution, puzzle.by_pair)), entry.order.recipe
    return {
        "number": entry.number,
        "chapter": plan.design.words.chapter_title(entry.chapter),
        "place": entry.order.place,
        "pupil": entry.pupil or None,
        "group": (entry.order.pupil and entry.order.pupil.group) or None,
        "algorithm": puzzle.maze.algorithm,
        "grid": puzzle.mesh.grid,
        "weave": bool(puzzle.maze.tunnels),
        "scene": (scene.name or "own") if scene and scene.is_place else None,
        "view": None if puzzle.view == BARE else puzzle.view,
        "shape": recipe.shape and recipe.shape.label,
        "hidden": recipe.hidden and recipe.hidden.label,
        "task": entry.task,
        "pictures": entry.pair and [name_of(entry.pair.start), name_of(entry.pair.finish)],
        "puzzle": None if puzzle.kind == PLAIN or KINDS[puzzle.kind].has_own_key else puzzle.kind,
        "rating": puzzle.rating,
        "level": LEVEL_NAMES[entry.level],
        "page": where.page,
        "cells": _cells(where),
        "passages": puzzle.passages,
        "tokens": [token._asdict() for token in puzzle.tokens],
        "arrows": puzzle.arrows,
        "start": puzzle.start.cell,
        "finish": puzzle.finish.cell,
        "solution": ways[0],
        "ways": ways,
        "answer_page": answer and answer.page,
        "answer_cells": answer and _cells(answer),
    }


def as_json(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    found = {(where.slot.entry.number, where.slot.answer): where for where in placements(plan)}
    lines, tick = [], progress("Exporting", len(plan.entries))
    for entry in plan.entries:
        exported = _exported(plan, found[entry.number, False], found.get((entry.number, True)))
        lines.append(json.dumps(exported, ensure_ascii=False, separators=(",", ":")))
        tick()
    yield ".mazes.json", ('{"mazes":[\n' + ",\n".join(lines) + "\n]}\n").encode()


def _encoded(kind: str, design: Design, options: LayerOptions, sheet: Sheet) -> bytes:
    if kind == "svg":
        from bookbuilder.render.svg import svg

        return svg(sheet)
    from bookbuilder.render.pdf import page_images, pdf, png

    [picture] = page_images(pdf(Document([sheet], "maze")), DPI, options.ground)
    return png(picture.convert("RGBA" if not options.ground else "RGB" if design.inks.in_color else "L"), DPI)


def _maze_and_answer(kind: str, design: Design, options: LayerOptions, slot: Slot) -> list[bytes]:
    """The files of a maze and its answer, both at the size that the maze has in the book."""
    box, puzzle, answer, written = layers(design, slot, options)
    trim = Box(0, 0, box.width, box.height)
    sheets = (Sheet(trim[2:], trim, [moved(marks, -box.left, -box.bottom)]) for marks in (puzzle, answer + written))
    return [_encoded(kind, design, options, sheet) for sheet in sheets]


def as_pictures(
    kind: str, options: LayerOptions, plan: Plan, progress: Progress, workers: Workers
) -> Iterator[tuple[str, bytes]]:
    slots = [slot for page in plan.pages for slot in page.slots if not slot.answer]
    tick, digits = progress("Exporting", len(slots)), max(3, len(str(len(plan.entries))))
    work = partial(_maze_and_answer, kind, plan.design, options)
    with closing(workers.map_heavy(work, slots, _SECONDS_A_MAZE[kind] * len(slots))) as results:
        for (maze, answer), slot in zip(results, slots):
            yield f"-maze-{slot.entry.number:0{digits}}.{kind}", maze
            yield f"-answer-{slot.entry.number:0{digits}}.{kind}", answer
            tick()


def exporter(kind: str, options: LayerOptions) -> Maker | PublicMaker:
    if kind == "listing":
        from bookbuilder.pipeline.shop import listing_of

        return PublicMaker(listing_of)
    return as_json if kind == "json" else partial(as_pictures, kind, options)
