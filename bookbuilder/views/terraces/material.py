"""A page's material: its inks, and its drawings on a slanted face or a tower. data/materials/terraces.toml has them."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from bookbuilder.base.geometry import Point
from bookbuilder.catalog.colors import BLACK, LIGHT, PALE, WHITE, Ink, grey
from bookbuilder.catalog.scenes import materials
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.scenery.drawing import SceneDrawing
from bookbuilder.scenery.paints import FINE_LINE, Look
from bookbuilder.views.scenic.page import ScenePage

_SHADE = "--"  # what is added to each color on the side away from the sun
_HOLE = grey(0.62), grey(0.78)  # an opening in a page to color in, and in a line drawing
_FINE_FROM = 0.11  # points to a unit of a drawing's grid, below which its fine parts would clog


@cache
def _drawing(text: str, variants: int) -> SceneDrawing:
    return SceneDrawing(text, variants)


@lru_cache(maxsize=1024)
def _ink(look: Look, palette: tuple[tuple[str, str], ...], color: str) -> Ink:
    role = color.rstrip("+-")
    return look.fill(dict(palette).get(role, role) + color.removeprefix(role))


class Material(NamedTuple):
    name: str
    palette: tuple[tuple[str, str], ...]  # each role, with its color
    look: Look
    is_engraved: bool  # its walls are tinted, and not to be colored in
    edge: Ink

    @property
    def table(self) -> dict[str, Any]:
        return materials("terraces")[self.name]

    def fill(self, color: str, is_shaded: bool = False) -> Ink:
        """The ink of a role or of any drawing's color."""
        if self.look.is_colored:
            return _ink(self.look, self.palette, color + _SHADE * (is_shaded and not color.startswith("light")))
        if color.startswith("hole"):
            return _HOLE[self.is_engraved]
        if color.startswith("wall"):
            is_shaded |= color.endswith(_SHADE)
            return (LIGHT if is_shaded else PALE) if self.is_engraved else WHITE
        return WHITE

    def line(self, color: str, is_shaded: bool = False) -> Stroke:
        return Stroke(self.fill(color, is_shaded) if self.look.is_colored else BLACK, FINE_LINE)

    def drawn(
        self, key: str, variant: int, place: Callable[[float, float], Point], unit: float, is_shaded: bool | None = None
    ) -> list[Mark]:
        """One of its drawings. `place` takes points of the grid to the page, on which a unit is `unit` points high.

        One that is on a face `is_shaded` or not. Any other stands free, and has dark edges.
        """
        if not (text := self.table.get(key)):
            return []
        marks, is_colored, shaded = list[Mark](), self.look.is_colored, bool(is_shaded)
        for part in _drawing(text, VARIANTS).parts_of(variant % VARIANTS):
            if (part.fine and unit < _FINE_FROM) or (part.kind == "shade" and not (is_colored or self.is_engraved)):
                continue
            points = (place(x, y) for x, y in part.on_grid)
            data = PathData(part.data.steps, tuple(number for point in points for number in point), is_whole=False)
            fill, girth = self.fill(part.color, shaded), part.girth_on_grid * unit
            edge = Stroke(self.edge, FINE_LINE) if is_shaded is None else self.line(part.color + "----", shaded)
            if part.kind == "line":
                marks.append(Path(data, stroke=self.line(part.color, shaded)._replace(width=max(FINE_LINE, girth * is_colored))))
            elif part.kind == "tube":
                girth = max(girth, FINE_LINE)
                marks += Path(data, stroke=edge._replace(width=girth + 2 * FINE_LINE)), Path(data, stroke=Stroke(fill, girth))
            elif part.kind != "shade" or is_colored or fill != WHITE:
                has_edge = part.kind == "solid" or (part.kind == "patch" and not is_colored and fill == WHITE)
                marks.append(Path(data, fill, edge if has_edge else None))
        return marks


VARIANTS = 3  # of each drawing


def material_of(page: ScenePage) -> Material:
    palette = page.dice("palette").choice(materials("terraces")[page.material]["palettes"])
    edge = page.pen.wall if page.look.is_colored else BLACK
    return Material(page.material, tuple(palette.items()), page.look, page.is_line_drawing, edge)
