"""Paints a plan's pages, sheet by sheet, for each of its files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bookbuilder.base.geometry import Box
from bookbuilder.base.typed import joined
from bookbuilder.marks.marks import Document, Mark, Sheet, Sheets, moved, sources
from bookbuilder.paint.cover.wraparound import front_page, wraparound
from bookbuilder.paint.pages import answers, display, mazes, working
from bookbuilder.paint.pages.working import how_to_solve
from bookbuilder.plan.paging.imposition import Imposed, imposed, in_reading_order
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan


def _text_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    return (display.dedication if page.extra and page.extra.is_dedication else working.own_text)(plan, page, live)


PAINTERS: dict[str, Callable[[Plan, Page, Box], list[Mark]]] = {
    "cover": front_page,
    "title": display.title_page,
    "belongs-to": display.bookplate,
    "opener": display.opener,
    "answers-opener": display.answers_opener,
    "certificate": display.certificate,
    "mazes": mazes.puzzle_page,
    "answers": answers.answer_page,
    "copyright": working.copyright_page,
    "how-to-solve": how_to_solve,
    "contents": working.contents,
    "tracker": working.tracker,
    "draw-your-own": working.draw_your_own,
    "notes": working.notes,
    "text": _text_page,
    "image": working.own_image,
    "blank": lambda _plan, _page, _live: [],
}


def _bookmark(plan: Plan, page: Page) -> str:
    book, words = plan.design.book, plan.design.words
    if page.kind == "mazes" and book.is_worksheets:
        return joined(": ", plan.entries[page.items[0]].pupil, words.numbered("maze", page.items[0] + 1))
    if page.kind == "mazes" and page.opens:
        return page.title or book.all_chapters[page.chapter].title or words.numbered("maze", page.items[0] + 1)
    if page.opens:
        return words.chapter_title(page.chapter) if page.kind == "opener" else words["answers"]
    return words["contents"] if page.kind == "contents" and not page.items.start else ""


def _as_read(plan: Plan, page: Page) -> Plan:
    """By the pupil whose page it is."""
    is_own = plan.design.book.pupils and (page.kind == "mazes" or page.key[:1] == ("pupils",))
    return replace(plan, design=plan.design.for_pupil(page.chapter)) if is_own else plan


def _sheet(plan: Plan, navigable: bool, sheet: Imposed) -> Sheet:
    marks: list[Mark] = []
    pages = [(plan.pages.laid_out(page), origin) for page, origin in sheet.pages]
    for page, origin in pages:
        live = plan.design.page.live(page.number, len(plan.pages))
        painted = PAINTERS[page.kind](_as_read(plan, page), page, live)
        marks += [moved(painted, *origin)] if any(origin) and painted else painted
    return Sheet(sheet.size, sheet.trim, marks, _bookmark(plan, pages[0][0]) if navigable else "")


class _Painted:
    """Sheets that are painted only when they are asked for."""

    def __init__(self, plan: Plan, painters: list[Callable[[], Sheet]]) -> None:
        self._plan, self._painters = plan, painters

    def __len__(self) -> int:
        return len(self._painters)

    def __getitem__(self, index: int) -> Sheet:
        sheet = self._painters[index]()
        # A phrase may be measured and then left out, so only the marks tell which are printed.
        self._plan.design.words.note_printed(sources(sheet.marks))
        return sheet


def _sheets(plan: Plan, sheets: list[Imposed], navigable: bool) -> Sheets:
    return _Painted(plan, [partial(_sheet, plan, navigable, sheet) for sheet in sheets])


def _document(plan: Plan, sheets: Sheets, *, color: bool, for_press: bool, has_links: bool = False) -> Document:
    book, right_to_left = plan.design.book, plan.design.page.right_to_left
    return Document(sheets, " ".join(book.title.split()), book.author, right_to_left, color, for_press, has_links)


def documents(plan: Plan) -> dict[str, Document]:
    """Each file, by what it adds to the stem."""
    book, color, service = plan.design.book, plan.design.inks.in_color, plan.design.page.printer.is_service
    navigable = not service and book.binding != "booklet"
    interior = _sheets(plan, imposed(plan), navigable)
    found = {"": _document(plan, interior, color=color, for_press=service, has_links=navigable)}
    if plan.key:
        key = _sheets(plan, in_reading_order(plan, plan.key.outline), navigable=False)
        found["-answers"] = _document(plan, key, color=color, for_press=False, has_links=not service)
    if service and book.printed_cover:
        cover = _Painted(plan, [partial(wraparound, plan)])
        found["-cover"] = _document(plan, cover, color=True, for_press=True)
    return found


def proof_copy(plan: Plan) -> Document:
    """Every page at its trim size and in reading order, then those of a separate key: in the book's own inks."""
    sheets = _sheets(plan, in_reading_order(plan, plan.outline), navigable=False)
    return _document(plan, sheets, color=plan.design.inks.in_color, for_press=plan.design.page.printer.is_service)
