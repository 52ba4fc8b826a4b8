"""Heroes who stand together: the lead in front, and the others half behind, as large as their room allows."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import inf, sqrt
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped, is_in_convex
from bookbuilder.base.lines import is_clear
from bookbuilder.config.keys.assets import Picture
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.illustration import Sticker, sticker, sticker_hull
from bookbuilder.paint.cover.plan import CoverPlan

# A figure's size is the root of its hull's area, so that a tall one and a long one weigh the same. The lead's is 1.
_COMPANION, _IN_FILE = 0.8, 0.62
_LONGEST = 1.5  # a figure's longer side, in its sizes
_BELOW_LEAD, _MOST_SHRUNK = 0.9, 0.8  # a companion's height, of the lead's; and the share of its size that it keeps
_RISES = (0.05, 0.15, 0.3, 0.42)  # of the lead's height: how far behind it the others may stand
_FOR_RISE = 0.18  # of a rise: how much larger it must let the group be
_HIDDEN = 0.15  # the most of a hull that is behind others
_SHRINKING = [1 - n / 25 for n in range(10)]
_STEP, _DOTS = 0.04, 9  # from one place that is tried to the next; the points each way that stand for a hull
_MEASURED_AT = 36  # points: any picture has the pixels for this


class _Figure(NamedTuple):
    what: Picture
    facing: int
    hull: list[Point]

    def at(self, to: Transform) -> "_Figure":
        return self._replace(hull=list(map(to.point, self.hull)))


def _dots(hull: Sequence[Point]) -> list[Point]:
    centers = (tile.center for tile in Box.around(hull).tiles(_DOTS, _DOTS, 0))
    return [center for center in centers if is_in_convex(center, hull)]


def _figure(cover: CoverPlan, what: Picture, size: float, facing: int, tallest: float = inf) -> _Figure:
    """A figure of that size, with its feet on the origin. It shrinks a little to be no taller than `tallest`."""
    hull = sticker_hull(cover, what, _MEASURED_AT, facing)
    box = Box.around(hull)
    area = box.width * box.height * len(_dots(hull)) / _DOTS**2
    scale = size / max(sqrt(area), box.longer_side / _LONGEST)
    scale = clamped(tallest / box.height, _MOST_SHRUNK * scale, scale)
    return _Figure(what, facing, hull).at(Transform(scale, -scale * box.center[0], -scale * box.bottom))


def _beside(placed: Sequence[_Figure], figure: _Figure, side: int, rise: float) -> _Figure:
    """The figure on that side of those who are placed, as near as leaves most of it to be seen."""
    dots, start = _dots(figure.hull), side * max(side * Box.around(one.hull).center[0] for one in placed)

    def is_seen(x: float) -> bool:
        hidden = (any(is_in_convex((a + x, b + rise), one.hull) for one in placed) for a, b in dots)
        return sum(hidden) <= _HIDDEN * len(dots)

    least = Box.around(figure.hull).width / 2  # or it might stand on another's back
    places = (start + side * (least + _STEP * n) for n in count())
    return figure.at(Transform(1, next(filter(is_seen, places)), rise))


def _bounds(figures: Sequence[_Figure]) -> Box:
    return Box.around(corner for figure in figures for corner in figure.hull)


def _arrangements(cover: CoverPlan, file: int) -> Iterator[tuple[float, list[_Figure]]]:
    """Each rise, and the figures with it. They look outward, so that it is a tail that is hidden and not a face."""
    lead, *others = cover.adventure.heroes
    sides = [file or cover.forward * (1 if (len(others) - n) % 2 else -1) for n in range(len(others))]
    first = _figure(cover, lead, 1, file or cover.forward)
    height = Box.around(first.hull).height
    figures = [
        _figure(cover, what, _IN_FILE if file else _COMPANION, side, _BELOW_LEAD * height)
        for what, side in zip(others, sides)
    ]
    for rise in _RISES[:1] if file else _RISES:
        placed = [first]
        for figure, side in zip(figures, sides):
            placed.append(_beside(placed, figure, side, rise * height))
        yield rise, placed


def is_clear_of(hull: Sequence[Point], badge: Box) -> bool:
    """Whether the round badge in that box leaves a figure to be seen."""
    return not is_in_convex(badge.center, hull) and is_clear(badge.center, _dots(hull), badge.width / 2)


def group(cover: CoverPlan, box: Box, badges: Sequence[Box] = (), file: int = 0) -> list[Sticker]:
    """The heroes on the box's floor, from the farthest to the lead. They keep clear of the badges.

    The lead is in the middle; or last in a `file` that sets out from a side, rightward for 1 and leftward for -1.
    """
    if not cover.adventure.is_group:
        return [sticker(cover, cover.adventure.hero, box, cover.forward)]

    def fitted(figures: list[_Figure]) -> tuple[float, list[_Figure]]:
        bounds = _bounds(figures)
        for share in _SHRINKING:
            scale = share * Transform.fitting(bounds, box).scale
            room = Box.at(box.center, scale * bounds.width, scale * bounds.height)
            room = room.moved(file * (box.left - room.left), box.bottom - room.bottom)
            placed = [one.at(Transform.fitting(bounds, room)) for one in figures]
            if all(is_clear_of(one.hull, badge) for one in placed for badge in badges):
                break
        return scale, placed

    tries = ((rise, *fitted(figures)) for rise, figures in _arrangements(cover, file))
    *_, figures = max(tries, key=lambda one: one[1] / (1 + _FOR_RISE * one[0]))
    return [sticker(cover, what, Box.around(hull), facing) for what, facing, hull in reversed(figures)]


def marks_of(stickers: Sequence[Sticker]) -> list[Mark]:
    return [mark for one in stickers for mark in one.marks]
