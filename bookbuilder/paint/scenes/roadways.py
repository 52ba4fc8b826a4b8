"""The five kinds of path, each as a verge beside the road and markings on it."""

from typing import NamedTuple

from bookbuilder.catalog.colors import WHITE, Ink, grey, luma
from bookbuilder.catalog.palettes import PAPER, lightened, mixed
from bookbuilder.catalog.scenes import Color
from bookbuilder.diagrams.pen import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.scenes.view import View
from bookbuilder.scenery.paints import ink_of

VERGE = 0.17  # in road widths, on each side
_LIGHTEST = 0.12  # in black ink a road is tinted, so that no gap is taken for one
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this


class _Kind(NamedTuple):
    """Lengths are road widths."""

    light_verge: bool
    bumps: float = 0  # how far apart the stones are that its verge is made of
    marking: float = 0  # its weight
    dashes: tuple[float, ...] = ()
    hue: Color | None = None  # of the marking, if not the ground's


_KINDS = {
    "lane": _Kind(False),
    "stream": _Kind(True, marking=0.1, dashes=(0.9, 0.2, 0.001, 0.2, 0.001, 1.3), hue=(90, 180, 230)),
    "tunnel": _Kind(False, bumps=0.72),
    "street": _Kind(True, marking=0.09, dashes=(0.55, 0.6)),
    "star-trail": _Kind(True, marking=0.17, dashes=(0.001, 0.85), hue=(255, 200, 40)),
}


def _inks(view: View, kind: _Kind) -> list[Ink]:
    """For the verge, the road and its markings."""
    if not view.look.in_color:
        return [WHITE, grey(max(_LIGHTEST, view.design.page.printer.lightest_grey + 0.02)), WHITE]
    colors = view.look.colors
    deeper = lightened(mixed(colors.road, kind.hue or colors.dark, 0.5), _MARKING)
    marking = PAPER if luma(*colors.road) < _PALE_ROAD else deeper
    verge = colors.light if kind.light_verge else colors.dark
    return [ink_of(verge), ink_of(colors.road), ink_of(marking)]


def road_marks(view: View) -> list[Mark]:
    lanes, at, pen, kind = view.lanes, view.at, view.pen, _KINDS[view.scene.path]
    (verge, surface, marking), road = _inks(view, kind), lanes.width * at.scale
    further = pen.weight + VERGE * road

    def dashed(ink: Ink, width: float, *dashes: float) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(lanes.middles, stroke=line, at=at, shared=lanes.land.box)

    marks = lanes.band(at, verge, further * (0.75 if kind.bumps else 1)) if view.look.in_color else []
    if kind.bumps and view.look.in_color:
        marks.append(dashed(verge, road + 2.3 * further, 0.001, kind.bumps))
    marks += lanes.band(at, pen.wall, pen.weight) + lanes.band(at, surface, 0)
    if kind.marking:
        bare = Path(lanes.fillets, stroke=Stroke(surface, 0.9 * road), at=at, shared=lanes.land.box)  # a fork has none
        marks += (dashed(marking, kind.marking * road, *kind.dashes), bare, Path(lanes.clearings, surface, at=at))
    return marks + lanes.crossings(at, pen, surface)
