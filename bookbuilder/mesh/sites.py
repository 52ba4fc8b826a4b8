"""A site is the area that a mesh is fitted to, with all that is drawn there: in a figure or a name, or round one.

In a name, the letters stand apart and are linked by narrow ways. Round a name, they stand on a label, and the route
passes each in turn.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import copysign, fsum, sqrt
from typing import NamedTuple

import shapely
from shapely import LineString, MultiPolygon, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, areas, closed, filled, largest, opened, polygons
from bookbuilder.art.sources import Row
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.mesh.cells import UNIT

# For a maze in a figure.
_WORTH_TAKING = 0.05  # of the body: drawn parts that are smaller in all are never given up for cells
_THREAD = SIDE / 45  # half the width of a part that is too thin for cells
_LACY = 0.7  # a body is filled in unless this share of it is thicker than a thread
_ONE_OF_SEVERAL = 0.125  # of the canvas: too small a part to hold the maze alone
_ROUND_EYES = SIDE / 200  # the margin that is kept round dark spots

# For a maze round a figure. Bare lengths are shares of the figure's size.
_HALO = 0.03  # the clear paper round it
_INNER_HOLLOW, _OUTER_HOLLOW = 0.22, 1.2  # the radius of the tightest hollow in each of the maze's two edges
_BAND_WIDTHS = (0.28, 0.34, 0.4, 0.46, 0.52, 0.6, 0.7)  # of the maze: the least that will do leaves the figure largest
_NARROWEST_BAND = 2.5 * UNIT  # a narrower maze leaves a route little choice
_MOST_ACROSS = 62 * UNIT  # a maze so wide needs more of the page for its cells
_ARC_STEPS = 48  # in a quarter of a circle

# For a maze in the letters. Bare lengths are ems.
_FATTENING = 0.016
_LETTER_GAP = 0.085  # unless a cell is wider
_LEAST_LETTER = 0.36  # high; a lower one is a hyphen or an apostrophe
_MOST_STRETCH = 1.85  # times a name's true height
_SQUAT = 1.3  # a name up to this much wider than its frame is not stretched
_LEAST_SPAN = 0.48  # of the frame, that the letters must take up
_SURELY_UPRIGHT = _LEAST_SPAN + 0.06  # a name that takes up so much is never turned
_LINK_WIDTH = 1.45  # openings
_LINK_HEIGHTS = 15  # so many are tried for each link
_LEAST_STROKE, _LEAST_IN_TWO = 1.7, 1.25  # cells across a stroke; and in two letters, such as a number
_WINDING_STROKE = 2.3  # from so many cells across, links are low and high in turn
_END_SHARE = 0.75  # of the first letter and the last: where the ends may be

# For a maze round the letters. Bare lengths are shares of the frame's width.
_CORNER, _PAST_CORNER = 0.06, 0.14  # the radius of the frame's corners, and how far the ends keep from them
_LABEL_HALO = 0.03  # the clear paper round the letters
_ROW_HEIGHT, _LABEL_STRETCH = 0.2, 1.45  # a row is stretched toward this height, by at most that much
_TALLEST, _HEIGHT_IF_FINE, _LOWEST = 0.44, 0.2, 0.26  # all rows together, as shares of the frame's height
_FINE = 45 * UNIT  # a frame so wide needs the room for its cells
_ABOVE_AND_BELOW = 4.6 * UNIT  # two rows of cells on each side of a label, unless it would be under its lowest
_HOLLOW, _HOLLOW_STEPS = 2.5, 90  # the radius of a hollow in a label, against its height; steps in a quarter of it
_LANE, _BETWEEN_ROWS = 1.3, 2.6  # past a label's end, and between two labels, in openings
_SLIM_LANE = 0.075  # if a lane is no wider, a label has one at each end
_LEFT_FOR_CELLS = 0.8  # of the frame's area, at a first guess
_STOPS_APART = 2.6 * UNIT
_TRACKING = 0.012  # ems, to make room for the letters' outlines

Strokes = list[list[BaseGeometry]]  # for each row, the parts of its letters that hold the maze


class Site(NamedTuple):
    """The areas of a site are in the mesh's units."""

    body: BaseGeometry  # where the cells go
    outlined: BaseGeometry = Polygon()  # the figure or the letters, drawn with a heavy outline
    details: BaseGeometry = Polygon()  # whatever else is drawn
    canvas: tuple[int, ...] = ()  # as a mesh's
    ends: tuple[BaseGeometry, ...] = ()  # if a route must start and finish near these
    stops: tuple[Point, ...] = ()  # and pass these, in order

    @property
    def bounds(self) -> Box:
        boxes = (Box(*part.bounds) for part in (self.body, self.outlined, self.details) if not part.is_empty)
        return Box.around(corner for box in boxes for corner in box.corners)


