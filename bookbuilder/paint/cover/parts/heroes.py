"""The large picture of a front: a sticker, a bust in a round frame, or a photograph with a white border."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from bookbuilder.art.clipart.busts import is_bust
from bookbuilder.art.own import OwnImage
from bookbuilder.base.geometry import INCH, Box, Point, Transform, along, heading
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke, turned
from bookbuilder.paint.cover.artist import DEEP, YELLOW, Artist, filled
from bookbuilder.paint.pictures.any_picture import hull, picture
from bookbuilder.paint.pictures.own import demand_pixels, image, is_photograph, largest_size, whole_in

_LEAST_OWN = 0.22  # of the trim's shorter side: a smaller hero would look like a mistake
_RIM, _BORDER = 0.02, 0.035  # of its size
_TILT = 3  # degrees
_FRAME, _SUNK = 0.04, 0.02  # of its size: the width of a bust's frame, and how far its cut lies behind that
_FILLING = 0.95  # a bust's size, as a share of its window's
_GLASS = COLORS["blue"].tint(0.25)


class Sticker(NamedTuple):
    marks: list[Mark]
    hull: list[Point]

    @property
    def box(self) -> Box:
        return Box.around(self.hull)


def rim(marks: list[Mark], ink: Ink, width: float) -> Iterator[Mark]:
    """All that they cover, and that much more all round, in one ink."""
    for mark in marks:
        if isinstance(mark, Path):
            own = mark.stroke.width if mark.stroke else 0
            yield mark._replace(fill=mark.fill and ink, stroke=Stroke(ink, own + 2 * width))
        elif isinstance(mark, Group) and mark.clip:
            yield Group([Path(mark.clip, ink, Stroke(ink, 2 * width / hypot(*mark.matrix[:2])))], mark.matrix)
        elif isinstance(mark, Group):
            yield Group(list(rim(mark.marks, ink, width / hypot(*mark.matrix[:2]))), mark.matrix)


def _sharp(artist: Artist, file: OwnImage, box: Box) -> Box:
    """Shrunk to what the file has the pixels for."""
    from bookbuilder.art.images import upright_size

    width, height = upright_size(file)
    dpi = artist.design.page.printer.least_dpi
    scale = 1 if file.is_svg or not dpi else min(1, min(width / box.width, height / box.height) * INCH / dpi)
    return Box.at(box.center, scale * box.width, scale * box.height)


def _photograph(artist: Artist, file: OwnImage, box: Box) -> Sticker:
    """Whole, unless the user has said what a crop must keep."""
    border, focus = _BORDER * min(box.width, box.height), artist.cover.focus if file == artist.cover.picture else None
    room = box.inset(2 * border)
    place = _sharp(artist, file, room if focus else whole_in(file, room))
    mount = place.inset(-border)
    marks = [filled(mount, artist.card), image(artist.design, file, place, crop=True, on_cover=True, focus=focus)]
    if not artist.is_loud:
        return Sticker(marks, mount.corners)
    shadow = Path(paths.polygon(mount.moved(border / 4, -border / 3).corners), artist.dark, Stroke(artist.dark, 2))
    return Sticker([turned([shadow, *marks], artist.way * _TILT, box.center)], mount.inset(-border / 2).corners)


def _is_framed(what: Picture) -> bool:
    """Standing free, a bust would float."""
    return isinstance(what, str) and is_bust(what)


def _hull(what: Picture, facing: int) -> Sequence[Point]:
    return [along((0, 0), heading(n / 24), 0.5) for n in range(24)] if _is_framed(what) else hull(what, facing)


def _framed(artist: Artist, what: Picture, box: Box, facing: int) -> list[Mark]:
    """In a square box. It sits so low that the frame hides its cut."""
    side, line = box.width, Stroke(DEEP, max(box.width / 80, 1))
    inner, bounds = box.inset(_FRAME * side), Box.around(hull(what, facing))
    width, height = (_FILLING * inner.width * length for length in (bounds.width, bounds.height))
    place = Box.at((box.center[0], inner.bottom + height / 2 - _SUNK * side), width, height)
    frame = Path(paths.circle(box.center, side / 2), YELLOW if artist.is_loud else artist.highlight, line)
    window = paths.circle(box.center, inner.width / 2)
    figure = Group(picture(artist.design, what, place, on_cover=True, facing=facing), clip=window)
    return [*rim([frame], WHITE, max(_RIM * side, 1)), frame, Path(window, _GLASS), figure, Path(window, None, line)]


def room_of(artist: Artist, what: Picture, size: float, facing: int) -> list[Point]:
    """The hull of a figure of that size, round the origin."""
    if isinstance(what, OwnImage) and is_photograph(what):
        return _photograph(artist, what, Box.at((0, 0), size)).hull
    size = min(size, largest_size(artist.design, what)) if isinstance(what, OwnImage) else size
    return list(map(Transform(size).point, _hull(what, facing)))


def standing(artist: Artist, what: Picture, box: Box, facing: int, on_floor: bool = True) -> Sticker:
    """As large as fits in the box."""
    design = artist.design
    if isinstance(what, OwnImage):
        if what == artist.cover.picture:
            least = _LEAST_OWN * min(design.page.box.width, design.page.box.height)
            demand_pixels(design, what, whole_in(what, Box.at(box.center, least)))
        if is_photograph(what):
            return _photograph(artist, what, box)
    shape = room_of(artist, what, Transform.fitting(Box.around(_hull(what, facing)), box).scale, facing)
    bounds = Box.around(shape)
    at = Transform(1, box.center[0], box.bottom - bounds.bottom if on_floor else box.center[1])
    if _is_framed(what):
        return Sticker(_framed(artist, what, at.box(bounds), facing), list(map(at.point, shape)))
    marks = picture(design, what, at.box(bounds), on_cover=True, facing=facing)
    width = _RIM * max(bounds.width, bounds.height)
    return Sticker([*rim(marks, WHITE, max(width, 1)), *marks], list(map(at.point, shape)))
