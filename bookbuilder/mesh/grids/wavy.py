"""Squares, bent by a few long waves that the dice choose. The frame stays straight."""

from collections.abc import Callable

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import clamped, heading
from bookbuilder.base.lines import Curve, Spline
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout
from bookbuilder.mesh.grids import Grid, RowSizes

_WAVES = ((1, 0.31), (0.55, 0.15))  # each one's length, against the longest, and its steepest slope
_LONGEST = (4.5, 15)  # cells; between those, it is half the maze
_ASLANT = 0.3  # how fast a wave shifts from one line to the next; this is what squeezes the paths
_CALM = 0.33  # of the longest wave: they die away over that many cells from the frame
_NUDGE = 1 / 64  # of a cell: the step over which the slope of a line is measured
_CORNERS = ((1, 0), (0, 0), (0, 1), (1, 1))


def _swell(across: int, longest: float, dice: Dice) -> Callable[[float, float], float]:
    """How far the lines of one direction are pushed aside, at a place along and across them."""
    waves = [(share * longest, slope, dice.random(), _ASLANT * dice.choice((-1, 1))) for share, slope in _WAVES]

    def push(along: float, aside: float) -> float:
        depth = clamped(min(aside, across - aside) / (_CALM * longest), 0, 1)
        total = 0.0
        for length, slope, phase, aslant in waves:
            total += slope * length / 6.283 * heading(phase + (along + aslant * aside) / length)[1]
        return total * depth * (2 - depth)

    return push


def lay(columns: int, rows: int, dice: Dice) -> Layout:
    longest = clamped(max(columns, rows) / 2, *_LONGEST)
    sideways, upward = _swell(columns, longest, dice), _swell(rows, longest, dice)

    def bent(x: float, y: float) -> complex:
        return UNIT * complex(x + sideways(y, x), upward(x, y) - y)

    def whole(p: complex) -> Corner:
        return round(p.real), round(p.imag)

    at = {(x, y): bent(x, y) for y in range(rows + 1) for x in range(columns + 1)}
    curves: dict[tuple[Corner, Corner], Curve] = {}
    for dx, dy in ((1, 0), (0, 1)):
        handles = {(x, y): (bent(x + dx * _NUDGE, y + dy * _NUDGE) - p) / (3 * _NUDGE) for (x, y), p in at.items()}
        for (x, y), p in at.items():
            if (on := (x + dx, y + dy)) in at and (0 < y < rows if dx else 0 < x < columns):
                curves[whole(p), whole(at[on])] = Spline((whole(p + handles[x, y]), whole(at[on] - handles[on])))
    cells = [
        Cell(y, whole(bent(x + 0.5, y + 0.5)), tuple(whole(at[x + a, y + b]) for a, b in _CORNERS))
        for y in range(rows)
        for x in range(columns)
    ]
    return Layout(cells, curves)


GRID = Grid(
    "Squares, bent by gentle waves.",
    lay,
    RowSizes(column=1, row=1, area=1),
    road=540,
    least_door=660,
    least_fitted=(620, 680),
    rank=8,
)
