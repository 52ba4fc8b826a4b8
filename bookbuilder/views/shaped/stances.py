"""How a figure is set in its scene, and what it rests on: its shadow, a bank of sand or a lake."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.art.drawings.outlines import smooth, transformed
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.paths import CLOSE, PathData
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import Box, Point, clamped, heading
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.shaped.placing import is_on_panel

# Of the frame's height, with the horizon.
_SKY = {"swims": 0.19, "spouts": 0.19, "stands": 0.33, "floats": 0.46, "flies": 0.66}
_OVER_PANEL = 0.17  # the least of that, over a panel
_SPOUT, _SEA = 0.42, 0.34  # of a figure's height: what is out of the water; and of a horizon's: what is water
_FEET = 0.13  # of a figure's height: what is so low stands on the ground
# Millimeters of a Letter page.
_SHADOW = 7  # how far one reaches round the feet
_ROUND_SWIMMER, _BANK, _BAYS, _BAY = 9, 3, 38, 3.5  # a lake's water, its sand; from bay to bay, and the depth of one
_WAVE, _WAVES_APART = 6, 19


class Rest(NamedTuple):
    """What is painted under a figure, and the ground which that takes."""

    marks: Sequence[Mark] = ()
    areas: Sequence[Sequence[Point]] = ()


@cache
def _listed() -> dict[str, str]:
    """The stance of each shape that does not stand, by its name; an emoji's is its character."""
    names = ((name, stance) for stance, text in toml("stances").items() for name in text.split())
    return {known: stance for name, stance in names for known in (name, emoji.names().get(name, name))}


def _stance(page: ScenePage) -> str:
    shape = page.entry.diagram.shape
    if shape and shape.image:  # nobody knows whether it has feet
        return "swims" if page.scene.is_fluid else "stands"
    return _listed().get(shape.name, "stands") if shape and shape.kind != "text" else "stands"


def sky_height(page: ScenePage, figure: Box, horizon: float) -> float:
    """The height of the sky with a horizon so high. A panel stands before that, and a figure may reach over it."""
    frame = page.frame
    if not page.scene.horizons:
        return 0
    if is_on_panel(page.entry):
        return clamped(frame.top - figure.top, _OVER_PANEL * frame.height, _SKY["stands"] * frame.height)
    if _stance(page) == "spouts" and page.scene.is_fluid:
        return frame.top - figure.top + _SPOUT * figure.height + _SEA * horizon
    return _SKY[_stance(page)] * frame.height * page.dice("sky").between(0.9, 1.1)


def _under_feet(page: ScenePage, outline: Sequence[Point]) -> Rest:
    figure, reach, look = Box.around(outline), _SHADOW * page.land.millimeter, page.look
    feet = Box.around(point for point in outline if point[1] < figure.bottom + _FEET * figure.height)
    across, up = max(feet.width, figure.width / 2) / 2 + 1.5 * reach, feet.height / 4 + reach
    ways = (heading(n / 12) for n in range(12))
    oval = [(feet.center[0] + x * across, feet.bottom + feet.height / 3 + y * up) for x, y in ways]
    fill = look.fill(page.scene.underfoot)
    edge = None if look.in_color else Stroke(page.pen.wall, THINNEST)
    return Rest([Path(transformed(smooth(oval, closed=True), 1, 1), fill, edge, page.at)], [oval])


def _lake(page: ScenePage, figure: Box) -> Rest:
    """Water from side to side of the sheet."""
    mm, dice, look = page.land.millimeter, page.dice("lake"), page.look
    top = min(figure.top + _ROUND_SWIMMER * mm, page.ground.top - (_BANK + _BAY) * mm)
    lake = page.sheet.inset(-_BAYS * mm)._replace(bottom=figure.bottom - _ROUND_SWIMMER * mm, top=top)
    count = round(lake.width / (_BAYS * mm))
    near, far = (
        [(lake.left + lake.width * n / count, y + _BAY * mm * (-1) ** n * dice.random()) for n in range(count + 1)]
        for y in (lake.bottom, lake.top)
    )
    back = smooth(far[::-1])
    shore = transformed(smooth(near) + PathData("l" + back.steps[1:], back.numbers) + CLOSE, 1, 1)
    marks: list[Mark] = [Path(shore, stroke=Stroke(look.fill("sand"), 2 * _BANK * page.mm), at=page.at)]
    marks.append(Path(shore, look.fill("water"), Stroke(look.line("water--"), THINNEST), page.at))
    room = lake.inset(_BAYS * mm, (_BAY + _WAVE) * mm)
    across, up = (max(round(side / (_WAVES_APART * mm)), 1) for side in (room.width, room.height))
    for tile in room.tiles(across, up, 0):
        place = page.at.box(Box.at(anywhere_in(tile.inset(_WAVE * mm / 2), dice), _WAVE * mm))
        marks += drawing_marks(DRAWINGS["map-wave"], look, place, dice.below(VARIANTS))
    return Rest(marks, [near + far[::-1]])


def rest_of(page: ScenePage, outline: Sequence[Point]) -> Rest:
    """What a figure with those points round it rests on."""
    if (stance := _stance(page)) == "stands":
        return _under_feet(page, outline)
    needs_water = stance != "flies" and not page.scene.is_fluid
    figure = Box.around(outline)
    wet = figure.less(top=(_SPOUT * figure.height + _ROUND_SWIMMER * page.land.millimeter) * (stance == "spouts"))
    return _lake(page, wet) if needs_water else Rest()
