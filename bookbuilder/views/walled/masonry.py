"""Paints walls that are built: flat ones, with or without battlements, and those of single blocks."""

from collections.abc import Iterable
from itertools import chain, pairwise
from math import sqrt

from bookbuilder.base.geometry import Point, clamped, convex_hull
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.walled.trowel import DOT, Trowel
from bookbuilder.views.walled.walls import Station, station_on, xy

# In widths of a wall's top.
_MERLON, _MERLONS_APART = 0.8, 1.6
_BEVEL = 0.07  # the front and left edges of a top, which the light catches
_DRIP = 0.56
_PIPING, _WAVE, _SWING = 0.17, 0.85, 0.42  # the width of a piped line, the length of its waves, and its handles' reach
_CORD, _CORDS = 0.075, (0.28, 0.72)  # its width; how far along a slab each is
_GRAINS = ((0.5, 0.35, 0.25, 0.6), (0.2, 0.5, 0.55, 0.4, 0.3, 0.7))  # dashes and gaps
_GRAIN_APART = 0.38
_CORE = 0.55  # the width of the dark wall behind blocks, which closes the chinks between them
_BENT = 0.1  # radians: the tint of a slab that turns more would cut across its outline
_TINTS = ("top", "top", "top+", "top-")  # of slabs


def _courses(tool: Trowel) -> list[Mark]:
    """The face in courses of blocks, each half a block on from the last. A low face has fewer, of larger blocks."""
    material, stuff, walls, marks = tool.material, tool.stuff, tool.walls, list[Mark]()
    courses = int(clamped((tool.high - tool.low) // tool.room, 1, material.courses))
    rise, block = (tool.high - tool.low) / courses, material.block * sqrt(material.courses / courses)
    mortar, joints = stuff.line(material.mortar), list[tuple[complex, complex]]()
    for course in range(courses):
        foot = tool.low + course * rise
        if course:
            marks.append(tool.stroke(mortar, tool.inner, 1j * (foot - tool.fine / 2)))
            marks += tool.swept(stuff.fill("face"), tool.inner, foot + tool.fine / 2, foot + rise)
        is_odd = (courses - course) % 2
        stations = walls.stations(block) if is_odd else chain(walls.stations(block, 0), walls.run_ons)
        joints += tool.down_face(stations, foot, foot + rise)
    return [*marks, tool.lines(mortar, joints)] if tool.has_room(block) else marks


def _grain(tool: Trowel, color: str, middle: complex, aside: complex) -> list[Mark]:
    """Two rows of short strokes."""
    if not tool.material.grain or not tool.has_room(_GRAIN_APART):
        return []
    ink, half = tool.stuff.line(color), aside * _GRAIN_APART * tool.inner / 2
    rows = zip((middle + half, middle - half), _GRAINS)
    return [tool.stroke(ink, 0, moved, (length * tool.top for length in dashes)) for moved, dashes in rows]


def _face_details(tool: Trowel) -> list[Mark]:
    material, front = tool.material, -0.5j * tool.inner
    marks = (_courses(tool) if material.courses else []) + tool.hatching() + _grain(tool, "face--", front, 0.8j)
    if material.drips and tool.has_room(_DRIP / 1.5):
        width, rim = _DRIP * tool.top, tool.fine * (not tool.in_color)
        moved, dashes = 1j * tool.high + front + 0.1j * width, (DOT, 0.94 * width)
        marks += [tool.stroke(tool.edge, width + rim, moved, dashes)] if rim else []
        marks.append(tool.stroke(tool.stuff.fill("trim"), width - rim, moved, dashes))
    return marks + tool.studs("face")


def _piping(tool: Trowel) -> Mark:
    """A wavy line along the top."""
    waves = []
    for side in tool.walls.sides:
        count = max(round(side.width / (_WAVE * tool.top)), 1)
        points = [station_on(side, step / count).at + 1j * tool.high for step in range(count + 1)]
        swing = 1j * (points[-1] - points[0]) / side.width * _SWING * tool.top * 1.5
        handles = ((a, a + (b - a) * 0.4 + swing, b - (b - a) * 0.4 - swing, b) for a, b in pairwise(points))
        waves.append([(xy(a), xy(b), xy(c), xy(d)) for a, b, c, d in handles])
    pen = Stroke(tool.stuff.line("trim"), max(_PIPING * tool.top * tool.scale * tool.in_color, FINE_LINE))
    return Path(paths.cubics(waves), stroke=pen, at=tool.page.at)


def _top_details(tool: Trowel) -> list[Mark]:
    material, high = tool.material, 1j * tool.high
    marks = _grain(tool, "top--", high, 1 + 1j)
    if material.piping and tool.has_room(_WAVE / 2):
        marks.append(_piping(tool))
    if material.inlay and tool.has_room(0.7):
        width, *dashes = (share * tool.top for share in material.inlay)
        marks.append(tool.stroke(tool.stuff.line("trim"), width * tool.in_color, high, dashes))
    return marks


def _slabs(tool: Trowel) -> list[Mark]:
    """The top in slabs, some of them lighter or darker."""
    lift, marks = 1j * tool.high, list[Mark]()
    slabs = [(tool.dice.choice(_TINTS), a, b) for a, b in tool.walls.slabs(tool.material.slab, covers_joints=False)]
    for tint in _TINTS[2:] if tool.in_color else ():
        some = ((a.at + lift, b.at + lift) for its, a, b in slabs if its == tint and abs(a.way - b.way) < _BENT)
        marks.append(tool.lines(tool.stuff.fill(tint), some, tool.inner * (1 - 2 * _BEVEL)))
    seams = {xy(end.at): end for _, a, b in slabs for end in (a, b)}
    return [*marks, tool.lines(tool.stuff.line("face--"), tool.across_top(seams.values()))]


def _box(tool: Trowel, corners: Iterable[complex], low: float, high: float) -> tuple[list[Point], list[Point]]:
    """The outline of a block on that plan between two heights, and that of its top."""
    plan = list(corners)
    top = convex_hull(xy(corner + 1j * high) for corner in plan)
    whole = convex_hull([*top, *(xy(corner + 1j * low) for corner in plan)])
    return [*whole, whole[0]], [*top, top[0]]


def _merlons(tool: Trowel) -> list[Mark]:
    """Blocks that stand on the top, at each corner and between."""
    half, pen = (_MERLON * tool.top - tool.outline) / 2, Stroke(tool.edge, FINE_LINE)
    half *= 1 if tool.is_square else 0.92  # its corners must stay near a round end
    places = chain(tool.walls.corners, tool.walls.stations(_MERLONS_APART, 0))
    plans = ((at + half * way * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)) for at, way in places)
    bodies, tops = zip(*(_box(tool, plan, tool.high, tool.face / 2) for plan in plans))
    return [
        Path(paths.polylines(bodies, "h"), tool.stuff.fill("face"), pen, tool.page.at),
        Path(paths.polylines(tops, "h"), tool.stuff.fill("top+"), pen, tool.page.at),
    ]


def flat_marks(tool: Trowel) -> list[Mark]:
    stuff, inner, high = tool.stuff, tool.inner, 1j * tool.high
    marks = tool.swept(tool.edge, tool.top, tool.low, tool.high)
    if tool.in_color and not tool.material.courses:
        marks += tool.swept(stuff.fill("face-"), inner, tool.low, tool.low / 2)
        marks += tool.swept(stuff.fill("face"), inner, tool.low / 2, tool.high) + _face_details(tool)
    elif tool.shows_face:
        marks += tool.swept(stuff.fill("face"), inner, tool.low, tool.high) + _face_details(tool)
    if tool.in_color:
        marks.append(tool.stroke(stuff.fill("top++"), inner, high))
        marks.append(tool.stroke(stuff.fill("top"), (1 - 2 * _BEVEL) * inner, high + _BEVEL * inner * (1 + 1j)))
    else:
        marks += (tool.stroke(tool.edge, tool.top, high), tool.stroke(tool.blank, inner, high))
    if tool.material.slab and tool.has_room(min(tool.material.slab / 1.3, 0.7)):
        marks += _slabs(tool)
    return marks + _top_details(tool) + (_merlons(tool) if tool.has_merlons else []) + tool.studs("top", "joints")


def block_marks(tool: Trowel) -> list[Mark]:
    """Blocks with round corners, end to end. Their faces are painted from the back forward."""
    if not tool.has_room(0.5):
        return flat_marks(tool)
    stuff, material, at, half = tool.stuff, tool.material, tool.page.at, (tool.top - tool.outline) / 2
    slabs = sorted(
        tool.walls.slabs(material.slab, covers_joints=True), key=lambda ends: -round(ends[0].at.imag + ends[1].at.imag)
    )
    pen, tops = Stroke(tool.edge, tool.outline * tool.scale), dict[str, list[list[Point]]]()
    marks, cords = tool.swept(tool.edge, _CORE * tool.inner, tool.low, tool.high), list[Station]()

    def rounded(outlines: list[list[Point]]) -> PathData:
        return paths.area(outlines, {}, material.rounding * tool.top)

    for (a, _), (b, _) in slabs:
        way, tint = (b - a) / abs(b - a), tool.dice.choice(_TINTS) if tool.in_color else "top"
        plan = (end + side * 1j * way * half for end in (a, b) for side in (1, -1))
        body, top = _box(tool, plan, tool.low, tool.high)
        marks.append(
            Path(
                rounded([body]),
                stuff.fill("face+" if tint == "top+" else "face") if tool.shows_face else tool.edge,
                pen,
                at,
            )
        )
        tops.setdefault(tint, []).append(top)
        cords += (Station(a + (b - a) * share, way if way.real >= 0 else -way) for share in _CORDS)
    cords *= material.bands and tool.has_room(_CORDS[0] * material.slab)
    cord = stuff.line("accent"), _CORD * tool.top * tool.in_color
    marks += (*_face_details(tool), tool.lines(cord[0], tool.down_face(cords, tool.low, tool.high), cord[1]))
    marks += (Path(rounded(some), stuff.fill(tint), pen, at) for tint, some in tops.items())
    return [*marks, *_top_details(tool), tool.lines(cord[0], tool.across_top(cords), cord[1]), *tool.studs("top")]
