"""The back of a cover: a few words, and sample mazes."""

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import BLACK
from bookbuilder.figures.pen import Pen
from bookbuilder.marks.marks import Mark, moved, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.artist import CREAM, Artist
from bookbuilder.paint.cover.pieces import framed_maze, framed_scene, showpieces, sized
from bookbuilder.paint.manner import Manner
from bookbuilder.plan.entries import Entry, ratings


def _samples(artist: Artist) -> list[Entry]:
    """Three, as unlike each other as the book allows."""
    ranked = showpieces(artist.plan.entries, artist.design.theme.cover.sample_cells)
    kinds: dict[object, Entry] = {}
    for entry in ranked:
        kinds.setdefault((entry.puzzle.mesh.grid, entry.puzzle.mesh.is_shaped, entry.figure.style), entry)
    chosen = {entry.number: entry for entry in [*kinds.values(), *ranked[:: max(1, len(ranked) // 4)], *ranked]}
    return sorted(list(chosen.values())[:3], key=lambda entry: entry.puzzle.rating)


def back(artist: Artist, manner: Manner, safe: Box) -> list[Mark]:
    design, samples = artist.design, _samples(artist)
    unit = min(safe.width, 1.1 * safe.height) / 100
    width, gap = min((safe.width - 10 * unit) / 3, 0.34 * safe.height), 3.5 * unit
    row = Box.at((safe.center[0], safe.bottom + 0.66 * width + unit), (width + gap) * len(samples) - gap, 1.25 * width)
    room = safe._replace(bottom=row.top + 6 * unit).inset(9 * unit, 6 * unit)
    headline = sized(design.type.heading, 8 * unit).block(
        design.words["cover_headline"], room.band(0, 0.3), place=0, ink=artist.dark
    )
    text = artist.cover.back_text or design.words["cover_text"]
    body = sized(design.type.body, 3.7 * unit).block(text, room._replace(top=headline.box.bottom - 4 * unit), place=0)
    spare = body.box.bottom - room.bottom
    card = manner.cover_card(
        artist, room._replace(bottom=body.box.bottom).inset(-7 * unit, -6 * unit), 5 * unit, 0.7 * unit
    )
    marks: list[Mark] = [moved(card + headline.marks + body.marks, 0, -spare / 2)]

    pen = Pen(0.35 * unit, design.rounded_walls, None, CREAM.tint(2.5), BLACK, artist.card)
    for entry, tile, tilt in zip(
        samples, row.tiles(len(samples), 1, gap, design.page.right_to_left), design.theme.cover.sample_tilts
    ):
        sample = manner.cover_card(artist, tile, 2.5 * unit, 0.5 * unit)
        frame = tile.inset(2.2 * unit).less(bottom=0.12 * width)
        sample += framed_scene(design, entry, frame) if entry.scene else framed_maze(design, entry, frame, pen)
        if design.book.shows_difficulty:
            meter = Box.at((tile.center[0], tile.bottom + 0.115 * width), 0.55 * width, 0.1 * width)
            sample += furniture.meter(design, entry.puzzle.rating, meter, artist.dark)
        marks.append(moved([turned(sample, tilt, tile.center)], 0, spare / 4))
    return marks


def imprint(artist: Artist, box: Box) -> list[Mark]:
    """Beside the barcode."""
    design, book = artist.design, artist.design.book
    levels = design.words.level_range(ratings(artist.plan.entries)) if design.book.shows_difficulty else ""
    text = joined("\n", levels, design.words["cover_answers"] if book.answers_place == "back" else "", book.publisher)
    return (
        sized(design.type.label, 20 * design.page.scale).block(text, box, design.page.start, ink=artist.lettering).marks
    )
