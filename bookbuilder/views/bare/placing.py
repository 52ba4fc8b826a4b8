"""Fits a bare maze under its heading, with pictures as large as its cells can afford."""

from functools import partial
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, clamped
from bookbuilder.diagrams.diagram import styled_diagram
from bookbuilder.diagrams.fitting import Fit, PictureRow, PictureSizes, fit, fit_answer, fit_between, runs_down
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.heading import AFTER_NUMBER, Heading, after_number, beside, in_column, with_story
from bookbuilder.plan.placing.legibility import fineness, is_printable, wall_weight
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.views import Placing

# Pictures' sizes are shares of their frame's, which is about 600 points on Letter.
_SMALL, _USUAL, _LARGE = 0.11, 0.147, 0.18
_TINY, _LEAST, _MOST = 18, 24, 108  # points; the first only for a maze that would not print otherwise
# Times a small picture's size, and the share of its own that the maze must keep.
_GROWTH = ((1.62, 0.98), (1.33, 0.955))
_AMPLE = 0.6  # of its frame's area: a maze that still covers so much can afford pictures of the second size
_NARROW = 0.75  # of its frame; where a rule and an example leave a maze so, its pictures shrink
_SHRUNK = 0.6  # of a small picture's size
_ROOMY = 2.5  # times the theme's least opening; under that, the maze needs the room more than the pictures do
_ARROW, _ARROW_TO_PICTURE, _ARROW_IN_CORNER = (5, 8.5), (5, 10), (6, 11)  # the least and most for a head
_SHRUNK_ARROW = 0.8  # of its size, on the way to the least
_WORD_HEIGHT, _ARROW_TO_WORD = 1.25, 0.48  # times the size of its type
_LEAST_PICTURE = 4  # points: the radius under which a token's picture would be a blot
_STAR_SHARE, _STAR_RANGE = 0.075, (10, 30)  # at the end of an answer: a share of the frame's size; the least and most
_NARROWEST_COLUMN = 7  # in sizes of a task's type


class _MarkerSizes(NamedTuple):
    arrow: float
    picture: float
    words: tuple[Point, ...]

    def fitted(self, entry: Entry, frame: Box, wall: float) -> Fit:
        return fit(entry.diagram, frame, self.arrow, self.picture, wall, self.words)


def _wall_room(design: Design, entry: Entry, frame: Box) -> float:
    """The greatest weight that walls can have in that frame."""
    least, most = design.theme.walls.weight
    return max(entry.order.style.wall_weight or 0, min(most, max(min(frame.width, frame.height) / 90, least)))


def _usual_ends(design: Design, entry: Entry, frame: Box) -> _MarkerSizes:
    measures, size = design.theme.maze_page, min(frame.width, frame.height)
    arrow = clamped(size / 55, *(_ARROW_TO_PICTURE if entry.pair else _ARROW)) * measures.arrows
    arrow = max(arrow, _ARROW_TO_WORD * design.type.tag.size * measures.end_words) * entry.show_ends
    small = clamped(1.1 * _SMALL * sqrt(frame.width * frame.height), _LEAST, _MOST / _GROWTH[0][0]) * bool(entry.pair)
    tag, ends = design.type.tag, ("start", "finish") * measures.end_words
    words = tuple((tag.width(design.words[end]) + 1, _WORD_HEIGHT * tag.size) for end in ends)
    # A word that is far too long for a label is left to the dot and the star.
    return _MarkerSizes(arrow, small, words if all(width < frame.width / 2 for width, _ in words) else ())


def _giving_way(usual: _MarkerSizes) -> list[_MarkerSizes]:
    """The usual markers, and then smaller ones: first the pictures shrink, and then the words go."""
    shrunk = usual._replace(picture=max(_SHRUNK * usual.picture, _LEAST) * bool(usual.picture))
    return list(dict.fromkeys([usual, shrunk, _MarkerSizes(usual.arrow, min(usual.picture, _TINY), ())]))


