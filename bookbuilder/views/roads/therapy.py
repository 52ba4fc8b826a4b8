"""Paints what pencil control asks of a road: its true width, a dotted guide, and plain ends for an adult."""

from itertools import pairwise

from bookbuilder.art import paths
from bookbuilder.base.geometry import MM, Box, Point, along, direction, distance
from bookbuilder.base.lines import evenly, is_clear, length_of
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.puzzles.kinds import solution
from bookbuilder.views.roads.drills.cells import drill_of
from bookbuilder.views.roads.drills.ways import drill_ways
from bookbuilder.views.roads.measures import guide_dot
from bookbuilder.views.scenic.end_words import has_words
from bookbuilder.views.scenic.ends import arrow_marks, dot_and_star, end_marks, start_arrow
from bookbuilder.views.scenic.page import ScenePage

_GUIDE = 0.62  # its tint: an office printer shows it plainly, and a pencil still covers it
_GUIDE_PITCH = 2.2  # in dots
_BOLDEST_EDGE = 0.22  # of a drill's width
_TO_POINT = 0.7  # in road widths, from a sharp corner to the middle of the ground that its point takes
_SMALL_SIGNS = 0.2, 0.36  # the radii of a dot and a star in a line drawing, in half sides of a clearing
_WORD_HEIGHT = 1.5  # in sizes of its type


def guide_marks(page: ScenePage) -> list[Mark]:
    """Dots along the middle of each road, with one on every sharp corner. They begin beyond the arrow."""
    if not page.entry.order.has_guide:
        return []
    ways, size = page.ways, guide_dot(page.ways.width * page.at.scale)
    pitch, dots = _GUIDE_PITCH * size / page.at.scale, list[Point]()
    for run in ways.runs:
        own = evenly(run, max(round(length_of(run) / pitch), 1))
        dots += [dot for dot in own if is_clear(dot, dots, pitch / 2)]
    limits = along(start_arrow(ways)[0], ways.mouths[0].way, pitch / 2), ways.mouths[1].point
    for middle, limit in zip(page.land.clearings, limits):
        reach = distance(limit, middle)
        dots = [dot for dot in dots if distance(dot, middle) >= reach or distance(dot, limit) > 2 * ways.width]
    specks = paths.lines((dot, along(dot, (1, 0), 1)) for dot in dots)
    return [Path(specks, stroke=Stroke(page.tint(_GUIDE), size), at=page.at)]


def true_to_size(page: ScenePage) -> ScenePage:
    """The page with a drill's road as wide as was asked, and its edges as heavy as the theme's lightest walls."""
    if not (drill := drill_of(page.puzzle.mesh)):
        return page
    ways = drill_ways(page.puzzle, drill, solution(page.puzzle), drill.points / page.at.scale)
    usual = max(ways.edge * page.at.scale, page.design.theme.walls.weight[0])
    weight = min(page.entry.order.style.wall_weight or usual, _BOLDEST_EDGE * drill.points)
    return page._replace(ways=ways, pen=page.pen._replace(weight=weight))


def road_end_marks(page: ScenePage) -> list[Mark]:
    """In a line drawing with no pictures, each clearing holds its word if that has room, or else a small sign."""
    if page.pair or not page.is_line_drawing:
        return end_marks(page)
    design, words = page.design, (page.design.words["start"], page.design.words["finish"])
    half = min(page.land.clearing, *(distance(page.land.start, corner) for corner in start_arrow(page.ways)))
    width = 2 * half * page.at.scale - 2 * MM
    fitting = (kind for kind in (design.type.label, design.type.tag) if max(map(kind.width, words)) < width)
    if page.look.quiet or not has_words(page) or not (kind := next(fitting, None)):
        return dot_and_star(page, *page.land.clearings, _SMALL_SIGNS)
    boxes = (Box.at(page.at.point(middle), width, _WORD_HEIGHT * kind.size) for middle in page.land.clearings)
    return [mark for word, box in zip(words, boxes) for mark in kind.label(word, box)] + arrow_marks(page)


def sharp_corners(page: ScenePage) -> list[list[Point]]:
    """The ground under the point of each sharp corner, which reaches further than a round one would."""
    runs, width = page.ways.runs if page.ways.join == "miter" else (), page.ways.width
    outward = (
        (b, direction(along(b, direction(b, a), 1), along(b, direction(c, b), 1))) for (a, b), (_, c) in pairwise(runs)
    )
    return [Box.at(along(corner, way, _TO_POINT * width), width).corners for corner, way in outward]
