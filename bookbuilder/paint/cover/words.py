"""The words on a front: title, subtitle and author, and badges with what a buyer looks for first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.profiles import color_of
from bookbuilder.base.errors import made_of
from bookbuilder.base.geometry import Box, Point, Transform, clamped, heading
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.marks.marks import Mark, Path, Stroke, Text, moved, turned
from bookbuilder.marks.text import Block, outlines
from bookbuilder.paint.cover.plan import CREAM, DEEP, SMALLEST_TYPE, YELLOW, CoverPlan, FrontPanel, sized
from bookbuilder.plan.titles import title_lines

_LARGEST_TITLE = 0.21  # of the trim's shorter side
# In ems of the title.
_LINE_HEIGHT, _UNDER_TAILS = 0.76, 0.05  # a line without the gap under it; the least gap under a g
_EDGE, _MOST_EDGE = 0.155, 0.3  # the outline of loud letters: for the largest line, and at most for the smallest
_BAR_BOTTOM, _BAR_TOP, _X_HEIGHT = 0.1, 0.4, 0.48  # above the baseline
_BAR_INSET, _BRIDGE_INSET = 0.2, 0.14  # from the end of a line
_HOLLOW_STEPS = 16
_FIRST_JOINED = "\u0600"  # Latin, Greek, Cyrillic and Hebrew come before Arabic
_RAINBOW = ("red", "orange", "green", "blue", "purple", "pink")
_LEGIBLE = 3  # the least contrast for large letters
_WEIGHTS, _GAMMA, _FLARE = (0.2126, 0.7152, 0.0722), 2.2, 0.05
_QUIET_EDGE = 0.1  # ems: the outline of a plain title that could not be read without one
_SUBTITLE_LEADING = 1.15
_LEAST_BADGE = 68  # points: room for the longest word for mazes at the smallest type
_BADGE_TILT = 7  # degrees


def _contrast(one: Ink, other: Ink) -> float:
    """The ratio of two inks' luminances, as WCAG measures it: from 1 for the same to 21 for black and white."""

    def luminance(ink: Ink) -> float:
        return _FLARE + sum(weight * (level / 255) ** _GAMMA for weight, level in zip(_WEIGHTS, color_of(ink)))

    low, high = sorted(map(luminance, (one, other)))
    return high / low


def _edge_for(ink: Ink) -> Ink:
    """The outline that letters in that ink stand out from most."""
    return max(DEEP, WHITE, key=lambda edge: _contrast(edge, ink))


def _largest_title(cover: CoverPlan) -> float:
    return _LARGEST_TITLE * min(cover.design.page.box.width, cover.design.page.box.height)


def _stacked(cover: CoverPlan, box: Box, align: str, growth: float, gap: float) -> tuple[list[Text], list[bool], Box]:
    """The title's lines from the top of the box, whether each is a minor one, and the box round them.

    They lie `gap` ems apart by their ink. A short line may be up to `growth` times as large as the others.
    """
    design, title = cover.design, cover.design.book.title
    font = sized(design.type.title, _largest_title(cover))._replace(leading=_LINE_HEIGHT + gap)
    if not (lines := title_lines(design, font, title, box, growth)):
        marks, taken = font._replace(leading=design.type.title.leading).block(title, box, align, place=0)
        texts = [mark for mark in marks if isinstance(mark, Text)]
        return texts, [False] * len(texts), taken
    shaped = [(font.face.line(text), size) for text, size, _ in lines]
    drops, drop = [], 0.0
    for line, size in shaped:
        drops.append(drop := drop + size * max(line.ink.top, font.face.digit_height))
        height = drop - size * line.ink.bottom
        drop += size * max(gap, _UNDER_TAILS - line.ink.bottom)
    shrink = min(1, box.height / height, *(box.width / max(size * line.ink.width, 1) for line, size in shaped))
    share, texts = {"left": 0, "center": 0.5, "right": 1}[align], []
    for (line, size), drop in zip(shaped, drops):
        size *= shrink
        x = box.left + share * (box.width - size * line.ink.width) - size * line.ink.left
        texts.append(Text(line, x, box.top - shrink * drop, max(size, SMALLEST_TYPE), WHITE, source=title))
    ends = [(text.x + text.size * side, box.top) for text in texts for side in text.line.ink[::2]]
    return texts, [is_minor for _, _, is_minor in lines], Box.around(ends).less(bottom=-shrink * height)