SiteMaker = Callable[[float, int], Site | None]
"""Makes a site with that area for cells and that least opening; or None, if cells so large would not suit it."""


def enlarged(geometry: BaseGeometry, scale: float) -> BaseGeometry:
    return affinity.scale(geometry, scale, scale, origin=(0, 0))


def _site_of(art: Artwork, body: BaseGeometry, area: float, _opening: int) -> Site:
    """The artwork, enlarged until `body`, which is where the cells go, has that area."""
    side = round(SIDE * sqrt(area / body.area))
    cells, outlined, details = (enlarged(part, side / SIDE) for part in (body, art.silhouette, art.darks))
    return Site(cells, outlined, details, tuple(round(n * side / SIDE) for n in art.canvas))


def in_figure(art: Artwork) -> list[SiteMaker]:
    """The ways to put a maze in a figure, the best first.

    That is in its body; and for a maze that could not be printed so small, in all but its darkest spots. A face is
    never given up, so there may be no way at all.
    """
    if not art.body:
        return []
    if not art.has_face and opened(art.body, _THREAD).area < _LACY * art.body.area:  # a web or a bicycle is filled in
        solid = filled(closed(art.silhouette, _THREAD))
        return [partial(_site_of, art._replace(silhouette=areas(solid)), solid)]
    bodies: list[BaseGeometry] = [art.body]
    if not art.has_face and (drawn := art.silhouette.difference(art.body)).area >= _WORTH_TAKING * art.body.area:
        bodies.append(art.silhouette.difference(filled(art.darks.intersection(drawn).buffer(_ROUND_EYES))))
        if len(polygons(art.silhouette)) > 1 and art.body.area < _ONE_OF_SEVERAL * SIDE * SIDE:  # such as paw prints
            del bodies[0]
    return [partial(_site_of, art, body) for body in bodies]


def round_figure(art: Artwork) -> SiteMaker:
    """Draws a figure whole, with the maze round it: for one that has no room for a maze but in its face, or none."""
    drawn = shapely.union_all([art.silhouette, art.darks])
    size = Box(*drawn.bounds).longer_side
    island = filled(closed(drawn.buffer(_HALO * size), _INNER_HOLLOW * size, _ARC_STEPS))
    loose = closed(island, _OUTER_HOLLOW * size, _ARC_STEPS)
    rings = [largest(loose.buffer(band * size, _ARC_STEPS) - island) for band in _BAND_WIDTHS]

    def site(area: float, opening: int) -> Site:
        for band, body in zip(_BAND_WIDTHS, rings):
            scale = sqrt(area / body.area)
            if band * size * scale >= _NARROWEST_BAND and (1 + 2 * band) * size * scale <= _MOST_ACROSS:
                break
        return _site_of(art, body, area, opening)

    return site


def _united(rows: Iterable[Iterable[BaseGeometry]]) -> BaseGeometry:
    return shapely.union_all([letter for row in rows for letter in row])


def _fattened(row: Row) -> Row:
    """The letters, made a little bolder. Those that touch, as in Arabic, become one."""
    joined: list[BaseGeometry] = []
    for letter in row:
        if joined and joined[-1].dwithin(letter, _FATTENING / 4):
            joined[-1] = joined[-1].union(letter)
        else:
            joined.append(letter)
    return [areas(letter.buffer(_FATTENING)) for letter in joined]


def _strokes(letter: MultiPolygon) -> BaseGeometry:
    """A letter without its dots and accents."""
    main = Box(*largest(letter).bounds)
    parts = [part for part in polygons(letter) if Box(*part.bounds).height > 0.6 * main.height]
    return shapely.union_all(parts)


