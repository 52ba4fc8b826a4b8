"""A listing's headlines, callouts and watermark. They are loud or quiet as the cover is, and in its type and color."""

from math import atan2, degrees, hypot
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.errors import made_of
from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.catalog.colors import COLORS, WHITE, Ink, grey
from bookbuilder.marks.marks import Mark, Path, Stroke, Text, moved, turned
from bookbuilder.marks.text import Type, outlines
from bookbuilder.paint.cover.layouts import cover_plan
from bookbuilder.paint.cover.plan import CREAM, DEEP, YELLOW
from bookbuilder.paint.furniture import pattern
from bookbuilder.paint.listing.claims import Claims
from bookbuilder.plan.plan import Plan

_DARK = 0.4  # the greatest lightness of a ground for pale words
_SMALLEST, _LEADING = 4, 1.02
_RAYS = 18
_PATTERN_CELL = 100
_OUTLINE, _DROP = 0.19, 0.07  # of a loud headline, in ems
_BADGE_TILT = 8  # degrees
# In heights of a callout.
_EDGE, _PADDING, _TICK, _BETWEEN = 0.035, 0.13, 0.42, 0.12
_LARGEST_CALLOUT, _LEAST_CALLOUT = 0.42, 3.2  # the size of its type; and the width under which its trimmings shrink
_TICK_LINE = ((-0.24, 0), (-0.07, -0.18), (0.25, 0.19))  # in widths of its disc
_WATERMARKS = ((0.5, 0.8), (0.19, 0.5), (0.81, 0.5))  # over a maze: how far down each is, and its share of the width
_WATERMARK_INK, _WATERMARK_RISE = grey(0.8), 0.45


