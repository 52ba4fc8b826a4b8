"""How large a maze's tokens print at a scale, and which of their texts give way to a mark. Lengths are points."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.base.geometry import Point, clamped
from bookbuilder.catalog.pictures import TOKEN_PICTURES
from bookbuilder.config.assets import Picture
from bookbuilder.figures import signs
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.pen import THINNEST
from bookbuilder.figures.tokens import Spot
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.pads import MOST_LETTERS
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.typeset.lines import Typeface, clusters

GAP = 1.1  # between a token and an answer's line
LEADING, PLATE = 0.98, (0.2, 0.2)  # ems: between two lines of a sum; round a question, across and down
DRAWN = ("obstacle", "item", "key", "door")

_ANSWER_WALL = 0.085  # the weight of an answer's walls, as a share of the paths' width
_FILL, _FILL_IN_ANSWER = 0.86, 0.94  # of the way from a cell's center to the face of its wall
_LEAST_IN_ANSWER = 7
_TYPE_BY_ROOM, _LARGEST_TYPE, _LARGEST_SIGN = 1.3, 34, 32
_LEAST_SIGN = {"obstacle": 0.4, "item": 0.45, "key": 0.6, "door": 0.6}  # its radius, in sizes of the least type
_LEAST_ARROW, _LEAST_STRAND_GAP = 0.65, 1.5  # its length, in the same; points
_LEAST_PICTURE = (9.5, 6.5)  # its radius, in black and in color; under that, a plain sign is easier to see
_WORTH_STACKING = 1.4  # times the least size: a sum stays on one line if it can be so large
_IN_BEADS = ("label", "answer", "item", "turn")  # on an answer's line, they have a ring round them
_OPERATORS = "+−×÷"


class TokenSizes(NamedTuple):
    lines: tuple[tuple[str, ...], ...]  # for each of the figure's spots
    type: dict[str, float]  # by role
    room: dict[str, float]  # by role: the radius that all its tokens keep within
    marks: dict[int, str]  # by cell, in place of a text that is listed under the maze
    legibility: float  # the smallest thing, against the least that it may be


def wall_weight(design: Design, figure: Figure, scale: float, chapter: int, answer: bool) -> float:
    width, (least, most) = scale * figure.elbow_room, design.theme.walls.weight
    weight = design.book.style_of(chapter).wall_weight or clamped(design.theme.walls.share * width, least, most)
    return max(min(weight, max(_ANSWER_WALL * width, least / 2.5)) if answer else weight, THINNEST)


def least_type(design: Design, answer: bool) -> float:
    return max(_LEAST_IN_ANSWER, design.theme.smallest_type) if answer else design.theme.smallest_token


def roundness_of(entry: Entry, role: str, answer: bool) -> float:
    """The power of the norm that its room is measured by: 2 for a disc, and more toward a square."""
    return 4 if entry.figure.tokens.is_square and not (answer and role in _IN_BEADS) else 2


def reach(corner: Point, roundness: float) -> float:
    """How much room it takes to hold that point."""
    return float((abs(corner[0]) ** roundness + abs(corner[1]) ** roundness) ** (1 / roundness))


def text_corner(face: Typeface, lines: Sequence[str]) -> Point:
    """Half the width and height, in ems, of lines that are centered on the height of figures."""
    inks, middle = [face.line(line).ink for line in lines], face.figure_height / 2
    height = max(inks[0].top - middle, middle - inks[-1].bottom, middle) + LEADING * (len(lines) - 1) / 2
    return max(ink.width for ink in inks) / 2, height


def _fitting(face: Typeface, role: str, lines: Sequence[str], room: float, roundness: float) -> float:
    """The largest size of type."""
    x, y = text_corner(face, lines)
    if role == "stairs":
        side = room / reach(signs.STAIRS[2:], roundness)
        return 0.43 * side * min(signs.ON_STAIRS.width / x, 0.9 * signs.ON_STAIRS.height / y)
    if role == "question":  # the corners of its plate are rounded off
        return room / max(reach((x + 0.7 * PLATE[0], y + 0.7 * PLATE[1]), roundness), x + PLATE[0])
    return room / reach((x, y), roundness)


def _stacked(text: str) -> tuple[str, ...]:
    """A sum as it is written in a column; other texts of two words, a word to a line."""
    words = text.split()
    if len(words) == 3 and words[1] in _OPERATORS:
        return words[0], words[1] + words[2]
    return tuple(words) if len(words) == 2 else (text,)


def answers_by_question(puzzle: Puzzle) -> dict[int, list[int]]:
    """Their cells, in the mesh's order, which gives nothing away. An answer goes with the nearest question."""
    cells = {role: sorted(t.cell for t in puzzle.tokens if t.role == role) for role in ("question", "answer")}
    links, found = links_of(len(puzzle.mesh), puzzle.passages), {cell: list[int]() for cell in cells["question"]}
    steps, from_start = {cell: flood(links, [cell]) for cell in found}, flood(links, [puzzle.start.cell])
    for cell in cells["answer"] if found else ():
        found[min(found, key=lambda asked: (steps[asked][cell], from_start[asked]))].append(cell)
    return found


