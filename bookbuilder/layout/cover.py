"""The cover's geometry: back, spine and front on one sheet, and what each printer keeps clear."""

from dataclasses import replace

from bookbuilder.catalog.printers import CoverRules
from bookbuilder.errors import made_of
from bookbuilder.geometry import INCH, Box
from bookbuilder.layout import cover_back, cover_front, paths
from bookbuilder.layout.barcode import barcode
from bookbuilder.layout.cover_art import Artist
from bookbuilder.layout.pictures import image
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.sequence import Page
from bookbuilder.marks import Group, Mark, Path, Sheet, turned

BARCODE = (2 * INCH, 1.2 * INCH)


def front_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    """For an office printer, which cannot reach the edge."""
    look, artist = plan.look, Artist(plan)
    panel = look.page.inset(0.3 * INCH)
    if artist.cover.art:
        return [image(look, artist.cover.art, panel, crop=False, on_cover=True)]
    return [
        Group(artist.background(panel), clip=paths.polygon(panel.corners)),
        *cover_front.front(artist, panel.inset(0.3 * INCH)),
    ]


def wraparound(plan: Plan) -> Sheet:
    look, book, artist = plan.look, plan.look.book, Artist(plan)
    rules = look.printer.cover
    assert rules
    size = look.printer.cover_size(book.trim, book.binding, book.paper, len(plan.pages))
    size = replace(size, spine=artist.cover.spine or size.spine)
    sheet = Box(0, 0, size.sheet[0] * INCH, size.sheet[1] * INCH)
    trim = sheet.inset(size.edge * INCH)
    # A book that is read leftward has its front left of the spine.
    back, rest = look.split(trim, size.panel[0] * INCH)
    spine, front = look.split(rest, size.spine * INCH)
    margin = INCH * (max(rules.text_margin, 0.3) + 0.06)
    back_safe = look.split(back, back.width - size.hinge * INCH)[0]
    front_safe = look.split(front, size.hinge * INCH)[1]
    inset = INCH * max(0.25, rules.text_margin)
    corner = look.split(back_safe.inset(inset), back_safe.width - 2 * inset - BARCODE[0])[1].foot(BARCODE[1])
    corner = corner.moved(0, max(size.barcode_lift * INCH - inset, 0))
    front_sheet = look.split(sheet, (size.edge + size.panel[0] + size.spine) * INCH)[1]

    if artist.cover.art and _is_wraparound(artist, sheet):
        marks: list[Mark] = [image(look, artist.cover.art, sheet, crop=True, on_cover=True)]
    else:
        marks = artist.background(sheet)
        # Plain along the whole foot of the back: services differ on where their barcode goes.
        foot = look.split(sheet.inset(-20), 20 + (size.edge + size.panel[0] + size.spine) * INCH)[0]
        foot = foot._replace(top=corner.top + 0.2 * INCH)
        marks.append(artist.clearing(foot))
        marks += cover_back.back(artist, back_safe.inset(margin)._replace(bottom=foot.top + 0.2 * INCH))
        if not rules.barcode_band:
            beside = look.split(back_safe.inset(margin), back_safe.width - 2 * margin - BARCODE[0] - 12)[0]
            marks += cover_back.imprint(artist, beside._replace(top=corner.top))
        if artist.cover.art:
            marks.append(image(look, artist.cover.art, front_sheet, crop=True, on_cover=True))
        else:
            marks += cover_front.front(artist, front_safe.inset(margin))
        marks += _spine_text(plan, artist, rules, spine.inset(0, margin))
    if book.isbn and not rules.adds_barcode:
        marks += barcode(book.isbn, corner)
    return Sheet(sheet[2:], trim, marks)


def _is_wraparound(artist: Artist, sheet: Box) -> bool:
    """Art within 12% of the whole sheet's shape."""
    from bookbuilder.art.images import upright_size

    assert artist.cover.art
    width, height = upright_size(artist.cover.art)
    return abs(width / height * sheet.height / sheet.width - 1) < 0.12


def _spine_text(plan: Plan, artist: Artist, rules: CoverRules, spine: Box) -> list[Mark]:
    """None unless the printer allows it and it fits at 7 pt."""
    look, book = plan.look, plan.look.book
    clearance = rules.clear_of_fold(spine.width / INCH)
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance * INCH - 0.4)
    title = " ".join(filter(None, (*book.title.split(), look.volume_label and f"· {look.volume_label}")))
    for text in (f"{title}   ·   {' '.join(book.author.split())}",) * bool(book.author) + (title,):
        line = look.label.face.line(made_of(text, book.title, book.author, look.volume_label))
        size = min(strip.height / max(line.ink.height, 0.5), strip.width / max(line.ink.width, 1), 22) - 0.01
        if len(plan.pages) >= rules.spine_text_from and size >= 7:
            marks = look.label._replace(size=size, smallest=7).label(text, strip, ink=artist.lettering)
            plain = Path(
                paths.rounded(Box.at(spine.center, size * (line.ink.width + 2), spine.width), 9), artist.ground
            )
            return [turned([plain, *marks], 90 if look.language.spine_reads_up else -90, spine.center)]
    return []
