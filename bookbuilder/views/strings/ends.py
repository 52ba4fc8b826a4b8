"""The ends of tangled lines: a tag, a picture that is tied to it, and by each start any box to write in."""

from collections.abc import Iterator
from typing import NamedTuple

from bookbuilder.art import cast, paths
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped, direction
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.config.keys.assets import Picture
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze_marks import centered
from bookbuilder.paint.pictures import hull, picture, tie_of
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.views.scenic.page import ScenePage

# Millimeters of a Letter page.
_BOX, _BOX_CORNER, _BOX_LINE = 12, 1.8, 0.45
_OF_SHARE = 0.34  # the most that a box takes of the width that its start has
_BY_BOX = 0.04  # likewise: the paper between a box and its hero
_GAP, _FROM_FRAME = 1.2, 2
_LARGEST = 40  # for a picture
_RING, _THREAD = 0.6, 0.45  # the weights of a tag's rim, and of what ties a picture to it
_LOOKS, _STRIDE = 11, 3  # that one role has in a book, since each takes time to pose; and from page to page


class Stand(NamedTuple):
    """One end of a line, in the mesh's units."""

    tag: Point
    what: Picture | None
    place: Box  # round the picture's ink
    facing: int
    box: Box | None  # to write in


def _picture_at(page: ScenePage, is_goal: bool, number: int) -> Picture | None:
    """All heroes are alike, and all goals, so that they give nothing away. But people differ in their looks."""
    if not (pair := page.entry.pair):
        return None
    what, casting = pair.finish if is_goal else pair.start, page.entry.casting
    return cast.varied(what, casting[0], (sum(casting) * _STRIDE + number) % _LOOKS) if casting else what


def _room_beyond(page: ScenePage, tag: Point, outward: Point) -> Box:
    """The ground between a tag and the edge of the page, as wide as its share of the row."""
    mm, count, (x, y) = page.land.millimeter, len(page.puzzle.end_pairs), along(tag, outward, page.land.clearing)
    edge = page.frame if page.is_line_drawing else page.ground.inset(_FROM_FRAME * mm)
    if outward[0]:
        half = (page.land.height / count - _GAP * mm) / 2
        room = Box.around([(x, y - half), (edge.right if outward[0] > 0 else edge.left, y + half)])
    else:
        half = (page.land.width / count - _GAP * mm) / 2
        room = Box.around([(x - half, y), (x + half, edge.top if outward[1] > 0 else edge.bottom)])
    return Box(*map(max, room[:2], edge[:2]), *map(min, room[2:], edge[2:]))


def _place(what: Picture, facing: int, room: Box, tag: Point, largest: float) -> Box:
    """Where a picture stands in its room: as near its tag as can be, with its tie in line with that."""
    bounds = Box.around(hull(what, facing))
    size, (x, y) = min(Transform.fitting(bounds, room).scale, largest), tie_of(what, facing) or (0, 0)
    free = room.inset(size * bounds.width / 2, size * bounds.height / 2)
    center = clamped(tag[0] - size * x, free.left, free.right), clamped(tag[1] - size * y, free.bottom, free.top)
    return Box.at(center, size * bounds.width, size * bounds.height)


def stands(page: ScenePage) -> Iterator[Stand]:
    land, centers, mm = page.land, page.puzzle.mesh.centers, page.land.millimeter
    way = direction(land.start, land.finish)
    share = land.width / len(page.puzzle.end_pairs)
    side = min(_BOX * mm, _OF_SHARE * share)
    beside = land.clearing + _GAP * mm + side / 2
    for is_goal in (False, True):
        outward = way if is_goal else (-way[0], -way[1])
        for number, tag in enumerate(sorted(centers[pair[is_goal].cell] for pair in page.puzzle.end_pairs)):
            what, room, box = _picture_at(page, is_goal, number), _room_beyond(page, tag, outward), None
            facing = round(-outward[0]) or (1 if tag[0] < land.width / 2 else -1)
            has_box = not is_goal and (page.entry.is_example or not KINDS[page.puzzle.kind].is_only_traced(page.puzzle))
            if has_box and not what:
                box = Box.at(along(tag, outward, beside), side)
            elif has_box and way[0]:
                box, room = Box.at((room.left + side / 2, tag[1]), side), room.less(left=side + _BY_BOX * share)
            elif has_box:  # it stands after its number, and both are moved clear of the lines
                box = Box.at(along(along(tag, (1, 0), beside), outward, beside), side)
                box = box.moved(min(room.right - box.right, 0), 0)
                room, facing = room._replace(right=box.left - _BY_BOX * share), 1
            place = _place(what, facing, room, tag, _LARGEST * mm) if what else Box.at(tag, 0)
            yield Stand(tag, what, place, facing, box)


def _bare_labels(page: ScenePage) -> Iterator[Mark]:
    """The numbers and letters of an answer whose tags are too small to hold them. They stand in the pictures' place."""
    kind, way = page.design.type.tag, direction(page.land.start, page.land.finish)
    starts = {start.cell for start, _ in page.puzzle.end_pairs}
    beyond = page.land.clearing * page.at.scale + kind.size / 2
    for token in page.puzzle.tokens:
        end = page.at.point(page.puzzle.mesh.centers[token.cell])
        middle = along(end, way, -beyond if token.cell in starts else beyond)
        yield from centered(page.design.type.token.face, [token.text], middle, kind.size, BLACK)


def end_marks(page: ScenePage) -> list[Mark]:
    """The tags without their texts, the pictures, and in a puzzle the boxes."""
    if page.entry.is_route_only:
        return list(_bare_labels(page))
    marks, at, quiet = list[Mark](), page.at, page.look.quiet
    ring, thread, line = (max(weight * page.mm, THINNEST) for weight in (_RING, _THREAD, _BOX_LINE))
    is_tied = page.pair and tie_of(page.pair.start)
    for number, (tag, what, place, facing, box) in enumerate(stands(page)):
        if what and is_tied:
            tie = Transform(place.longer_side, *place.center).point(tie_of(what, facing) or (0, 0))
            marks.append(Path(paths.line(at.point(tag), at.point(tie)), stroke=Stroke(page.pen.wall, thread)))
        if what:
            marks += picture(page.design, what, at.box(place), facing=facing, quiet=quiet, variant=page.turn + number)
        rim = paths.circle(at.point(tag), page.land.clearing * at.scale + ring / 2)
        marks.append(Path(rim, WHITE, Stroke(page.pen.wall, ring)))
        if box and not quiet:
            marks.append(Path(paths.rounded(at.box(box), _BOX_CORNER * page.mm), WHITE, Stroke(BLACK, line)))
    return marks
