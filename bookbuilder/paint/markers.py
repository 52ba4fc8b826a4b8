"""The arrows at a maze's ends, and the dot, star or picture beside each."""

from bookbuilder.base.geometry import along
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.config.assets import Pair
from bookbuilder.figures.markers import Fit
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, mirrored
from bookbuilder.paint.pictures import picture
from bookbuilder.plan.design import Design


def marker_marks(design: Design, fitted: Fit, pair: Pair | None, ink: Ink = BLACK) -> list[Mark]:
    """An arrow in from a dot or the first picture, and an arrow out to a star or the second."""
    marks: list[Mark] = []
    head, (_, dx, dy) = fitted.arrow, fitted.at
    shaft = Stroke(ink, max(THINNEST, 0.24 * head))
    for gate, outward, box, toward, is_finish in fitted.markers:
        box = box.moved(dx, dy)
        if pair:
            drawn = picture(design, pair.finish if is_finish else pair.start, box)
            # Most of the font's creatures look left: turn the first to look at its arrow.
            turn = not is_finish and box.center[0] < gate[0] + dx and isinstance(pair.start, str)
            marks += [mirrored(drawn, box.center[0])] if turn else drawn
        else:
            symbol = paths.star(box.center, box.width / 2) if is_finish else paths.circle(box.center, 0.3 * box.width)
            marks.append(Path(symbol, ink))
        if not outward:
            continue
        near = along((gate[0] + dx, gate[1] + dy), outward, 0.3 * head)
        if toward:
            far, onward = along(box.center, toward, -box.width / 2 - 0.4 * head), toward
        else:
            far, onward = along(box.center, outward, -(0.95 if is_finish else 0.4) * head), outward
        if is_finish:
            marks.append(Path(paths.arrowhead(far, onward, head), ink))
            far = along(far, onward, -0.9 * head)
        else:
            marks.append(Path(paths.arrowhead(near, (-outward[0], -outward[1]), head), ink))
            near = along(near, outward, 0.9 * head)
        rise = (far[0] - near[0]) * outward[0] + (far[1] - near[1]) * outward[1]
        run = (far[0] - near[0]) * onward[0] + (far[1] - near[1]) * onward[1]
        marks.append(
            Path(paths.curve(near, along(near, outward, 0.6 * rise), along(far, onward, -0.6 * run), far), stroke=shaft)
        )
    return marks
