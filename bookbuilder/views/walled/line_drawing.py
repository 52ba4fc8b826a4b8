"""What makes a maze with no scene the plan of a garden: a border, a lawn and rows of topiary."""

from math import ceil

from bookbuilder.art import paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.catalog.colors import BLACK
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.free_ground import FreeGround
from bookbuilder.views.scenic.page import DOT, ScenePage
from bookbuilder.views.walled.material import WallInks

_TREES = ("walled-cone", "walled-standard", "walled-tiers")
# Millimeters of a Letter page.
_RULES = ((0.3, 0.55), (1.5, 0.27))  # the border's two lines: how far in each is, and its weight
_TREE, _TREES_APART, _FROM_BORDER = 11.5, (11.5, 13), 3.2
_STIPPLE = 3.2  # from one dot of the lawn to the next
_LEAST_STIPPLE, _LEAST_TREE = 7, 13  # points, below which they would clog


def lawn_marks(page: ScenePage) -> list[Mark]:
    """The border, and a stippled lawn within it."""
    mm, marks = page.land.millimeter, list[Mark]()
    lawn = page.frame.inset(_FROM_BORDER * mm)
    apart = max(_STIPPLE * mm, _LEAST_STIPPLE / page.at.scale)
    columns, rows = ceil(lawn.width / apart), 2 * ceil(lawn.height / apart)
    step, rise = lawn.width / columns, lawn.height / rows
    starts = ((lawn.left + row % 2 * step / 2, lawn.bottom + row * rise) for row in range(rows + 1))
    dots = paths.lines((start, (lawn.right + step / 4, start[1])) for start in starts)
    marks.append(Path(dots, stroke=Stroke(BLACK, FINE_LINE, dash=(DOT, step * page.at.scale)), at=page.at))
    for inward, weight in _RULES:
        rule = paths.polygon(page.frame.inset(inward * mm).corners)
        marks.append(Path(rule, stroke=Stroke(BLACK, max(weight * page.mm, FINE_LINE)), at=page.at))
    return marks


def tree_marks(page: ScenePage, inks: WallInks, space: FreeGround) -> list[Mark]:
    """Rows of topiary on the lawn, wherever `space` is free."""
    if _TREE * page.mm < _LEAST_TREE:
        return []
    mm, marks = page.land.millimeter, list[Mark]()
    lawn, size, kinds = page.frame.inset(_FROM_BORDER * mm), _TREE * mm, page.dice("trees").shuffled(_TREES)[:2]
    columns, rows = (int(side / (apart * mm)) for side, apart in zip((lawn.width, lawn.height), _TREES_APART))
    columns -= 1 - columns % 2  # so that each row is the same from either end
    for number, tile in enumerate(lawn.tiles(columns, rows, 0)):
        kind, spot = kinds[number % 2], space.spot(tile.center)
        if space.first_fit(shape := space.footprint(DRAWINGS[kind].hull, size, 0.6 * mm), [spot]) is not None:
            space.take(shape, spot)
            marks.append(inks.stamp(kind, complex(*tile.center), size, size))
    return marks
