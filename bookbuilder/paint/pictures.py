"""Emoji, our own drawings, users' images and the things of a scene: the room that each takes, and its marks.

What reads a user's file is imported where it is used, so that a book without one loads neither Pillow nor numpy here.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from math import ceil, floor, inf, log
from typing import NamedTuple

from bookbuilder.art import cast, paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.emoji import facing_direction
from bookbuilder.art.paths import PathData, points_of
from bookbuilder.art.subjects import LEAST_SIZES, SPAN, OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import INCH, MM, Box, Point, Transform, clamped, convex_hull
from bookbuilder.catalog.clips import clip_of
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE, Ink
from bookbuilder.catalog.scenes import SCENES, Thing, scene
from bookbuilder.config.keys.assets import Picture
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Group, Image, Mark, Path, Stamp, Stroke, Symbol, mirrored
from bookbuilder.plan.design import Design
from bookbuilder.plan.frames import Framing, too_coarse
from bookbuilder.scenery.drawing import INNER_LINES, contour_weight, drawing_marks, inside_contour
from bookbuilder.scenery.paints import Look

_CLIP_BOUNDS = Box.at((0, 0), 2 * SPAN)
_QUIET_LINES = 0.7  # of the contour's weight
_LEAST_SIZE = 24  # points: a file that is too coarse even for this is refused
_HOME_DPI = 100  # where no printer asks for more, a picture of over an inch is kept this sharp
_FINEST_DPI = 599
_SIZE_STEP = 1.9  # sizes within this ratio share one copy of the pixels, which so stays between 300 and 600 dpi
_SLIGHT_CROP = 0.05  # of its height: so little is cut only from art that was made for its place
_HAIR = 1e-6
_PHOTO_CORNER = 0.12  # the radius of a photograph's corners, as a share of its shorter side
_PANEL_CORNER = 16  # that of the paper on a chapter's frame, in points on a Letter page
SMALLEST_PICTURE = 6 * MM
VARIANTS = 12  # more than any drawing has


def picture(
    design: Design,
    what: Picture,
    box: Box,
    on_cover: bool = False,
    facing: int = 0,
    quiet: bool = False,
    variant: int = 0,
) -> list[Mark]:
    """Any picture, as large as fits in the box. `facing` is -1 for left and 1 for right. A `quiet` one is pale."""
    in_color = design.inks.in_color or on_cover
    if isinstance(what, OwnImage):
        return _cut_out(design, what, box, in_color, quiet)
    return built_in_picture(what, box, in_color, facing, quiet, variant)


def built_in_picture(
    what: str, box: Box, in_color: bool, facing: int = 0, quiet: bool = False, variant: int = 0
) -> list[Mark]:
    """An emoji or one of our own cast, as large as fits in the box. Some of the cast come in several variants."""
    if cast.is_drawn(what):
        ours, look = DRAWINGS[what], Look(scene(SCENES[0]).palettes[0], in_color, quiet)  # they use no palette
        return drawing_marks(
            ours, look, inside_contour(box, look), variant % ours.variants + ours.variants * (facing > 0)
        )
    marks = _clip_marks(what, box, in_color, quiet)
    return [mirrored(marks, box.center[0])] if facing * facing_direction(what) < 0 else marks


def tie_of(what: Picture, facing: int = 0) -> Point | None:
    """Where a string is tied to a picture, in the coordinates of its hull. Only a few of our own cast say so."""
    tie = DRAWINGS[what].tie if isinstance(what, str) and cast.is_drawn(what) else None
    return tie and (-tie[0] if facing > 0 else tie[0], tie[1])


def hull(what: Picture, facing: int = 0) -> tuple[Point, ...]:
    """A convex polygon round a picture's ink, anticlockwise. It is centered on the origin, and its longer side is 1."""
    if isinstance(what, OwnImage):
        from bookbuilder.art.finding.tracing import cutout

        corners = cutout(what).hull
    elif cast.is_drawn(what):
        corners = DRAWINGS[what].hull
    else:
        corners = clip_of(what).hull
        if facing * facing_direction(what) < 0:
            corners = tuple((-x, y) for x, y in reversed(corners))
    return tuple(map(Transform.fitting(Box.around(corners), Box.at((0, 0), 1)).point, corners))


@lru_cache(maxsize=512)
def _clip_colors(character: str) -> Symbol:
    marks: list[Mark] = [Path(PathData(*area), Ink(*ink)) for area, ink in clip_of(character).colors]
    return Symbol(character, marks, _CLIP_BOUNDS)


