"""Paints a plan's pages, sheet by sheet, for each of its files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Document, Mark, Sheet, Symbol, moved, scaled, sources
from bookbuilder.paint import display_pages, image_page, maze_pages, working_pages
from bookbuilder.paint.cover.wraparound import front_page, wraparound
from bookbuilder.paint.furniture import footer_marks
from bookbuilder.paint.marking_page import marking_page
from bookbuilder.paint.posters import piece_marks
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.tiles import over_footer
from bookbuilder.plan.plan import Imposed, Plan, at_full_size, imposed, in_reading_order

Painter = Callable[[Plan, Page, Box], list[Mark]]

# These pages have no folio. Each is given all the room over the footer, which is added to it.
_DISPLAY_PAINTERS: dict[str, Painter] = {
    "title": display_pages.title_page,
    "belongs-to": display_pages.bookplate,
    "opener": display_pages.opener,
    "answers-opener": display_pages.answers_opener,
    "certificate": display_pages.certificate,
}
_PAINTERS: dict[str, Painter] = {
    "cover": front_page,
    "mazes": maze_pages.puzzle_page,
    "answers": maze_pages.answer_page,
    "marking": marking_page,
    "copyright": working_pages.copyright_page,
    "how-to-solve": working_pages.how_to_solve,
    "contents": working_pages.contents,
    "tracker": working_pages.tracker,
    "draw-your-own": working_pages.draw_your_own,
    "notes": working_pages.notes,
    "text": working_pages.own_text,
    "image": image_page.own_image,
    "blank": lambda _plan, _page, _live: [],
}


def _bookmark(plan: Plan, page: Page) -> str:
    """The page's entry in the PDF's outline, or "" if it has none."""
    book, words = plan.design.book, plan.design.words
    if page.kind == "mazes" and book.is_worksheets:
        return joined(": ", plan.entries[page.items[0]].pupil, words.numbered("maze", page.items[0] + 1))
    if page.kind == "mazes" and page.opens:
        return page.title or book.all_chapters[page.chapter].title or words.numbered("maze", page.items[0] + 1)
    if page.opens:
        return words.chapter_title(page.chapter) if page.kind == "opener" else words["answers"]
    return words["contents"] if page.kind == "contents" and not page.items.start else ""


def page_marks(plan: Plan, page: Page) -> list[Mark]:
    """All that is printed on a page that has been laid out."""
    if page.in_key and plan.design.book.is_tiled:
        plan = replace(plan, design=plan.key.slots.design)
    live = plan.design.page.live(page.number, len(plan.pages))
    if plan.design.book.pupils and (page.kind == "mazes" or page.key[:1] == ("pupils",)):
        plan = replace(plan, design=plan.design.for_pupil(page.chapter))
    display = display_pages.dedication if page.extra and page.extra.is_dedication else _DISPLAY_PAINTERS.get(page.kind)
    if display:
        return display(plan, page, over_footer(plan.design, live)) + footer_marks(plan.design, live)
    return _PAINTERS[page.kind](plan, page, live)


def _sheet(plan: Plan, sheet: Imposed, navigable: bool = False) -> Sheet:
    marks: list[Mark] = []
    pages = [(plan.laid_out(page), origin) for page, origin in sheet.pages]
    for page, origin in pages:
        painted = page_marks(plan, page)
        marks += [moved(painted, *origin)] if any(origin) and painted else painted
    marks = [scaled(marks, sheet.zoom)] if sheet.zoom > 1 and marks else marks
    return Sheet(sheet.size, sheet.trim, marks, _bookmark(plan, pages[0][0]) if navigable else "")


class _Tiler:
    """Paints the sheets of pages that are cut into tiles. A page is painted once, and the file stores it once."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._last: Symbol | None = None

    def __call__(self, sheet: Imposed) -> Sheet:
        plan, [(page, _)], piece = self._plan, sheet.pages, sheet.piece
        assert piece
        if not self._last or self._last.key != ("poster", page.number):
            self._last = Symbol(("poster", page.number), _sheet(plan, sheet).marks, piece.cutting.poster)
            plan.design.words.note_printed(sources(self._last.marks))
        bookmark = _bookmark(plan, page)
        whose = (bookmark if plan.design.book.is_worksheets else "") or plan.design.words.numbered("page", page.number)
        marks = piece_marks(plan.design, piece, self._last, whose if len(plan.pages) > 1 else "")
        return Sheet(sheet.size, sheet.trim, marks, "" if piece.column or piece.row else bookmark)


class _Painted:
    """Sheets that are painted only when they are asked for."""

    def __init__(self, plan: Plan, painters: list[partial[Sheet]]) -> None:
        self._plan, self._painters = plan, painters

    def __len__(self) -> int:
        return len(self._painters)

    def __getitem__(self, index: int) -> Sheet:
        sheet = self._painters[index]()
        # A phrase may be measured and then left out, so only the marks tell which are printed.
        self._plan.design.words.note_printed(sources(sheet.marks))
        return sheet


def _document(plan: Plan, painters: list[partial[Sheet]], for_press: bool, has_links: bool = False) -> Document:
    design, sheets = plan.design, _Painted(plan, painters)
    title, author = " ".join(design.book.title.split()), design.book.author
    return Document(sheets, title, author, design.page.right_to_left, design.inks.in_color, for_press, has_links)


def documents(plan: Plan) -> dict[str, Document]:
    """The document of each of the book's files, by what that file adds to the stem."""
    book, service = plan.design.book, plan.design.page.printer.is_service
    navigable = not service and book.binding != "booklet"
    paint = _Tiler(plan) if book.is_tiled else partial(_sheet, plan, navigable=navigable)
    interior = [partial(paint, sheet) for sheet in imposed(plan)]
    found = {"": _document(plan, interior, for_press=service, has_links=navigable)}
    if plan.key:
        key = [partial(_sheet, plan, sheet) for sheet in at_full_size(plan.key)]
        found["-answers"] = _document(plan, key, for_press=False, has_links=not service)
    if plan.has_wraparound:
        found["-cover"] = _document(plan, [partial(wraparound, plan)], for_press=True)._replace(color=True)
    return found


def in_one_document(plan: Plan) -> Document:
    """Every page whole, as laid out and in reading order, then those of a separate key, for looking at on a screen."""
    sheets = [partial(_sheet, plan, sheet) for sheet in in_reading_order(plan, plan.outline)]
    return _document(plan, sheets, for_press=plan.design.page.printer.is_service)
