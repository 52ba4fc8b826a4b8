"""Pictures as marks, whether emoji, our own figures or users' images."""

from bookbuilder.art.clipart.facing import direction
from bookbuilder.art.own import OwnImage
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.clips import clip_of
from bookbuilder.catalog.pictures import OUR_FIGURES
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.figures.scenery import DRAWINGS
from bookbuilder.figures.scenery.look import Look
from bookbuilder.marks.marks import Mark, mirrored
from bookbuilder.paint.pictures.clips import clip_marks
from bookbuilder.paint.pictures.own import cut_out
from bookbuilder.plan.design import Design


def picture(
    design: Design, what: Picture, box: Box, on_cover: bool = False, facing: int = 0, quiet: bool = False
) -> list[Mark]:
    """As large as fits in the box. `facing` is -1 for left and 1 for right; a `quiet` one is for an answer."""
    in_color = design.inks.in_color or on_cover
    if isinstance(what, OwnImage):
        return cut_out(design, what, box, in_color, quiet)
    if what in OUR_FIGURES:
        ours, look = DRAWINGS[what], Look(scene(SCENES[0]).palettes[0], in_color, quiet)  # they use no palette
        return ours.marks(look, box, ours.variants * (facing > 0))
    marks = clip_marks(what, box, "quiet" if quiet else "color" if in_color else "lines")
    return [mirrored(marks, box.center[0])] if facing * direction(what) < 0 else marks


def hull(what: Picture, facing: int = 0) -> tuple[Point, ...]:
    """A convex polygon round all its ink, anticlockwise. Its bounds lie round the origin, their longer side 1."""
    if isinstance(what, OwnImage):
        from bookbuilder.art.clipart.cutout import cutout

        corners = cutout(what).hull
    elif what in OUR_FIGURES:
        corners = DRAWINGS[what].hull
    else:
        corners = clip_of(what).hull
        if facing * direction(what) < 0:
            corners = tuple((-x, y) for x, y in reversed(corners))
    return tuple(map(Transform.fitting(Box.around(corners), Box.at((0, 0), 1)).point, corners))
