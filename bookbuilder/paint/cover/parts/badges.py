"""What a buyer looks for first, in figures that can be read in a thumbnail: the volume, the ages, how many mazes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, clamped, distance
from bookbuilder.base.typed import made_of
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, moved, turned
from bookbuilder.paint.cover.artist import DEEP, YELLOW, Artist, sized

_LEAST = 68  # points: room for the longest word for mazes at the smallest type
_TILT = 7  # degrees
_REACH = 0.57  # of its size: from its middle to past its points and its shadow


class Fact(NamedTuple):
    name: str  # count, ages, boast or volume
    before: str  # words over the figure
    figure: str
    after: str


def facts(artist: Artist) -> list[Fact]:
    design, words, count = artist.design, artist.design.words, len(artist.plan.entries)
    found = [Fact("count", "", str(count), words.mazes_after(count))]
    if ages := artist.cover.ages:
        before, after = words.around("cover_ages", "{ages}")
        # A range of figures runs left to right in any book, as on a chapter's first page.
        figure = made_of(f"\u2066{ages}\u2069", ages) if design.page.right_to_left else ages
        found.append(Fact("ages", before, figure, after))
    elif (boast := design.theme.cover.boast) and words[boast].casefold() not in design.book.title.casefold():
        found.append(Fact("boast", "", "", words[boast]))
    if design.volume and "title" not in design.numbered_in:
        before, after = words.around("volume", "{number}")
        found.append(Fact("volume", before, str(design.volume), after))
    return found


def fact_words(artist: Artist, fact: Fact, center: Point, size: float, ink: Ink) -> Iterator[Mark]:
    kinds, box = artist.design.type, Box.at(center, 0.76 * size, 0.68 * size)
    if not fact.figure:
        yield from sized(kinds.title, 0.27 * size).block(fact.after, box.inset(0.02 * size, 0.06 * size), ink=ink).marks
        return
    top, bottom = 0.28 * bool(fact.before), 1 - 0.3 * bool(fact.after)
    figure = sized(kinds.title, 0.64 * size)
    middle = box.band(top + 0.02, bottom - 0.03).inset((-0.03 if len(fact.figure) > 3 else 0.02) * size, 0)
    yield from figure.times(min(1, 0.99 * middle.width / figure.width(fact.figure))).label(fact.figure, middle, ink=ink)
    for text, band in ((fact.before, box.band(0, top)), (fact.after, box.band(bottom, 1))):
        if text:
            yield from sized(kinds.label, 0.18 * size).label(text, band.inset(0.07 * size, 0), ink=ink)


def _loud(artist: Artist, fact: Fact, center: Point, size: float) -> list[Mark]:
    is_reddish = artist.ground.magenta > 0.55 and artist.ground.cyan < 0.4
    outline, fill, ink = paths.circle(center, 0.47 * size), COLORS["blue" if is_reddish else "red"], WHITE
    if fact.name == "count":
        outline, fill, ink = paths.star(center, 0.53 * size, 16, 0.87), YELLOW, DEEP
    elif fact.name == "volume":
        outline, fill, ink = paths.rounded(Box.at(center, 0.86 * size), 0.2 * size), WHITE, DEEP
    edge = Stroke(DEEP, size / 32)
    shadow = moved([Path(outline, DEEP, edge)], size / 70, -size / 36)
    marks = [shadow, Path(outline, fill, edge), *fact_words(artist, fact, center, size, ink)]
    return [turned(marks, artist.way * (-_TILT if fact.name == "count" else _TILT), center)]


def _quiet(artist: Artist, fact: Fact, center: Point, size: float) -> list[Mark]:
    fill = artist.highlight if fact.name == "count" else DEEP if artist.is_light else artist.card
    disc = Path(paths.circle(center, 0.48 * size), fill, Stroke(artist.ground, size / 28))
    return [disc, *fact_words(artist, fact, center, size, artist.dark if fill.lightness > 0.6 else artist.card)]


def badge_boxes(artist: Artist, places: Iterable[Point], size: float, safe: Box) -> list[Box]:
    """One for each fact, at the places in turn. None has its words outside the safe box."""
    size = max(size, _LEAST)
    room = safe.inset(0.45 * size)
    centers = [(clamped(x, room.left, room.right), clamped(y, room.bottom, room.top)) for x, y in places]
    return [Box.at(center, size) for center in centers[: len(facts(artist))]]


def is_clear(center: Point, width: float, boxes: Iterable[Box]) -> bool:
    """Whether a round thing keeps off the badges in those boxes."""
    return all(distance(center, box.center) > width / 2 + _REACH * box.width for box in boxes)


def badges(artist: Artist, places: Iterable[Point], size: float, safe: Box) -> list[Mark]:
    draw, boxes = _loud if artist.is_loud else _quiet, badge_boxes(artist, places, size, safe)
    return [mark for fact, box in zip(facts(artist), boxes) for mark in draw(artist, fact, box.center, box.width)]