def _spaced(row: Row, gap: float) -> Row:
    """The row, centered, with its letters `gap` apart at their nearest."""
    placed = row[:1]
    for letter in row[1:]:
        letter = affinity.translate(letter, placed[-1].bounds[2] + gap - letter.bounds[0])
        letter = affinity.translate(letter, max(gap - letter.distance(placed[-1]), -gap / 2))
        placed.append(letter)
    middle = (placed[0].bounds[0] + placed[-1].bounds[2]) / 2
    return [affinity.translate(letter, -middle) for letter in placed]


def _stacked(rows: list[Row], gap: float, leading: float) -> list[Row]:
    placed, top = [], 0.0
    for row in (_spaced(row, gap) for row in rows):
        bounds = Box(*shapely.total_bounds(row))
        placed.append([affinity.translate(letter, 0, top - bounds.top) for letter in row])
        top -= bounds.height + leading
    return placed


def _link(
    one: BaseGeometry, other: BaseGeometry, width: float, wanted: float, avoided: BaseGeometry
) -> BaseGeometry | None:
    """A short level bar that goes well into two letters, near the `wanted` share of their common height."""
    cores = [letter.buffer(-width / 2) for letter in (one, other)]
    if any(core.is_empty for core in cores):
        return None
    left, right = (Box(*core.bounds) for core in cores)
    low, high = max(left.bottom, right.bottom), min(left.top, right.top)
    bars = []
    for share in ((n + 0.5) / _LINK_HEIGHTS for n in range(_LINK_HEIGHTS if low < high else 0)):
        y = low + share * (high - low)
        start, end = (core.intersection(LineString([(left.left, y), (right.right, y)])) for core in cores)
        if not (start.is_empty or end.is_empty):
            bar = LineString([(start.bounds[2], y), (end.bounds[0], y)]).buffer(width / 2)
            if not bar.dwithin(avoided, width / 3):
                bars.append((Box(*bar.bounds).width / width + 1.6 * abs(share - wanted), share, bar))
    return min(bars)[2] if bars else None


def _way_back(last: BaseGeometry, first: BaseGeometry, y: float, width: float) -> BaseGeometry | None:
    """A link from the foot of a row's last letter, back between the rows, to the head of the next row's first."""
    cores = [letter.buffer(-width / 2) for letter in (last, first)]
    if any(core.is_empty for core in cores):
        return None
    channel = LineString([(min(core.bounds[0] for core in cores), y), (max(core.bounds[2] for core in cores), y)])
    down, up = (shapely.shortest_line(core, channel) for core in cores)
    return LineString([*down.coords, *reversed(up.coords)]).buffer(width / 2)


def _links(rows: list[Row], strokes: Strokes, width: float, winding: bool, leftward: bool) -> list[BaseGeometry | None]:
    """All that joins each letter to the next, with None for any link that cannot be made."""
    dots = _united(rows).difference(_united(strokes).buffer(width / 20))
    links = [
        _link(one, other, width, n % 2 * winding, dots)
        for row in strokes
        for n, (one, other) in enumerate(pairwise(row))
    ]
    for (upper, lower), (above, below) in zip(pairwise(strokes), pairwise(rows)):
        y = (shapely.total_bounds(above)[1] + shapely.total_bounds(below)[3]) / 2
        links.append(_way_back(upper[0 if leftward else -1], lower[-1 if leftward else 0], y, width))
    return links


def _stretched(letter: MultiPolygon, stretch: float) -> MultiPolygon:
    """A letter made taller. Its dots and accents keep their shape, and stand clear of it."""
    strokes = _strokes(letter)
    tall = affinity.scale(strokes, 1, stretch, origin=(0, 0))
    if (dots := letter.difference(strokes)).is_empty:
        return areas(tall)
    own, body = Box(*dots.bounds), Box(*strokes.bounds)
    if own.bottom < body.center[1] < own.top:  # above and below it
        return areas(affinity.scale(letter, 1, stretch, origin=(0, 0)))
    edge = own.bottom + _FATTENING if own.bottom > body.center[1] else own.top - _FATTENING
    lift = edge * (stretch - 1) + copysign(_FATTENING, edge - body.center[1])
    return areas(tall.union(affinity.translate(dots, 0, lift)))


class _NamePose(NamedTuple):
    span: float  # the share of the frame that its strokes take up
    turned: bool
    stretch: float


