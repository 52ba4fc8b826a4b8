"""Puts a cover together: back, spine and front on one sheet, or the front alone."""

from bookbuilder.base.errors import made_of
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Sheet, moved, turned
from bookbuilder.paint.cover.artist import SMALLEST_TYPE, Artist, Front, FrontPanel, filled
from bookbuilder.paint.cover.back import back, imprint, words_on_card
from bookbuilder.paint.cover.barcode import barcode
from bookbuilder.paint.cover.geometry import HOME_MARGIN, Wrap, unbound, wrap_of
from bookbuilder.paint.cover.layouts import layout_of
from bookbuilder.paint.cover.own_art import is_wraparound, lettered
from bookbuilder.paint.pictures.own import image
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan

_LARGEST_ON_SPINE = 22  # points


def _drawn(artist: Artist, panel: FrontPanel) -> Front:
    return layout_of(artist.design).front(artist, panel)


def _unbound_front(artist: Artist, box: Box) -> list[Mark]:
    """Of art for a whole wraparound, it takes the front."""
    panel, art = unbound(artist.design, box), artist.cover.art
    if art:
        focus = artist.cover.focus or ((float(artist.way > 0), 0.5) if is_wraparound(art, panel.sheet) else None)
        marks = [image(artist.design, art, box, bool(focus or artist.cover.title_on_art), True, focus)]
        return marks + (lettered(artist, panel, box, focus) if artist.cover.title_on_art else [])
    ground, marks, _ = _drawn(artist, panel)
    return [Group(ground + marks, clip=paths.polygon(box.corners))]


def front_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    """For an office printer, which cannot reach the edge."""
    return _unbound_front(Artist(plan, layout_of(plan.design)), plan.design.page.box.inset(HOME_MARGIN))


def front_alone(plan: Plan) -> Sheet:
    """The front as a buyer sees it, at its trim size. A book with no cover gets the one that it would have."""
    design = plan.design
    if not design.page.printer.is_service:
        return Sheet(
            design.page.box[2:], design.page.box, _unbound_front(Artist(plan, layout_of(design)), design.page.box)
        )
    trim = wrap_of(plan).front.trim
    box = Box(0, 0, trim.width, trim.height)
    return Sheet(box[2:], box, [moved(wraparound(plan).marks, -trim.left, -trim.bottom)])


def _back(artist: Artist, wrap: Wrap, front: Front) -> list[Mark]:
    """Plain along its whole foot: services differ on where their barcode goes."""
    marks = [filled(wrap.foot, front.foot), *back(artist, wrap.back)]
    return marks + (imprint(artist, wrap.beside_barcode, front.foot) if wrap.beside_barcode else [])


def _over_art(artist: Artist, wrap: Wrap) -> list[Mark]:
    """On art that covers the whole sheet."""
    marks = lettered(artist, wrap.front, wrap.front.sheet, artist.cover.focus) + _spine(artist, wrap)
    return marks + (words_on_card(artist, wrap.back, wrap.front.unit)[0] if artist.cover.back_text else [])


def wraparound(plan: Plan) -> Sheet:
    design, wrap, artist = plan.design, wrap_of(plan), Artist(plan, layout_of(plan.design))
    sheet, cover = wrap.front.sheet, artist.cover
    if cover.art and is_wraparound(cover.art, sheet):
        marks = [image(design, cover.art, sheet, True, True, cover.focus)]
        marks += _over_art(artist, wrap) if cover.title_on_art else []
    else:
        if cover.art:
            face = [image(design, cover.art, wrap.front.face, True, True, cover.focus)]
            face += lettered(artist, wrap.front, wrap.front.face, cover.focus) if cover.title_on_art else []
            front = artist.on_its_own(wrap.front, WHITE, face)
        else:
            front = _drawn(artist, wrap.front)
        marks = front.ground + front.marks + _back(artist, wrap, front) + _spine(artist, wrap)
    if design.book.isbn and not wrap.rules.adds_barcode:
        marks += barcode(design.book.isbn, wrap.barcode)
    return Sheet(sheet[2:], wrap.trim, marks)


def _spine(artist: Artist, wrap: Wrap) -> list[Mark]:
    """None unless the printer allows it and it fits at 7 pt."""
    design, book, spine, rules = artist.design, artist.design.book, wrap.spine, wrap.rules
    clearance = rules.clear_of_fold(spine.width / INCH)
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance * INCH - 0.4)
    title = " ".join(
        filter(None, (*book.title.split(), design.words.volume_label and f"· {design.words.volume_label}"))
    )
    for text in (f"{title}   ·   {' '.join(book.author.split())}",) * bool(book.author) + (title,):
        text = made_of(text, book.title, book.author, design.words.volume_label)
        line = design.type.label.face.line(text)
        size = (
            min(strip.height / max(line.ink.height, 0.5), strip.width / max(line.ink.width, 1), _LARGEST_ON_SPINE)
            - 0.01
        )
        if len(artist.plan.pages) >= rules.spine_text_from and size >= SMALLEST_TYPE:
            marks = design.type.label._replace(size=size, smallest=SMALLEST_TYPE).label(
                text, strip, ink=artist.lettering
            )
            plain = Path(
                paths.rounded(Box.at(spine.center, size * (line.ink.width + 2), spine.width), 9), artist.ground
            )
            return [turned([plain, *marks], 90 if tables.language(book.language).spine_reads_up else -90, spine.center)]
    return []
