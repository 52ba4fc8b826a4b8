"""Puts a plan's pages on the sheets of a file: with bleed, in reverse, or two to a sheet."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bookbuilder.geometry import Box, Point
from bookbuilder.layout import cover, display_pages, maze_pages, plain_pages
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.sequence import Page
from bookbuilder.marks import Document, Link, Mark, Sheet, moved

PAINTERS: dict[str, Callable[[Plan, Page, Box], list[Mark]]] = {
    "cover": cover.front_page,
    "title": display_pages.title_page,
    "belongs-to": display_pages.bookplate,
    "opener": display_pages.opener,
    "answers-opener": display_pages.answers_opener,
    "certificate": display_pages.certificate,
    "mazes": maze_pages.puzzle_page,
    "answers": maze_pages.answer_page,
    "copyright": plain_pages.copyright_page,
    "how-to-solve": plain_pages.how_to_solve,
    "contents": plain_pages.contents,
    "tracker": plain_pages.tracker,
    "draw-your-own": plain_pages.draw_your_own,
    "notes": plain_pages.notes,
    "text": plain_pages.own_text,
    "image": plain_pages.own_image,
    "blank": lambda _plan, _page, _live: [],
}


class Imposed(NamedTuple):
    """A sheet of the file, and its pages with the place of each one's lower left corner."""

    size: Point
    trim: Box
    pages: list[tuple[Page, Point]]


def in_reading_order(plan: Plan, pages: Sequence[Page]) -> list[Imposed]:
    page_box = plan.look.page
    return [Imposed(page_box[2:], page_box, [(page, (0, 0))]) for page in pages]


def imposed(plan: Plan) -> list[Imposed]:
    look, pages = plan.look, plan.pages
    width, height = look.page[2:]
    if look.book.binding == "booklet":
        # Folded in the middle, each side of a sheet has a page from the front and one from the back.
        pairs = (
            sorted((pages[n], pages[-1 - n]), key=lambda p: look.binds_left(p.number)) for n in range(len(pages) // 2)
        )
        sheet = Box(0, 0, 2 * width, height)
        return [Imposed(sheet[2:], sheet, [(left, (0, 0)), (right, (width, 0))]) for left, right in pairs]
    sheets = []
    for page in pages:
        box = plain_pages.bleed_box(look, page.number)
        origin = (-box.left, -box.bottom)
        sheets.append(Imposed((box.width, box.height), look.page.moved(*origin), [(page, origin)]))
    return sheets[::-1] if look.right_to_left and look.printer.reverses_rtl else sheets


def _bookmark(plan: Plan, page: Page) -> str:
    look = plan.look
    if page.kind == "opener":
        return look.chapter_title(page.chapter)
    if page.kind == "mazes" and look.worksheets:
        return look.numbered("maze", page.items[0] + 1)
    phrase = {"answers-opener": "answers", "contents": "contents"}.get(page.kind)
    return look.words[phrase] if phrase and not page.items.start else ""


def _sheets(plan: Plan, sheets: list[Imposed], navigable: bool) -> Iterator[Sheet]:
    for size, trim, pages in sheets:
        marks: list[Mark] = []
        for page, origin in pages:
            painted = PAINTERS[page.kind](plan, page, plan.look.live(page.number, len(plan.pages)))
            painted = [mark for mark in painted if navigable or not isinstance(mark, Link)]
            marks += [moved(painted, *origin)] if any(origin) and painted else painted
        yield Sheet(size, trim, marks, _bookmark(plan, pages[0][0]) if navigable else "")


def _document(plan: Plan, sheets: Iterator[Sheet], color: bool, for_press: bool) -> Document:
    book = plan.look.book
    return Document(sheets, " ".join(book.title.split()), book.author, plan.look.right_to_left, color, for_press)


def documents(plan: Plan) -> dict[str, Document]:
    """Each file, by what it adds to the stem."""
    look = plan.look
    service = look.printer.is_service
    navigable = not service and look.book.binding != "booklet"
    found = {"": _document(plan, _sheets(plan, imposed(plan), navigable), look.color, service)}
    if plan.key:
        found["-answers"] = _document(plan, _sheets(plan, in_reading_order(plan, plan.key), False), look.color, False)
    if service and look.book.printed_cover:
        found["-cover"] = _document(plan, map(cover.wraparound, [plan]), True, True)
    return found


def proof_copy(plan: Plan) -> Document:
    """Every page at its trim size and in reading order, then those of a separate key."""
    return _document(
        plan, _sheets(plan, in_reading_order(plan, [*plan.pages, *plan.key]), False), plan.look.color, False
    )