def _pose(rows: list[Row], aspect: float) -> _NamePose:
    """How a name best fills a frame: upright if that will do."""
    letters = [letter for row in _stacked(rows, _LETTER_GAP, 2 * _LETTER_GAP) for letter in row]
    whole, strokes = (Box(*shapely.total_bounds(parts)) for parts in (letters, list(map(_strokes, letters))))
    poses = []
    for turned in (False, True) if aspect < 1 else (False,):
        frame = Box(0, 0, 1, aspect) if turned else Box(0, 0, aspect, 1)
        stretch = clamped(whole.width / whole.height / (frame.width / frame.height) / _SQUAT, 1, _MOST_STRETCH)
        stretch = stretch if len(letters) > 1 else 1
        scale = min(frame.width / whole.width, frame.height / whole.height / stretch)
        poses.append(_NamePose(strokes.width * strokes.height * stretch * scale * scale / aspect, turned, stretch))
    return next((pose for pose in poses if pose.span >= _SURELY_UPRIGHT), max(poses))


def _outer_part(letter: BaseGeometry, on_right: bool) -> BaseGeometry:
    box = Box(*letter.bounds)
    width = _END_SHARE * min(box.width, box.height)
    box = box._replace(left=box.right - width) if on_right else box._replace(right=box.left + width)
    return letter.intersection(shapely.box(*box))


def in_letters(lines: list[Row], aspect: float, leftward: bool) -> SiteMaker | None:
    """Puts the maze in the letters. None if that would leave most of the page empty."""
    rows = [_fattened(row) for row in lines]
    span, turned, stretch = _pose(rows, aspect)
    if (is_name := sum(map(len, lines)) > 1) and span < _LEAST_SPAN:
        return None
    least = min(_LEAST_LETTER, max(Box(*_strokes(letter).bounds).height for row in rows for letter in row))
    holds_maze = [[Box(*_strokes(letter).bounds).height >= least for letter in row] for row in rows]
    rows = [[_stretched(letter, stretch) for letter in row] for row in rows]

    def strokes_of(rows: list[Row]) -> Strokes:
        return [[_strokes(letter) for letter, holds in zip(*each) if holds] for each in zip(rows, holds_maze)]

    bare = [letter for row in strokes_of(rows) for letter in row]
    ink, edge = float(shapely.area(bare).sum()), float(shapely.length(bare).sum())

    def site(area: float, opening: int) -> Site | None:
        em = sqrt(area / ink)
        across = 2 * ink / edge * em / UNIT  # the usual stroke, in cells
        width, gap = _LINK_WIDTH * opening, max(_LETTER_GAP * em, 0.75 * UNIT)
        if is_name and (across < (_LEAST_STROKE if len(bare) > 2 else _LEAST_IN_TWO) or not all(map(any, holds_maze))):
            return None
        placed = _stacked([[areas(enlarged(letter, em)) for letter in row] for row in rows], gap, width + 1.6 * gap)
        strokes = strokes_of(placed)
        if None in (links := _links(placed, strokes, width, across >= _WINDING_STROKE, leftward)):
            return None
        letters = [letter for row in strokes for letter in (row[::-1] if leftward else row)]
        parts = [shapely.union_all([*letters, *links]), _united(placed)]
        parts += (_outer_part(letters[0], leftward), _outer_part(letters[-1], not leftward)) if is_name else ()
        if turned:  # with its first letter at the top
            parts = [affinity.rotate(part, 90 if leftward else -90, origin=(0, 0)) for part in parts]
        return Site(parts[0], parts[1], ends=tuple(parts[2:]))

    return site


def _tracked(row: Row) -> Row:
    """The row with a little more space between its letters. Those that touch, as in Arabic, stay together."""
    shift, placed = 0.0, row[:1]
    for last, letter in pairwise(row):
        shift += _TRACKING * (not last.dwithin(letter, _TRACKING / 3))
        placed.append(affinity.translate(letter, shift))
    return placed


