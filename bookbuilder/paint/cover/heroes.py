"""The large picture of a front: a sticker, a bust in a round frame, or a photograph with a white border."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from bookbuilder.art.emoji import is_bust
from bookbuilder.art.pictures import OwnImage
from bookbuilder.base.geometry import Box, Point, Transform, along, heading
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke, turned
from bookbuilder.paint.cover.plan import DEEP, YELLOW, CoverPlan, filled
from bookbuilder.paint.pictures import (
    demand_pixels,
    dpi_in,
    hull,
    image,
    is_photograph,
    largest_size,
    picture,
    whole_in,
)

_LEAST_OWN = 0.22  # of the trim's shorter side: a smaller hero would look like a mistake
_RIM, _PHOTO_BORDER = 0.02, 0.035  # of the picture's size
_PHOTO_TILT = 3  # degrees
_FRAME, _SUNK = 0.04, 0.02  # of its size: the width of a bust's frame, and how far its cut lies behind that
_BUST = 0.95  # its size, as a share of its window's
_GLASS = COLORS["blue"].tint(0.25)


class Sticker(NamedTuple):
    marks: list[Mark]
    hull: list[Point]

    @property
    def box(self) -> Box:
        return Box.around(self.hull)


def rim(marks: list[Mark], ink: Ink, width: float) -> Iterator[Mark]:
    """A silhouette of the marks in one ink, that much wider all round."""
    for mark in marks:
        if isinstance(mark, Path):
            own = mark.stroke.width if mark.stroke else 0
            yield mark._replace(fill=mark.fill and ink, stroke=Stroke(ink, own + 2 * width))
        elif isinstance(mark, Group) and mark.clip:
            yield Group([Path(mark.clip, ink, Stroke(ink, 2 * width / hypot(*mark.matrix[:2])))], mark.matrix)
        elif isinstance(mark, Group):
            yield Group(list(rim(mark.marks, ink, width / hypot(*mark.matrix[:2]))), mark.matrix)


def _photograph(cover: CoverPlan, file: OwnImage, box: Box) -> Sticker:
    """A photograph no larger than it has the pixels for. It is whole, unless the user has said what a crop keeps."""
    border, least_dpi = _PHOTO_BORDER * min(box.width, box.height), cover.design.page.printer.least_dpi
    focus, room = cover.config.focus if file == cover.config.picture else None, box.inset(2 * border)
    place = room if focus else whole_in(file, room)
    scale = min(1, dpi_in(file, place) / least_dpi) if least_dpi else 1
    place = Box.at(place.center, scale * place.width, scale * place.height)
    mount = place.inset(-border)
    marks = [filled(mount, cover.card), image(cover.design, file, place, crop=True, on_cover=True, focus=focus)]
    if not cover.is_loud:
        return Sticker(marks, mount.corners)
    shadow = Path(paths.polygon(mount.moved(border / 4, -border / 3).corners), cover.dark, Stroke(cover.dark, 2))
    return Sticker(
        [turned([shadow, *marks], cover.forward * _PHOTO_TILT, box.center)], mount.inset(-border / 2).corners
    )


def _needs_frame(what: Picture) -> bool:
    """Whether it is a bust, which would float if it stood free."""
    return isinstance(what, str) and is_bust(what)


def _unit_hull(what: Picture, facing: int) -> Sequence[Point]:
    return [along((0, 0), heading(n / 24), 0.5) for n in range(24)] if _needs_frame(what) else hull(what, facing)


def _framed_bust(cover: CoverPlan, what: Picture, box: Box, facing: int) -> list[Mark]:
    """A bust in a round frame that fills a square box. It sits so low that the frame hides its cut."""
    side, line = box.width, Stroke(DEEP, width=max(box.width / 80, 1))
    inner, bounds = box.inset(_FRAME * side), Box.around(hull(what, facing))
    width, height = (_BUST * inner.width * length for length in (bounds.width, bounds.height))
    place = Box.at((box.center[0], inner.bottom + height / 2 - _SUNK * side), width, height)
    frame = Path(paths.circle(box.center, side / 2), YELLOW if cover.is_loud else cover.highlight, line)
    window = paths.circle(box.center, inner.width / 2)
    bust = Group(picture(cover.design, what, place, on_cover=True, facing=facing), clip=window)
    return [*rim([frame], WHITE, max(_RIM * side, 1)), frame, Path(window, _GLASS), bust, Path(window, None, line)]


def sticker_hull(cover: CoverPlan, what: Picture, size: float, facing: int) -> list[Point]:
    """The hull round the origin that a sticker of that size would have."""
    if isinstance(what, OwnImage) and is_photograph(what):
        return _photograph(cover, what, Box.at((0, 0), size)).hull
    return list(map(Transform(min(size, largest_size(cover.design, what))).point, _unit_hull(what, facing)))


def sticker(cover: CoverPlan, what: Picture, box: Box, facing: int, on_floor: bool = True) -> Sticker:
    """A picture with a white rim, as large as fits in the box. It stands on the box's floor, or else is centered."""
    design = cover.design
    if isinstance(what, OwnImage):
        if what == cover.config.picture:
            least = _LEAST_OWN * min(design.page.box.width, design.page.box.height)
            demand_pixels(design, what, whole_in(what, Box.at(box.center, least)))
        if is_photograph(what):
            return _photograph(cover, what, box)
    corners = sticker_hull(cover, what, Transform.fitting(Box.around(_unit_hull(what, facing)), box).scale, facing)
    bounds = Box.around(corners)
    at = Transform(1, box.center[0], box.bottom - bounds.bottom if on_floor else box.center[1])
    if _needs_frame(what):
        return Sticker(_framed_bust(cover, what, at.box(bounds), facing), list(map(at.point, corners)))
    marks = picture(design, what, at.box(bounds), on_cover=True, facing=facing)
    width = max(_RIM * max(bounds.width, bounds.height), 1)
    return Sticker([*rim(marks, WHITE, width), *marks], list(map(at.point, corners)))
