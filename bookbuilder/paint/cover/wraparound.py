"""The cover's geometry: back, spine and front on one sheet, and what each printer keeps clear."""

from dataclasses import replace

from bookbuilder.base.errors import made_of
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import CoverRules
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Sheet, turned
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.back import back, imprint
from bookbuilder.paint.cover.barcode import barcode
from bookbuilder.paint.cover.front import front
from bookbuilder.paint.cover.pieces import SMALLEST_TYPE
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.own import image
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.sequence import Page

BARCODE = (2 * INCH, 1.2 * INCH)
_ABOVE_BARCODE = 0.2 * INCH
_HOME_MARGIN = 0.3 * INCH
_LARGEST_ON_SPINE = 22  # points
_SHAPE_LEEWAY = 0.12


def front_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    """For an office printer, which cannot reach the edge."""
    design, manner = plan.design, manner_of(plan.design)
    artist = Artist(plan, manner.cover_dark)
    panel = design.page.box.inset(_HOME_MARGIN)
    if artist.cover.art:
        return [image(design, artist.cover.art, panel, crop=False, on_cover=True)]
    return [
        Group(artist.background(panel), clip=paths.polygon(panel.corners)),
        *front(artist, manner, panel.inset(_HOME_MARGIN)),
    ]


def front_alone(plan: Plan) -> Sheet:
    """The front as a buyer sees it, at its trim size. A book with no cover gets the one that it would have."""
    design, manner = plan.design, manner_of(plan.design)
    artist, panel = Artist(plan, manner.cover_dark), design.page.box
    return Sheet(panel[2:], panel, [*artist.background(panel), *front(artist, manner, panel.inset(_HOME_MARGIN))])


def wraparound(plan: Plan) -> Sheet:
    design, book, manner = plan.design, plan.design.book, manner_of(plan.design)
    artist = Artist(plan, manner.cover_dark)
    rules = design.page.printer.cover
    assert rules
    size = design.page.printer.cover_size(book.trim, book.binding, book.paper, len(plan.pages))
    size = replace(size, spine=artist.cover.spine or size.spine)
    sheet = Box(0, 0, size.sheet[0] * INCH, size.sheet[1] * INCH)
    trim = sheet.inset(size.edge * INCH)
    # A book that is read leftward has its front left of the spine.
    back_panel, rest = design.page.split(trim, size.panel[0] * INCH)
    spine, front_panel = design.page.split(rest, size.spine * INCH)
    margin = INCH * (max(rules.text_margin, 0.3) + 0.06)
    back_safe = design.page.split(back_panel, back_panel.width - size.hinge * INCH)[0]
    front_safe = design.page.split(front_panel, size.hinge * INCH)[1]
    inset = INCH * max(0.25, rules.text_margin)
    corner = design.page.split(back_safe.inset(inset), back_safe.width - 2 * inset - BARCODE[0])[1].foot(BARCODE[1])
    corner = corner.moved(0, max(size.barcode_lift * INCH - inset, 0))
    front_sheet = design.page.split(sheet, (size.edge + size.panel[0] + size.spine) * INCH)[1]

    if artist.cover.art and _is_wraparound(artist, sheet):
        marks: list[Mark] = [image(design, artist.cover.art, sheet, crop=True, on_cover=True)]
    else:
        marks = artist.background(sheet)
        # Plain along the whole foot of the back: services differ on where their barcode goes.
        foot = design.page.split(sheet.inset(-20), 20 + (size.edge + size.panel[0] + size.spine) * INCH)[0]
        foot = foot._replace(top=corner.top + _ABOVE_BARCODE)
        marks.append(artist.clearing(foot))
        marks += back(artist, manner, back_safe.inset(margin)._replace(bottom=foot.top + _ABOVE_BARCODE))
        if not rules.barcode_band:
            beside = design.page.split(back_safe.inset(margin), back_safe.width - 2 * margin - BARCODE[0] - 12)[0]
            marks += imprint(artist, beside._replace(top=corner.top))
        if artist.cover.art:
            marks.append(image(design, artist.cover.art, front_sheet, crop=True, on_cover=True))
        else:
            marks += front(artist, manner, front_safe.inset(margin))
        marks += _spine_text(plan, artist, rules, spine.inset(0, margin))
    if book.isbn and not rules.adds_barcode:
        marks += barcode(book.isbn, corner)
    return Sheet(sheet[2:], trim, marks)


def _is_wraparound(artist: Artist, sheet: Box) -> bool:
    """Art of about the whole sheet's shape."""
    from bookbuilder.art.images import upright_size

    assert artist.cover.art
    width, height = upright_size(artist.cover.art)
    return abs(width / height * sheet.height / sheet.width - 1) < _SHAPE_LEEWAY


def _spine_text(plan: Plan, artist: Artist, rules: CoverRules, spine: Box) -> list[Mark]:
    """None unless the printer allows it and it fits at 7 pt."""
    design, book = plan.design, plan.design.book
    clearance = rules.clear_of_fold(spine.width / INCH)
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance * INCH - 0.4)
    title = " ".join(
        filter(None, (*book.title.split(), design.words.volume_label and f"· {design.words.volume_label}"))
    )
    for text in (f"{title}   ·   {' '.join(book.author.split())}",) * bool(book.author) + (title,):
        line = design.type.label.face.line(made_of(text, book.title, book.author, design.words.volume_label))
        size = (
            min(strip.height / max(line.ink.height, 0.5), strip.width / max(line.ink.width, 1), _LARGEST_ON_SPINE)
            - 0.01
        )
        if len(plan.pages) >= rules.spine_text_from and size >= SMALLEST_TYPE:
            marks = design.type.label._replace(size=size, smallest=SMALLEST_TYPE).label(
                text, strip, ink=artist.lettering
            )
            plain = Path(
                paths.rounded(Box.at(spine.center, size * (line.ink.width + 2), spine.width), 9), artist.ground
            )
            return [turned([plain, *marks], 90 if tables.language(book.language).spine_reads_up else -90, spine.center)]
    return []
