"""A cover's title and subtitle."""

from collections.abc import Callable, Sequence
from itertools import chain, cycle, pairwise

from bookbuilder.base.geometry import Box, Point, Transform, heading
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.marks.text import Block, Type, outlines
from bookbuilder.paint.cover.artist import DEEP, SMALLEST_TYPE, YELLOW, Artist, sized
from bookbuilder.plan.titles import title_lines

_LARGEST = 0.21  # of the trim's shorter side
_GROWTH = 1.3  # the most that a short line is larger than the others
_EDGE = 0.155  # of its size: the outline of loud letters
_BETWEEN, _UNDER_TAILS = 0.15, 0.05  # ems between lines
_BAR, _X_HEIGHT = (0.1, 0.4), 0.48  # ems above the baseline
_BRIDGE_INSET = 0.14  # ems from the end of the shorter line
_HOLLOW_STEPS = 16
_FIRST_JOINED = "\u0600"  # Latin, Greek, Cyrillic and Hebrew come before Arabic
_RAINBOW = ("red", "orange", "green", "blue", "purple", "pink")

_Lines = list[tuple[Text, bool]]
"""Each with whether it is a minor one."""


def _largest(artist: Artist) -> float:
    return _LARGEST * min(artist.design.page.box.width, artist.design.page.box.height)


def _stacked(artist: Artist, box: Box, align: str, growth: float, gap: float) -> tuple[_Lines, Box]:
    """From the top of the box, as close as their ink allows."""
    design, title = artist.design, artist.design.book.title
    kind = sized(design.type.title, _largest(artist))._replace(leading=0.76 + gap)
    if not (lines := title_lines(design, kind, title, box, growth)):
        marks, taken = kind._replace(leading=1.08).block(title, box, align, place=0)
        return [(mark, False) for mark in marks if isinstance(mark, Text)], taken
    shaped = [(kind.face.line(text), size, is_minor) for text, size, is_minor in lines]
    drops, drop = [], 0.0
    for line, size, _ in shaped:
        drops.append(drop := drop + size * max(line.ink.top, kind.face.figure_height))
        drop += size * max(gap, _UNDER_TAILS - line.ink.bottom)
    height = drops[-1] - shaped[-1][1] * shaped[-1][0].ink.bottom
    shrink = min(1, box.height / height, *(box.width / max(size * line.ink.width, 1) for line, size, _ in shaped))
    share, found = {"left": 0, "center": 0.5, "right": 1}[align], _Lines()
    for (line, size, is_minor), drop in zip(shaped, drops):
        size *= shrink
        x = box.left + share * (box.width - size * line.ink.width) - size * line.ink.left
        found.append((Text(line, x, box.top - shrink * drop, max(size, SMALLEST_TYPE), WHITE), is_minor))
    ends = [(text.x + text.size * side, box.top) for text, _ in found for side in text.line.ink[::2]]
    return found, Box.around(ends).less(bottom=-shrink * height)


def _in_colors(text: Text, inks: Callable[[], Ink]) -> list[Mark]:
    """Letter by letter, unless they are joined."""
    letters = [glyph.text for _, run in text.line.runs for glyph in run]
    if not all(letter and letter[0] < _FIRST_JOINED for letter in letters):
        return [text._replace(ink=inks())]
    # Over the whole line in white, which stays text that can be searched.
    return [text, *(one._replace(fill=inks()) for one in outlines(text) if isinstance(one, Path) and one.data)]


def _bar(text: Text) -> Mark:
    """Behind its small letters, and outlined like them."""
    box = Transform(text.size, text.x, text.y).box(Box(0.2, _BAR[0], text.line.width - 0.2, _BAR[1]))
    return Path(paths.polygon(box.corners), text.ink, text.halo)


def _bridge(upper: Text, lower: Text, width: float) -> list[Mark]:
    """Fills the gap between two outlined lines. Its ends are hollowed, so that it makes no step beside a letter."""
    left = max(text.x + text.size * (text.line.ink.left + _BRIDGE_INSET) for text in (upper, lower))
    right = min(text.x + text.size * (text.line.ink.right - _BRIDGE_INSET) for text in (upper, lower))
    ceiling, floor = upper.y - width / 2, lower.y + _X_HEIGHT * lower.size + width / 2
    middle, radius = (ceiling + floor) / 2, max(ceiling - floor, 0) / 2
    top, bottom = upper.y + _BAR[0] * upper.size, lower.y + _BAR[1] * lower.size
    downward = [heading(0.25 - n / 2 / _HOLLOW_STEPS) for n in range(_HOLLOW_STEPS + 1)]

    def end(x: float, inward: int) -> list[Point]:
        return [(x, top), *((x + inward * radius * dx, middle + radius * dy) for dx, dy in downward), (x, bottom)]

    outline = paths.polygon(end(left, 1) + end(right, -1)[::-1])
    return [Path(outline, upper.ink)] if right - left > 2 * radius else []


