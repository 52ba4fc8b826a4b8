"""Paints a token as the plain shape or the picture that its text names."""

from functools import cache

from bookbuilder.art import cast, paths
from bookbuilder.art.subjects import GEOMETRIC_SHAPES
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, heading
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.legibility import reach
from bookbuilder.puzzles.labels.look_alikes import SHAPES
from bookbuilder.puzzles.roles import HUES

_LINE, _TINT = 0.085, 0.3  # of a shape's room: the weight of its line; of its color, so that a pencil shows on it
_OF_ROOM = 0.88
_STEPS = 48  # round a circle


def _regular(corners: int, first: float = 0.25, waist: float = 1) -> list[Point]:
    ways = (heading(first + n / corners) for n in range(corners))
    return [(x * waist, y * waist) if n % 2 else (x, y) for n, (x, y) in enumerate(ways)]


def _arc(center: Point, radius: float, first: float, last: float) -> list[Point]:
    ways = (heading(first + (last - first) * n / _STEPS) for n in range(_STEPS + 1))
    return [(center[0] + radius * x, center[1] + radius * y) for x, y in ways]


@cache
def _outlines(name: str) -> list[list[Point]]:
    """A shape as a classroom has it: slimmer than one that must hold a maze. It lies about the origin."""
    circle = _regular(_STEPS)
    petals = (_arc((0.66 * x, 0.66 * y), 0.34, n / 6 - 0.29, n / 6 + 0.29) for n, (x, y) in enumerate(_regular(6, 0)))
    own: dict[str, list[list[Point]]] = {
        "circle": [circle],
        "ring": [circle, [(-0.5 * x, 0.5 * y) for x, y in circle]],
        "oval": [[(x, 0.62 * y) for x, y in circle]],
        "square": [_regular(4, 1 / 8)],
        "rectangle": [[(x, 0.52 * y) for x, y in _regular(4, 1 / 8)]],
        "diamond": [[(0.66 * x, y) for x, y in _regular(4)]],
        "triangle": [_regular(3)],
        "pentagon": [_regular(5)],
        "hexagon": [_regular(6, 0)],
        "octagon": [_regular(8, 1 / 16)],
        "star": [_regular(10, waist=0.45)],
        "heart": [[(0, -1), *_arc((0.48, 0.3), 0.5, -0.11, 0.45), *_arc((-0.48, 0.3), 0.5, 0.05, 0.61)]],
        "crescent": [[*_arc((0, 0), 1, 1 / 6, 5 / 6), *_arc((0.5, 0), 0.866, 0.75, 0.25)]],
        "flower": [[point for petal in petals for point in petal]],
    }
    if not (loops := own.get(name)):
        typed = (point.split() for point in GEOMETRIC_SHAPES[name]["solids"][0]["points"].split(","))
        loops = [[(float(x), float(y)) for x, y in typed]]
    centering = Transform.fitting(Box.around(loops[0]), Box.at((0, 0), 1))
    return [list(map(centering.point, loop)) for loop in loops]


def named_marks(
    design: Design, name: str, center: Point, room: float, roundness: float, is_quiet: bool, cell: int | None
) -> list[Mark]:
    """A shape or a picture within that room. A shape's color goes by its cell alone, and so gives nothing away."""
    if name not in SHAPES:
        what = cast.find(name) or name
        size = room / max(reach(corner, roundness) for corner in hull(what))
        return picture(design, what, Box.at(center, size), quiet=is_quiet)
    loops = _outlines(name)
    at = Transform(_OF_ROOM * room / max(reach(corner, roundness) for corner in loops[0]), *center)
    is_colored = design.inks.in_color and cell is not None and not is_quiet
    fill = COLORS[Dice("hue", cell or 0).choice(HUES)].tint(_TINT) if is_colored else WHITE
    line = Stroke(LIGHT if is_quiet else BLACK, max(_LINE * room, THINNEST))
    return [Path(paths.combined(paths.polygon(map(at.point, loop)) for loop in loops), fill, line)]
