"""One sheet of a poster: its piece, the marks to cut and join it by, and its label and map. Lengths are points."""

from collections.abc import Iterator

from bookbuilder.art import paths
from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Point, Transform
from bookbuilder.catalog.colors import BLACK, MID, WHITE
from bookbuilder.catalog.cutting import LANE, PAST_SEAM, Tile
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.plan.design import Design

_HAIRLINE, _CUT_LINE = Stroke(BLACK, THINNEST, "butt"), Stroke(MID, THINNEST, "butt", dash=(4, 3))
_OFF_PIECE = 0.9  # to the middle of a cut line, so that none of it is left on the poster
_OFF_PICTURE = 1.5  # to a mark in the lane
_CROSS, _CROSS_FROM_END = 5, 36  # the radius of a registration mark, and its distance from the end of its seam
_LABEL_SIZE, _NOTE_SIZE, _LEAST_NOTE = 20, 9, 7
_GAP, _WIDEST_MAP = 10, 3  # the second in heights of the strip


def _cut_lines(piece: Tile) -> Iterator[Mark]:
    """Dashes along each edge that has no overlap: the left and upper ones, and those of the whole poster."""
    own, shown = piece.on_sheet, piece.with_overlaps
    line, ends = own.inset(-_OFF_PIECE), shown.inset(-LANE)
    upright = [line.left] + [line.right] * (shown.right == own.right)
    level = [line.top] + [line.bottom] * (shown.bottom == own.bottom)
    yield from (Path(paths.line((x, ends.bottom), (x, ends.top)), stroke=_CUT_LINE) for x in upright)
    yield from (Path(paths.line((ends.left, y), (ends.right, y)), stroke=_CUT_LINE) for y in level)


def _cross(center: Point) -> list[Mark]:
    (x, y), disc = center, Path(paths.circle(center, _CROSS), WHITE, _HAIRLINE)
    arms = paths.line((x - _CROSS, y), (x + _CROSS, y)), paths.line((x, y - _CROSS), (x, y + _CROSS))
    return [disc, Path(paths.combined(arms), stroke=_HAIRLINE)]


def _seam_marks(piece: Tile) -> Iterator[Mark]:
    """For each seam, a tick at both its ends, and two crosses in the overlap that the next sheet just covers."""
    own, shown, past = piece.on_sheet, piece.with_overlaps, PAST_SEAM + THINNEST / 2 + _CROSS
    near, far, inner = shown.inset(-_OFF_PICTURE), shown.inset(-LANE), own.inset(_CROSS_FROM_END)
    if shown.right > own.right:
        for start, end, y in ((near.top, far.top, inner.top), (near.bottom, far.bottom, inner.bottom)):
            yield Path(paths.line((own.right, start), (own.right, end)), stroke=_HAIRLINE)
            yield from _cross((own.right + past, y))
    if shown.bottom < own.bottom:
        for start, end, x in ((near.left, far.left, inner.left), (near.right, far.right, inner.right)):
            yield Path(paths.line((start, own.bottom), (end, own.bottom)), stroke=_HAIRLINE)
            yield from _cross((x, own.bottom - past))


def _map(piece: Tile, at: Transform) -> Iterator[Mark]:
    for other in piece.cutting.pieces:
        yield Path(paths.polygon(at.box(other.on_poster).corners), BLACK if other == piece else None, _HAIRLINE)


def _strip(design: Design, piece: Tile, whose: str) -> list[Mark]:
    """The map, the label, and how to join the sheets. They keep to the left, which stays bare the longest."""
    strip, poster = piece.cutting.strip.inset(LANE, 2), piece.cutting.poster
    width = min(strip.height * poster.width / poster.height, _WIDEST_MAP * strip.height)
    marks = list(_map(piece, Transform.fitting(poster, strip._replace(right=strip.left + width))))
    large = design.type.token._replace(size=_LABEL_SIZE)
    small = design.type.small._replace(size=_NOTE_SIZE, smallest=_LEAST_NOTE, leading=1.2)
    room = strip.less(left=width + _GAP)
    marks += large.label(piece.label, room, "left")
    room = room.less(left=large.width(piece.label) + _GAP)
    lines = joined("\n", small.shortened(whose, room.width - 1), design.words["poster_joining"])
    return marks + small.block(lines, room, "start").marks


def piece_marks(design: Design, piece: Tile, poster: Symbol, whose: str) -> list[Mark]:
    """All that is on a piece's sheet. `whose` tells its poster from the others of the file."""
    shown = Group([Stamp(poster, Transform(1, *piece.origin))], clip=paths.polygon(piece.with_overlaps.corners))
    return [shown, *_cut_lines(piece), *_seam_marks(piece), *_strip(design, piece, whose)]
