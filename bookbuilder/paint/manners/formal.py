"""Rules, emblems and a quiet cover."""

from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import Ink
from bookbuilder.config.assets import Picture
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.text import Block, Type
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.pieces import (
    LEAST_COUNT_SIZE,
    count_of_mazes,
    framed_maze,
    framed_scene,
    hero,
    sized,
    sticker,
)
from bookbuilder.paint.furniture import rule
from bookbuilder.paint.manner import Manner
from bookbuilder.paint.ornament import emblem
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.slots import Slot

_EMBLEM_SHARE = 0.13  # of an opener's height
_SUBTITLE_SIZE = 26


class Formal(Manner):
    def page_heading(self, body: Box) -> tuple[list[Mark], Box]:
        size = self.design.type.heading.size
        x, y = body.center[0], body.top - 2.15 * size
        return [rule(x - size, x + size, y, self.design.inks.accent(), weight=1.2)], body.less(top=3 * size)

    def maze_number(self, slot: Slot, kind: Type) -> tuple[list[Mark], Box]:
        design, head, number = self.design, slot.head, slot.entry.number
        name = design.words.numbered("maze", number)
        name = name if kind.width(name) < 0.62 * head.width else str(number)
        first, rest = design.page.split(head.less(bottom=3), kind.width(name) + 1, gap=8)
        label = kind.label(name, first, design.page.start, design.inks.accent(slot.entry.chapter))
        return [*label, rule(head.left, head.right, head.bottom)], rest

    def list_number(self, text: str, kind: Type, box: Box, ink: Ink) -> list[Mark]:
        return kind.label(text, box, self.design.page.end, ink)

    def opening(self, live: Box, index: int, label: str) -> tuple[list[Mark], Stack]:
        stack = Stack(live.inset(0.04 * live.width, 0.02 * live.height))
        stack.marks.append(emblem(self.design, stack.take(_EMBLEM_SHARE, gap=0), index))
        stack.text(self.design.type.aside.times(1.1), label, most=0.08, gap=0.04)
        return [], stack

    def cover_dark(self, ground: Ink) -> Ink:
        return ground.shade(0.3)

    def cover_card(self, artist: Artist, box: Box, radius: float, edge: float) -> list[Mark]:
        return [Path(paths.polygon(box.corners), artist.card)]

    def cover_title(self, artist: Artist, kind: Type, area: Box) -> Block:
        return kind.block(self.design.book.title, area, place=0, ink=artist.lettering)

    def cover_subtitle(self, artist: Artist, text: str, area: Box, gap: float) -> Block:
        kind = sized(self.design.type.aside, _SUBTITLE_SIZE * self.design.page.scale)
        return kind.block(text, area, place=0, ink=artist.highlight)

    def cover_halo(self, artist: Artist) -> Ink:
        return artist.ground

    def cover_sticker(self, artist: Artist, what: Picture, center: Point, size: float) -> list[Mark]:
        return sticker(self.design, what, center, size, artist.highlight)

    def cover_scene(self, artist: Artist, box: Box) -> list[Mark]:
        """A maze in pale lines on the ground itself."""
        entry, drawn = hero(artist)
        side, frame = min(box.width, box.height), Box.at(box.center, 0.9 * box.width, 0.94 * box.height)
        bounds = fit(drawn, frame, 0).at.box(drawn.bounds).inset(-side / 40)
        shade = artist.tone if artist.is_light else artist.dark
        pen = Pen(side / 110, self.design.rounded_walls, artist.highlight, shade, artist.lettering, artist.ground)
        size = max(0.25 * side, LEAST_COUNT_SIZE)
        center = self.design.page.split(box.foot(size), box.width - size)[1].center
        begun = entry._replace(figure=drawn)
        maze = framed_scene(self.design, entry, frame) if entry.scene else framed_maze(self.design, begun, frame, pen)
        return [
            Path(paths.rounded(bounds, side if drawn.is_disc else 2), artist.ground),
            *maze,
            Path(paths.circle(center, 0.46 * size), artist.highlight),
            *count_of_mazes(artist, center, size),
        ]


MANNER = Formal
