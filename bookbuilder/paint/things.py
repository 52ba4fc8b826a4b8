"""One thing of a scene: the room that it takes, and its marks."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from bookbuilder.base.geometry import MM, Box, Point, Transform, convex_hull
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.plan.design import Design
from bookbuilder.scenery import DRAWINGS
from bookbuilder.scenery.look import Look

SMALLEST_PICTURE = 6 * MM
VARIANTS = 12  # more than any drawing has


class Placed(NamedTuple):
    thing: Thing
    center: Point  # of its drawing, or of its picture if it has none
    size: float  # the longer side of that
    facing: int = 0
    variant: int = 0


def unlike(things: Iterable[Thing], taken: Collection[object]) -> list[Thing]:
    """Without the pictures that a page has already: a second rabbit would be taken for the hero."""
    return [thing for thing in things if not thing.resembles(taken)]


def _perched(thing: Thing, facing: int) -> Box:
    """The square of its picture, against a drawing of size 1 at the origin."""
    assert thing.picture
    perch, bounds = DRAWINGS[thing.drawing].perch, Box.around(hull(thing.picture, facing))
    size = Transform.fitting(bounds, perch).scale
    return Box.at((perch.center[0], perch.bottom + size * bounds.height / 2), size)


@lru_cache(maxsize=1024)
def outline(thing: Thing, facing: int = 0) -> tuple[Point, ...]:
    """Convex, for a size of 1 at the origin."""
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
        marks += DRAWINGS[thing.drawing].marks(look, box, placed.variant)
    if thing.picture:
        box = Transform(box.width, *box.center).box(_perched(thing, placed.facing)) if thing.drawing else box
        marks += picture(design, thing.picture, box, facing=placed.facing, quiet=look.quiet)
    return marks
