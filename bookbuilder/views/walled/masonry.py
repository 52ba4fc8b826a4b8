"""Paints the walls. Each is its line stroked again and again, from the foot of its face up to its top.

A *height* is how far such a stroke is moved up the page from the wall's side in the mesh. Lengths are the mesh's units.
"""

from collections.abc import Iterable, Iterator
from math import ceil

from bookbuilder.base.geometry import clamped, convex_hull
from bookbuilder.catalog.colors import LIGHT, PALE, WHITE, Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.walled.materials import Studs, Stuff
from bookbuilder.views.walled.walls import Station, Walls, xy

# In widths of a wall's top.
_OUTLINE = 0.065  # the weight of the line round a wall
_STEP = 0.2  # from one stroke to the next one up, where a wall has round ends
_LOBE, _HEDGE = 0.5, 0.74  # the width of a leafy wall's lobes, and of the solid hedge that they grow on
_CORE = 0.6  # the width of the dark wall that a heap's pieces hide, and that closes the chinks between them
_MERLON, _MERLONS_APART, _MERLON_RISE = 0.8, 1.6, 0.3
_DRIP = 0.36
_HATCH_APART = 0.2
_LOBES_APART = ((0.72, 0.86, 0.64, 0.8), (0.84, 0.66, 0.78), (0.68, 0.82, 0.74, 0.9, 0.7))  # in widths of a lobe
_GRAINS = ((0.5, 0.35, 0.25, 0.6), (0.2, 0.5, 0.55, 0.4, 0.3, 0.7))  # dashes and gaps
_TINTED = 0.22  # the share of slabs that are lighter than the rest, and the share that are darker
# In points. Black ink needs more room for a detail than color does, or its lines would clog.
_LEAST_LOBE, _LEAST_PIECE = 4.6, 3.5
_ROOM_IN_COLOR, _ROOM_IN_BLACK = 2.1, 3.4  # between two lines
_LEAST_STUD = 1.7  # times that room
_FACES_US, _FRONTAL = 0.45, 0.85  # cosines of a wall's slope: a flatter one shows its face, and has room there for studs
_DOT = 0.001


