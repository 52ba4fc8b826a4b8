"""From one printing's mazes to its page plan, and from the plan to its PDFs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.load import Printing
from bookbuilder.errors import Refusals
from bookbuilder.layout.capacity import hopeless
from bookbuilder.layout.documents import documents, imposed
from bookbuilder.layout.figure import Figure, figure
from bookbuilder.layout.length import check_not_too_long
from bookbuilder.layout.look import Look
from bookbuilder.layout.plan import Plan, plan
from bookbuilder.layout.puzzles import puzzles
from bookbuilder.maze.maze import Maze
from bookbuilder.progress import Progress
from bookbuilder.workers import Workers

Maker = Callable[[Plan, Progress], Iterator[tuple[str, bytes]]]
"""Makes a plan's files. Each comes with what its name adds to the stem."""


def check_room(printing: Printing) -> None:
    """Refuses what plainly cannot be printed, before the wait for its mazes."""
    with printing.placing():
        check_not_too_long(look := Look(printing.book))
        if refusals := hopeless(look):
            raise Refusals(refusals)


def _figure(rounded: bool, item: tuple[Maze, bool]) -> Figure:
    return figure(item[0], rounded, closed=item[1])


def planned(printing: Printing, mazes: Sequence[Maze], seed: str, workers: Workers) -> Plan:
    book = printing.book
    look = Look(book, printing.volume if printing.in_series else None, book.seed or seed)
    closed = (not chapter.show_ends for chapter in book.all_chapters for _ in range(chapter.count))
    seconds = sum(len(maze.doors) for maze in mazes) * 1e-6
    draw = partial(_figure, look.rounded_walls)
    figures = workers.map_grouped(draw, list(zip(mazes, closed)), seconds, lambda item: item[0].floor)
    with printing.placing():
        return plan(look, puzzles(look, mazes, figures))


def pdf_names(printing: Printing) -> list[str]:
    book = printing.book
    extras = {
        "": True,
        "-answers": book.answers_place == "separate",
        "-cover": PRINTERS[book.printer].is_service and book.cover,
    }
    return [f"{printing.stem}{suffix}.pdf" for suffix, made in extras.items() if made]


def pdfs(planned: Plan, progress: Progress) -> Iterator[tuple[str, bytes]]:
    from bookbuilder.render.pdf import pdf

    tick = progress("Setting pages", len(imposed(planned)) + len(planned.key))
    for suffix, document in documents(planned).items():
        yield f"{suffix}.pdf", pdf(document, tick)
