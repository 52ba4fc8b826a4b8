"""The book's own mazes on a cover: on a card as a page shows them, or in bare lines on a quiet front."""

from collections.abc import Hashable, Sequence

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import BLACK, COLORS, PALE, WHITE, Ink
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import fit
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol, turned
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.choosing import pictured
from bookbuilder.paint.cover.group import group, marks_of
from bookbuilder.paint.cover.illustration import sticker
from bookbuilder.paint.cover.plan import CoverPlan, in_color, in_miniature
from bookbuilder.paint.cover.words import badge_boxes, badges, facts
from bookbuilder.paint.token_marks import token_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN

_HEROES = 0.54  # of the height of a centerpiece, for those who stand before it
_HEAVIEST_WALL = 0.2  # of an opening
# In widths of a card: its margin, a further one round walls, and the height that a meter takes.
_CARD_MARGIN, _WALLS_MARGIN, _FOR_METER = 0.045, 0.02, 0.11
_METER = Box.at((0, 0.085), 0.5, 0.1)  # from the middle of the card's lower edge


def begun(design: Design, entry: Entry, share: float) -> Entry:
    """The entry with only that share of its route for an answer."""
    route, drawn, rounded = solution(entry.puzzle), entry.diagram, entry.rounded
    part = route[: max(2, int(len(route) * share))]
    return entry._replace(
        diagram=diagram_of(entry.puzzle, part, DiagramOptions(drawn.style, rounded, shape=drawn.shape))
    )


def small_wall_weight(entry: Entry, at: Transform, most: float) -> float:
    """The weight of a small maze's walls, which leaves its ways open."""
    return max(THINNEST, min(most, _HEAVIEST_WALL * entry.diagram.opening * at.scale))


def walls(design: Design, entry: Entry, at: Transform, pen: Pen) -> list[Mark]:
    """A walled maze, in at most the pen's weight. Only a plain one shows its route."""
    weight = small_wall_weight(entry, at, pen.weight)
    pen = pen._replace(weight=weight, route=pen.route if entry.puzzle.kind == PLAIN else None)
    return entry.diagram.marks(at, pen) + token_marks(design, entry._replace(is_example=True), at, pen, answer=False)


def _walls_in(design: Design, entry: Entry, box: Box, pen: Pen) -> list[Mark]:
    return walls(design, entry, fit(entry.diagram, box, 0, wall=min(box.width, box.height) / 60).at, pen)


def card(cover: CoverPlan, box: Box) -> list[Mark]:
    if not cover.is_loud:
        return [Path(paths.polygon(box.corners), cover.card, Stroke(cover.dark, 1) if cover.is_light else None)]
    edge, radius = max(THINNEST, 3 * cover.design.page.scale), 12 * cover.design.page.scale
    shadow = Path(paths.rounded(box.moved(edge, -1.6 * edge), radius), cover.dark)
    return [shadow, Path(paths.rounded(box, radius), WHITE, Stroke(cover.dark, edge))]


def sample(cover: CoverPlan, entry: Entry, box: Box, tilt: float = 0, on_back: bool = False) -> Mark:
    """A maze on a card, in the inks of its page, so that no buyer takes a black book for one in color.

    On the back it shows its level, and on the front a crayon has made a start.
    """
    design, marks, frame = in_miniature(cover.design), card(cover, box), box.inset(_CARD_MARGIN * box.width)
    crayon = None
    if on_back and design.book.shows_difficulty:
        meter = Transform(box.width, box.center[0], box.bottom).box(_METER)
        marks += furniture.meter(design, entry.level, meter, cover.dark)
        frame = frame.less(bottom=_FOR_METER * box.width)
    if not on_back and entry.puzzle.kind == PLAIN:
        entry, crayon = begun(design, entry, share=0.5), COLORS["red"]
    if own := pictured(entry):
        shown = own.marks(design, entry, frame, frame, crayon)
        marks += shown if entry.order.scene else _in_two_inks(shown, BLACK, cover.card)
    else:
        inks, chapter = design.inks, entry.chapter
        accent, shade = (inks.accent(chapter), inks.shade(chapter)) if inks.in_color else (None, PALE)
        weight, wall = box.width / 75, entry.order.style.wall_color or BLACK
        pen = Pen(weight, entry.rounded, crayon, shade, wall, cover.card, accent=accent)
        marks += _walls_in(design, entry, frame.inset(_WALLS_MARGIN * box.width), pen)
    return turned(marks, tilt, box.center)


