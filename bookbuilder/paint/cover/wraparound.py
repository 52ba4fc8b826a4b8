"""Puts a cover together: back, spine and front on one sheet, or the front alone."""

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.base.typed import made_of
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Sheet, moved, turned
from bookbuilder.paint.cover.back import back, barcode, imprint, text_card
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.own_art import art_marks, demand_spine, is_wraparound
from bookbuilder.paint.cover.plan import HOME_MARGIN, SMALLEST_TYPE, CoverPlan, Wrap, filled, sized, unbound, wrap_of
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan

_LARGEST_ON_SPINE, _SPINE_SLACK = 22, 0.4  # points: its type, and what that leaves of the width between the folds


def _unbound_front(plan: Plan, box: Box) -> list[Mark]:
    """A front with no back. Of art for a whole wraparound, it shows the front half."""
    cover, panel = cover_plan(plan), unbound(plan.design, box)
    if art := cover.config.art:
        front_half = (float(cover.forward > 0), 0.5)
        focus = cover.config.focus or (front_half if is_wraparound(art, panel.sheet) else None)
        return art_marks(cover, art, panel, box, focus, crop=bool(focus or cover.config.title_on_art))
    ground, marks, _ = cover.layout.paint(cover, panel)
    return [Group(ground + marks, clip=paths.polygon(box.corners))]


def front_page(plan: Plan, _page: Page, _live: Box) -> list[Mark]:
    """The front as a book's first page, for an office printer, which cannot reach the edge."""
    return _unbound_front(plan, plan.design.page.box.inset(HOME_MARGIN))


def front_alone(plan: Plan) -> Sheet:
    """The front as a buyer sees it, at its trim size. A book with no cover gets the one that it would have."""
    if not plan.design.page.printer.is_service:
        box = plan.design.page.box
        return Sheet(box[2:], box, _unbound_front(plan, box))
    trim = wrap_of(plan).front.trim
    box = Box(0, 0, trim.width, trim.height)
    return Sheet(box[2:], box, [moved(wraparound(plan).marks, -trim.left, -trim.bottom)])


def _spine(cover: CoverPlan, wrap: Wrap, pages: int) -> list[Mark]:
    """The title, with the author if both fit. A spine that is too thin for the printer or the type has nothing."""
    if pages < wrap.rules.spine_text_from:
        return []
    design, book, volume, spine = cover.design, cover.design.book, cover.design.words.volume_label, wrap.spine
    clearance = wrap.rules.clear_of_fold(spine.width / INCH) * INCH
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance - _SPINE_SLACK)  # before it is turned
    title = " ".join(book.title.split()) + (f" · {volume}" if volume else "")
    for wording in [f"{title}   ·   {' '.join(book.author.split())}", title] if book.author else [title]:
        text = made_of(wording, book.title, book.author, volume)
        ink = design.type.label.face.line(text).ink
        size = min(strip.height / max(ink.height, 0.5), strip.width / max(ink.width, 1), _LARGEST_ON_SPINE) - 0.01
        if size >= SMALLEST_TYPE:
            plate = paths.rounded(Box.at(spine.center, size * (ink.width + 2), spine.width), radius=9)
            words = sized(design.type.label, size).label(text, strip, ink=cover.lettering)
            degrees = 90 if tables.language(book.language).spine_reads_up else -90
            return [turned([Path(plate, cover.ground), *words], degrees, spine.center)]
    return []


def wraparound(plan: Plan) -> Sheet:
    wrap, cover, isbn = wrap_of(plan), cover_plan(plan), plan.design.book.isbn
    panel, art, focus = wrap.front, cover.config.art, cover.config.focus
    if art and is_wraparound(art, panel.sheet, wrap.spine.width):
        demand_spine(plan, art, wrap)
        marks = art_marks(cover, art, panel, panel.sheet, focus)
        if cover.config.title_on_art:
            marks += _spine(cover, wrap, len(plan.pages))
            marks += text_card(cover, wrap.back, panel.unit).marks if cover.config.back_text else []
    else:
        if art:
            front = cover.front_to_fold(panel, WHITE, art_marks(cover, art, panel, panel.face, focus))
        else:
            front = cover.layout.paint(cover, panel)
        # The back is plain along its whole foot, since services differ on where their barcode goes.
        marks = [*front.ground, *front.marks, filled(wrap.foot, front.foot), *back(cover, wrap.back)]
        marks += imprint(cover, wrap.beside_barcode, front.foot) if wrap.beside_barcode else []
        marks += _spine(cover, wrap, len(plan.pages))
    if isbn and not wrap.rules.adds_barcode:
        marks += barcode(isbn, wrap.barcode)
    return Sheet(panel.sheet[2:], wrap.trim, marks)
