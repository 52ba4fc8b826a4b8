"""The pen that a maze is drawn with on a page."""

from bookbuilder.base.geometry import clamped
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, MID, WHITE, Ink
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.style import Pen, boldest_route
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.tokens import wall_weight

_PALEST_ROUTE, _DEEPER = 0.6, 0.16  # in lightness; the black that a paler one gets, to stand out from the walls
_FINE, _OF_OPENING = 2.2, (0.7, 0.95)  # a route is at least so many points, as far as these shares of an opening allow
_OF_LANE, _OF_MAZE, _BOLDEST = 0.52, 1 / 42, 9  # the most that a route may be: two shares, and points
_AMONG_TOKENS, _OF_STRAND = 0.2, 0.52  # of the clear way, if it has tokens; of its own lane, if it turns back
_EMBLEMS = {"cross", "+", "➕", "crescent", "🌙"}


def _route_weight(diagram: Diagram, scale: float, wall: float) -> float:
    """The weight of an answer's line. In a fine maze it fills the openings, but runs side by side stay apart."""
    clear, size = scale * diagram.opening - wall, scale * diagram.bounds.longer_side
    lane = scale * diagram.lane
    in_opening = clamped(_FINE, _OF_OPENING[0] * clear, _OF_OPENING[1] * clear)
    weight = min(in_opening, boldest_route(lane), _OF_LANE * lane, _OF_MAZE * size, _BOLDEST)
    if diagram.tokens.are_any:
        weight = min(weight, _AMONG_TOKENS * clear, _OF_STRAND * scale * diagram.tokens.strand_gap or weight)
    return weight


def crayon_ink(design: Design) -> Ink:
    """The ink for the route of an example, whose walls are as dark as a puzzle's."""
    return COLORS["red"] if design.inks.in_color else MID


def pen_for(design: Design, entry: Entry, scale: float, answer: bool) -> Pen:
    """The pen for a puzzle, or for its answer, in which the route is the only thing in full ink."""
    style, diagram = entry.order.style, entry.diagram
    weight = wall_weight(design, entry, scale, answer)
    pen = Pen(weight, entry.rounded, own_wall=style.wall_color, own_fill=style.fill_color)
    if not answer:
        # Letters and names take the theme's colors in turn, or an alphabet would be all in one.
        color = entry.chapter
        if diagram.shape and diagram.shape.kind == "text" and not style.wall_color:
            color += sum(map(ord, diagram.shape.name))
        accent = design.inks.accent(color) if design.inks.in_color else None
        shade = style.fill_color or design.inks.shade(color)
        return pen._replace(shade=shade, wall=style.wall_color or BLACK, accent=accent)
    # A hidden picture is filled with the route's ink, and a red cross or crescent is a protected emblem.
    is_emblem = (hidden := entry.order.recipe.hidden) and hidden.name in _EMBLEMS
    accent = COLORS["blue"] if design.inks.in_color and is_emblem else design.inks.accent(entry.chapter)
    route = style.route_color or (accent.shade(_DEEPER) if accent.lightness > _PALEST_ROUTE else accent)
    return pen._replace(route=route, shade=WHITE, wall=LIGHT, route_weight=_route_weight(diagram, scale, weight))