class Lettering(NamedTuple):
    heavy: Type
    is_loud: bool
    dark: Ink
    forward: int  # 1 where the book is read to the right, and else -1

    def _font(self, size: float) -> Type:
        return self.heavy._replace(size=size, smallest=_SMALLEST, leading=_LEADING)

    def _line(self, text: str, box: Box, size: float) -> Type:
        """The type at which a text is on one line of the box, up to that size."""
        return self._font(min(size, 0.99 * box.width / max(self._font(1).width(text), 0.01)))

    def table(self, whole: Box, center: Point) -> list[Mark]:
        """What is faintly on the table: rays from a center, or a maze's lines."""
        if not self.is_loud:
            return [pattern(whole.inset(-_PATTERN_CELL), _PATTERN_CELL, WHITE, False, 0, 0, 0.1)]
        reach = 2 * hypot(whole.width, whole.height)
        rays = (
            [center, *(along(center, heading((n + edge) / _RAYS), reach) for edge in (0, 0.5))] for n in range(_RAYS)
        )
        return [Path(paths.combined(map(paths.polygon, rays)), WHITE)]

    def headline(self, text: str, box: Box) -> list[Mark]:
        height = box.height
        if not self.is_loud:
            room = box.inset(0.3 * height, 0.13 * height)
            words = self._line(text, room, 0.68 * height).block(text, room, ink=CREAM).marks
            rule = Path(paths.polygon(box.inset(0.07 * height).corners), stroke=Stroke(COLORS["gold"], height / 60))
            return [Path(paths.polygon(box.corners), self.dark), rule, *words]
        room = box.inset(0.12 * height, 0.04 * height)
        lines = [
            one for one in self._line(text, room, height).block(text, room, ink=WHITE).marks if isinstance(one, Text)
        ]
        edges = [
            mark for one in lines for mark in outlines(one._replace(halo=Stroke(DEEP, _OUTLINE * one.size), ink=DEEP))
        ]
        return [moved(edges, 0, -_DROP * max((one.size for one in lines), default=0)), *edges, *lines]

    def badge(self, claims: Claims, box: Box) -> list[Mark]:
        """The number of mazes, on a star or a seal that fills a square box."""
        center, size = box.center, box.width
        ink, lines = DEEP if self.is_loud else self.dark, claims.counted.count("\n") + 1
        face = Box.at(center, 0.72 * size, 0.64 * size).moved(0, 0.02 * size)
        upper, lower = face.band(0, 0.7 - 0.1 * lines), face.band(0.73 - 0.1 * lines, 1).inset(0.02 * size, 0)
        words = self._line(number := str(claims.mazes), upper, 0.58 * size).block(number, upper, ink=ink).marks
        longest = max(claims.counted.split("\n"), key=self.heavy.width)
        words += self._line(longest, lower, 0.2 * size).block(claims.counted, lower, ink=ink).marks
        if not self.is_loud:
            disc = Path(paths.circle(center, 0.48 * size), COLORS["gold"], Stroke(self.dark, size / 40))
            return [disc, Path(paths.circle(center, 0.44 * size), stroke=Stroke(self.dark, size / 160)), *words]
        star, edge = paths.star(center, 0.52 * size, points=16, waist=0.87), Stroke(DEEP, size / 40)
        marks = [moved([Path(star, DEEP, edge)], 0, -size / 40), Path(star, YELLOW, edge), *words]
        return [turned(marks, self.forward * _BADGE_TILT, center)]

    def _callout(self, text: str, font: Type, box: Box, unit: float) -> list[Mark]:
        edge, ink = Stroke(self.dark, _EDGE * unit), COLORS["green"] if self.is_loud else self.dark
        card = paths.rounded(box, (0.3 if self.is_loud else 0.06) * unit)
        marks: list[Mark] = [moved([Path(card, self.dark, edge)], 0, -1.3 * edge.width)] if self.is_loud else []
        marks.append(
            Path(card, WHITE if self.is_loud else CREAM, edge if self.is_loud else edge._replace(width=unit / 50))
        )
        size = _TICK * unit
        x, y = box.center[0] - self.forward * (box.width / 2 - _PADDING * unit - size / 2), box.center[1]
        tick = paths.line(*((x + dx * size, y + dy * size) for dx, dy in _TICK_LINE))
        marks += [Path(paths.circle((x, y), size / 2), ink), Path(tick, stroke=Stroke(WHITE, size / 7))]
        return marks + font.block(text, self._words_room(box, unit), ink=self.dark).marks

    def _words_room(self, box: Box, unit: float) -> Box:
        room, tick = box.inset(_PADDING * unit, 0.07 * box.height), (_TICK + _PADDING / 2) * unit
        return room.less(left=tick) if self.forward > 0 else room.less(right=tick)

    def _ems(self, text: str) -> float:
        return max(map(self._font(1).width, text.split("\n")))

    def _in_two(self, text: str) -> str:
        """The text on the two lines that make it narrowest, if it has a space. A sign such as + ends the first."""
        cuts = [n for n, letter in enumerate(text[:-1]) if letter == " " and text[n + 1] not in "+–"]
        return min((made_of(f"{text[:n]}\n{text[n + 1 :]}", text) for n in cuts), key=self._ems, default=text)

    def callouts(self, texts: list[str], row: Box) -> list[Mark]:
        """A row of cards with a tick on each. They are as wide as their words, which are all of one size."""
        unit = min(row.height, row.width / len(texts) / _LEAST_CALLOUT)
        gap, trimming = _BETWEEN * unit, (3 * _PADDING + _TICK) * unit
        for_words, largest = row.width - len(texts) * (trimming + gap) + gap, _LARGEST_CALLOUT * row.height
        for longest in sorted(texts, key=self._ems, reverse=True):  # as few take two lines as need to
            if largest * sum(map(self._ems, texts)) > for_words:
                texts = [self._in_two(text) if text is longest else text for text in texts]
        size = min(for_words / sum(map(self._ems, texts)), largest)
        widths = [size * self._ems(text) + trimming for text in texts]
        spare = min((row.width + gap - sum(widths)) / len(texts) - gap, unit / 2)
        x, boxes = row.center[0] - self.forward * (sum(widths) + len(texts) * (gap + spare) - gap) / 2, []
        for width in (width + spare for width in widths):
            boxes.append(Box.at((x + self.forward * width / 2, row.center[1]), width, row.height))
            x += self.forward * (width + gap)
        cards = list(zip(texts, boxes))
        font = self._font(size).for_all(((text, self._words_room(box, unit)) for text, box in cards), "center")
        return [mark for text, box in cards for mark in self._callout(text, font, box, unit)]

    def watermark(self, text: str, maze: Box) -> list[Mark]:
        """A word aslant across a maze, three times. Its white edge cuts the walls, to spoil it for printing."""
        marks: list[Mark] = []
        for down, share in _WATERMARKS:
            room = Box.at((maze.center[0], maze.top - down * maze.height), share * maze.width, maze.height)
            font = self._line(text, room, share * maze.height / 3)
            words = font.block(text, room, ink=_WATERMARK_INK, halo=Stroke(WHITE, font.size / 7)).marks
            marks.append(
                turned(words, self.forward * degrees(atan2(_WATERMARK_RISE * maze.height, maze.width)), room.center)
            )
        return marks


def lettering_of(plan: Plan) -> Lettering:
    cover = cover_plan(plan)
    dark = cover.ground if not cover.is_loud and cover.ground.lightness < _DARK else DEEP
    return Lettering(cover.design.type.title, cover.is_loud, dark, -1 if plan.design.page.right_to_left else 1)
