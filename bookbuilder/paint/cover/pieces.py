"""What a cover's front and back are made of, in any manner."""

from collections.abc import Sequence
from math import hypot, log

from bookbuilder.art.own import OwnImage
from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import WHITE, Ink
from bookbuilder.config.assets import Picture
from bookbuilder.figures.figure import Figure, figure
from bookbuilder.figures.markers import fit
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.marks.text import Type
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.own import demand_pixels, has_pixels_for, image, is_photograph, whole_in
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.paint.tokens import token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.palette import Palette
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN

SMALLEST_TYPE = 7
LEAST_COUNT_SIZE = 64  # room for the longest word for mazes at the smallest type
STICKER_RIM = 1 / 40  # of its size
_STICKER_FILL = 0.9  # of its radius
_OWN_SHARE = 0.7  # of its size: what a drawing for the cover must have the pixels for
_TINY = 3  # points: the least type in a maze, under which a question is only a mark
_HERO_CHOICES = 6
_WITH_RULE = 9  # against such a maze, as a flaw and as a detour
_HERO_SOLVED = 0.55  # the share of its route that is drawn


def sized(kind: Type, points: float) -> Type:
    """Cover type is sized by its place, not by the theme's scale."""
    return kind._replace(size=max(points, SMALLEST_TYPE), smallest=SMALLEST_TYPE)


def _as_picture(design: Design) -> Design:
    """In color, whatever the book's paper; and tokens may be as small as their cells are."""
    inks = Palette(design.book.model_copy(update={"paper": "premium-color"}), design.theme)
    return design._replace(inks=inks, theme=design.theme._replace(smallest_type=_TINY, smallest_token=_TINY))


def framed_maze(design: Design, entry: Entry, frame: Box, pen: Pen) -> list[Mark]:
    """The pen's weight is the most that the walls get."""
    drawn = entry.figure
    at = fit(drawn, frame, 0, wall=pen.weight).at
    pen = pen._replace(weight=max(THINNEST, min(pen.weight, 0.19 * drawn.opening * at.scale)))
    shown = entry._replace(is_example=True)
    return drawn.marks(at, pen) + token_marks(_as_picture(design), shown, at, pen, answer=bool(pen.route))


def framed_scene(design: Design, entry: Entry, frame: Box) -> list[Mark]:
    return scene_marks(_as_picture(design), entry, frame)


def showpieces(entries: Sequence[Entry], cells: int) -> list[Entry]:
    """The mazes that look best at a glance, those of about so many cells first."""

    def flaw(entry: Entry) -> float:
        bounds, puzzle, mesh = entry.figure.bounds, entry.puzzle, entry.puzzle.mesh
        odd = bool(mesh.outline) + 2 * (puzzle.kind != PLAIN) + 0.3 * bool(puzzle.maze.tunnels) + 0.6 * mesh.is_shaped
        misfit = abs(log(entry.figure.cells / (cells / 2 if entry.scene else cells))) + abs(
            log(bounds.width / bounds.height)
        )
        odd += _WITH_RULE * entry.figure.tokens.are_any
        return misfit + odd + 0.4 * (not entry.figure.is_disc) - bool(entry.scene)

    return sorted(entries, key=flaw)


def hero(artist: Artist) -> tuple[Entry, Figure]:
    """A real maze, solved only part of the way."""

    def detour(entry: Entry) -> float:
        """How far its ends are from the two corners that pictures are stuck on."""
        bounds, start, finish = entry.figure.bounds, entry.figure.starts[0].point, entry.figure.finishes[0].point
        slant = abs(start[0] - finish[0]) / bounds.width + (start[1] - finish[1]) / bounds.height
        if entry.figure.tokens.are_any:  # without its rule, it would only puzzle the buyer
            return _WITH_RULE - bool(entry.scene)
        return -1 if entry.scene else 0 if entry.figure.is_disc else 2 - slant + 2 * entry.puzzle.mesh.is_shaped

    design = artist.design
    entry = min(showpieces(artist.plan.entries, design.theme.cover.hero_cells)[:_HERO_CHOICES], key=detour)
    route = solution(entry.puzzle)
    begun = route[: max(2, int(len(route) * _HERO_SOLVED))]
    return entry, figure(entry.puzzle, begun, entry.figure.style, design.rounded_walls, shape=entry.figure.shape)


def sticker(design: Design, what: Picture, center: Point, size: float, rim: Ink, is_start: bool = True) -> list[Mark]:
    """The start looks along the line of reading, and the finish looks back."""
    disc, art = paths.circle(center, size / 2), list[Mark]()
    facing = 1 if is_start != design.page.right_to_left else -1
    if isinstance(what, OwnImage):
        is_chosen = design.book.cover and what == design.book.cover.picture
        if is_photograph(what) and (is_chosen or has_pixels_for(design, what, Box.at(center, size))):
            art = [Group([image(design, what, Box.at(center, size), crop=True, on_cover=True)], clip=disc)]
        elif is_chosen:  # for the cover, where a small one would look like a mistake
            demand_pixels(design, what, whole_in(what, Box.at(center, _OWN_SHARE * size)))
    side = _STICKER_FILL * size / 2 / max(hypot(*corner) for corner in hull(what))
    art = art or picture(design, what, Box.at(center, side), on_cover=True, facing=facing)
    return [Path(disc, WHITE), *art, Path(disc, stroke=Stroke(rim, STICKER_RIM * size))]


def count_of_mazes(artist: Artist, center: Point, size: float) -> list[Mark]:
    """The words for a badge of that size."""
    design, count = artist.design, len(artist.plan.entries)
    box, ink = Box.at(center, 0.7 * size, 0.62 * size), WHITE if artist.is_light else artist.dark
    word = design.words["cover_maze" if count == 1 else "cover_mazes"]
    return [
        *sized(design.type.title, 0.5 * size).label(str(count), box.band(0.03, 0.62), ink=ink),
        *sized(design.type.label, 0.16 * size).label(word, box.band(0.62, 0.95), ink=ink),
    ]