def _in_two_inks(marks: list[Mark], dark: Ink, paper: Ink) -> list[Mark]:
    """The marks with `dark` for their black, `paper` for their white, and a mixture for each grey."""
    symbols = dict[Hashable, Symbol]()

    def mixed(ink: Ink) -> Ink:
        parts = (round(pale + ink.black * (deep - pale), 3) for pale, deep in zip(paper, dark))
        return Ink(*parts) if ink.is_grey else ink

    def changed(mark: Mark) -> Mark:
        if isinstance(mark, Path):
            stroke = mark.stroke and mark.stroke._replace(ink=mixed(mark.stroke.ink))
            return mark._replace(fill=mark.fill and mixed(mark.fill), stroke=stroke)
        if isinstance(mark, Stamp):
            key, inner, bounds = mark.symbol
            if key not in symbols:
                symbols[key] = Symbol((key, dark, paper), list(map(changed, inner)), bounds)
            return mark._replace(symbol=symbols[key])
        return mark._replace(marks=list(map(changed, mark.marks))) if isinstance(mark, Group) else mark

    return list(map(changed, marks))


def in_lines(
    cover: CoverPlan, entry: Entry, box: Box, ground: Ink, route: Ink | None = None, block: Box | None = None
) -> list[Mark]:
    """A maze in lines of one ink on that ground, with its route begun if that has an ink.

    A scene keeps its own colors, and fills the `block` round the box. A line drawing is a plate in the cover's inks.
    """
    if (own := pictured(entry)) and entry.order.scene:
        return own.marks(in_color(cover.design), entry, box, block or box, None)
    if own:
        plate = Transform.fitting(entry.diagram.bounds, box).box(entry.diagram.bounds)
        crayon = COLORS["red"] if route and entry.puzzle.kind == PLAIN else None
        marks = own.marks(in_miniature(cover.design), begun(cover.design, entry, share=0.75), plate, plate, crayon)
        return _in_two_inks(marks, cover.dark, cover.card)
    weight, line = min(box.width, box.height) / 70, cover.lettering_on(ground)
    shade = ground.tint(0.8) if line == cover.card else ground.shade(0.1)
    pen = Pen(weight, entry.rounded, route, shade, line, ground)
    return _walls_in(in_miniature(cover.design), begun(cover.design, entry, share=0.75) if route else entry, box, pen)


def centerpiece(cover: CoverPlan, box: Box, close_up: Box | None = None, block: Box | None = None) -> list[Mark]:
    """The largest thing on a quiet front: the first maze with any group before it, or the user's one picture.

    Bare walls can be cut or partly hidden and keep their sense. So only they fill `close_up`, or show behind a picture.
    """
    entry, picture, design = cover.mazes[0], cover.config.picture, cover.design
    is_bare = not (pictured(entry) or entry.diagram.shape or entry.diagram.tokens.are_any)
    frame = close_up if close_up and is_bare else box
    if len(picture) != 1:
        maze = in_lines(cover, entry, frame, cover.ground, cover.highlight, block)
        has_heroes = picture or (cover.subject and not cover.config.maze)
        return maze + (marks_of(group(cover, box.foot(_HEROES * box.height))) if has_heroes else [])
    weight = min(frame.width, frame.height) / 55
    faint = cover.pattern_ink if cover.is_light else cover.ground.tint(0.62)
    pen = Pen(weight, entry.rounded, None, cover.ground, faint, cover.ground)
    behind = _walls_in(design, entry, frame, pen) if is_bare else []
    return behind + sticker(cover, picture[0], box, cover.forward, on_floor=False).marks


def lesser_mazes(cover: CoverPlan) -> list[Entry]:
    """The cover's mazes other than the centerpiece."""
    return cover.mazes if len(cover.config.picture) == 1 else cover.mazes[1:]


def badges_and_mazes(cover: CoverPlan, places: Sequence[Point], size: float, safe: Box) -> list[Mark]:
    """The badges at the first places, and small mazes at the rest."""
    badge_size, maze_size = 1.05 * size, 0.95 * size  # a disc looks smaller than a square
    marks = badges(cover, badge_boxes(cover, places, badge_size, safe))
    for entry, center in zip(lesser_mazes(cover), places[len(facts(cover)) :]):
        marks += in_lines(cover, entry, Box.at(center, maze_size), cover.ground)
    return marks


def places_in_row(cover: CoverPlan, row: Box) -> list[Point]:
    """Up to four places for badges and small mazes: the row's far end first, then the others in reading order."""
    least_pitch, most_pitch = 1.08 * row.height, 1.3 * row.height
    count = min(4, len(facts(cover)) + len(lesser_mazes(cover)), max(3, int(row.width / least_pitch)))
    tiles = Box.at(row.center, min(row.width, count * most_pitch), row.height).tiles(count, 1, 0, cover.forward < 0)
    return [tile.center for tile in (tiles[-1], *tiles[:-1])]
