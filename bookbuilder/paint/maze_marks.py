"""What every view paints a maze with: its pen, and the markers at its ends."""

from collections.abc import Sequence

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, clamped
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, MID, WHITE, Ink
from bookbuilder.config.keys.assets import Pair
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.markers import Marker
from bookbuilder.diagrams.style import THINNEST, Pen, boldest_route
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.paint.pictures import picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing import legibility
from bookbuilder.plan.placing.legibility import LEADING
from bookbuilder.typeset.lines import Typeface

# For an answer's route.
_PALEST_ROUTE, _DEEPER = 0.6, 0.16  # in lightness; the black that a paler one gets, to stand out from the walls
_FINE, _OF_CLEAR_WAY = (
    2.2,
    (0.7, 0.95),
)  # a route is at least so many points, as far as these shares of an opening allow
_OF_LANE, _OF_MAZE, _BOLDEST = 0.52, 1 / 42, 9  # the most that a route may be: two shares, and points
_AMONG_TOKENS, _OF_STRAND = 0.2, 0.52  # of the clear way, if it has tokens; of its own lane, if it turns back
_EMBLEMS = {"cross", "+", "➕", "crescent", "🌙"}
# For markers.
_MARKER_SHAFT = 0.24  # its weight, in lengths of the arrow's head
_START_DOT, _RING, _LABEL = (
    0.3,
    0.07,
    0.7,
)  # of a marker's box: a dot's radius, and the weight of a label's ring and its type


def _route_weight(diagram: Diagram, scale: float, wall: float) -> float:
    """The weight of an answer's line. In a fine maze it fills the openings, but runs side by side stay apart."""
    clear, size = scale * diagram.opening - wall, scale * diagram.bounds.longer_side
    lane = scale * diagram.lane
    in_opening = clamped(_FINE, _OF_CLEAR_WAY[0] * clear, _OF_CLEAR_WAY[1] * clear)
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
    weight = legibility.wall_weight(design, entry, scale, answer)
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


def _end_sign(design: Design, marker: Marker, box: Box, pair: Pair | None, ink: Ink) -> list[Mark]:
    size = box.width
    if not size:
        return []
    if label := marker.label:
        ring = Stroke(ink, max(THINNEST, _RING * size))
        text = centered(design.type.tag.face, [label], box.center, _LABEL * size / len(label), BLACK)
        return [Path(paths.circle(box.center, (size - ring.width) / 2), WHITE, ring), *text]
    if not pair:
        symbol = paths.star(box.center, size / 2) if marker.is_finish else paths.circle(box.center, _START_DOT * size)
        return [Path(symbol, ink)]
    across = marker.gate[0] - marker.box.center[0]
    return picture(design, pair.finish if marker.is_finish else pair.start, box, facing=(across > 0) - (across < 0))


def answer_marks(design: Design, fitted: Fit, route: Stroke) -> list[Mark]:
    """Each route's way in from its dot or label, and out to its star or label."""
    marks, at = list[Mark](), fitted.at._replace(scale=1)
    for marker in fitted.markers:
        box = at.box(marker.box)
        if marker.outward:
            marks.append(Path(paths.line(at.point(marker.gate), box.center), stroke=route))
        marks += _end_sign(design, marker, box, None, route.ink)
    return marks


def marker_marks(design: Design, fitted: Fit, pair: Pair | None, ink: Ink) -> list[Mark]:
    """An arrow in from the sign of each start, and an arrow out to that of each finish."""
    marks, head = list[Mark](), fitted.arrow
    at, shaft = fitted.at._replace(scale=1), Stroke(ink, max(THINNEST, _MARKER_SHAFT * head))
    for marker in fitted.markers:
        marks += _end_sign(design, marker, at.box(marker.box), pair, ink)
        if word := marker.word and at.box(marker.word):
            marks += design.type.tag.label(design.words["finish" if marker.is_finish else "start"], word, ink=ink)
            if not marker.outward:  # the word for a room stands under the maze, after a copy of its sign
                copy = Box.at((word.left - 0.7 * word.height, word.center[1]), word.height)
                marks += _end_sign(design, marker, copy, pair, ink)
        if arrow := marker.arrow:
            marks.append(Path(paths.arrowhead(at.point(arrow.tip), arrow.heading, head), ink))
            marks.append(Path(paths.curve(*map(at.point, arrow.shaft)), stroke=shaft))
    return marks


def centered(face: Typeface, lines: Sequence[str], center: Point, size: float, ink: Ink) -> list[Mark]:
    """Lines that are centered on the height of digits. Those of a sum end under each other."""
    shaped, (x, y) = [face.line(line) for line in lines], center
    top = y + size * (LEADING * (len(lines) - 1) - face.digit_height) / 2
    widest, in_column = max(line.ink.width for line in shaped), lines[0].isdigit() and lines[-1][-1:].isdigit()
    lefts = [(widest / 2 - line.ink.right) if in_column else -line.ink.center[0] for line in shaped]
    return [
        Text(line, x + size * left, top - size * LEADING * n, size, ink, source=text)
        for n, (text, line, left) in enumerate(zip(lines, shaped, lefts))
    ]
