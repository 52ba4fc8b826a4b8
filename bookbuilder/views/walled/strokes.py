"""The strokes that all walls are painted with. A wall is its line, stroked again and again from its foot to its top.

A *height* is how far such a stroke is moved up the page from the wall's side in the mesh. Lengths are the mesh's units.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from bookbuilder.art import paths
from bookbuilder.catalog.colors import PALE, WHITE, Ink
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.page import DOT, ScenePage
from bookbuilder.views.walled.material import Studs, WallInks
from bookbuilder.views.walled.walls import Station, WallLines, xy

Line = tuple[complex, complex]

# In widths of a wall's top.
_OUTLINE_IN_COLOR, _OUTLINE_IN_BLACK = 0.065, 0.095  # the weight of the line round a wall
_STEP = 0.16  # from one stroke to the next one up, where a wall has round ends
_MERLON_RISE, _LEAST_MERLON = 0.3, 0.53
_HATCH_APART = 0.17, 2.3  # and at least so many widths of its lines
# Points between two lines. Black ink needs more room for a detail than color does, or its lines would clog.
_ROOM_IN_COLOR, _ROOM_IN_BLACK = 1.9, 3.2
# Times that room.
_LEAST_STUD = (2.1, 1.5)  # in black ink, and in color
_AMONG_TOKENS = 1.8  # times that: small studs would rival the tokens
_LEAST_FACE = 1.5
_BESIDE_STUD = 2.5  # fine lines: its own edge, and enough of the wall's to be seen
# Cosines of a wall's slope: a flatter one shows its face, and has room there for studs.
_FACES_US, _FRONTAL = 0.45, 0.85


class WallStroker:
    """Strokes the walls of one page, and knows which of their details have room to print."""

    def __init__(self, page: ScenePage, walls: WallLines, inks: WallInks) -> None:
        self.page, self.walls, self.inks, self.material = page, walls, inks, inks.material
        self.scale, self.dice, self.in_color = page.at.scale, page.dice("walls"), inks.look.is_colored
        self.top, self.face = walls.measures.top, walls.measures.face
        self.fine = FINE_LINE / self.scale
        is_bold = not page.look.in_color and not page.is_line_drawing  # as the scenery's line art is
        self.outline = max((_OUTLINE_IN_BLACK if is_bold else _OUTLINE_IN_COLOR) * self.top, self.fine)
        self.inner = self.top - 2 * self.outline
        self.room = (_ROOM_IN_COLOR if self.in_color else _ROOM_IN_BLACK) / self.scale
        self.edge = page.pen.own_wall if page.pen.own_wall and not page.look.quiet else inks.line("edge")
        self.blank = PALE if page.is_line_drawing else WHITE  # a top in black ink, which must differ from the floor
        self.is_square = walls.are_ruled and self.material.form not in ("leafy", "heaped") and not self.material.drips
        self.has_merlons = self.material.form == "battlements" and self.has_room(_LEAST_MERLON)
        self.low, self.high = -self.face / 2, self.face / 2 - _MERLON_RISE * self.top * self.has_merlons

    def has_room(self, tops: float) -> bool:
        """Whether a detail of that size would print clearly."""
        return tops * self.top >= self.room

    @property
    def shows_face(self) -> bool:
        """Whether a wall's face is high enough to have details. A lower one is left in solid ink."""
        return self.in_color or self.face >= _LEAST_FACE * self.room

    def stroke(self, ink: Ink, width: float, moved: complex, dashes: Iterable[float] = ()) -> Mark:
        """One stroke along all the walls' lines, moved by a vector."""
        dash = tuple(max(round(length * self.scale, 2), DOT) for length in dashes)
        ends = ("square", "miter") if self.is_square and not dash else ("round", "round")
        pen = Stroke(ink, max(width, self.fine) * self.scale, *ends, dash)
        at = self.page.at.moved(moved.real * self.scale, moved.imag * self.scale)
        return Path(self.walls.path, stroke=pen, at=at, shared=self.page.land.box)

    def heights(self, low: float, high: float, most_apart: float) -> list[float]:
        steps = max(ceil((high - low) / most_apart), 1)
        return [low + (high - low) * step / steps for step in range(steps + 1)]

    def swept(self, ink: Ink, width: float, low: float, high: float) -> list[Mark]:
        """The lines at all heights from one to another."""
        apart = max(width, self.fine) if self.is_square else _STEP * self.top
        return [self.stroke(ink, width, 1j * height) for height in self.heights(low, high, apart)]

    def lines(self, ink: Ink, ends: Iterable[Line], width: float = 0) -> Mark:
        pen = Stroke(ink, max(width, self.fine) * self.scale, "butt")
        return Path(paths.polylines((xy(a), xy(b)) for a, b in ends), stroke=pen, at=self.page.at)

    def down_face(self, stations: Iterable[Station], low: float, high: float, depth: float = 0) -> Iterator[Line]:
        """Yields upright lines between two heights, on the face of a wall that is `depth` thick if not as usual."""
        feet = (one.at + one.front * (depth or self.inner) / 2 for one in stations if one.way.real > _FACES_US)
        return ((foot + 1j * low, foot + 1j * high) for foot in feet)

    def across_top(self, stations: Iterable[Station]) -> Iterator[Line]:
        halves = ((one.at + 1j * self.high, one.front * self.inner / 2) for one in stations)
        return ((middle - half, middle + half) for middle, half in halves)

    def hatching(self, depth: float = 0) -> list[Mark]:
        if not self.material.hatched:
            return []
        apart = max(_HATCH_APART[0], _HATCH_APART[1] * self.fine / self.top)
        stations = [*self.walls.stations(apart, 0), *self.walls.corners]
        if self.is_square:  # on one ruling, which runs on round corners and over the ends of walls
            step, half = apart * self.top, self.inner / 2
            spans = [(*sorted((a[0], b[0])), min(a[1], b[1])) for a, b, *_ in self.walls.sides]
            spans += ((x, x, y) for x, y in self.walls.posts)
            places = ((n, y) for a, b, y in spans for n in range(ceil((a - half) / step), ceil((b + half) / step)))
            stations = [Station(complex(n * step, y), 1) for n, y in dict.fromkeys(places)]
        return [self.lines(self.inks.line("face--"), self.down_face(stations, self.low, self.high, depth))]

    def _places(self, studs: Studs) -> Iterator[complex]:
        for at, way in self.walls.joints if studs.on == "joints" else self.walls.stations(studs.apart):
            if self.dice.random() < studs.share and (studs.on != "face" or way.real > _FRONTAL):
                stray = studs.stray * self.top * complex(self.dice.between(-1, 1), self.dice.between(-1, 1))
                yield at + stray + (-0.5j * self.inner / way.real if studs.on == "face" else 1j * self.high)

    def _spans(self, studs: Studs, narrowest: float) -> bool:
        """Whether studs that should lie within a wall would cover both its edges, where it is so many tops wide."""
        return 0 < (narrowest - studs.size) * self.top < _BESIDE_STUD * self.fine

    def studs(self, *where: str, narrowest: float = 0) -> list[Mark]:
        least = _LEAST_STUD[self.in_color] * (_AMONG_TOKENS if self.page.roles else 1)
        shown = (one for one in self.material.studs if one.on in where and self.has_room(one.size / least))
        return [
            self.inks.stamp(studs.drawing, at, size, size, self.dice.below(VARIANTS))
            for studs in shown
            if not self._spans(studs, narrowest)
            for size in [studs.size * self.top]
            for at in self._places(studs)
        ]