def _outlines(texts: Sequence[Text], ink: Ink, width: float, drop: float = 0) -> list[Mark]:
    """As paths, so that the title is text only once. Bars behind and between the lines hide specks of the ground."""
    texts = [text._replace(x=text.x + 0.45 * drop, y=text.y - drop, ink=ink, halo=Stroke(ink, width)) for text in texts]
    bridges = (_bridge(upper, lower, width) for upper, lower in pairwise(texts))
    return [*map(_bar, texts), *chain(*bridges), *chain(*map(outlines, texts))]


def _edge_width(sizes: Sequence[float]) -> float:
    """One for all the lines, so it is lighter where some are small."""
    width = _EDGE * max(sizes) * (0.75 + 0.25 * min(sizes) / sizes[0])
    return min(max(1, width), 0.3 * min(sizes))


def loud_title(artist: Artist, box: Box, rainbow: bool = False) -> Block:
    """Outlined, so that it reads on any ground."""
    most = _EDGE * _largest(artist)
    lines, taken = _stacked(artist, box.inset(0.6 * most, 0).less(top=0.3 * most), "center", _GROWTH, _BETWEEN)
    texts = [text for text, _ in lines]
    edge = _edge_width([text.size for text in texts])
    if rainbow:
        colors = cycle(COLORS[name] for name in _RAINBOW)
        fills = [mark for text in texts for mark in _in_colors(text, colors.__next__)]
        marks = _outlines(texts, DEEP, 1.85 * edge, 0.3 * edge) + _outlines(texts, DEEP, 1.85 * edge)
        return Block(marks + _outlines(texts, WHITE, 1.35 * edge) + fills, taken.inset(-0.75 * edge))
    has_minor = any(is_minor for _, is_minor in lines)
    is_second = (is_minor if has_minor else n % 2 == 1 for n, (_, is_minor) in enumerate(lines))
    fills = [text._replace(ink=WHITE if second else YELLOW) for text, second in zip(texts, is_second)]
    marks = _outlines(texts, DEEP, edge, 0.38 * edge) + _outlines(texts, DEEP, edge)
    return Block(marks + fills, taken.inset(-edge / 2))


def quiet_title(artist: Artist, box: Box, ink: Ink, align: str = "center") -> Block:
    lines, taken = _stacked(artist, box, align, growth=1, gap=0.26)
    return Block([text._replace(ink=ink) for text, _ in lines], taken)


def _subtitle_type(kind: Type, size: float) -> Type:
    return sized(kind, size)._replace(leading=1.15)


def with_ribbon(artist: Artist, title: Block, room: Box, unit: float) -> Block:
    """The subtitle on a dark band under the title."""
    if not (text := artist.design.book.subtitle):
        return title
    kind = _subtitle_type(artist.design.type.label, 4.3 * unit)
    box = room._replace(top=title.box.bottom - 3.6 * unit).head(8.2 * unit).inset(4 * unit, 0)
    marks, taken = kind.block(text, box, place=0, ink=WHITE)
    band = taken.inset(-3 * unit, -1.5 * unit)
    return Block(
        [*title.marks, Path(paths.rounded(band, 3.5 * unit), DEEP), *marks],
        Box.around([*title.box.corners, *band.corners]),
    )


def with_subtitle(artist: Artist, title: Block, room: Box, unit: float, ink: Ink, align: str = "center") -> Block:
    if not (text := artist.design.book.subtitle):
        return title
    box = room._replace(top=title.box.bottom - 3.8 * unit).head(10 * unit)
    marks, taken = _subtitle_type(artist.design.type.aside, 5 * unit).block(text, box, align, 0, ink)
    return Block(title.marks + marks, Box.around([*title.box.corners, *taken.corners]))


def byline(artist: Artist, box: Box, ink: Ink, align: str = "center", halo: Ink | None = None) -> list[Mark]:
    """The author, as large as the box's height allows."""
    kind = sized(artist.design.type.label, 0.85 * box.height)._replace(leading=1.05)
    edge = halo and Stroke(halo, max(1, 0.22 * kind.size))
    return kind.block(artist.design.book.author, box, align, ink=ink, halo=edge).marks