class Mason:
    def __init__(self, page: ScenePage, walls: Walls, stuff: Stuff) -> None:
        self.page, self.walls, self.stuff, self.material = page, walls, stuff, stuff.material
        self.scale, self.dice, self.in_color = page.at.scale, page.dice("walls"), page.look.is_colored
        self.top, self.face = walls.measures.top, walls.measures.face
        self.fine = FINE_LINE / self.scale
        self.outline = max(_OUTLINE * self.top, self.fine)
        self.room = (_ROOM_IN_COLOR if self.in_color else _ROOM_IN_BLACK) / self.scale
        self.inner = self.top - 2 * self.outline
        self.edge = page.pen.own_wall if page.pen.own_wall and not page.look.quiet else stuff.line("edge")
        self.is_square = walls.are_ruled and self.material.form in ("flat", "battlements") and not self.material.drips
        self.has_merlons = self.material.form == "battlements" and _MERLON * self.top > 1.5 * self.room
        self.low, self.high = -self.face / 2, self.face / 2 - _MERLON_RISE * self.top * self.has_merlons

    def stroke(self, ink: Ink, width: float, moved: complex, dashes: Iterable[float] = ()) -> Path:
        """All the walls' lines, moved."""
        dash = tuple(round(length * self.scale, 3) for length in dashes)
        ends = ("square", "miter") if self.is_square and not dash else ("round", "round")
        pen = Stroke(ink, max(width, self.fine) * self.scale, *ends, dash)
        at = self.page.at.moved(moved.real * self.scale, moved.imag * self.scale)
        return Path(self.walls.path, stroke=pen, at=at, shared=self.page.ways.land.box)

    def swept(self, ink: Ink, width: float, low: float, high: float) -> list[Mark]:
        """The lines at all heights from one to another."""
        steps = max(ceil((high - low) / (max(width, self.fine) if self.is_square else _STEP * self.top)), 1)
        return [self.stroke(ink, width, 1j * (low + (high - low) * step / steps)) for step in range(steps + 1)]

    def lines(self, ink: Ink, ends: Iterable[tuple[complex, complex]], width: float = 0) -> Path:
        pen = Stroke(ink, max(width, self.fine) * self.scale, "butt")
        return Path(paths.polylines((xy(a), xy(b)) for a, b in ends), stroke=pen, at=self.page.at)

    def _down_face(self, stations: Iterable[Station], low: float, high: float) -> Iterator[tuple[complex, complex]]:
        feet = (one.at + one.front * self.inner / 2 for one in stations if one.way.real > _FACES_US)
        return ((foot + 1j * low, foot + 1j * high) for foot in feet)

    def _across_top(self, stations: Iterable[Station]) -> Iterator[tuple[complex, complex]]:
        halves = ((one.at + 1j * self.high, one.front * self.inner / 2) for one in stations)
        return ((middle - half, middle + half) for middle, half in halves)

    def _has_room(self, tops: float) -> bool:
        return tops * self.top >= self.room

    def _courses(self) -> list[Mark]:
        """The face in courses of blocks, each half a block on from the last."""
        material, stuff, marks, joints = self.material, self.stuff, list[Mark](), list[tuple[complex, complex]]()
        courses = int(clamped((self.high - self.low) // self.room, 1, material.courses))
        rise, mortar = (self.high - self.low) / courses, stuff.line("trim" if courses > 2 else "face--")
        block = max(material.block * material.courses / courses**0.5 / material.courses**0.5, 0)
        for course in range(courses):
            foot = self.low + course * rise
            if course:
                marks.append(self.stroke(mortar, self.inner, 1j * (foot - self.fine / 2)))
                marks += self.swept(stuff.fill("face"), self.inner, foot + self.fine / 2, foot + rise)
            phase = 0.5 if (courses - course) % 2 else 0
            stations = [*self.walls.stations(block, phase), *self.walls.run_ons * (not phase)]
            joints += self._down_face(stations, foot, foot + rise)
        return [*marks, self.lines(mortar, joints)] if self._has_room(block / 1.5) else marks

    def _slabs(self) -> list[Mark]:
        """The top in slabs, some of them lighter or darker. With no courses, their joints run on down the face."""
        material, stuff, marks = self.material, self.stuff, list[Mark]()
        joints = [*self.walls.stations(material.slab, 0), *self.walls.run_ons]
        for tint in ("top+", "top-") if self.in_color else ():
            some = (ends for ends in self.walls.slabs(material.slab) if self.dice.random() < _TINTED)
            lifted = ((a + 1j * self.high, b + 1j * self.high) for a, b in some)
            marks.append(self.lines(stuff.fill(tint), lifted, self.inner * 0.92))
        ends = [*self._across_top(joints), *self._down_face(joints * (not material.courses), self.low, self.high)]
        return [*marks, self.lines(stuff.line("face--"), ends)]

    def _bands(self) -> Path:
        """Two cords round each slab."""
        cords = [one for phase in (0.3, 0.7) for one in self.walls.stations(self.material.slab, phase)]
        ends = [*self._across_top(cords), *self._down_face(cords, self.low, self.high)]
        return self.lines(self.stuff.line("accent"), ends, 0.07 * self.top * self.in_color)

    def _grain(self, color: str, places: Iterable[complex]) -> list[Mark]:
        dashes = ([length * self.top for length in each] for each in _GRAINS)
        return [self.stroke(self.stuff.line(color), 0, moved, dash) for moved, dash in zip(places, dashes)]

    def _face_marks(self) -> list[Mark]:
        material, stuff, front = self.material, self.stuff, -0.5j * self.inner
        if not self.in_color and self.high - self.low < self.room:
            return []  # so low a face is left in solid ink
        marks = self.swept(stuff.fill("face"), self.inner, self.low, self.high)
        if self.in_color and not material.courses:
            marks[: len(marks) // 2] = self.swept(stuff.fill("face-"), self.inner, self.low, 0) + self.swept(
                stuff.fill("face"), self.inner, self.low / 2, 0
            )
        if material.courses:
            marks += self._courses()
        if material.hatched:
            stations = self.walls.stations(max(_HATCH_APART, 2.2 * self.fine / self.top))
            marks.append(self.lines(stuff.line("face-"), self._down_face(stations, self.low, self.high)))
        if material.grain and self._has_room(0.4):
            marks += self._grain("face--", (front + 0.4j * self.low, front + 0.3j * self.high))
        if material.drips and self._has_room(_DRIP):
            marks += self._beads("trim", _DRIP * self.top, front + 1j * self.high, 1.05)
        return marks + self._studs("face")

    def _beads(self, color: str, width: float, moved: complex, apart: float) -> list[Mark]:
        """A row of dots, so many of their widths apart."""
        dashes = (_DOT, apart * width)
        rim = [] if self.in_color else [self.stroke(self.edge, width + self.fine, moved, dashes)]
        return [*rim, self.stroke(self.stuff.fill(color), width - self.fine * len(rim), moved, dashes)]

    def _top_marks(self) -> list[Mark]:
        material, stuff, high = self.material, self.stuff, 1j * self.high
        marks: list[Mark] = [] if self.in_color else [self.stroke(self.edge, self.top, high)]
        if self.in_color:  # the light catches its front edge
            marks.append(self.stroke(stuff.fill("top++"), self.inner, high))
            marks.append(self.stroke(stuff.fill("top"), 0.88 * self.inner, high + 0.06 * self.inner * (1 + 1j)))
        else:
            marks.append(self.stroke(WHITE, self.inner, high))
        if material.slab and self._has_room(material.slab / 2):
            marks += self._slabs()
        if material.grain and self._has_room(0.35):
            marks += self._grain("top--", (high + 0.2 * self.inner * (1 + 1j), high - 0.17 * self.inner * (1 + 1j)))
        if material.bands and self._has_room(0.3 * material.slab):
            marks.append(self._bands())
        if material.inlay:
            width, *dashes = (share * self.top for share in material.inlay)
            if self.in_color or width < self.room / 1.4:
                marks.append(self.stroke(stuff.line("trim"), width * self.in_color, high, dashes))
            else:
                marks += (self.stroke(self.edge, width + self.fine, high, dashes),)
                marks += (self.stroke(WHITE, width - self.fine, high, dashes),)
        return marks

    def _merlons(self) -> list[Mark]:
        """Blocks that stand on the top, at each corner and between."""
        half, bodies, tops = _MERLON * self.top / 2 - self.outline / 2, [], []
        for at, way in (*self.walls.corners, *self.walls.stations(_MERLONS_APART, 0)):
            corners = [at + half * way * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)]
            tops.append([xy(corner + 0.5j * self.face) for corner in corners])
            bodies.append(convex_hull([*tops[-1], *(xy(corner + 1j * self.high) for corner in corners)]))
        pen = Stroke(self.edge, FINE_LINE)
        return [
            Path(paths.polylines(bodies, "h"), self.stuff.fill("face"), pen, self.page.at),
            Path(paths.polylines(tops, "h"), self.stuff.fill("top+"), pen, self.page.at),
        ]

    def _flat(self) -> list[Mark]:
        marks = self.swept(self.edge, self.top, self.low, self.high) + self._face_marks() + self._top_marks()
        return marks + (self._merlons() if self.has_merlons else [])

    def _lobes(self, ink: Ink, height: float, less: float) -> list[Mark]:
        """A leafy wall at one height, with its edge drawn in by `less`."""
        lobe = clamped(_LOBE * self.top, _LEAST_LOBE / self.scale, self.top)
        out, marks = (self.top - lobe) / 2, [self.stroke(ink, _HEDGE * self.top - 2 * less, 1j * height)]
        for number, way in enumerate((1, 1j, -1, -1j) if out > self.fine else (0,)):
            dashes = [length for apart in _LOBES_APART[number % 3] for length in (_DOT, apart * lobe)]
            marks.append(self.stroke(ink, lobe - 2 * less, 1j * height + out * way, dashes))
        return list[Mark](marks)

    def _leafy(self) -> list[Mark]:
        stuff, line, hedge = self.stuff, self.outline, _HEDGE * self.top
        marks = self.swept(self.edge, hedge, self.low, self.high)
        marks += (mark for height in (self.low, 0, self.high) for mark in self._lobes(self.edge, height, 0))
        if self.in_color or self.face > self.room:
            marks += self._lobes(stuff.fill("face-"), self.low, line)
            marks += self.swept(stuff.fill("face"), hedge - 2 * line, self.low / 2, self.high)
            marks += self._lobes(stuff.fill("face"), 0, line) + self._studs("face")
        if not self.in_color:
            return marks + self._lobes(self.edge, self.high, 0) + self._lobes(WHITE, self.high, line)
        dapples = [length * self.top for apart in _LOBES_APART[2] for length in (_DOT, 0.4 * apart)]
        light = self.stroke(stuff.fill("trim"), 0.36 * self.top, 1j * self.high + 0.08 * self.top * (1j - 1), dapples)
        return [*marks, *self._lobes(stuff.fill("top"), self.high, line), light]

    def _heaped(self) -> list[Mark]:
        """Pieces side by side, painted from the back forward."""
        core = _CORE * self.top
        marks = self.swept(self.edge, core, self.low, self.low / 4)
        stations = [*self.walls.corners, *self.walls.stations(self.material.apart, 0)]
        size = self.top + self.fine, self.top + self.face + self.fine
        for at, _ in sorted(stations, key=lambda one: -round(one.at.imag + self.dice.random() * self.fine)):
            marks.append(self.stuff.stamp(self.material.piece, at, *size, self.dice.below(VARIANTS)))
        return marks

    def _places(self, studs: Studs) -> Iterator[complex]:
        for at, way in self.walls.joints if studs.on == "joints" else self.walls.stations(studs.apart):
            if self.dice.random() < studs.share and (studs.on != "face" or way.real > _FRONTAL):
                stray = studs.stray * self.top * complex(self.dice.between(-1, 1), self.dice.between(-1, 1))
                yield at + stray + (-0.5j * self.inner / way.real if studs.on == "face" else 1j * self.high)

    def _studs(self, *where: str) -> list[Mark]:
        shown = (one for one in self.material.studs if one.on in where and self._has_room(one.size / _LEAST_STUD))
        return [
            self.stuff.stamp(studs.drawing, at, size, size, self.dice.below(VARIANTS))
            for studs in shown
            for size in [studs.size * self.top]
            for at in self._places(studs)
        ]

    def marks(self) -> list[Mark]:
        if self.page.look.quiet:
            top = [self.stroke(PALE, self.top - 2 * self.fine, 1j * self.face / 2)] * (self.top > 3 * self.fine)
            return [*self.swept(LIGHT, self.top, self.low, self.face / 2), *top]
        if self.material.form == "heaped" and self.top * self.scale > _LEAST_PIECE * (1 if self.in_color else 1.5):
            return self._heaped()
        return (self._leafy() if self.material.form == "leafy" else self._flat()) + self._studs("top", "joints")
