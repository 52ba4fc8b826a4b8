"""The back of a cover: a few words, and sample mazes."""

from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.errors import joined
from bookbuilder.geometry import Box
from bookbuilder.layout import furniture
from bookbuilder.layout.cover_art import CREAM, Artist, framed_maze, sized
from bookbuilder.layout.maze_marks import Pen
from bookbuilder.layout.puzzles import Puzzle
from bookbuilder.marks import Mark, moved, turned


def _samples(artist: Artist) -> list[Puzzle]:
    """Three, as unlike each other as the book allows."""
    ranked = artist.showpieces(130 if artist.look.is_round else 260)
    kinds: dict[object, Puzzle] = {}
    for puzzle in ranked:
        kinds.setdefault((puzzle.maze.floor.tiling, bool(puzzle.maze.floor.omitted), bool(puzzle.maze.tunnels)), puzzle)
    chosen = {puzzle.number: puzzle for puzzle in [*kinds.values(), *ranked[:: max(1, len(ranked) // 4)], *ranked]}
    return sorted(list(chosen.values())[:3], key=lambda puzzle: puzzle.maze.rating)


def back(artist: Artist, safe: Box) -> list[Mark]:
    look, samples = artist.look, _samples(artist)
    unit = min(safe.width, 1.1 * safe.height) / 100
    width, gap = min((safe.width - 10 * unit) / 3, 0.34 * safe.height), 3.5 * unit
    row = Box.at((safe.center[0], safe.bottom + 0.66 * width + unit), (width + gap) * len(samples) - gap, 1.25 * width)
    room = safe._replace(bottom=row.top + 6 * unit).inset(9 * unit, 6 * unit)
    headline = sized(look.heading, 8 * unit).block(
        look.words["cover_headline"], room.band(0, 0.3), place=0, ink=artist.dark
    )
    text = artist.cover.back_text or look.words["cover_text"]
    body = sized(look.body, 3.7 * unit).block(text, room._replace(top=headline.box.bottom - 4 * unit), place=0)
    spare = body.box.bottom - room.bottom
    card = artist.card(room._replace(bottom=body.box.bottom).inset(-7 * unit, -6 * unit), 5 * unit, 0.7 * unit)
    marks: list[Mark] = [moved(card + headline.marks + body.marks, 0, -spare / 2)]

    pen = Pen(0.35 * unit, look.rounded_walls, None, CREAM.tint(2.5), BLACK, WHITE if look.is_round else CREAM)
    for puzzle, tile, tilt in zip(samples, row.tiles(len(samples), 1, gap, look.right_to_left), (2.5, -2, 2)):
        sample = artist.card(tile, 2.5 * unit, 0.5 * unit)
        sample += framed_maze(puzzle.figure, tile.inset(2.2 * unit).less(bottom=0.12 * width), pen)
        if look.shows_difficulty:
            meter = Box.at((tile.center[0], tile.bottom + 0.115 * width), 0.55 * width, 0.1 * width)
            sample += furniture.meter(look, puzzle.maze.rating, meter, artist.dark)
        marks.append(moved([turned(sample, tilt * look.is_round, tile.center)], 0, spare / 4))
    return marks


def imprint(artist: Artist, box: Box) -> list[Mark]:
    """Beside the barcode."""
    look, book = artist.look, artist.look.book
    levels = furniture.level_range(look, artist.plan.puzzles) if look.shows_difficulty else ""
    text = joined("\n", levels, look.words["cover_answers"] if book.answers_place == "back" else "", book.publisher)
    return sized(look.label, 20 * look.scale).block(text, box, look.start, ink=artist.lettering).marks
