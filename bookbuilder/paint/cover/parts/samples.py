"""The book's own mazes on a cover: bare, or on a card as its page shows it."""

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import BLACK, COLORS, PALE, WHITE
from bookbuilder.figures.ends.markers import fit
from bookbuilder.figures.figure import figure
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.scenes.picture import scene_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.palette import Palette
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN

CARD_ASPECT = 1.16  # its height, to a width of 1
_TINY = 3  # points: the least type in a maze, under which a question is only a mark
_HEAVIEST = 0.2  # of an opening


def in_miniature(design: Design) -> Design:
    """Tokens may be as small as their cells are."""
    return design._replace(theme=design.theme._replace(smallest_type=_TINY, smallest_token=_TINY))


def in_color(design: Design) -> Design:
    """Whatever the book's paper."""
    inks = Palette(design.book.model_copy(update={"paper": "premium-color"}), design.theme)
    return in_miniature(design)._replace(inks=inks)


def begun(design: Design, entry: Entry, share: float) -> Entry:
    """With that share of its route for an answer."""
    route, drawn, rounded = solution(entry.puzzle), entry.figure, entry.rounded
    part = route[: max(2, int(len(route) * share))]
    return entry._replace(figure=figure(entry.puzzle, part, drawn.style, rounded, shape=drawn.shape))


def placed(entry: Entry, frame: Box) -> Transform:
    return fit(entry.figure, frame, 0, wall=min(frame.width, frame.height) / 60).at


def walls(design: Design, entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    """The pen's weight is the most that they get. Only a plain maze shows its route."""
    weight = max(THINNEST, min(pen.weight, _HEAVIEST * entry.figure.opening * at.scale))
    pen = pen._replace(weight=weight, route=pen.route if entry.puzzle.kind == PLAIN else None)
    return entry.figure.marks(at, pen) + token_marks(design, entry._replace(is_example=True), at, pen, answer=False)


def card(artist: Artist, box: Box) -> list[Mark]:
    if not artist.is_loud:
        return [Path(paths.polygon(box.corners), artist.card, Stroke(artist.dark, 1) if artist.is_light else None)]
    unit = artist.design.page.scale
    edge, radius = max(THINNEST, 3 * unit), 12 * unit
    shadow = Path(paths.rounded(box.moved(edge, -1.6 * edge), radius), artist.dark)
    return [shadow, Path(paths.rounded(box, radius), WHITE, Stroke(artist.dark, edge))]


def sample(artist: Artist, entry: Entry, box: Box, tilt: float = 0, on_back: bool = False) -> Mark:
    """In the inks of its page, so that no buyer takes a black book for one in color.

    On the back it shows its level, and on the front a crayon has made a start.
    """
    design, marks, frame = in_miniature(artist.design), card(artist, box), box.inset(0.045 * box.width)
    crayon = None
    if on_back and design.book.shows_difficulty:
        meter = Box.at((box.center[0], box.bottom + 0.085 * box.width), 0.5 * box.width, 0.1 * box.width)
        marks += furniture.meter(design, entry.level, meter, artist.dark)
        frame = frame.less(bottom=0.11 * box.width)
    if not on_back and entry.puzzle.kind == PLAIN:
        entry, crayon = begun(design, entry, 0.5), COLORS["red"]
    if entry.scene:
        view = view_of(design, entry, frame)
        pen = view.pen._replace(route=crayon, route_weight=0.4 * view.lanes.width * view.at.scale)
        return turned(marks + scene_marks(design, entry, frame) + view.lanes.answer(view.at, pen), tilt, box.center)
    inks, style = design.inks, design.book.style_of(entry.chapter)
    accent = inks.accent(entry.chapter) if inks.in_color else None
    shade = inks.shade(entry.chapter) if inks.in_color else PALE
    wall, rounded = style.wall_color or BLACK, entry.rounded
    pen = Pen(box.width / 75, rounded, crayon, shade, wall, artist.card, accent=accent)
    return turned(marks + walls(design, entry, placed(entry, frame.inset(0.02 * box.width)), pen), tilt, box.center)
