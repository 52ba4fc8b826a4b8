"""Where the parts of a cover lie on its sheet, and what each printer keeps clear."""

from dataclasses import replace
from typing import NamedTuple

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog.print_rules import CoverRules
from bookbuilder.paint.cover.artist import FrontPanel
from bookbuilder.plan.design import Design
from bookbuilder.plan.plan import Plan

HOME_MARGIN = 0.3 * INCH
_BARCODE = (2 * INCH, 1.2 * INCH)
_ABOVE_BARCODE = 0.2 * INCH


class Wrap(NamedTuple):
    rules: CoverRules
    trim: Box
    front: FrontPanel
    spine: Box  # for its words
    back: Box  # for words and samples
    foot: Box  # of the back, out to the sheet's edges
    barcode: Box
    beside_barcode: Box | None  # None where a service may put it anywhere along the foot


def unbound(design: Design, box: Box) -> FrontPanel:
    """A front with no back. Its ground is as wide as if it had one, so that it looks the same."""
    sheet = box.less(right=-box.width) if design.page.right_to_left else box.less(left=-box.width)
    return FrontPanel(sheet, box, box, box.inset(HOME_MARGIN))


def wrap_of(plan: Plan) -> Wrap:
    """A book that is read leftward has its front left of the spine."""
    book, printer, split = plan.design.book, plan.design.page.printer, plan.design.page.split
    rules = printer.cover
    assert rules
    size = printer.cover_size(book.trim, book.binding, book.paper, len(plan.pages))
    size = replace(size, spine=(book.cover and book.cover.spine) or size.spine)
    sheet = Box(0, 0, size.sheet[0] * INCH, size.sheet[1] * INCH)
    trim = sheet.inset(size.edge * INCH)
    back_panel, rest = split(trim, size.panel[0] * INCH)
    spine, front_panel = split(rest, size.spine * INCH)
    back, front = split(back_panel, back_panel.width - size.hinge * INCH)[0], split(front_panel, size.hinge * INCH)[1]
    margin, inset = INCH * (max(rules.text_margin, 0.3) + 0.06), INCH * max(0.25, rules.text_margin)
    barcode = split(back.inset(inset), back.width - 2 * inset - _BARCODE[0])[1].foot(_BARCODE[1])
    barcode = barcode.moved(0, max(size.barcode_lift * INCH - inset, 0))
    foot = split(sheet, (size.edge + size.panel[0]) * INCH)[0]._replace(top=barcode.top + _ABOVE_BARCODE)
    beside = split(back.inset(margin), back.width - 2 * margin - _BARCODE[0] - 12)[0]._replace(top=barcode.top)
    face = split(sheet, (size.edge + size.panel[0] + size.spine) * INCH)[1]
    return Wrap(
        rules=rules,
        trim=trim,
        front=FrontPanel(sheet, face, front_panel, front.inset(margin)),
        spine=spine.inset(0, margin),
        back=back.inset(margin)._replace(bottom=foot.top + _ABOVE_BARCODE / 2),
        foot=foot,
        barcode=barcode,
        beside_barcode=None if rules.barcode_band else beside,
    )
