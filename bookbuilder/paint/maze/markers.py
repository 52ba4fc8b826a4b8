"""The arrows at a maze's ends, and the dot, star, picture or label beside each."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK, WHITE, Ink
from bookbuilder.config.keys.pictures import Pair
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.markers import Marker
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze.tokens import centered
from bookbuilder.paint.pictures import picture
from bookbuilder.plan.design import Design

_SHAFT = 0.24  # its weight, in lengths of the arrow's head
_DOT, _RING, _LABEL = 0.3, 0.07, 0.7  # of a marker's box: a dot's radius, and the weight of a label's ring and its type


def _sign(design: Design, marker: Marker, box: Box, pair: Pair | None, ink: Ink) -> list[Mark]:
    size = box.width
    if not size:
        return []
    if label := marker.label:
        ring = Stroke(ink, max(THINNEST, _RING * size))
        text = centered(design.type.tag.face, [label], box.center, _LABEL * size / len(label), BLACK)
        return [Path(paths.circle(box.center, (size - ring.width) / 2), WHITE, ring), *text]
    if not pair:
        symbol = paths.star(box.center, size / 2) if marker.is_finish else paths.circle(box.center, _DOT * size)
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
        marks += _sign(design, marker, box, None, route.ink)
    return marks


def marker_marks(design: Design, fitted: Fit, pair: Pair | None, ink: Ink) -> list[Mark]:
    """An arrow in from the sign of each start, and an arrow out to that of each finish."""
    marks, head = list[Mark](), fitted.arrow
    at, shaft = fitted.at._replace(scale=1), Stroke(ink, max(THINNEST, _SHAFT * head))
    for marker in fitted.markers:
        marks += _sign(design, marker, at.box(marker.box), pair, ink)
        if word := marker.word and at.box(marker.word):
            marks += design.type.tag.label(design.words["finish" if marker.is_finish else "start"], word, ink=ink)
            if not marker.outward:  # the word for a room stands under the maze, after a copy of its sign
                copy = Box.at((word.left - 0.7 * word.height, word.center[1]), word.height)
                marks += _sign(design, marker, copy, pair, ink)
        if arrow := marker.arrow:
            marks.append(Path(paths.arrowhead(at.point(arrow.tip), arrow.heading, head), ink))
            marks.append(Path(paths.curve(*map(at.point, arrow.shaft)), stroke=shaft))
    return marks
