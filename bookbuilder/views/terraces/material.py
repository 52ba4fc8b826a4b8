"""A page's material: its inks, and its drawings on a slanted face or a tower. data/materials/terraces.toml has them."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import dist
from typing import Any, NamedTuple

from bookbuilder.art.drawings.colors import mixed
from bookbuilder.art.drawings.parts import Drawing
from bookbuilder.art.paths import PathData, combined
from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import MM, Point
from bookbuilder.catalog.colors import BLACK, MID, WHITE, Ink, grey
from bookbuilder.catalog.scenes import from_hex, materials
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.scenery.paints import FINE_LINE, Look
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.terraces.setting import TerraceSetting

VARIANTS = 3  # of each drawing
CONTOUR = 1.15  # points, round a tower
_SHADE = 0.42  # how much of its palette's shade a color takes, on the side away from the sun
# In black ink, a wall in the sun and in the shade: where it is large enough for a crayon, and elsewhere.
_TINTS, _CRAYON = ((0.14, 0.29), (0.22, 0.38)), 6  # the second is the least width of such a maze's ways, in millimeters
_HOLE = grey(0.56)
_SUNKEN = {"wall": 0.4, "trim": 0.35, "shade": 0.8, "top": 0.04}  # how much of the water's color they take, under it
_DEEP_WATER, _CORAL = (16, 104, 176), "f8785c"  # the second is for bridges there: a blue one would look like a gap
# Points to a unit of a drawing's grid, below which it would clog.
_FINE_FROM = 0.11, 0.24  # for its fine parts: in color or standing free, and on a face in black ink
_LINES_FROM = 0.15  # for any line on a face, in black ink


@cache
def _drawing(text: str) -> Drawing:
    return Drawing(text, VARIANTS)


@lru_cache(maxsize=1024)
def _ink(look: Look, palette: tuple[tuple[str, str], ...], color: str, is_shaded: bool) -> Ink:
    role, colors = color.rstrip("+-"), dict(palette)
    shade = (colors["shade"], _SHADE) if is_shaded and role not in ("light", "hole") else None
    return look.fill(colors.get(role, role) + color.removeprefix(role), shade)


class TerraceMaterial(NamedTuple):
    name: str
    palette: tuple[tuple[str, str], ...]  # each role, with its color
    look: Look
    tints: tuple[Ink, ...]  # of its walls in black ink, in the sun and in the shade
    edge: Ink

    @property
    def table(self) -> dict[str, Any]:
        return materials("terraces")[self.name]

    def is_open(self, unit: float) -> bool:
        """Whether it has only posts and beams. Where those would be a tangle of lines, it gets walls."""
        return bool(self.table.get("open")) and self.has_lines(unit)

    def color(self, role: str) -> Color:
        return from_hex(dict(self.palette)[role])

    def fill(self, color: str, is_shaded: bool = False) -> Ink:
        """The ink of a role or of any drawing's color."""
        if self.look.is_colored:
            return _ink(self.look, self.palette, color, is_shaded)
        if color.startswith("hole"):
            return _HOLE
        return self.tints[is_shaded or color.endswith("--")]

    def line(self, color: str, is_shaded: bool = False, width: float = 0) -> Stroke:
        if self.look.is_colored:
            return Stroke(self.fill(color, is_shaded), max(width, FINE_LINE))
        return Stroke(self.edge, FINE_LINE)

    @property
    def standing(self) -> "TerraceMaterial":
        """The material of a tower or an ornament. In black ink a tower is paler, with black lines, to be colored in."""
        return self if self.look.is_colored else self._replace(tints=(WHITE, self.tints[0]), edge=BLACK)

    def has_lines(self, unit: float) -> bool:
        """Whether a face has room for more than its openings, when a unit of its grid is so many points."""
        return self.look.is_colored or unit >= _LINES_FROM

    def has_fine_parts(self, unit: float) -> bool:
        return unit >= _FINE_FROM[not self.look.is_colored]

    def height(self, key: str, variant: int) -> float:
        """How far up a drawing reaches, on its grid."""
        return -min(y for part in _drawing(self.table[key]).parts_of(variant) for _, y in part.on_grid)

    def drawn(
        self, key: str, variant: int, place: Callable[[float, float], Point], unit: float, is_shaded: bool | None = None
    ) -> list[Mark]:
        """One of its drawings. `place` takes points of the grid to the page, on which a unit is `unit` points high.

        One that is on a face `is_shaded` or not. Any other stands free, and has dark edges.
        """
        marks, is_colored, is_free, shaded = list[Mark](), self.look.is_colored, is_shaded is None, bool(is_shaded)
        is_fine = unit >= _FINE_FROM[0] if is_free else self.has_fine_parts(unit)
        solids = list[PathData]()
        for part in _drawing(self.table[key]).parts_of(variant) if key in self.table else ():
            fill, girth, kind = self.fill(part.color, shaded), part.girth_on_grid * unit, part.kind
            is_lines = kind == "line" or (fill != _HOLE and not is_colored)
            is_needed = is_free or self.has_lines(unit)
            if (part.fine and not is_fine) or (is_lines and (kind == "shade" or not is_needed)):
                continue
            data = PathData(part.data.steps, tuple(n for point in part.on_grid for n in place(*point)), is_whole=False)
            edge = Stroke(self.edge, FINE_LINE) if is_free else self.line(part.color + "----", shaded)
            solids += [data] * (kind == "solid")
            if kind == "line":
                marks.append(Path(data, stroke=self.line(part.color, shaded, girth)))
            elif kind == "tube" and is_lines and not is_fine:
                marks.append(Path(data, stroke=edge))
            elif kind == "tube":
                core = Stroke(fill, max(girth, FINE_LINE))
                marks += Path(data, stroke=edge._replace(width=core.width + 2 * FINE_LINE)), Path(data, stroke=core)
            else:
                marks.append(Path(data, fill, edge if is_lines or (kind == "solid" and (is_fine or is_free)) else None))
        if is_free and is_fine and solids:
            marks.insert(0, Path(combined(solids), stroke=Stroke(self.edge, 2 * CONTOUR - FINE_LINE)))
        return marks


def material_of(page: ScenePage, setting: TerraceSetting) -> TerraceMaterial:
    """The material whose turn it is, in any palette but the one that is nearest to the ground that it stands in.

    In black ink its walls are grey, and so are their lines: only the ways are then white with black edges.
    """
    name, ground = page.material, setting.color or (0, 0, 0)
    palettes = sorted(materials("terraces")[name]["palettes"], key=lambda one: dist(from_hex(one["wall"]), ground))
    palette = page.dice("palette").choice(palettes[1:])
    if setting.is_sunken:
        under = {role: mixed(from_hex(palette[role]), _DEEP_WATER, share) for role, share in _SUNKEN.items()}
        palette = palette | {role: bytes(color).hex() for role, color in under.items()} | {"bridge": _CORAL}
    tints = _TINTS[page.is_line_drawing or page.ways.width * page.at.scale < _CRAYON * MM]
    edge = page.pen.wall if page.look.is_colored else MID
    return TerraceMaterial(name, tuple(palette.items()), page.look, tuple(map(page.tint, tints)), edge)
