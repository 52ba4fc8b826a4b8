"""What walls are built of, as data/materials/walled.toml has it, and its inks and drawings on one page."""

from functools import cache
from math import dist
from typing import Any, Literal, NamedTuple

from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, PALE, WHITE, Ink, grey
from bookbuilder.catalog.scenes import from_hex, own_keys
from bookbuilder.marks.marks import Stamp, Symbol
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import Haze, Look
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.walled.measures import measures_of

# Drawings know only the roles of a scene's palette, so a material's colors stand in for those.
_ROLES = {"top": "ground", "face": "dark", "edge": "edge", "trim": "light", "accent": "near", "other": "far"}
_PEN_ROOM = 3  # points round a symbol
_LEAST_TO_COLOR = 13  # points across a top
# Shares of black, for the colors that are not the palest grey.
_TONES = {_ROLES["top"]: 0.32, _ROLES["face"]: 0.52, "edge": 1}
_TONE_STEP = 0.05  # what each - after a color adds, and each + takes away


class Studs(NamedTuple):
    """Copies of a drawing along the walls. Lengths are widths of a wall's top."""

    drawing: str
    on: Literal["top", "face", "joints"]
    size: float
    apart: float = 1
    share: float = 1
    stray: float = 0


class WallMaterial(NamedTuple):
    palettes: list[dict[str, str]]
    pier: str
    ornaments: list[str]
    form: Literal["flat", "battlements", "blocks", "leafy", "heaped"] = "flat"
    piece: str = ""
    apart: float = 1
    courses: int = 0
    block: float = 0
    mortar: str = "face--"
    slab: float = 0
    rounding: float = 0
    bands: bool = False
    grain: bool = False
    hatched: bool = False
    inlay: tuple[float, ...] = ()
    piping: bool = False
    drips: bool = False
    studs: tuple[Studs, ...] = ()


@cache
def material_named(name: str) -> WallMaterial:
    typed = own_keys("walled", name)
    return WallMaterial(**typed)._replace(studs=tuple(Studs(**each) for each in typed.get("studs", ())))


def is_toned(page: ScenePage) -> bool:
    """Whether a scene's walls are in greys, with white ways between them.

    So they are in black ink, if they print too thin to be colored in. Left white, their tops would pass for the ways.
    """
    is_thin = measures_of(page.puzzle.mesh).top * page.at.scale < _LEAST_TO_COLOR
    return is_thin and not (page.look.in_color or page.look.quiet or page.is_line_drawing)


class _Greys(Look):
    """Inks a material as if in color, with a grey that any printer takes for each of its colors but white."""

    def fill(self, name: str, haze: Haze | None = None) -> Ink:
        tone, darker = _TONES.get(name.rstrip("+-"), PALE.black), _TONE_STEP * (name.count("-") - name.count("+"))
        return WHITE if super().fill(name) == WHITE else grey(clamped(tone + darker, PALE.black, 1))

    def line(self, name: str, haze: Haze | None = None) -> Ink:
        """Lines in the accents are black, so that a blossom over a wall's edge leaves no gap in it."""
        return BLACK if name.startswith((_ROLES["accent"], _ROLES["other"])) else self.fill(name)


class WallInks:
    """The inks and the drawings of a material on one page."""

    def __init__(self, page: ScenePage) -> None:
        self.material = material_named(page.material)
        ground = page.look.colors.ground
        ranked = sorted(self.material.palettes, key=lambda palette: -dist(from_hex(palette["top"]), ground))
        palette = page.dice("colors").choice(ranked[: max(len(ranked) - 1, 1)])  # never the most like the ground
        palette = self.material.palettes[0] if is_toned(page) else palette
        colors: dict[str, Any] = {_ROLES[name]: from_hex(color) for name, color in palette.items()}
        self._pier_look = page.look._replace(colors=page.look.colors._replace(**colors))  # never in greys
        self.look = _Greys(self._pier_look.colors, in_color=True) if is_toned(page) else self._pier_look
        self.page = page
        self._symbols: dict[tuple[str, int, float, float], Symbol] = {}

    def _role(self, name: str) -> str:
        bare = name.rstrip("+-")
        return _ROLES[bare] + name[len(bare) :]

    def fill(self, name: str) -> Ink:
        """The ink of an area, from one of the material's colors. Each + after it is lighter, and each - darker."""
        return self.look.fill(self._role(name))

    def line(self, name: str) -> Ink:
        return self.look.line(self._role(name))

    def stamp(self, name: str, middle: complex, width: float, height: float, variant: int = 0) -> Stamp:
        """A drawing as large as fits in a box, which is in the mesh's units."""
        drawing, scale = DRAWINGS[name], self.page.at.scale
        key = name, variant % (2 * drawing.variants), round(width * scale, 1), round(height * scale, 1)
        if key not in self._symbols:
            box = Box.at((0, 0), *key[2:])
            look = self._pier_look if name == self.material.pier else self.look
            marks = drawing_marks(drawing, look, box, key[1])
            self._symbols[key] = Symbol((key, look, isinstance(look, _Greys)), marks, box.inset(-_PEN_ROOM))
        return self.page.stamp(self._symbols[key], (middle.real, middle.imag))
