"""What the front and the back of a cover show."""

from math import atan2, degrees, log

from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.config.assets import Picture
from bookbuilder.config.schema import Cover
from bookbuilder.geometry import Box, Point
from bookbuilder.layout import furniture, paths
from bookbuilder.layout.figure import Figure, figure
from bookbuilder.layout.markers import fit
from bookbuilder.layout.maze_marks import THINNEST, Pen, maze_marks
from bookbuilder.layout.ornament import pattern
from bookbuilder.layout.pictures import picture
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.puzzles import Puzzle, drawn_pairs
from bookbuilder.layout.text import Type
from bookbuilder.marks import Mark, Path, Stroke, mirrored, moved, turned

YELLOW, GOLD, CREAM = COLORS["yellow"], COLORS["gold"], COLORS["cream"]
DEEP = Ink(0.92, 0.84, 0.1, 0.46)


def _is_disc(puzzle: Puzzle) -> bool:
    return puzzle.maze.floor.tiling == "circle" and not puzzle.maze.floor.omitted


class Artist:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.look = plan, plan.look
        look = plan.look
        self.cover = look.book.cover or Cover()
        self.turn = look.flavor + (look.volume or 1) - 1  # the next volume takes the next color and pictures
        self.ground = self.cover.color or COLORS[look.theme.colors[self.turn % len(look.theme.colors)]]
        light = self.ground.lightness > 0.68
        self.lettering = DEEP if light else WHITE if look.is_round else CREAM
        self.highlight = COLORS["red"] if light else YELLOW if look.is_round else GOLD
        self.dark = DEEP if light or look.is_round else self.ground.shade(0.3)

    def background(self, sheet: Box) -> list[Mark]:
        look, ground = self.look, self.ground
        tone = (
            ground.tint(0.84)
            if ground.lightness < 0.9 and not (ground.is_grey and ground.black < 0.3)
            else CREAM.tint(2)
        )
        cell = (40 if look.is_round else 26) * look.scale
        lines = pattern(sheet.inset(-cell), cell, tone, look.is_round, self.turn, weight=0.26 if look.is_round else 0.1)
        return [Path(paths.polygon(sheet.corners), ground), lines]

    def _showpieces(self, cells: int) -> list[Puzzle]:
        """The mazes that look best at a glance, those of about so many cells first."""

        def flaw(puzzle: Puzzle) -> float:
            bounds, maze = puzzle.figure.bounds, puzzle.maze
            plain = 0.4 * (not _is_disc(puzzle))
            odd = (
                bool(maze.outline) + 2 * maze.hides_picture + 0.3 * bool(maze.tunnels) + 0.6 * bool(maze.floor.omitted)
            )
            return abs(log(puzzle.figure.cells / cells)) + abs(log(bounds.width / bounds.height)) + plain + odd

        return sorted(self.plan.puzzles, key=flaw)

    def _maze(self, drawn: Figure, frame: Box, pen: Pen, heaviest: float) -> list[Mark]:
        at = fit(drawn, frame, 0, wall=heaviest).at
        return maze_marks(
            drawn, at, pen._replace(weight=max(THINNEST, min(heaviest, 0.19 * drawn.narrowest * at.scale)))
        )

    def _card(self, box: Box, radius: float, edge: float) -> list[Mark]:
        if not self.look.is_round:
            return [Path(paths.polygon(box.corners), CREAM)]
        return [
            Path(paths.rounded(box.moved(edge, -1.4 * edge), radius), self.dark),
            Path(paths.rounded(box, radius), WHITE, Stroke(self.dark, edge)),
        ]

    def _free(self, kind: Type, factor: float) -> Type:
        """Cover type is sized by its place, not by the theme's floor."""
        return kind._replace(size=max(kind.size * factor, 7), smallest=7)

    def _sticker(self, what: Picture, center: Point, size: float, faces_right: bool = False) -> list[Mark]:
        art = picture(self.look, what, Box.at(center, 0.7 * size), on_cover=True)
        art = [mirrored(art, center[0])] if faces_right and isinstance(what, str) else art
        return self._card(Box.at(center, size), size, size / 40) + art

    def _count(self, center: Point, size: float) -> list[Mark]:
        size = max(size, 64)  # room for the longest word at 7 pt
        look, box = self.look, Box.at(center, 0.7 * size, 0.62 * size)
        ink = self.dark if self.highlight in (YELLOW, GOLD) else WHITE
        shape = paths.star(center, size / 2, 14, 0.85) if look.is_round else paths.circle(center, 0.46 * size)
        marks: list[Mark] = [Path(shape, self.highlight, Stroke(self.dark, size / 36) if look.is_round else None)]
        marks += self._free(look.title, 0.5 * size / look.title.size).label(
            str(len(self.plan.puzzles)), box.band(0.03, 0.62), ink=ink
        )
        return marks + self._free(look.label, 0.16 * size / look.label.size).label(
            look.words["cover_mazes"], box.band(0.62, 0.95), ink=ink
        )

    def _titles(self, box: Box) -> tuple[list[Mark], float]:
        """Title and subtitle from the top of the box, and where they end."""
        look, book = self.look, self.look.book
        under = " · ".join(filter(None, (book.subtitle, look.volume_label)))
        kind = self._free(look.title, 1.75 if look.is_round else 1.6)._replace(leading=0.92 if look.is_round else 1.04)
        outlined = look.is_round and self.lettering == WHITE
        area = box.band(0, 0.76 if under else 1).inset(8)
        title = kind.block(book.title, area, place=0, ink=self.lettering)
        marks = title.marks
        if outlined:
            edge = Stroke(self.dark, max(THINNEST, min(16, title.box.height / 10)))
            shadow = kind.block(
                book.title, area.moved(0.2 * edge.width, -0.35 * edge.width), place=0, ink=self.dark, halo=edge
            )
            marks = shadow.marks + kind.block(book.title, area, place=0, ink=WHITE, halo=edge).marks
        if not under:
            return marks, title.box.bottom
        gap = 0.055 * box.height
        room = box._replace(top=title.box.bottom - 1.6 * gap).head(0.17 * box.height).inset(2 * gap, 0)
        kind = (
            self._free(look.label, 1.25 * look.scale**0.5)
            if look.is_round
            else self._free(look.aside, 1.9 * look.scale**0.5)
        )
        subtitle = kind.block(under, room, place=0, ink=WHITE if look.is_round else self.highlight)
        if look.is_round:
            marks.append(Path(paths.rounded(subtitle.box.inset(-1.3 * gap, -0.55 * gap), 1.6 * gap), self.dark))
        return marks + subtitle.marks, subtitle.box.bottom - 0.55 * gap

    def front(self, safe: Box) -> list[Mark]:
        look, author = self.look, self.look.book.author
        unit = min(safe.width, safe.height) / 100
        foot = safe.foot(5.5 * unit)
        if safe.width > 1.15 * safe.height:
            words, art = look.split(safe, 0.46 * safe.width, 2 * unit)
            marks, _ = self._titles(words.band(0.12, 0.85))
            foot = words.foot(foot.height)
        else:
            marks, bottom = self._titles(safe.band(0, 0.37))
            art = safe._replace(top=bottom - 3 * unit, bottom=foot.top + 2 * unit if author else safe.bottom)
        if author:
            kind = self._free(look.label, 4.4 * unit / look.label.size)
            halo = Stroke(self.dark if look.is_round else self.ground, max(THINNEST, 1.1 * unit))
            halo = halo if self.lettering != DEEP else halo._replace(ink=self.ground)
            marks += kind.block(author, foot.inset(3 * unit, 0), ink=self.lettering, halo=halo).marks
        return (self._playful_scene if look.is_round else self._quiet_scene)(art) + marks

    def _hero(self, cells: int, share: float) -> tuple[Puzzle, Figure]:
        """A real maze, solved only part of the way."""

        def detour(puzzle: Puzzle) -> float:
            """How far its ends are from the two corners that the pictures are stuck on."""
            bounds, start, finish = (puzzle.figure.bounds, puzzle.figure.start.point, puzzle.figure.finish.point)
            slant = abs(start[0] - finish[0]) / bounds.width + (start[1] - finish[1]) / bounds.height
            return 0 if _is_disc(puzzle) else 2 - slant

        puzzle = min(self._showpieces(cells)[:6], key=detour)
        drawn = figure(puzzle.maze, self.look.rounded_walls, route_share=share)
        return puzzle, drawn

    def _playful_scene(self, box: Box) -> list[Mark]:
        """A maze on a card, with its two pictures and the count of mazes as stickers at the corners."""
        look, (puzzle, drawn) = self.look, self._hero(110, 0.55)
        side = min(0.84 * box.width, 0.93 * box.height)
        aspect = min(max(drawn.bounds.width / drawn.bounds.height, 0.86), 1.15)
        card = Box.at(box.center, side * min(aspect, 1), side / max(aspect, 1))
        card = card.inset(-0.03 * side) if _is_disc(puzzle) else card
        route = COLORS["red"] if self.ground.magenta < 0.8 or self.ground.cyan > 0.4 else COLORS["blue"]
        pen = Pen(0, look.rounded_walls, route, CREAM if self.ground.is_grey else self.ground.tint(0.25), DEEP)
        frame = card.inset(side / (28 if _is_disc(puzzle) else 14))
        maze = self._maze(drawn, frame, pen, side / 62)
        way = -1 if look.right_to_left else 1
        marks = [turned(self._card(card, side if _is_disc(puzzle) else side / 16, side / 90), 3 * way, card.center)]
        (start_x, start_y), (x, y) = drawn.start.point, box.center
        if _is_disc(puzzle):  # the route sets out from the first sticker
            marks.append(turned(maze, 90 + 45 * way - degrees(atan2(start_y, start_x)), card.center))
        else:
            flip = way * (start_x - drawn.bounds.center[0]) > 0 and not puzzle.maze.floor.omitted
            marks.append(turned([mirrored(maze, x)] if flip else maze, 3 * way, card.center))

        pairs = drawn_pairs(self.plan.puzzles)
        pair = pairs[((look.volume or 1) - 1) % len(pairs)] if pairs else None
        size = 0.34 * side
        reach_x = way * min(box.width / 2 - size / 2, card.width / 2 + (0 if _is_disc(puzzle) else size / 6))
        reach_y = min(box.height / 2 - size / 2, card.height / 2)
        stickers = []
        if first := self.cover.picture or (pair and pair.start):
            stickers += self._sticker(first, (x - reach_x, y + reach_y), size, way > 0)
        if pair and not self.cover.picture and _is_disc(puzzle) and not drawn.finish.outward:
            room = 1.3 * drawn.finish.clearance * fit(drawn, frame, 0).at.scale
            stickers += picture(look, pair.finish, Box.at((x, y), room), on_cover=True)
            reach_y = -reach_y
        elif pair and not self.cover.picture:
            stickers += self._sticker(pair.finish, (x + reach_x, y - reach_y), 0.86 * size)
        corner = (x + reach_x, y + reach_y)
        return [*marks, *stickers, turned(self._count(corner, 0.96 * size), -8 * way, corner)]

    def _quiet_scene(self, box: Box) -> list[Mark]:
        look, (puzzle, drawn) = self.look, self._hero(420 if self.look.theme.smallest_cell < 4 else 160, 0.55)
        side = min(box.width, box.height)
        frame = Box.at(box.center, 0.9 * box.width, 0.94 * box.height)
        at = fit(drawn, frame, 0).at
        bounds = at.box(drawn.bounds).inset(-side / 40)
        marks: list[Mark] = [Path(paths.rounded(bounds, side if _is_disc(puzzle) else 2), self.ground)]
        marks += self._maze(
            drawn, frame, Pen(0, look.rounded_walls, self.highlight, self.dark, self.lettering, self.ground), side / 110
        )
        size = max(0.25 * side, 64)
        first, last = look.split(box.foot(size), size)[0], look.split(box.foot(size), box.width - size)[1]
        marks += self._count(last.center, size)
        if self.cover.picture:
            marks += [
                Path(paths.circle(first.center, 0.46 * size), WHITE),
                *picture(look, self.cover.picture, first.inset(0.19 * size), on_cover=True),
            ]
        return marks

    def _samples(self, cells: int) -> list[Puzzle]:
        """Three, as unlike each other as the book allows."""
        ranked = self._showpieces(cells)
        kinds = {(p.maze.floor.tiling, bool(p.maze.floor.omitted), bool(p.maze.tunnels)): p for p in reversed(ranked)}
        unlike = sorted(kinds.values(), key=ranked.index)
        chosen = {puzzle.number: puzzle for puzzle in unlike + ranked[:: max(1, len(ranked) // 4)] + ranked}
        return sorted(list(chosen.values())[:3], key=lambda puzzle: puzzle.maze.rating)

    def back(self, safe: Box) -> list[Mark]:
        look = self.look
        unit = min(safe.width, 1.1 * safe.height) / 100
        samples = self._samples(130 if look.is_round else 260)
        width = min((safe.width - 10 * unit) / 3, 0.34 * safe.height)
        row = Box.at(
            (safe.center[0], safe.bottom + 0.66 * width + unit),
            (width + 3.5 * unit) * len(samples) - 3.5 * unit,
            1.25 * width,
        )
        room = safe._replace(bottom=row.top + 6 * unit).inset(9 * unit, 6 * unit)
        headline = self._free(look.heading, 8 * unit / look.heading.size).block(
            look.words["cover_headline"], room.band(0, 0.3), place=0, ink=self.dark
        )
        text = self.cover.back_text or look.words["cover_text"]
        body = self._free(look.body, 3.7 * unit / look.body.size).block(
            text, room._replace(top=headline.box.bottom - 4 * unit), place=0
        )
        lift = (body.box.bottom - room.bottom) / 2
        card = room._replace(bottom=body.box.bottom).inset(-7 * unit, -6 * unit)
        marks: list[Mark] = [moved(self._card(card, 5 * unit, 0.7 * unit) + headline.marks + body.marks, 0, -lift)]
        for index, (puzzle, tile) in enumerate(
            zip(samples, row.tiles(len(samples), 1, 3.5 * unit, look.right_to_left))
        ):
            pen = Pen(0, look.rounded_walls, None, CREAM.tint(2.5), BLACK, WHITE if look.is_round else CREAM)
            sample = self._card(tile, 2.5 * unit, 0.5 * unit)
            sample += self._maze(puzzle.figure, tile.inset(2.2 * unit).less(bottom=0.12 * width), pen, 0.35 * unit)
            meter = Box.at((tile.center[0], tile.bottom + 0.115 * width), 0.55 * width, 0.1 * width)
            sample += furniture.meter(look, puzzle.maze.rating, meter, self.dark) if look.shows_difficulty else []
            marks.append(moved([turned(sample, (2.5, -2, 2)[index] * look.is_round, tile.center)], 0, lift / 2))
        return marks

    def imprint(self, box: Box) -> list[Mark]:
        """Beside the barcode."""
        look, book = self.look, self.look.book
        lines = (look.words["cover_answers"] * (book.answers_place == "back"), book.publisher)
        return self._free(look.label, 0.9).block("\n".join(filter(None, lines)), box, look.start, ink=WHITE).marks