def _in_colors(text: Text, inks: Iterator[Ink]) -> list[Mark]:
    """A line with each letter in the next ink, or all in one if its letters are joined."""
    letters = [glyph.text for _, run in text.line.runs for glyph in run]
    if not all(letter and letter[0] < _FIRST_JOINED for letter in letters):
        return [text._replace(ink=next(inks))]
    # The letters lie over the whole line in white, which stays text that can be searched.
    return [text, *(one._replace(fill=next(inks)) for one in outlines(text) if isinstance(one, Path) and one.data)]


def _bar(text: Text) -> Mark:
    """Fills the gaps between the small letters of an outlined line."""
    box = Transform(text.size, text.x, text.y).box(Box(_BAR_INSET, _BAR_BOTTOM, text.line.width - _BAR_INSET, _BAR_TOP))
    return Path(paths.polygon(box.corners), text.ink, text.halo)


def _bridge(upper: Text, lower: Text, width: float) -> list[Mark]:
    """Fills the gap between two outlined lines. Its ends are hollowed, so that it makes no step beside a letter."""
    left = max(text.x + text.size * (text.line.ink.left + _BRIDGE_INSET) for text in (upper, lower))
    right = min(text.x + text.size * (text.line.ink.right - _BRIDGE_INSET) for text in (upper, lower))
    ceiling, floor = upper.y - width / 2, lower.y + _X_HEIGHT * lower.size + width / 2
    middle, radius = (ceiling + floor) / 2, max(ceiling - floor, 0) / 2
    top, bottom = upper.y + _BAR_BOTTOM * upper.size, lower.y + _BAR_TOP * lower.size
    downward = [heading(0.25 - n / 2 / _HOLLOW_STEPS) for n in range(_HOLLOW_STEPS + 1)]

    def end(x: float, inward: int) -> list[Point]:
        return [(x, top), *((x + inward * radius * dx, middle + radius * dy) for dx, dy in downward), (x, bottom)]

    outline = paths.polygon(end(left, 1) + end(right, -1)[::-1])
    return [Path(outline, upper.ink)] if right - left > 2 * radius else []


def _outlined(texts: Sequence[Text], ink: Ink, width: float, drop: float = 0) -> list[Mark]:
    """The lines' outline, or with a `drop` their shadow. It is paths, so that the title is text only once."""
    aside = 0.45 * drop
    texts = [text._replace(x=text.x + aside, y=text.y - drop, ink=ink, halo=Stroke(ink, width)) for text in texts]
    bridges = (_bridge(upper, lower, width) for upper, lower in pairwise(texts))
    return [*map(_bar, texts), *chain(*bridges), *chain(*map(outlines, texts))]


def _with_ribbon(cover: CoverPlan, title: Block, panel: FrontPanel) -> Block:
    """Adds the subtitle, if there is one, on a dark band under the title."""
    if not (text := cover.design.book.subtitle):
        return title
    unit, gap = panel.unit, 3.6 * panel.unit
    font = sized(cover.design.type.label, size=4.3 * unit)._replace(leading=_SUBTITLE_LEADING)
    box = panel.safe._replace(top=title.box.bottom - gap).head(height=8.2 * unit).inset(4 * unit, 0)
    words, taken = font.block(text, box, place=0, ink=WHITE)
    band = taken.inset(-3 * unit, -1.5 * unit)
    ribbon = Path(paths.rounded(band, radius=3.5 * unit), DEEP)
    return Block([*title.marks, ribbon, *words], Box.around([*title.box.corners, *band.corners]))


