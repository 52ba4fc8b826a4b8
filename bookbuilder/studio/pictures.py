"""A worker's small pictures: a book's front for the shelf, other covers that it could have, and heroes."""

from dataclasses import replace
from pathlib import Path

from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.config.keys.appearance import Cover
from bookbuilder.config.keys.assets import Assets
from bookbuilder.marks.marks import Document, Sheet
from bookbuilder.paint.cover.wraparound import front_alone
from bookbuilder.paint.pictures import built_in_picture, picture
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.plan.plan import Plan
from bookbuilder.render.svg import svg
from bookbuilder.studio.showing import WorkerState

_FRONT_PIXELS = 420  # its height
_HERO = Box(0, 0, 72, 72)
_LIKENESS = Box(0, 0, 180, 180)


def _small_png(sheet: Sheet | None) -> bytes:
    from bookbuilder.render.pdf import page_images, pdf, png

    if not sheet:
        return b""
    [image] = page_images(pdf(Document([sheet], "front", color=True)), _FRONT_PIXELS * INCH / sheet.size[1])
    return png(image)


def shelf_front(state: WorkerState, path: Path) -> bytes:
    """A book's front cover, or else its first page. It is empty if the config gives neither."""
    (book := OpenBook(path)).read(None, state.workers)
    if not book.pages():
        return b""
    return _small_png((book.painted(front_alone) if book.plan().design.book.printed_cover else book.page(0))[0])


def other_front(state: WorkerState, name: str, value: str) -> bytes:
    """The front that the open book would have with another value for one key of its cover."""

    def paint(plan: Plan) -> Sheet:
        book, typed = plan.design.book, Cover.model_validate({name: value})
        cover = (book.cover or Cover()).model_copy(update={name: getattr(typed, name)})
        return front_alone(replace(plan, design=plan.design._replace(book=book.model_copy(update={"cover": cover}))))

    return _small_png(state.book.painted(paint, state.printing)[0]) if state.book and state.plan else b""


def hero(state: WorkerState, name: str) -> bytes:
    """A built-in picture, in color, as SVG."""
    if not (state.book and (plan := state.plan)):
        return b""
    try:
        marks = picture(plan.design, Assets(state.book.path.parent).picture(name), _HERO.inset(2), on_cover=True)
    except Refusal:
        return b""
    return svg(Sheet(_HERO[2:], _HERO, marks), for_screen=True)


def likeness(_state: WorkerState, person: str) -> bytes:
    """One of our people in a look, as SVG. It needs no book."""
    return svg(Sheet(_LIKENESS[2:], _LIKENESS, built_in_picture(person, _LIKENESS, in_color=True)), for_screen=True)
