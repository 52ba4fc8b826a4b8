"""The arrows at a maze's ends, and the dot, star or picture beside each."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.config.keys.pictures import Pair
from bookbuilder.diagrams.ends.arrows import SHAFT
from bookbuilder.diagrams.ends.markers import Fit, Marker
from bookbuilder.diagrams.pen import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import picture
from bookbuilder.plan.design import Design


def _symbol(design: Design, marker: Marker, box: Box, pair: Pair | None, ink: Ink) -> list[Mark]:
    if not box.width:
        return []
    if not pair:
        radius = box.width / 2
        return [
            Path(paths.star(box.center, radius) if marker.is_finish else paths.circle(box.center, 0.6 * radius), ink)
        ]
    across = marker.gate[0] - marker.box.center[0]
    return picture(design, pair.finish if marker.is_finish else pair.start, box, facing=(across > 0) - (across < 0))


def _word(design: Design, marker: Marker, box: Box, pair: Pair | None, ink: Ink) -> list[Mark]:
    marks = design.type.tag.label(design.words["finish" if marker.is_finish else "start"], box, ink=ink)
    if marker.outward:
        return marks
    key = Box.at((box.left - 0.7 * box.height, box.center[1]), box.height)
    return marks + _symbol(design, marker, key, pair, ink)


def answer_marks(design: Design, fitted: Fit, route: Stroke) -> list[Mark]:
    """The route's way in from a dot, and out to a star."""
    marks, (_, dx, dy) = list[Mark](), fitted.at
    for marker in fitted.markers:
        box = marker.box.moved(dx, dy)
        if marker.outward:
            marks.append(Path(paths.line((marker.gate[0] + dx, marker.gate[1] + dy), box.center), stroke=route))
        marks += _symbol(design, marker, box, None, route.ink)
    return marks


def marker_marks(design: Design, fitted: Fit, pair: Pair | None, ink: Ink) -> list[Mark]:
    """An arrow in from a dot or the first picture, and an arrow out to a star or the second."""
    marks, head = list[Mark](), fitted.arrow
    at, shaft = fitted.at._replace(scale=1), Stroke(ink, max(THINNEST, SHAFT * head))
    for marker in fitted.markers:
        marks += _symbol(design, marker, at.box(marker.box), pair, ink)
        marks += _word(design, marker, at.box(marker.word), pair, ink) if marker.word else ()
        if arrow := marker.arrow:
            marks.append(Path(paths.arrowhead(at.point(arrow.tip), arrow.heading, head), ink))
            marks.append(Path(paths.curve(*map(at.point, arrow.shaft)), stroke=shaft))
    return marks
