"""The five kinds of path, each as bands under the road and markings on it."""

from collections.abc import Callable
from typing import NamedTuple

from bookbuilder.base.geometry import Transform
from bookbuilder.catalog.colors import WHITE, Ink
from bookbuilder.figures.lanes import Lanes
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke

VERGE = 0.17  # in road widths, on each side
_ROOM_FOR_OUTLINE = 20  # points: beside a narrower road, more black lines would only confuse


class RoadInks(NamedTuple):
    verge: Ink
    glow: Ink  # a lighter verge
    road: Ink
    marking: Ink


class _Layers(NamedTuple):
    """Widths and dashes are in road widths."""

    verge: Callable[[RoadInks], Ink]
    bumps: float = 0  # how far apart the stones or puffs are that the verge is made of
    marking: tuple[float, tuple[float, ...]] | None = None


_KINDS = {
    "lane": _Layers(lambda inks: inks.verge),
    "stream": _Layers(lambda inks: inks.glow, marking=(0.07, (0.5, 0.22, 0.12, 1.7))),
    "tunnel": _Layers(lambda inks: inks.verge, bumps=0.72),
    "street": _Layers(lambda inks: inks.glow, marking=(0.09, (0.55, 0.6))),
    "star-trail": _Layers(lambda inks: inks.glow, marking=(0.17, (0.001, 0.85))),
}


def road_marks(lanes: Lanes, kind: str, at: Transform, pen: Pen, inks: RoadInks) -> list[Mark]:
    layers, road = _KINDS[kind], lanes.width * at.scale
    verge, further = layers.verge(inks), pen.weight + VERGE * road

    def along_middles(ink: Ink, width: float, dashes: tuple[float, ...]) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(lanes.middles, stroke=line, at=at, shared=lanes.land.box)

    marks = lanes.band(at, verge, further * (0.75 if layers.bumps else 1)) if verge != WHITE else []
    if layers.bumps:
        wide, dots = road + 2.5 * further, (0.001, layers.bumps)
        if verge == WHITE and road > _ROOM_FOR_OUTLINE:
            marks.append(along_middles(pen.wall, wide + 2 * THINNEST, dots))
        marks.append(along_middles(verge, wide, dots))
    marks += lanes.band(at, pen.wall, pen.weight) + lanes.band(at, inks.road, 0)
    if layers.marking:
        marks.append(along_middles(inks.marking, layers.marking[0] * road, layers.marking[1]))
        marks.append(Path(lanes.clearings, inks.road, at=at))
    return marks + lanes.crossings(at, pen, inks.road)