def loud_title(cover: CoverPlan, panel: FrontPanel, height: float, rainbow: bool = False) -> Block:
    """An outlined title, which reads on any ground, in that share of the front's height. The subtitle is under it."""
    for_edge = _EDGE * _largest_title(cover)
    box = panel.safe.band(0, height).inset(0.6 * for_edge, 0).less(top=0.3 * for_edge)
    texts, minors, taken = _stacked(cover, box, "center", growth=1.3, gap=0.15)
    # All the lines have one width of outline. It is up to a quarter lighter where some are small.
    sizes = [text.size for text in texts]
    edge = min(max(1, _EDGE * max(sizes) * (0.75 + 0.25 * min(sizes) / sizes[0])), _MOST_EDGE * min(sizes))
    own = cover.config.title_color
    if _edge_for(own) == WHITE if own else rainbow:  # dark letters, on white
        outer, inner, reach = 1.85 * edge, 1.35 * edge, 0.75 * edge
        inks = cycle(COLORS[name] for name in _RAINBOW)
        letters = (([text._replace(ink=own)] if own else _in_colors(text, inks)) for text in texts)
        marks = _outlined(texts, DEEP, outer, drop=0.3 * edge) + _outlined(texts, DEEP, outer)
        marks += chain(_outlined(texts, WHITE, inner), *letters)
    else:
        reach, are_white = edge / 2, minors if any(minors) else cycle((False, True))
        marks = _outlined(texts, DEEP, edge, drop=0.38 * edge) + _outlined(texts, DEEP, edge)
        marks += (text._replace(ink=own or (WHITE if is_white else YELLOW)) for text, is_white in zip(texts, are_white))
    return _with_ribbon(cover, Block(marks, taken.inset(-reach)), panel)


def quiet_title(
    cover: CoverPlan, box: Box, unit: float, ground: Ink, subtitle_ink: Ink, align: str = "center", margin: float = 0
) -> Block:
    """A plain title on that ground, in the box and `margin` in from its sides. The subtitle is under it."""
    texts, _, taken = _stacked(cover, box.inset(margin, 0), align, growth=1, gap=0.26)
    usual = cover.dark if ground == CREAM else cover.lettering_on(ground)
    ink, title = cover.config.title_color or usual, list[Mark]()
    if cover.config.title_color and _contrast(ink, ground) < _LEGIBLE:
        edge = _edge_for(ink)
        halos = (text._replace(ink=edge, halo=Stroke(edge, max(1, _QUIET_EDGE * text.size))) for text in texts)
        title += chain(*map(outlines, halos))
    title += (text._replace(ink=ink) for text in texts)
    if not (text := cover.design.book.subtitle):
        return Block(title, taken)
    font, gap = sized(cover.design.type.aside, size=5 * unit)._replace(leading=_SUBTITLE_LEADING), 3.8 * unit
    subtitle = font.block(text, box._replace(top=taken.bottom - gap).head(height=10 * unit), align, 0, subtitle_ink)
    return Block(title + subtitle.marks, Box.around([*taken.corners, *subtitle.box.corners]))


def byline(cover: CoverPlan, box: Box, ink: Ink, align: str = "center", halo: Ink | None = None) -> list[Mark]:
    """The author, as large as the box's height allows."""
    font = sized(cover.design.type.label, size=0.85 * box.height)._replace(leading=1.05)
    edge = halo and Stroke(halo, width=max(1, 0.22 * font.size))
    return font.block(cover.design.book.author, box, align, ink=ink, halo=edge).marks


def outlined_byline(cover: CoverPlan, box: Box) -> list[Mark]:
    return byline(cover, box, WHITE, halo=DEEP)


class Fact(NamedTuple):
    """What one badge says: a number that can be read in a thumbnail, and the words over and under it."""

    name: str  # count, ages, volume; or slogan, which has no number
    before: str
    number: str
    after: str