def _clip_marks(character: str, box: Box, in_color: bool, quiet: bool) -> list[Mark]:
    """An emoji in color, or in lines as a coloring book has it. A file stores its paths once, whatever their pens."""
    clip = clip_of(character)
    bounds = Box.around(clip.hull)
    filling = Transform.fitting(bounds, box)
    size, full = SPAN * filling.scale, filling.box(bounds)
    weight, ink = contour_weight(size), LIGHT if quiet else BLACK
    for_contour = min(0.6 * weight, full.width / 4, full.height / 4)
    at = Transform.fitting(bounds, full.inset(for_contour))

    def shared(data: PathData, fill: Ink | None, width: float = 0) -> Path:
        return Path(data, fill, Stroke(ink, max(THINNEST, width)) if width else None, at, _CLIP_BOUNDS)

    outline = PathData(*clip.outline)
    if in_color and not quiet:
        return [shared(outline + PathData(*clip.holes), WHITE, weight), Stamp(_clip_colors(character), at)]
    weight *= _QUIET_LINES if quiet else 1
    details = (PathData(*some) for least, some in zip(LEAST_SIZES, clip.lines) if size >= least)
    lines = (shared(data, None, INNER_LINES * weight) for data in details)
    return [shared(outline, WHITE, weight), *lines, shared(PathData(*clip.darks), ink)]


def pixel_size(file: OwnImage) -> tuple[int, int]:
    from bookbuilder.art.images import upright_size

    return upright_size(file)


def _vectors(file: OwnImage, box: Box, crop: bool, in_color: bool) -> Mark | None:
    if not file.is_svg:
        return None
    from bookbuilder.paint.vectors import vectors

    return vectors(file, box, crop, in_color)


def whole_in(file: OwnImage, box: Box) -> Box:
    """Where all of the file lies, when it is as large as fits in the box."""
    pixels = Box(0, 0, *pixel_size(file))
    return Transform.fitting(pixels, box).box(pixels)


def dpi_in(file: OwnImage, box: Box) -> float:
    """The file's resolution when it fills the box."""
    width, height = pixel_size(file)
    return inf if file.is_svg else INCH * min(width / box.width, height / box.height)


def demand_pixels(design: Design, file: OwnImage, box: Box) -> None:
    """Refuses a file that has too few pixels to fill the box at the printer's resolution."""
    dpi, least = dpi_in(file, box), design.page.printer.least_dpi
    if dpi < least - 0.5:
        across, down = (ceil(side * least / INCH) for side in (box.width, box.height))
        raise Refusal(too_coarse(design, file, dpi), f"Use an image of at least {across} x {down} pixels.", file.key)


def kept_by_crop(file: OwnImage, box: Box, focus: Point | None) -> tuple[Box, Point]:
    """Where all of the file lies when it fills the box, and the shares of its overhang that are left and above.

    The focus, in shares from the left and the top, comes as near the middle as it can. Without one, the top is
    kept, where heads are.
    """
    whole = whole_in(file, box)
    scale = max(box.width / whole.width, box.height / whole.height)
    width, height = scale * whole.width, scale * whole.height
    over_x, over_y = max(width - box.width, _HAIR), max(height - box.height, _HAIR)
    left, top = over_x / 2, over_y / 2 if over_y < _SLIGHT_CROP * height else 0
    if focus:
        left = clamped(focus[0] * width - box.width / 2, 0, over_x)
        top = clamped(focus[1] * height - box.height / 2, 0, over_y)
    covered = Box(0, -height, width, 0).moved(box.left - left, box.top + top)
    return covered, (left / over_x, top / over_y)


def image(
    design: Design, file: OwnImage, box: Box, crop: bool, on_cover: bool = False, focus: Point | None = None
) -> Mark:
    """All of the file, as large as fits in the box; or cropped to fill it."""
    box = box if crop else whole_in(file, box)
    demand_pixels(design, file, box)
    in_color, (covered, anchor) = design.inks.in_color or on_cover, kept_by_crop(file, box, focus)
    if drawn := _vectors(file, covered, crop, in_color):
        return Group([drawn], clip=paths.polygon(box.corners)) if crop else drawn
    return Image(file, box, in_color, anchor=anchor) if crop else Image(file, box, in_color)


def frame_marks(design: Design, framed: Framing) -> list[Mark]:
    """A chapter's border or background, and the panel of paper on it."""
    file, place, in_color = framed.file, framed.image, design.inks.in_color
    stored = whole_in(file, place)
    if framed.is_cropped and not file.is_svg:  # only the pixels that show are stored
        place = stored = framed.clip
    # It is drawn at the origin, so that left and right pages share one copy.
    box = Box(0, 0, round(stored.width, 2), round(stored.height, 2))
    drawn = (not framed.as_pixels and _vectors(file, box, False, in_color)) or Image(file, box, in_color)
    placed = Group([drawn], (place.width / box.width, 0, 0, place.height / box.height, place.left, place.bottom))
    panel = Path(paths.rounded(framed.panel, _PANEL_CORNER * design.page.scale), WHITE)
    return [Group([placed], clip=paths.polygon(framed.clip.corners)), panel]


