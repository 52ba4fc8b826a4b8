"""One scene on its page, before it is painted: its frame, scale and inks."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from bookbuilder.art import cast
from bookbuilder.art.profiles import color_of
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE, Ink, from_rgb, grey
from bookbuilder.catalog.scenes import Colors, Scene, Thing, materials
from bookbuilder.config.keys.assets import Pair, name_of
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Stamp, Symbol
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.paint.pictures import Placed, thing_marks, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.scenery.paints import Look, ink_of, on_ground
from bookbuilder.views.scenic.fitting import LOWEST_SKY, RIM, fit_scene, has_sky, scene_of, ways_of_entry
from bookbuilder.views.scenic.land import ONE_ROAD, Land
from bookbuilder.views.scenic.ways import Ways

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet
_LIGHTEST = 0.12  # the tint of a way in black ink
_SAFELY_DARKER = 0.02  # than the lightest grey that a printer takes
VERGE = 0.17  # in road widths, on each side
FRAME_CORNER = 6  # millimeters of a Letter page: the radius of the frame's corners
DOT = 0.001  # the length of a dash that is only its round ends


class ScenePage(NamedTuple):
    design: Design
    entry: Entry
    scene: Scene
    pair: Pair | None
    ways: Ways
    frame: Box  # in the mesh's units: the part of the picture that is sure to be seen
    sheet: Box  # all that its ground must fill: the frame, or the whole page if it bleeds
    sky: float  # the height of sky and horizon within the frame, in those units
    at: Transform  # from those units to the page
    look: Look  # for the scenery; it is `quiet` in an answer
    pen: Pen  # for the edges of the ways, and for tokens
    turn: int  # one more for each page of this scene, from a start that the seed gives
    calm: float  # from 1 at the first level, whose pages have fewer and larger things, to 0 from level 1 up

    @property
    def puzzle(self) -> Puzzle:
        return self.entry.puzzle

    @property
    def land(self) -> Land:
        return self.ways.land

    @property
    def roles(self) -> frozenset[str]:
        """The roles of its tokens."""
        return frozenset(token.role for token in self.puzzle.tokens)

    @property
    def pictures(self) -> list[object]:
        """The pictures of its ends and tokens, which no scenery may look like."""
        return [*(self.pair or ()), *filter(None, [self.entry.token_picture])]

    @property
    def is_line_drawing(self) -> bool:
        """Whether it has no scene, and so no ground, frame or scenery. Its look is then line art on any paper."""
        return not self.entry.order.scene

    @property
    def material(self) -> str:
        """The name of what its maze is built of: one that is made for its hero, if its scene has any.

        A scene's materials take turns out of step with the palettes.
        """
        view, hero = self.puzzle.view, self.pair and name_of(self.pair.start)
        if self.is_line_drawing:
            plain = [name for name, table in materials(view).items() if table.get("line_drawing")]
            return plain[self.turn % len(plain)]
        names = self.scene.materials_for(view)
        names = tuple(name for name in names if hero in materials(view)[name].get("heroes", "").split()) or names
        return names[(self.turn + self.turn // len(self.scene.palettes)) % len(names)]

    @property
    def ground(self) -> Box:
        return self.frame.less(top=self.sky)

    @property
    def mm(self) -> float:
        """The size in points, on this page, of what is a millimeter on a Letter page."""
        return self.land.millimeter * self.at.scale

    @property
    def surface(self) -> Ink:
        """The ink of a way. In black ink it is tinted, so that no gap is taken for one, unless a guide marks it."""
        if self.look.quiet:
            return WHITE
        if self.look.in_color:
            return ink_of(self.look.colors.road)
        return WHITE if self.entry.order.has_guide else self.tint(_LIGHTEST)

    @property
    def pointer(self) -> Ink:
        """The ink of the arrow, and of a dot and a star."""
        if self.look.quiet:
            return LIGHT
        return COLORS["red"] if self.look.in_color else self.design.inks.accent(self.entry.chapter)

    def dice(self, purpose: str) -> Dice:
        """Dice for what should differ from maze to maze, and be the same in its puzzle and its answer."""
        return Dice(self.ways.seed, purpose)

    def tint(self, black: float) -> Ink:
        """A grey with that share of black, or more if its printer needs more."""
        return grey(max(black, self.design.page.printer.lightest_grey + _SAFELY_DARKER))

    def with_scene(self, **fields: Any) -> "ScenePage":
        """The page with those fields of its scene replaced."""
        return self._replace(scene=self.scene._replace(**fields))

    def unlike(self, things: Iterable[Thing], placed: Iterable[Placed] = ()) -> list[Thing]:
        """The things that look like none of its pictures, and like nothing that is `placed`."""
        others = unlike(things, self.pictures + [one.thing.picture or one.thing.drawing for one in placed])
        return [thing._replace(picture=cast.varied(thing.picture, self.turn)) for thing in others]

    def marks_of(self, placed: Iterable[Placed]) -> list[Mark]:
        """Paints things whose places are in the mesh's units."""
        return [mark for one in placed for mark in thing_marks(self.design, self.look, one, self.at)]

    def stamp(self, symbol: Symbol, point: Point) -> Stamp:
        """A symbol at a point in the mesh's units. It lies on a tenth of a point, which takes fewer bytes."""
        x, y = self.at.point(point)
        return Stamp(symbol, Transform(1, round(x, 1), round(y, 1)))


def _turn(design: Design, entry: Entry) -> int:
    return design.flavor + entry.chapter + entry.order.scene_turn


def colors_of(design: Design, entry: Entry) -> Colors:
    """The palette whose turn it is, on the style's own ground if it has one."""
    palettes = scene_of(entry).palettes
    colors = palettes[_turn(design, entry) % len(palettes)]
    if fill := entry.order.style.fill_color:
        red, green, blue = color_of(fill)
        return on_ground(colors, (red, green, blue))
    return colors


def scene_page(design: Design, entry: Entry, frame: Box, answer: bool = False) -> ScenePage:
    ways, in_color = ways_of_entry(entry), design.inks.in_color and bool(entry.order.scene)
    at = fit_scene(entry.diagram, frame, has_sky(entry) and not answer).at
    pen = pen_for(design, entry, at.scale, answer)
    turn, colors = _turn(design, entry), colors_of(design, entry)
    if not answer:
        weight = entry.order.style.wall_weight or ways.edge * at.scale
        pen = pen._replace(
            wall=pen.own_wall or (from_rgb(*colors.edge) if in_color else BLACK),
            weight=clamped(weight, THINNEST, max(_HEAVIEST * ways.width * at.scale, THINNEST)),
        )
    land = ways.land.box
    shown = land if answer else at.inverse.box(frame.inset(RIM))  # an answer shows only the land
    sky = (shown.top - land.top) - (land.bottom - shown.bottom)
    sky, look = sky if sky >= LOWEST_SKY * land.width / 2 else 0, Look(colors, in_color, answer)
    calm = max(1 - entry.puzzle.rating, 0) if entry.puzzle.mesh.grid == ONE_ROAD else 0
    return ScenePage(
        design, entry, scene_of(entry), entry.shown_pair, ways, shown, shown, sky, at, look, pen, turn, calm
    )
