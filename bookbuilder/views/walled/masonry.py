"""Paints walls that are built: flat ones, with or without battlements, and those of single blocks."""

from collections.abc import Iterable
from itertools import chain, pairwise
from math import sqrt

from bookbuilder.art import paths
from bookbuilder.base.geometry import clamped
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.page import DOT
from bookbuilder.views.walled.strokes import Line, WallStroker
from bookbuilder.views.walled.walls import Station, station_on, xy

# In widths of a wall's top.
_MERLON, _MERLON_IF_ROUND, _MERLONS_APART = 0.8, 0.74, 1.6  # by a round end, the corners of a wider one would stick out
_MERLON_STEP, _BLOCK_STEP = 0.075, 0.14  # from one stroke to the next one up
_LEAST_BLOCK, _LEAST_INLAY = 0.5, 0.7  # so much must have room
_BEVEL = 0.07  # the front and left edges of a top, which the light catches
_DRIP = 0.56
_PIPING, _WAVE, _SWING = 0.17, 0.85, 0.63  # the width of a piped line, the length of its waves, and its handles' reach
_CORD, _CORDS = 0.075, (0.28, 0.72)  # its width; how far along a slab each is
_GRAINS = ((0.5, 0.35, 0.25, 0.6), (0.2, 0.5, 0.55, 0.4, 0.3, 0.7))  # dashes and gaps
_GRAIN_APART, _STALK = 0.38, 0.04  # its rows; the weight of its strokes
_CORE = 0.55  # the width of the dark wall behind blocks, which closes the chinks between them
_BENT = 0.1  # radians: the tint of a slab that turns more would cut across its outline
_TINTS = ("top", "top", "top+", "top-")  # of slabs