def largest_size(design: Design, what: Picture) -> float:
    """The longest side that a picture has the pixels for. Only a user's raster image has a limit."""
    if not isinstance(what, OwnImage) or what.is_svg:
        return inf
    from bookbuilder.art.finding.tracing import cutout

    file, whole, corners, _ = cutout(what)
    bounds = Box.around(corners)
    share = max(bounds.width, bounds.height) / max(whole.width, whole.height)
    least = design.page.printer.least_dpi
    size = share * (max(pixel_size(file)) * INCH / (least or _HOME_DPI))
    return size if least else max(size, INCH)


def is_photograph(file: OwnImage) -> bool:
    """Whether it fills its corners, and so can be cropped. Art on white or on nothing must be shown whole."""
    from bookbuilder.art.finding.tracing import cutout

    return not cutout(file).outline.steps


def _pixels(file: OwnImage, box: Box, in_color: bool, quiet: bool) -> Mark:
    """The image scaled from one of a few sizes, since a PDF stores it once for each size."""
    side, finest = max(box.width, box.height), max(pixel_size(file)) * INCH / _FINEST_DPI
    steps = floor(log(side / finest, _SIZE_STEP))
    scale = finest * _SIZE_STEP ** (steps if file.is_svg else min(steps, 0)) / side
    stored = Box(0, 0, round(scale * box.width, 4), round(scale * box.height, 4))
    mark = Image(file, stored, in_color and not quiet, LIGHT.black if quiet else 1)
    return Group([mark], (1 / scale, 0, 0, 1 / scale, box.left, box.bottom))


def _cut_out(design: Design, file: OwnImage, box: Box, in_color: bool, quiet: bool) -> list[Mark]:
    """A user's image without its background, as large as the box and its pixels allow. A photograph gets a frame."""
    from bookbuilder.art.finding.tracing import cutout

    most, (part, whole, corners, outline) = largest_size(design, file), cutout(file)
    file = replace(part, key=file.key)
    least = Box.at(box.center, min(box.width, _LEAST_SIZE), min(box.height, _LEAST_SIZE))
    demand_pixels(design, file, whole_in(file, least))
    at = Transform.fitting(Box.around(corners), Box.at(box.center, min(box.width, most), min(box.height, most)))
    place = at.box(whole)
    art = (not quiet and _vectors(file, place, False, in_color)) or _pixels(file, place, in_color, quiet)
    if outline.steps:
        points = map(at.point, points_of(outline.numbers))
        edge = PathData(outline.steps, tuple(chain.from_iterable(points)), is_whole=False)
        return [Group([Path(paths.polygon(place.corners), WHITE), art], clip=edge)]
    pen = Stroke(LIGHT if quiet else BLACK, contour_weight(min(place.width, place.height)))
    frame = paths.rounded(place.inset(pen.width / 2), _PHOTO_CORNER * min(place.width, place.height))
    return [Group([art], clip=frame), Path(frame, stroke=pen)]


class Placed(NamedTuple):
    """A thing of a scene, and where it stands."""

    thing: Thing
    center: Point  # of its drawing, or of its picture if it has none
    size: float  # the longer side of that
    facing: int = 0
    variant: int = 0


def unlike(things: Iterable[Thing], taken: Collection[object]) -> list[Thing]:
    """The things that look like none of the pictures taken: a second rabbit would pass for the hero."""
    return [thing for thing in things if not thing.resembles(taken)]


def _perched(thing: Thing, facing: int) -> Box:
    """The square in which a thing's picture sits on its drawing, when that has size 1 and is at the origin."""
    assert thing.picture
    perch, bounds = DRAWINGS[thing.drawing].perch, Box.around(hull(thing.picture, facing))
    size = Transform.fitting(bounds, perch).scale
    return Box.at((perch.center[0], perch.bottom + size * bounds.height / 2), size)


@lru_cache(maxsize=1024)
def outline(thing: Thing, facing: int = 0) -> tuple[Point, ...]:
    """A convex polygon round a thing of size 1 at the origin."""
    if not thing.picture:
        return DRAWINGS[thing.drawing].hull
    if not thing.drawing:
        return hull(thing.picture, facing)
    box = _perched(thing, facing)
    above = map(Transform(box.width, *box.center).point, hull(thing.picture, facing))
    return convex_hull([*DRAWINGS[thing.drawing].hull, *above])


def thing_marks(design: Design, look: Look, placed: Placed, at: Transform) -> list[Mark]:
    thing, box, marks = placed.thing, at.box(Box.at(placed.center, placed.size)), list[Mark]()
    if thing.drawing:
        marks += drawing_marks(DRAWINGS[thing.drawing], look, box, placed.variant)
    if thing.picture:
        box = Transform(box.width, *box.center).box(_perched(thing, placed.facing)) if thing.drawing else box
        marks += picture(design, thing.picture, box, facing=placed.facing, quiet=look.quiet)
    return marks
