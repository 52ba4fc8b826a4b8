"""What a quiet front shows: mazes in bare lines on a ground, or the user's picture."""

from collections.abc import Sequence

from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import Ink
from bookbuilder.figures.pen import Pen
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.parts.badges import badges, facts
from bookbuilder.paint.cover.parts.heroes import standing
from bookbuilder.paint.cover.parts.samples import begun, in_color, in_miniature, placed, walls
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.plan.entries import Entry

_BEGUN = 0.75  # of its route


def in_lines(artist: Artist, entry: Entry, box: Box, ground: Ink, route: Ink | None = None) -> list[Mark]:
    """A scene keeps its own colors."""
    if entry.scene:
        return scene_marks(in_color(artist.design), entry, box)
    side, line = min(box.width, box.height), artist.lettering_on(ground)
    shade = ground.tint(0.8) if line == artist.card else ground.shade(0.1)
    pen = Pen(side / 70, entry.rounded, route, shade, line, ground)
    shown = begun(artist.design, entry, _BEGUN) if route else entry
    return walls(in_miniature(artist.design), shown, placed(shown, box), pen)


def _is_bare(entry: Entry) -> bool:
    """Such a maze can be cut, or partly hidden, without losing its sense."""
    return not (entry.scene or entry.figure.shape or entry.figure.tokens.are_any)


def centerpiece(artist: Artist, box: Box, close_up: Box | None = None) -> list[Mark]:
    """A bare maze takes the second box, if one is given. Behind the user's picture it is in a quiet tone."""
    entry, picture, design = artist.mazes[0], artist.cover.picture, artist.design
    frame = close_up if close_up and _is_bare(entry) else box
    if not picture:
        return in_lines(artist, entry, frame, artist.ground, artist.highlight)
    tone = artist.tone if artist.is_light else artist.ground.tint(0.62)
    weight = min(frame.width, frame.height) / 55
    pen = Pen(weight, entry.rounded, None, artist.ground, tone, artist.ground)
    behind = walls(design, entry, placed(entry, frame), pen) if _is_bare(entry) else []
    return behind + standing(artist, picture, box, artist.way, on_floor=False).marks


def lesser_mazes(artist: Artist) -> list[Entry]:
    """Those that are not the centerpiece."""
    return artist.mazes if artist.cover.picture else artist.mazes[1:]


def emblems(artist: Artist, places: Sequence[Point], size: float, safe: Box) -> list[Mark]:
    """The badges at the first places, and small mazes at the rest."""
    marks = badges(artist, places, 1.05 * size, safe)
    for entry, center in zip(lesser_mazes(artist), places[len(facts(artist)) :]):
        marks += in_lines(artist, entry, Box.at(center, 0.95 * size), artist.ground)
    return marks


def in_a_row(artist: Artist, row: Box) -> list[Point]:
    """Up to four places as wide as the row is high: both ends first, then those between."""
    count = min(4, len(facts(artist)) + len(lesser_mazes(artist)), max(3, int(row.width / row.height / 1.08)))
    tiles = Box.at(row.center, min(row.width, 1.3 * count * row.height), row.height).tiles(count, 1, 0, artist.way < 0)
    return [tile.center for tile in (tiles[-1], *tiles[:-1])]
