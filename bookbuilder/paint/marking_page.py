"""The marking table that opens a key."""

from bookbuilder.art import paths
from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, LIGHT, MID, grey
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint import furniture
from bookbuilder.paint.maze_pages import key_head
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.tiles import bands, table_room
from bookbuilder.plan.plan import Plan

_HINT_INK = grey(0.7)  # small type in a lighter grey breaks up on an office printer
_BAND = grey(0.12)  # in color too, since groups are often named for colors
_CORNER, _GAP = 2, 12  # points
_DATE = 0.35  # of the page's width


def _top_line(design: Design, page: Page, live: Box) -> list[Mark]:
    """The level, if all the sheets have one, and a line for the date."""
    line = bands(design, live, answers=True).body._replace(bottom=table_room(design, live, True).top)
    line = line.less(bottom=design.type.small.size / 2)
    first, date = design.page.split(line, (1 - _DATE) * line.width - _GAP, _GAP)
    level = design.type.note.shortened(joined(": ", design.words["level"], page.title), first.width)
    marks = design.type.note.label(level, first, design.page.start) if page.title else []
    return marks + furniture.write_on(design, design.type.note, "date", date)


def marking_page(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, table = plan.design, page.table
    marks = key_head(design, live) + furniture.folio(design, live, page.number) + furniture.footer_marks(design, live)
    marks += _top_line(design, page, live) if page.number == 1 else []
    marks += (Path(paths.rounded(band, _CORNER), _BAND) for band in table.bands)
    marks += (furniture.rule(rule.left, rule.right, rule.top, LIGHT, THINNEST) for rule in table.rules)
    marks += (Path(paths.rounded(box, _CORNER), stroke=Stroke(MID, THINNEST)) for box in table.scores)
    sides = {"start": design.page.start, "end": design.page.end}
    for cell in table.cells:
        align, ink = sides.get(cell.align, cell.align), _HINT_INK if cell.is_hint else BLACK
        marks += cell.kind.block(cell.text, cell.box, align, ink=ink).marks
    return marks
