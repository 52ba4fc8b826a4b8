"""Makes a panel a thing of its scene, such as a flower bed or a raft. data/borders.toml explains its border."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Box, Point, Transform, along, convex_hull, heading
from bookbuilder.base.lines import evenly, length_of
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.page import DOT, ScenePage
from bookbuilder.views.shaped.placing import BORDER

# In widths of the band.
_TUFT, _TUFTS_APART, _LIT, _STUD, _STUDS_APART, _SHADOW = 1.25, 0.8, 0.5, 1.3, 4.2, 0.25
_LEAST_IN_BLACK = 13  # points: a smaller stud would be a blot
_CORNERS = 24  # of a circle that rounds the border


class PanelBorder(NamedTuple):
    grounds: str
    color: str
    floor: str
    block: float = 0
    other: str = ""
    studs: str = ""


@cache
def border_on(ground: str) -> PanelBorder:
    every = [PanelBorder(**keys) for keys in toml("borders").values()]
    return next((one for one in every if ground in one.grounds.split()), every[0])


def grown(hull: Sequence[Point], by: float) -> tuple[Point, ...]:
    return convex_hull(along(point, heading(n / _CORNERS), by) for point in hull for n in range(_CORNERS))


def border_marks(page: ScenePage, hull: Sequence[Point], fitted: Fit, gates: Sequence[Box]) -> list[Mark]:
    """The border round a hull that is given in points. No stud lies on any of the `gates`."""
    border, look, width = border_on(page.scene.ground), page.look, BORDER * fitted.arrow
    middle = grown(hull, width / 2)
    line, edge, length = paths.fine(paths.polygon(middle)), look.line("contour"), length_of([*middle, middle[0]])

    def step(widths: float) -> float:
        """About that length, so that an even number go round."""
        return length / (2 * max(round(length / (2 * widths * width)), 1))

    band = Stroke(look.fill(border.color), width)
    if border.block:
        block, flat = step(border.block), band._replace(cap="butt")
        inner = [flat._replace(ink=look.fill(border.other), dash=(block, block))] * look.is_colored
        inner.append(flat._replace(ink=edge, dash=(FINE_LINE, block - FINE_LINE)))
    else:
        band = band._replace(width=_TUFT * width, dash=(DOT, step(_TUFTS_APART) - DOT))
        inner = [band._replace(ink=look.fill(border.color + "+"), width=_LIT * width)] * look.is_colored
    outer = band._replace(ink=edge, width=band.width + 2 * FINE_LINE)
    fall = Transform(1, _SHADOW * width / 2, -_SHADOW * width)
    marks: list[Mark] = [Path(line, None, outer._replace(ink=look.fill("dark-")), fall)] * look.is_colored
    marks += (Path(line, None, pen) for pen in (outer, band, *inner))
    box = Box.at((0, 0), size := round(_STUD * width, 1))
    studs = [
        Symbol((name, look, size, variant), drawing_marks(DRAWINGS[name], look, box, variant), box.inset(-size))
        for variant in range(3)
        for name in border.studs.split() * (look.is_colored or size > _LEAST_IN_BLACK)
    ]
    outside = grown(hull, size / 2)
    spots = evenly([*outside, outside[0]], round(length / step(_STUDS_APART)))[1:]
    places = (spot for spot in spots if not any(map(box.moved(*spot).overlaps, gates)))
    return marks + [Stamp(stud, Transform(1, round(x, 1), round(y, 1))) for (x, y), stud in zip(places, cycle(studs))]
