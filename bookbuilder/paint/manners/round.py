"""Badges, bands and a loud cover."""

from math import atan2, degrees

from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.config.assets import Picture
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, mirrored, turned
from bookbuilder.marks.text import Block, Type
from bookbuilder.paint.cover.artist import CREAM, DEEP, Artist
from bookbuilder.paint.cover.pieces import (
    LEAST_COUNT_SIZE,
    STICKER_RIM,
    count_of_mazes,
    framed_maze,
    framed_scene,
    hero,
    sized,
    sticker,
)
from bookbuilder.paint.furniture import badge, badge_width
from bookbuilder.paint.manner import Manner
from bookbuilder.paint.ornament import ornament_ink, pattern
from bookbuilder.paint.pictures import picture
from bookbuilder.paint.stack import Stack
from bookbuilder.paint.vignettes import printable
from bookbuilder.plan.cast import cast_of
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.slots import Slot

_BAND_CELL = 1.25  # times the ornament's
_SUBTITLE_SIZE = 23
_CARD_TILT, _COUNT_TILT = 3, -8  # degrees
_STICKER_SHARE = 0.34  # of the card's side


class Round(Manner):
    @property
    def turn(self) -> int:
        return self.design.flavor

    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        return [], body.less(top=2.2 * self.design.type.heading.size)

    def maze_number(self, slot: Slot, kind: Type) -> tuple[list[Mark], Box]:
        number, figures, head = str(slot.entry.number), kind.times(1.1), slot.head
        first, rest = self.design.page.split(head, badge_width(figures, number, head.height), gap=8)
        return badge(figures, number, first.center, head.height, self.design.inks.accent(slot.entry.chapter)), rest

    def list_number(self, text: str, kind: Type, box: Box, ink: Ink) -> list[Mark]:
        return badge(kind, text, box.center, 1.8 * kind.size, ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        design = self.design
        cell = _BAND_CELL * (design.theme.ornament.cell * design.page.scale)
        deep = cell * (3 if live.height > live.width else 2)
        bands = enumerate((live.head(deep), live.foot(deep)), 2 * index + 1 + self.turn)
        stack = Stack(live.inset(cell / 2, deep + cell / 2))
        stack.text(design.type.label, label, most=0.08, gap=0)
        return [pattern(band, cell, ornament_ink(design, index), True, shift) for shift, band in bands], stack

    def cover_dark(self, ground: Ink) -> Ink:
        return DEEP

    def cover_card(self, artist: Artist, box: Box, radius: float, edge: float) -> list[Mark]:
        card = Path(paths.rounded(box, radius), artist.card, Stroke(artist.dark, max(edge, THINNEST)))
        return [_shadow(artist, box, radius, edge), card]

    def cover_title(self, artist: Artist, kind: Type, area: Box) -> Block:
        title = self.design.book.title
        plain = kind.block(title, area, place=0, ink=artist.lettering)
        if artist.is_light:
            return plain
        edge = Stroke(artist.dark, max(THINNEST, min(16, plain.box.height / 10)))
        shadow = kind.block(title, area.moved(0.2 * edge.width, -0.35 * edge.width), place=0, ink=edge.ink, halo=edge)
        return plain._replace(marks=shadow.marks + kind.block(title, area, place=0, ink=WHITE, halo=edge).marks)

    def cover_subtitle(self, artist: Artist, text: str, area: Box, gap: float) -> Block:
        kind = sized(self.design.type.label, _SUBTITLE_SIZE * self.design.page.scale)
        marks, box = kind.block(text, area, place=0, ink=WHITE)
        return Block([Path(paths.rounded(box.inset(-1.3 * gap, -0.55 * gap), 1.6 * gap), artist.dark), *marks], box)

    def cover_halo(self, artist: Artist) -> Ink:
        return artist.ground if artist.is_light else artist.dark

    def cover_sticker(
        self, artist: Artist, what: Picture, center: Point, size: float, is_start: bool = True
    ) -> list[Mark]:
        shadow = _shadow(artist, Box.at(center, size), size, STICKER_RIM * size)
        return [shadow, *sticker(self.design, what, center, size, artist.dark, is_start)]

    def cover_scene(self, artist: Artist, box: Box) -> list[Mark]:
        """A maze on a card, with its two pictures and the count of mazes as stickers at the corners."""
        design, (entry, drawn) = self.design, hero(artist)
        disc, way, (x, y) = drawn.is_disc, -1 if design.page.right_to_left else 1, box.center
        side = min((0.92 if artist.cover.picture else 0.84) * box.width, 0.93 * box.height)
        aspect = min(max(drawn.bounds.width / drawn.bounds.height * (0.92 if entry.scene else 1), 0.86), 1.15)
        card = Box.at(box.center, side * min(aspect, 1), side / max(aspect, 1)).inset(-0.03 * side * disc)
        frame = card.inset(side / (28 if disc else 45 if entry.scene else 12))
        marks: list[Mark] = [
            turned(self.cover_card(artist, card, side if disc else side / 16, side / 90), _CARD_TILT * way, (x, y)),
            _maze_on_card(artist, entry, drawn, frame, side / 62, way),
        ]
        size = _STICKER_SHARE * side
        reach_x = way * min(box.width / 2 - size / 2, card.width / 2 + (0 if disc else size / 6))
        reach_y = min(box.height / 2 - size / 2, card.height / 2)
        corner = (x + reach_x, y - reach_y)
        if entry.scene:  # it has its own hero and goal, and the count goes into its sky
            corner = (x + reach_x, y + card.height / 2 - size / 4)
        elif (pairs := printable(design, cast_of(design, artist.plan.entries)).pairs) and not artist.cover.picture:
            pair, finish = pairs[((design.volume or 1) - 1) % len(pairs)], drawn.finishes[0]
            marks += self.cover_sticker(artist, pair.start, (x - reach_x, y + reach_y), size)
            if disc and not finish.outward:
                room = 1.3 * finish.clearance * fit(drawn, frame, 0).at.scale
                marks += picture(design, pair.finish, Box.at((x, y), room), on_cover=True)
            else:
                marks += self.cover_sticker(artist, pair.finish, corner, 0.86 * size, is_start=False)
                corner = (x + reach_x, y + reach_y)
        size = max(0.96 * size, LEAST_COUNT_SIZE)
        burst = Path(paths.star(corner, size / 2, 14, 0.85), artist.highlight, Stroke(artist.dark, size / 36))
        return [*marks, turned([burst, *count_of_mazes(artist, corner, size)], _COUNT_TILT * way, corner)]


def _shadow(artist: Artist, box: Box, radius: float, edge: float) -> Mark:
    return Path(paths.rounded(box.moved(edge, -1.4 * edge), radius), artist.dark)


def _maze_on_card(artist: Artist, entry: Entry, drawn: Figure, frame: Box, weight: float, way: int) -> Mark:
    """Turned or mirrored so that the route sets out from the first sticker."""
    if entry.scene:
        return turned(framed_scene(artist.design, entry, frame), _CARD_TILT * way, frame.center)
    ground, mesh, (start_x, start_y) = artist.ground, entry.puzzle.mesh, drawn.starts[0].point
    route = COLORS["red" if ground.magenta < 0.8 or ground.cyan > 0.4 else "blue"]
    shade = CREAM if ground.is_grey else ground.tint(0.25)
    pen = Pen(weight, artist.design.rounded_walls, route, shade, DEEP)
    maze = framed_maze(artist.design, entry._replace(figure=drawn), frame, pen)
    if drawn.tokens.are_any:  # letters must stay the right way round
        return turned(maze, _CARD_TILT * way, frame.center)
    if drawn.is_disc:
        return turned(maze, 90 + 45 * way - degrees(atan2(start_y, start_x)), frame.center)
    flip = way * (start_x - drawn.bounds.center[0]) > 0 and not mesh.is_shaped
    return turned([mirrored(maze, frame.center[0])] if flip else maze, _CARD_TILT * way, frame.center)


MANNER = Round
