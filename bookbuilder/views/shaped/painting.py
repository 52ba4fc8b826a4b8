"""Paints a bare maze over its scene. Its answer is the bare one, and so is its picture on a cover."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import PALE, WHITE
from bookbuilder.diagrams.backdrop import Backdrop
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.diagrams.styles.walls import Walls
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze_marks import LayerOptions, marker_marks, pen_for, token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views import Painting
from bookbuilder.views.bare.painting import PAINTING as BARE
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.shaped.placing import is_on_panel
from bookbuilder.views.shaped.scenery import page_of, paving, scenery_marks

_SHAFT = 0.42  # an arrow's weight, in lengths of its head


def _walls(page: ScenePage, slot: Slot) -> list[Mark]:
    """The maze, whose floor does not fade at its openings. A name is white, on the plaque that its panel gives it."""
    diagram, at, lines = slot.entry.diagram, slot.fitted.at, slot.entry.diagram.linework
    pen = pen_for(page.design, slot.entry, at.scale, answer=False)._replace(paper=paving(page))
    if isinstance(lines, Walls) and isinstance(backdrop := lines.backdrop, Backdrop):
        backdrop = backdrop._replace(doors=())
        if is_on_panel(slot.entry):
            backdrop = backdrop._replace(floor=paths.PathData())
            pen = pen if backdrop.art else pen._replace(accent=None, shade=WHITE)
        lines = lines._replace(backdrop=backdrop)
    guides: list[Mark] = [Path(diagram.tokens.guides, stroke=Stroke(PALE, THINNEST), at=at)]
    return guides * bool(diagram.tokens.guides) + lines.marks(at, pen, False)


def _ends(page: ScenePage, slot: Slot) -> list[Mark]:
    """The markers, with arrows as bold as those of any scene."""
    at, bold = slot.fitted.at._replace(scale=1), Stroke(page.pointer, _SHAFT * slot.fitted.arrow, "square")
    shafts = (paths.curve(*map(at.point, one.arrow.shaft)) for one in slot.fitted.markers if one.arrow)
    marks = marker_marks(page.design, slot.fitted, slot.entry.pair, page.pointer)
    return marks + [Path(shaft, stroke=bold) for shaft in shafts]


def _puzzle(design: Design, slot: Slot, sheet: Box | None = None) -> list[Mark]:
    page, at = page_of(design, slot, sheet), slot.fitted.at
    tokens = token_marks(design, slot.entry, at, pen_for(design, slot.entry, at.scale, answer=False), answer=False)
    return scenery_marks(page, slot) + _walls(page, slot) + tokens + _ends(page, slot)


def _marks(design: Design, slot: Slot) -> list[Mark]:
    return _puzzle(design, slot) if slot.entry.order.scene and not slot.answer else BARE.marks(design, slot)


def _off_page(design: Design, slot: Slot, sheet: Box) -> list[Mark]:
    return _puzzle(design, slot, sheet) if slot.entry.order.scene else []


def _layers(design: Design, slot: Slot, options: LayerOptions, sheet: Box) -> tuple[list[Mark], list[Mark]]:
    if not (slot.entry.order.scene and options.ground):
        return BARE.layers(design, slot, options, sheet)
    shown = slot if options.markers else slot._replace(fitted=slot.fitted._replace(markers=()))
    page, (_, answer) = page_of(design, shown), BARE.layers(design, slot, options._replace(markers=False), sheet)
    return _puzzle(design, shown), scenery_marks(page, shown) + answer + _ends(page, shown)


PAINTING = Painting(_marks, _layers, off_page=_off_page, seconds=0.02)
