"""Paints walls that have no straight edge: hedges, and heaps of logs, boulders or corals."""

from bookbuilder.base.geometry import clamped
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.views.scenic.page import DOT
from bookbuilder.views.walled.strokes import WallStroker

# In widths of a wall's top.
_LOBE, _HEDGE = 0.52, 0.72  # the width of a hedge's lobes, and of the solid hedge that they grow on
_DAPPLE, _DAPPLE_AT = 0.3, -0.1 + 0.12j  # the light on its top
_CORE = 0.55  # the width of the dark wall behind a heap's pieces, which closes the chinks between them
_LOBES_APART = ((0.8, 0.98, 0.72, 0.9), (0.96, 0.74, 0.86), (0.76, 0.92, 0.82, 1, 0.78))  # in widths of a lobe
_LEAST_LOBE = 5.5  # points
_LEAST_PIECE = (3.2, 2.3)  # times the room that a detail needs: in black ink, and in color


def _lobes(tool: WallStroker, ink: Ink, height: float, less: float) -> list[Mark]:
    """A hedge at one height, with its edge drawn in by `less`. Its lobes are round dashes beside its line."""
    lobe = clamped(_LOBE * tool.top, min(_LEAST_LOBE / tool.scale, tool.top), tool.top)
    lobe = lobe if tool.top - lobe > 2 * tool.fine else tool.top
    out, marks = (tool.top - lobe) / 2, [tool.stroke(ink, _HEDGE * tool.top - 2 * less, 1j * height)]
    for number, way in enumerate((1, 1j, -1, -1j) if out else (0,)):
        dashes = [length for apart in _LOBES_APART[number % 3] for length in (DOT, apart * lobe)]
        marks.append(tool.stroke(ink, lobe - 2 * less, 1j * height + out * way, dashes))
    return marks


def hedge_marks(tool: WallStroker) -> list[Mark]:
    inks, line, hedge, low, high = tool.inks, tool.outline, _HEDGE * tool.top, tool.low, tool.high
    marks = tool.swept(tool.edge, hedge, low, high) + _lobes(tool, tool.edge, low, 0) + _lobes(tool, tool.edge, high, 0)
    if tool.shows_face:
        marks += _lobes(tool, inks.fill("face-"), low, line)
        marks += tool.swept(inks.fill("face"), hedge - 2 * line, low, high)
        marks += tool.hatching(hedge) + tool.studs("face")
    if tool.in_color:
        dapples = [length for apart in _LOBES_APART[2] for length in (DOT, 1.5 * apart * _DAPPLE * tool.top)]
        marks += _lobes(tool, inks.fill("top"), high, line)
        light = tool.stroke(inks.fill("trim"), _DAPPLE * tool.top, 1j * high + _DAPPLE_AT * tool.inner, dapples)
        marks += [light] * tool.has_room(_DAPPLE)
    else:
        marks += _lobes(tool, tool.edge, high, 0) + _lobes(tool, tool.blank, high, line)
    return marks + tool.studs("top", "joints", narrowest=_HEDGE)


def heap_marks(tool: WallStroker) -> list[Mark]:
    """Pieces side by side, painted from the back forward."""
    if not tool.has_room(1 / _LEAST_PIECE[tool.page.look.in_color]):
        return hedge_marks(tool)
    marks = tool.swept(tool.edge, _CORE * tool.top, tool.low, tool.low / 4)
    stations = [*tool.walls.corners, *tool.walls.stations(tool.material.apart, 0)]
    size = tool.top + tool.fine / 2, tool.top + tool.face + tool.fine / 2
    for at, _ in sorted(stations, key=lambda one: -round(one.at.imag + tool.dice.random() * tool.fine)):
        marks.append(tool.inks.stamp(tool.material.piece, at, *size, tool.dice.below(VARIANTS)))
    return marks