def _courses(tool: WallStroker) -> list[Mark]:
    """The face in courses of blocks, each half a block on from the last. A low face has fewer, of larger blocks."""
    material, inks, walls, marks = tool.material, tool.inks, tool.walls, list[Mark]()
    courses = int(clamped((tool.high - tool.low) // tool.room, 1, material.courses))
    rise, block = (tool.high - tool.low) / courses, material.block * sqrt(material.courses / courses)
    mortar, joints = inks.line(material.mortar), list[Line]()
    for course in range(courses):
        foot = tool.low + course * rise
        if course:
            marks.append(tool.stroke(mortar, tool.inner, 1j * (foot - tool.fine / 2)))
            marks += tool.swept(inks.fill("face"), tool.inner, foot + tool.fine / 2, foot + rise)
        is_odd = (courses - course) % 2
        stations = walls.stations(block) if is_odd else chain(walls.stations(block, 0), walls.run_ons)
        joints += tool.down_face(stations, foot, foot + rise)
    return [*marks, tool.lines(mortar, joints)] if tool.has_room(block) else marks


def _grain(tool: WallStroker, color: str, middle: complex, aside: complex) -> list[Mark]:
    """The grain of straw along a top or a face, as two rows of short strokes."""
    if not tool.material.grain or not tool.has_room(_GRAIN_APART):
        return []
    ink, half = tool.inks.line(color), aside * _GRAIN_APART * tool.inner / 2
    rows = zip((middle + half, middle - half), _GRAINS)
    return [
        tool.stroke(ink, _STALK * tool.top * tool.in_color, moved, (length * tool.top for length in dashes))
        for moved, dashes in rows
    ]


def _face_details(tool: WallStroker) -> list[Mark]:
    material, front = tool.material, -0.5j * tool.inner
    marks = (_courses(tool) if material.courses else []) + tool.hatching() + _grain(tool, "face--", front, 0.8j)
    if material.drips and tool.has_room(_DRIP / 1.5):
        width, rim = _DRIP * tool.top, tool.fine * (not tool.in_color)
        moved, dashes = 1j * tool.high + front + 0.1j * width, (DOT, 0.94 * width)
        marks += [tool.stroke(tool.edge, width + rim, moved, dashes)] if rim else []
        marks.append(tool.stroke(tool.inks.fill("trim"), width - rim, moved, dashes))
    return marks + tool.studs("face")


def _piping(tool: WallStroker) -> Mark:
    """A wavy line along the top."""
    waves = []
    for side in tool.walls.sides:
        count = max(round(side.width / (_WAVE * tool.top)), 1)
        points = [station_on(side, step / count).at + 1j * tool.high for step in range(count + 1)]
        swing = 1j * (points[-1] - points[0]) / side.width * _SWING * tool.top
        handles = ((a, a + (b - a) * 0.4 + swing, b - (b - a) * 0.4 - swing, b) for a, b in pairwise(points))
        waves.append([(xy(a), xy(b), xy(c), xy(d)) for a, b, c, d in handles])
    pen = Stroke(tool.inks.line("trim"), max(_PIPING * tool.top * tool.scale * tool.in_color, FINE_LINE))
    return Path(paths.cubics(waves), stroke=pen, at=tool.page.at)


def _top_details(tool: WallStroker) -> list[Mark]:
    material, high = tool.material, 1j * tool.high
    marks = _grain(tool, "face-", high, 1 + 1j)
    if material.piping and tool.has_room(_WAVE / 2):
        marks.append(_piping(tool))
    if material.inlay and tool.has_room(_LEAST_INLAY):
        width, *dashes = (share * tool.top for share in material.inlay)
        marks.append(tool.stroke(tool.inks.line("trim"), width * tool.in_color, high, dashes))
    return marks


def _slabs(tool: WallStroker) -> list[Mark]:
    """The top in slabs, some of them lighter or darker."""
    lift, marks = 1j * tool.high, list[Mark]()
    slabs = [(tool.dice.choice(_TINTS), a, b) for a, b in tool.walls.slabs(tool.material.slab, covers_joints=False)]
    for tint in _TINTS[2:] if tool.in_color else ():
        some = ((a.at + lift, b.at + lift) for its, a, b in slabs if its == tint and abs(a.way - b.way) < _BENT)
        marks.append(tool.lines(tool.inks.fill(tint), some, tool.inner * (1 - 2 * _BEVEL)))
    seams = {xy(end.at): end for _, a, b in slabs for end in (a, b)}
    return [*marks, tool.lines(tool.inks.line("face--"), tool.across_top(seams.values()))]


class _Blocks:
    """Blocks with round corners. Each is a smaller oblong with a broad stroke round it, which takes fewer bytes."""

    def __init__(self, tool: WallStroker, middles: Iterable[Line], width: float, rounding: float) -> None:
        """Each block lies between two points, and has that width. Both reach to the middle of its outline."""
        self.tool, self.radius, oblongs = tool, max(rounding * tool.top, tool.outline), []
        for a, b in middles:
            way = (b - a) / abs(b - a)
            inward, aside = way * min(self.radius, abs(b - a) / 2), 1j * way * (width / 2 - self.radius)
            oblongs.append(
                [xy(p) for p in (a + inward - aside, b - inward - aside, b - inward + aside, a + inward + aside)]
            )
        self.plan = paths.polylines(oblongs, "h")

    def _at(self, ink: Ink, heights: Iterable[float], grown: float) -> list[Mark]:
        page, scale = self.tool.page, self.tool.scale
        pen = Stroke(ink, (2 * self.radius + grown * self.tool.outline) * scale)
        return [Path(self.plan, ink, pen, page.at.moved(0, up * scale), page.land.box) for up in heights]

    def outlines(self, heights: Iterable[float]) -> list[Mark]:
        return self._at(self.tool.edge, heights, 1)

    def insides(self, ink: Ink, heights: Iterable[float]) -> list[Mark]:
        return self._at(ink, heights, -1)


def _merlons(tool: WallStroker) -> list[Mark]:
    """Blocks that stand on the top, at each corner and between."""
    width = (_MERLON if tool.is_square else _MERLON_IF_ROUND) * tool.top - tool.outline
    places = chain(tool.walls.corners, tool.walls.stations(_MERLONS_APART, 0))
    blocks = _Blocks(tool, ((at - way * width / 2, at + way * width / 2) for at, way in places), width, 0)
    heights, fill = tool.heights(tool.high, tool.face / 2, _MERLON_STEP * tool.top), tool.inks.fill
    sides = blocks.outlines(heights) + blocks.insides(fill("face"), heights)
    return sides + blocks.outlines(heights[-1:]) + blocks.insides(fill("top+"), heights[-1:])


def flat_marks(tool: WallStroker) -> list[Mark]:
    inks, inner, high = tool.inks, tool.inner, 1j * tool.high
    marks = tool.swept(tool.edge, tool.top, tool.low, tool.high)
    if tool.in_color and not tool.material.courses:
        marks += tool.swept(inks.fill("face-"), inner, tool.low, tool.low / 2)
        marks += tool.swept(inks.fill("face"), inner, tool.low / 2, tool.high) + _face_details(tool)
    elif tool.shows_face:
        marks += tool.swept(inks.fill("face"), inner, tool.low, tool.high) + _face_details(tool)
    if tool.in_color:
        marks.append(tool.stroke(inks.fill("top++"), inner, high))
        marks.append(tool.stroke(inks.fill("top"), (1 - 2 * _BEVEL) * inner, high + _BEVEL * inner * (1 + 1j)))
    else:
        marks += (tool.stroke(tool.edge, tool.top, high), tool.stroke(tool.blank, inner, high))
    if tool.material.slab and tool.has_room(min(tool.material.slab / 1.3, _LEAST_INLAY)):
        marks += _slabs(tool)
    return marks + _top_details(tool) + (_merlons(tool) if tool.has_merlons else []) + tool.studs("top", "joints")


def block_marks(tool: WallStroker) -> list[Mark]:
    """Blocks end to end, some of them lighter."""
    if not tool.has_room(_LEAST_BLOCK):
        return flat_marks(tool)
    inks, material, heights = tool.inks, tool.material, tool.heights(tool.low, tool.high, _BLOCK_STEP * tool.top)
    tinted, cords = dict[str, list[Line]](), list[Station]()
    for (a, way), (b, _) in tool.walls.slabs(material.slab, covers_joints=True):
        tinted.setdefault(tool.dice.choice(_TINTS[:-1]) if tool.in_color else "top", []).append((a, b))
        cords += (Station(a + (b - a) * share, way) for share in _CORDS)
    cords *= material.bands and tool.has_room(_CORDS[0] * material.slab)
    sorts = {tint: _Blocks(tool, some, tool.top - tool.outline, material.rounding) for tint, some in tinted.items()}
    marks = tool.swept(tool.edge, _CORE * tool.inner, tool.low, tool.high)
    marks += (mark for blocks in sorts.values() for mark in blocks.outlines(heights))
    cord, weight = inks.line("accent"), _CORD * tool.top * tool.in_color
    if tool.shows_face:
        for tint, blocks in sorts.items():
            marks += blocks.insides(inks.fill("face" if tint == "top+" else "face-"), heights)
        marks += (*_face_details(tool), tool.lines(cord, tool.down_face(cords, tool.low, tool.high), weight))
    for tint, blocks in sorts.items():
        marks += blocks.outlines(heights[-1:]) + blocks.insides(inks.fill(tint), heights[-1:])
    return [*marks, *_top_details(tool), tool.lines(cord, tool.across_top(cords), weight), *tool.studs("top")]
