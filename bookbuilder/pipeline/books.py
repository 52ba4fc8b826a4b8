"""From one printing's mazes to its page plan."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice

from bookbuilder.art.shapes import Shape
from bookbuilder.base.errors import Refusal
from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.config.load import Printing
from bookbuilder.edition.records import UNFAMILIAR, is_sound
from bookbuilder.figures.figure import Figure, figure
from bookbuilder.plan.design import design_of
from bookbuilder.plan.entries import entries
from bookbuilder.plan.plan import Plan, plan
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import Puzzle

Maker = Callable[[Plan, Progress, Workers], Iterator[tuple[str, bytes]]]
"""Makes a plan's files. Each comes with what its name adds to the stem."""


def _figure(item: tuple[Puzzle, str, bool, bool, Shape | None]) -> Figure | None:
    """None for a puzzle that does not fit its own mesh, or has no answer."""
    puzzle, style, rounded, closed, shape = item
    route = solution(puzzle) if is_sound(puzzle) else []
    return figure(puzzle, route, style, rounded, closed, shape) if route else None


def planned(printing: Printing, mazes: Sequence[Puzzle], seed: str, workers: Workers) -> Plan:
    book = printing.book
    design = design_of(book, printing.volume if printing.in_series else None, book.seed or seed, printing.numbered_in)
    looks = [
        (book.style_of(index).paths, design.rounded_in(index), not chapter.show_ends, shape)
        for index, chapter in enumerate(book.all_chapters)
        for shape in islice(cycle(chapter.shape), chapter.count)
    ]
    items = [(puzzle, *look) for puzzle, look in zip(mazes, looks)]
    seconds = sum(len(one.maze.doors) for one in mazes) * 1e-6 + 0.05 * len({shape for *_, shape in items if shape})
    seconds += 0.005 * sum(one.mesh.land is not None for one in mazes)
    figures = workers.map_grouped(_figure, items, seconds, lambda item: item[0].mesh)
    with printing.placing():
        if None in figures:
            raise Refusal(f"maze {figures.index(None) + 1} in the edition file does not fit its own cells", UNFAMILIAR)
        return plan(design, entries(design, mazes, [one for one in figures if one]))