def _nth(letters: str, n: int) -> str:
    return letters[n % len(letters)] * (1 + n // len(letters))


def _marks(puzzle: Puzzle, too_long: set[int]) -> dict[int, str]:
    """A token has the same mark on every page. A question's answers give way together."""
    asked, marks = answers_by_question(puzzle), dict[int, str]()
    in_figures = any(token.text[:1].isdigit() for token in puzzle.tokens if token.role == "answer")
    order = [cell for answers in asked.values() for cell in answers]
    for n, (question, answers) in enumerate(asked.items()):
        if question in too_long:
            marks[question] = _nth(ascii_uppercase, n) if in_figures else str(n + 1)
        if not too_long.isdisjoint(answers):
            marks |= {cell: _nth(ascii_lowercase.replace("l", ""), order.index(cell)) for cell in answers}
    return marks


def token_sizes(design: Design, entry: Entry, scale: float, answer: bool) -> TokenSizes:
    figure, face, least = entry.figure, design.type.token.face, least_type(design, answer)
    spots = figure.tokens.spots
    wall = 0 if entry.puzzle.mesh.land else wall_weight(design, figure, scale, entry.chapter, answer)

    def room(spot: Spot) -> float:
        clear = spot.room * scale - wall / 2
        inside = _FILL_IN_ANSWER * clear - GAP - THINNEST * (spot.token.role in _IN_BEADS) if answer else _FILL * clear
        return max(clear if spot.token.role == "turn" else inside, 0.1)

    def fitting(spot: Spot, lines: Sequence[str]) -> float:
        return _fitting(face, spot.token.role, lines, room(spot), roundness_of(entry, spot.token.role, answer))

    def written(spot: Spot) -> tuple[str, ...]:
        whole, stacked = (spot.token.text,), _stacked(spot.token.text)
        if spot.token.role not in ("question", "answer") or fitting(spot, whole) >= _WORTH_STACKING * least:
            return whole
        return whole if fitting(spot, whole) >= min(fitting(spot, stacked), least) and not in_columns else stacked

    # Sums are all set alike.
    sums = [spot for spot in spots if spot.token.role == "question" and len(clusters(spot.token.text)) <= MOST_LETTERS]
    in_columns = any(fitting(spot, [spot.token.text]) < least for spot in sums)
    lines = [written(spot) for spot in spots]
    wordy = (each for each in zip(spots, lines) if each[0].token.role in ("question", "answer"))
    too_long = {spot.token.cell for spot, its in wordy if fitting(spot, its) < least}
    marks = _marks(entry.puzzle, too_long) if too_long else {}
    lines = [(marks[spot.token.cell],) if spot.token.cell in marks else its for spot, its in zip(spots, lines)]
    sizes, rooms = dict[str, float](), dict[str, float]()
    turns = [(spot, (spot.token.text,)) for spot in figure.tokens.turns if answer and not entry.is_example]
    for spot, its in (*zip(spots, lines), *turns):
        role = spot.token.role
        rooms[role] = min(rooms.get(role, _LARGEST_SIGN), room(spot))
        if role not in DRAWN:
            comfortable = max(min(_TYPE_BY_ROOM * room(spot), _LARGEST_TYPE), least)
            sizes[role] = min(sizes.get(role, comfortable), comfortable, fitting(spot, its))
    # Signs need not grow with large print's type as far as that.
    shares = [size / least for size in sizes.values()]
    shares += (rooms[role] / (share * min(least, 12)) for role, share in _LEAST_SIGN.items() if role in rooms)
    shares += (arrow.length * scale / (_LEAST_ARROW * min(least, 12)) for arrow in figure.tokens.arrows)
    shares += [figure.tokens.strand_gap * scale / _LEAST_STRAND_GAP] * bool(answer and figure.tokens.strand_gap)
    return TokenSizes(tuple(lines), sizes, rooms, marks, min(shares, default=1))


def legibility(design: Design, entry: Entry, scale: float, answer: bool) -> float:
    """Under 1, its tokens are too small."""
    return token_sizes(design, entry, scale, answer).legibility if entry.figure.tokens.are_any else float("inf")


def token_picture(design: Design, entry: Entry, role: str, room: float) -> Picture | None:
    """For an obstacle or an item with that radius. None where it is a plain sign."""
    if entry.scene:
        return entry.scene.token_picture(role, entry.pair or ())
    if not entry.pair or (room < _LEAST_PICTURE[design.inks.in_color] and not entry.is_example):
        return None
    pictures = [picture for name in TOKEN_PICTURES[role] if (picture := emoji.names()[name]) not in entry.pair]
    return pictures[(design.flavor + entry.number) % len(pictures)]