def _stops(letters: Row, label: BaseGeometry, above: bool) -> list[Point]:
    """Points for the route to pass: by the first letter, the last, and as many others as leave it room to wander."""
    bounds, xs = Box(*label.bounds), [letter.centroid.x for letter in letters]
    kept = xs[:1]
    for x in xs[1:-1]:
        if min(abs(x - kept[-1]), abs(x - xs[-1])) >= _STOPS_APART:
            kept.append(x)
    spans = (label.intersection(LineString([(x, bounds.bottom), (x, bounds.top)])).bounds for x in (*kept, xs[-1]))
    high, low = bounds.top - bounds.height / 4, bounds.bottom + bounds.height / 4  # not down beside a low letter
    return [
        Point(x, max(top, high) + UNIT / 3 if above else min(bottom, low) - UNIT / 3) for x, bottom, _, top in spans
    ]


def _set_in_box(rows: list[Row], space: Box, leading: float, leftward: bool) -> list[Row]:
    """The rows as large as fits, one under another, each in reading order."""
    boxes = [Box(*shapely.total_bounds(row)) for row in rows]
    height = fsum(box.height for box in boxes)
    wide = min(space.width / max(box.width for box in boxes), space.height / height)
    high = clamped(min(_ROW_HEIGHT * space.width * len(rows), space.height) / height, wide, _LABEL_STRETCH * wide)
    placed, top = [], space.center[1] + (high * height + leading * (len(rows) - 1)) / 2
    for row, box in zip(rows, boxes):
        matrix = wide, 0, 0, high, space.center[0] - wide * box.center[0], top - high * box.top
        placed.append([affinity.affine_transform(letter, matrix) for letter in (row[::-1] if leftward else row)])
        top -= high * box.height + leading
    return placed


def round_letters(lines: list[Row], aspect: float, leftward: bool, apart: bool, on_plaque: bool) -> SiteMaker:
    """Puts the maze round the letters. `on_plaque`, they lie on a rounded rectangle in its middle.

    If the rows stand `apart`, the route runs along the first, back between them, and along the next.
    """
    rows = [_tracked(row) for row in lines]
    is_upright = aspect < 1
    way, aspect = -1 if leftward else 1, max(aspect, 1)  # a narrower frame would only make the name smaller

    def laid_out(width: float, opening: int) -> Site:
        frame, halo, lane = Box.at((0, 0), width, width / aspect), _LABEL_HALO * width, _LANE * opening
        tallest = clamped(1 - _ABOVE_AND_BELOW / frame.height, _LOWEST, _TALLEST) if width < _FINE else _HEIGHT_IF_FINE
        both = on_plaque or lane <= _SLIM_LANE * width
        middle = 0 if both else -way * lane / 2
        space = Box.at((middle, 0), width - lane * (1 + both) - 2.6 * halo, tallest * frame.height)
        placed = _set_in_box(rows, space, 2 * halo + _BETWEEN_ROWS * opening if apart else halo, leftward)
        groups = placed if apart else [[letter for row in placed for letter in row]]
        # A label follows its letters loosely, with no nook too small for a cell.
        wholes = [shapely.union_all(group) for group in groups]
        labels = [filled(closed(one.buffer(halo), _HOLLOW * Box(*one.bounds).height, _HOLLOW_STEPS)) for one in wholes]
        if on_plaque:
            labels = [one.envelope.buffer(halo) for one in wholes]
        body = opened(shapely.box(*frame), _CORNER * width).difference(shapely.union_all(labels))
        if not both:  # the label hangs from the wall, with no crack behind it
            behind = Box.at((-way * width / 2, 0), 2 * lane, frame.height)
            body = body.difference(body.difference(opened(body, 0.3 * opening)).intersection(shapely.box(*behind)))
        stops = [stop for n, each in enumerate(zip(placed, labels)) for stop in _stops(*each, n == 0)]
        # The ends keep off the round corners, where a slanting marker would cost the maze its size.
        along = max(UNIT, _PAST_CORNER * width)
        dx, dy = (along, UNIT) if is_upright else (UNIT, along)
        corners = [Point(-way * side * (frame.right - dx), side * (frame.top - dy)) for side in (1, -1)]
        return Site(body, _united(placed), ends=tuple(corners), stops=tuple(stops))

    def site(area: float, opening: int) -> Site | None:
        guess = sqrt(area * aspect / _LEFT_FOR_CELLS)
        if apart and _LANE * opening > _SLIM_LANE * guess:
            return None
        return laid_out(guess * sqrt(area / laid_out(guess, opening).body.area), opening)

    return site