def facts(cover: CoverPlan) -> list[Fact]:
    design, words, count = cover.design, cover.design.words, len(cover.entries)
    found = [Fact("count", "", str(count), words.mazes_after(count))]
    if ages := cover.config.ages:
        before, after = words.around("cover_ages", "{ages}")
        # A range of numbers runs left to right in any book, as on a chapter's first page.
        number = made_of(f"\u2066{ages}\u2069", ages) if design.page.right_to_left else ages
        found.append(Fact("ages", before, number, after))
    elif (slogan := design.theme.cover.boast) and words[slogan].casefold() not in design.book.title.casefold():
        found.append(Fact("slogan", "", "", words[slogan]))
    if design.volume and "title" not in design.numbered_in:
        before, after = words.around("volume", "{number}")
        found.append(Fact("volume", before, str(design.volume), after))
    return found


def fact_words(cover: CoverPlan, fact: Fact, center: Point, size: float, ink: Ink) -> list[Mark]:
    """A fact, set to fit a round badge of that size."""
    fonts, box = cover.design.type, Box.at(center, width=0.76 * size, height=0.68 * size)
    large, small = sized(fonts.heading, 0.64 * size), sized(fonts.label, 0.18 * size)
    if not fact.number:
        return sized(fonts.heading, 0.27 * size).block(fact.after, box.inset(0.02 * size, 0.06 * size), ink=ink).marks
    upper, lower = 0.28 if fact.before else 0, 0.7 if fact.after else 1  # the number's band, in shares of the box
    number_margin, word_margin = (-0.03 if len(fact.number) > 3 else 0.02) * size, 0.07 * size
    middle = box.band(upper + 0.02, lower - 0.03).inset(number_margin, 0)
    marks = large.times(min(1, 0.99 * middle.width / large.width(fact.number))).label(fact.number, middle, ink=ink)
    for text, band in ((fact.before, box.band(0, upper)), (fact.after, box.band(lower, 1))):
        marks += small.label(text, band.inset(word_margin, 0), ink=ink) if text else []
    return marks


def _loud_badge(cover: CoverPlan, fact: Fact, center: Point, size: float) -> list[Mark]:
    if fact.name == "count":
        outline, fill, ink = paths.star(center, radius=0.53 * size, points=16, waist=0.87), YELLOW, DEEP
    elif fact.name == "volume":
        outline, fill, ink = paths.rounded(Box.at(center, width=0.86 * size), radius=0.2 * size), WHITE, DEEP
    else:
        is_on_red = cover.ground.magenta > 0.55 and cover.ground.cyan < 0.4
        outline, fill, ink = paths.circle(center, radius=0.47 * size), COLORS["blue" if is_on_red else "red"], WHITE
    edge = Stroke(DEEP, width=size / 32)
    shadow = moved([Path(outline, DEEP, edge)], dx=size / 70, dy=-size / 36)
    marks = [shadow, Path(outline, fill, edge), *fact_words(cover, fact, center, size, ink)]
    return [turned(marks, cover.forward * (-_BADGE_TILT if fact.name == "count" else _BADGE_TILT), center)]


def _quiet_badge(cover: CoverPlan, fact: Fact, center: Point, size: float) -> list[Mark]:
    fill = cover.highlight if fact.name == "count" else DEEP if cover.is_light else cover.card
    disc = Path(paths.circle(center, radius=0.48 * size), fill, Stroke(cover.ground, width=size / 28))
    return [disc, *fact_words(cover, fact, center, size, cover.dark if fill.lightness > 0.6 else cover.card)]


def badge_boxes(cover: CoverPlan, places: Iterable[Point], size: float, safe: Box) -> list[Box]:
    """A box for each fact, at the places in turn, but moved in so that no words are outside the safe box."""
    size = max(size, _LEAST_BADGE)
    room = safe.inset(0.45 * size)
    centers = [(clamped(x, room.left, room.right), clamped(y, room.bottom, room.top)) for x, y in places]
    return [Box.at(center, size) for center in centers[: len(facts(cover))]]


def badges(cover: CoverPlan, boxes: Iterable[Box]) -> list[Mark]:
    paint = _loud_badge if cover.is_loud else _quiet_badge
    return [mark for fact, box in zip(facts(cover), boxes) for mark in paint(cover, fact, box.center, box.width)]