def _fit(design: Design, entry: Entry, frame: Box) -> Fit:
    """Fits a maze and all its markers in a frame."""
    usual, *smaller = _giving_way(_usual_ends(design, entry, frame))
    fit_with = partial(_MarkerSizes.fitted, entry=entry, frame=frame, wall=_wall_room(design, entry, frame))
    fitted = fit_with(usual)
    if fineness(design, entry, fitted) < 1:
        for ends in smaller:
            fitted = max(fitted, fit_with(ends), key=lambda one: one.at.scale)
            if fineness(design, entry, fitted) >= 1:
                break
        return fitted
    if not usual.picture:
        return fitted
    is_narrow = entry.leads_with_rule and entry.diagram.bounds.width * fitted.at.scale < _NARROW * frame.width
    if is_narrow and not KINDS[entry.puzzle.kind].word_list:  # over a list, they stand in the free room at its sides
        return fit_with(usual._replace(picture=max(_SHRUNK * usual.picture, _LEAST)))
    for growth, kept in _GROWTH:
        grown = fit_with(usual._replace(picture=growth * usual.picture))
        maze = grown.at.box(entry.diagram.bounds)
        is_ample = growth == _GROWTH[-1][0] and maze.width * maze.height > _AMPLE * frame.width * frame.height
        is_afforded = fineness(design, entry, grown) > _ROOMY and (is_ample or grown.at.scale > kept * fitted.at.scale)
        if is_afforded or grown.at.scale >= fitted.at.scale:
            return grown
    return fitted


def _fit_squeezed(design: Design, entry: Entry, frame: Box) -> Fit | None:
    """Fits a maze with the largest markers that let it print, if any do. Here the arrows shrink too."""
    usual = _usual_ends(design, entry, frame)
    least = _ARROW[0] * design.theme.maze_page.arrows * entry.show_ends
    arrows = dict.fromkeys([usual.arrow, max(_SHRUNK_ARROW * usual.arrow, least), least])
    bounds = entry.diagram.bounds
    filling = min(frame.width / bounds.width, frame.height / bounds.height)  # the scale at which its walls are heaviest
    fit_with = partial(_MarkerSizes.fitted, entry=entry, frame=frame, wall=wall_weight(design, entry, filling, False))
    *larger, smallest = (ends._replace(arrow=arrow) for ends in _giving_way(usual) for arrow in arrows)
    if not is_printable(design, entry, last := fit_with(smallest)):
        return None
    return next((fitted for fitted in map(fit_with, larger) if is_printable(design, entry, fitted)), last)


def _in_rows(
    design: Design, entry: Entry, head: Box, room: Box, footer: float, share: float, taken: float
) -> tuple[Heading, Fit] | None:
    """Fits a maze between pictures of at least that `share` of its room. None if its heading would have no room."""
    size, free = sqrt(room.width * room.height), after_number(design, entry, head, True)
    least = min(share * size, _MOST)
    pictures = PictureSizes(least, min(_LARGE * size, _MOST), clamped(least / 8, *_ARROW_IN_CORNER))
    folio = design.type.tag.width("000") + 6
    above = PictureRow(free.left, free.right, max(head.height, taken))
    below = PictureRow(room.left + folio, room.right - folio, footer)
    wall = _wall_room(design, entry, room)
    # Words that need a deeper row move the picture, and so may need yet another.
    for _ in range(3):
        if not (fitted := fit_between(entry.diagram, room, above, below, pictures, wall)):
            break
        start, (_, dx, dy) = fitted.markers[0], fitted.at
        column, side = (beside(row, start.box.moved(dx, dy), AFTER_NUMBER) for row in (free, head))
        if column.width < _NARROWEST_COLUMN * design.type.task.size:
            break
        words = with_story(design, entry, in_column(design, entry, column, True), side, True)
        assert start.arrow
        if words.bottom > max(y for _, y in start.arrow.shaft) + dy + 0.9 * fitted.arrow:
            return words, fitted
        above = above._replace(taken=room.top - words.bottom)
    return None


def _fit_in_corners(
    design: Design, entry: Entry, head: Box, room: Box, footer: float, taken: float = 0
) -> tuple[Heading, Fit] | None:
    """Fits a maze that has a page to itself, with its pictures in the heading's row and in the footer's.

    The room takes in the footer, which is that high. Something beside the heading may have `taken` a greater height
    than it. None if the maze is not of a kind to be laid out so.
    """
    if not (entry.pair and design.theme.maze_page.pictures_in_rows and runs_down(entry.diagram)):
        return None
    for share, least in ((_USUAL, _ROOMY), (_SMALL, 1)):
        found = _in_rows(design, entry, head, room, footer, share, taken)
        if found and fineness(design, entry, found[1]) >= least:
            return found
    return None


def _fit_answer(design: Design, entry: Entry, frame: Box) -> Fit:
    star = clamped(_STAR_SHARE * min(frame.width, frame.height), *_STAR_RANGE)
    return fit_answer(entry.diagram, frame, star, max(1.5, _wall_room(design, entry, frame) / 2))


PLACING = Placing(
    diagram=styled_diagram,
    fit=_fit,
    fit_answer=_fit_answer,
    shows_picture=lambda entry, room: entry.is_roomy and (room >= _LEAST_PICTURE or entry.is_example),
    fit_in_corners=_fit_in_corners,
    fit_squeezed=_fit_squeezed,
)
