"""Paints a bare maze over its scene. Its answer is the bare one."""

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import PALE, WHITE, Ink
from bookbuilder.diagrams.backdrop import Backdrop
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.diagrams.styles.walls import Walls
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.samples import small_wall_weight
from bookbuilder.paint.layers import LayerOptions, layer_tokens
from bookbuilder.paint.maze_marks import marker_marks, pen_for
from bookbuilder.paint.token_marks import token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.views import Painting, Pictured
from bookbuilder.views.bare.painting import PAINTING as BARE
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import ground_color, route_ink
from bookbuilder.views.shaped.placing import PLACING, is_on_panel
from bookbuilder.views.shaped.scenery import page_of, paving, scenery_marks

_SHAFT = 0.42  # an arrow's weight, in lengths of its head
# On a cover.
_LEAST_FOR_ENDS = 120  # points: in a smaller frame, markers would dwarf the maze
_SMALL_MARGIN, _SMALL_ARROW = 0.11, 0.04  # of such a frame; a panel's border is measured by the second


def _walls(page: ScenePage, slot: Slot, crayon: Ink | None) -> list[Mark]:
    """The maze, whose floor does not fade at its openings. A name is white, on the plaque that its panel gives it."""
    diagram, at, lines = slot.entry.diagram, slot.fitted.at, slot.entry.diagram.linework
    pen = pen_for(page.design, slot.entry, at.scale, answer=False)._replace(paper=paving(page), route=crayon)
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
    marks = marker_marks(page.design, slot.fitted, slot.entry.shown_pair, page.pointer)
    return marks + [Path(shaft, stroke=bold) for shaft in shafts]


def _puzzle(design: Design, slot: Slot, sheet: Box | None = None, crayon: Ink | None = None) -> list[Mark]:
    page, at = page_of(design, slot, sheet), slot.fitted.at
    tokens = token_marks(design, slot.entry, at, pen_for(design, slot.entry, at.scale, answer=False), answer=False)
    return scenery_marks(page, slot) + _walls(page, slot, crayon) + tokens + _ends(page, slot)


def _marks(design: Design, slot: Slot) -> list[Mark]:
    return _puzzle(design, slot) if slot.entry.order.scene and not slot.answer else BARE.marks(design, slot)


def _off_page(design: Design, slot: Slot, sheet: Box) -> list[Mark]:
    return _puzzle(design, slot, sheet) if slot.entry.order.scene else []


def _layers(design: Design, slot: Slot, options: LayerOptions, sheet: Box) -> tuple[list[Mark], list[Mark]]:
    if not (slot.entry.order.scene and options.ground):
        return BARE.layers(design, slot, options, sheet)
    shown = slot if options.markers else slot._replace(fitted=slot.fitted._replace(markers=()))
    page, ink = page_of(design, shown), route_ink(design, slot.entry)
    pen = pen_for(design, slot.entry, slot.fitted.at.scale, answer=False)._replace(route=ink)
    solved = _walls(page, shown, ink) + layer_tokens(design, shown, pen)
    return _puzzle(design, shown), scenery_marks(page, shown) + solved + _ends(page, shown)


def _on_cover(design: Design, entry: Entry, frame: Box, sheet: Box, crayon: Ink | None) -> list[Mark]:
    if (size := min(frame.width, frame.height)) < _LEAST_FOR_ENDS:
        fitted = Fit(
            Transform.fitting(entry.diagram.bounds, frame.inset(_SMALL_MARGIN * size)), (), _SMALL_ARROW * size
        )
    else:
        fitted = PLACING.fit(design, entry, frame)
    weight = small_wall_weight(entry, fitted.at, pen_for(design, entry, fitted.at.scale, answer=False).weight)
    style = entry.order.style.model_copy(update={"wall_weight": weight})
    slot = Slot(entry._replace(order=entry.order._replace(style=style)), False, frame, (), frame, None, fitted, frame)
    return _puzzle(design, slot, None if sheet == frame else sheet, crayon)


_PICTURED = Pictured(_on_cover, ground_color, needs_scene=True)
PAINTING = Painting(_marks, _layers, pictured=_PICTURED, off_page=_off_page, seconds=0.02)
