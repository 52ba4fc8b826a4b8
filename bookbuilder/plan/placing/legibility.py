"""How heavy a maze's walls and how large its tokens print at a scale, and whether that will do. Lengths are points."""

from collections.abc import Callable, Sequence
from itertools import combinations, compress, pairwise
from typing import NamedTuple

from bookbuilder.base.errors import made_of
from bookbuilder.base.geometry import Point, clamped
from bookbuilder.diagrams.diagram import Spot
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, token_type
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.labels.quizzes import closed_up, is_simple_sum, marks_for
from bookbuilder.puzzles.roles import SIGN_RADIUS, TURN, Role, Sign
from bookbuilder.typeset.lines import Typeface, quiz_text

GAP = 1.1  # between a token and an answer's line
LEADING, PLATE = 0.98, (0.2, 0.2)  # ems: between two lines of a sum; round a question, across and down

_ANSWER_WALL = 0.085  # the weight of an answer's walls, as a share of the paths' width
_BY_WORDS = 1.7  # the most paper that is kept between a wall and a sum or a word, which need all their room
_FILL, _FILL_IN_ANSWER = 0.88, 0.94  # of the way from a cell's center to the face of its wall
_LARGEST_SIGN = (32, 13)  # in a puzzle, and in an answer
_LEAST_ARROW, _LEAST_STRAND_GAP = 0.65, 1.5  # its length, in the same; points
_FOR_TOKENS = 4  # tokens are roomy sooner than cells are: at 1.4 times their least
HEAVIEST_WALL = 0.5  # of an opening
_MOST_FOR_SIGNS = 12  # large print's type is larger, but a sign is plain enough at this
_AMPLE = 1.15  # times the least size: a sum that can be so large in a row is not set in a column
_FOR_SPACES = 1.5  # and a sum keeps its spaces, or words their one line, only if they can be so large
_WITH_TAIL = 1.2  # a J or a Q may stand so much taller on its sign, and not make all their letters smaller
_MOST_WORDS = 9  # that a cell could hold
_UNLIKE = 1.35  # the most that questions and answers differ in size


Lines = tuple[str, ...]


class TokenSizes(NamedTuple):
    lines: tuple[Lines, ...]  # for each of the diagram's spots
    type: dict[str, float]  # by role
    room: dict[str, float]  # by role: the radius that all its tokens keep within
    marks: dict[int, str]  # by cell, in place of a text that is listed under the maze
    legibility: float  # the smallest thing, against the least that it may be
    lettered: dict[str, Sign]  # by role: the first of its signs on which every letter is legible


def wall_weight(design: Design, entry: Entry, scale: float, answer: bool) -> float:
    width, (least, most) = scale * entry.diagram.elbow_room, design.theme.walls.weight
    weight = entry.order.style.wall_weight or clamped(design.theme.walls.share * width, least, most)
    return max(min(weight, max(_ANSWER_WALL * width, least / 2.5)) if answer else weight, THINNEST)


def least_type(design: Design, answer: bool) -> float:
    return design.theme.smallest_type if answer else design.theme.smallest_token


def roundness_of(entry: Entry, role: Role, answer: bool) -> float:
    """The power of the norm that its room is measured by: 2 for a disc, and more toward a square."""
    if not entry.diagram.tokens.is_square or (answer and role.has_ring and entry.diagram.tokens.stretch == 1):
        return 2
    has_corners = role.shown == "plate" or (role.shown == "lettered" and not entry.rounded)  # a fork has only one wall
    return 8 if has_corners else 4


def reach(corner: Point, roundness: float) -> float:
    """How much room it takes to hold that point."""
    return float((abs(corner[0]) ** roundness + abs(corner[1]) ** roundness) ** (1 / roundness))


def text_corner(face: Typeface, lines: Sequence[str]) -> Point:
    """Half the width and height, in ems, of lines that are centered on the height of figures."""
    inks, middle = [face.line(line).ink for line in lines], face.digit_height / 2
    height = max(inks[0].top - middle, middle - inks[-1].bottom, middle) + LEADING * (len(lines) - 1) / 2
    return max(ink.width for ink in inks) / 2, height


def sign_scale(sign: Sign, room: float, roundness: float) -> float:
    return room / (reach(sign.corner, roundness) if sign.corner else SIGN_RADIUS)


def _fitting(
    face: Typeface, role: Role, lines: Lines, room: float, roundness: float, sign: Sign | None, stretch: float
) -> float:
    """The largest size of type at which those lines keep within the room, or on the sign."""
    if sign and sign.letter:
        ink = face.line(lines[0]).ink
        height = max(ink.top, ink.height / _WITH_TAIL)
        return sign_scale(sign, room, roundness) * min(sign.letter.width / ink.width, sign.letter.height / height)
    x, y = text_corner(face, lines)
    if role.shown == "plate":  # its corners are rounded off
        return room / max(reach((x + 0.7 * PLATE[0], y + 0.7 * PLATE[1]), roundness), x + PLATE[0])
    return room / reach((x / stretch, y), roundness)


def _in_lines(words: Sequence[str], count: int) -> Lines:
    """Words on so many lines, of which the longest is as short as can be. None at all if they are too few."""
    cuts = (pairwise((0, *some, len(words))) for some in combinations(range(1, len(words)), count - 1))
    forms = (tuple(" ".join(words[first:last]) for first, last in spans) for spans in cuts)
    return min(forms, key=lambda lines: max(map(len, lines)), default=())


def _forms(spot: Spot) -> list[Lines]:
    """The ways to set a text, the best first: a sum as typed, closed up and in a column, or words on more lines."""
    text = quiz_text(spot.token.text)
    words = text.split(" ") if spot.role.is_wordy else []
    if words and is_simple_sum(text):
        closed = closed_up(text)
        return [(text,), (closed,), (words[0], made_of(closed.removeprefix(words[0]).lstrip(), text))]
    words = words if len(words) <= _MOST_WORDS else []
    return [(text,), _in_lines(words, 2) or (text,), _in_lines(words, 3) or _in_lines(words, 2) or (text,)]


def _room(spot: Spot, scale: float, wall: float, answer: bool) -> float:
    clear, role = spot.room * scale - wall / 2, spot.role
    filled = max(_FILL * clear, clear - _BY_WORDS if role.is_wordy and wall else 0)
    inside = _FILL_IN_ANSWER * clear - GAP - THINNEST * role.has_ring if answer else filled
    return max(clear if role is TURN else inside, 0.1)


def _set(spots: Sequence[Spot], fitting: Callable[[Spot, Lines], float], least: float) -> list[Lines]:
    """The lines of each token. Sums are all set alike, as long as that keeps each in its cell."""
    forms = [_forms(spot) for spot in spots]
    are_sums = [spot.role.is_wordy and is_simple_sum(its[0][0]) for spot, its in zip(spots, forms)]
    sums = list(compress(zip(spots, forms), are_sums))

    def best(some: Sequence[tuple[Spot, list[Lines]]]) -> int:
        sizes = [min(fitting(spot, its[n]) for spot, its in some) for n in range(3)]
        sizes[0] *= sizes[0] >= min(_FOR_SPACES * least, sizes[1])
        return next(n for enough in (_AMPLE * least, least, max(sizes)) for n in range(3) if sizes[n] >= enough)

    shared = best(sums) if sums else 0
    return [
        its[0 if its[0] == its[2] else shared if is_sum else best([(spot, its)])]
        for spot, its, is_sum in zip(spots, forms, are_sums)
    ]


def token_sizes(design: Design, entry: Entry, scale: float, answer: bool) -> TokenSizes:
    tokens, face, least = entry.diagram.tokens, token_type(design, entry.puzzle).face, least_type(design, answer)
    wall, lettered = 0 if tokens.on_pads else wall_weight(design, entry, scale, answer), dict[str, Sign]()

    def fitting(spot: Spot, lines: Lines) -> float:
        room, roundness = _room(spot, scale, wall, answer), roundness_of(entry, spot.role, answer)
        return _fitting(face, spot.role, lines, room, roundness, lettered.get(spot.token.role), tokens.stretch)

    for name in {spot.token.role for spot in tokens.spots if spot.role.shown == "lettered"}:
        for sign in ROLES[name].signs:
            lettered[name] = sign
            if all(fitting(spot, (spot.token.text,)) >= least for spot in tokens.spots if spot.token.role == name):
                break
    cells, lines = [spot.token.cell for spot in tokens.spots], _set(tokens.spots, fitting, least)
    wordy = ((spot, its) for spot, its in zip(tokens.spots, lines) if spot.role.is_wordy)
    too_long = {spot.token.cell for spot, its in wordy if fitting(spot, its) < least}
    marks = marks_for(entry.puzzle, too_long) if too_long else {}
    lines = [(marks[cell],) if cell in marks else its for cell, its in zip(cells, lines)]
    turns = [(spot, (spot.token.text,)) for spot in tokens.turns if answer and not entry.is_example]
    sizes, rooms = dict[str, float](), dict[str, float]()
    for spot, its in (*zip(tokens.spots, lines), *turns):
        role, room = spot.role, _room(spot, scale, wall, answer)
        rooms[role.name] = min(rooms.get(role.name, _LARGEST_SIGN[answer]), room)
        if role.shown not in ("sign", "picture", "named"):
            comfortable = max(min(role.type_by_room * room, role.largest_type), least)
            sizes[role.name] = min(sizes.get(role.name, comfortable), comfortable, fitting(spot, its))
    alike = {name: size for name, size in sizes.items() if ROLES[name].is_wordy}
    sizes |= {name: min(size, _UNLIKE * min(alike.values())) for name, size in alike.items()}
    shares, usual = [size / least for size in sizes.values()], min(least, _MOST_FOR_SIGNS)
    looks = ROLES | {spot.role.name: spot.role for spot in tokens.spots}
    shares += (room / (looks[name].least_radius * usual) for name, room in rooms.items() if name not in sizes)
    shares += (arrow.length * scale / (_LEAST_ARROW * usual) for arrow in tokens.arrows)
    if answer and tokens.strand_gap:
        shares.append(tokens.strand_gap * scale / _LEAST_STRAND_GAP)
    return TokenSizes(tuple(lines), sizes, rooms, marks, min(shares, default=1), lettered)


def legibility(design: Design, entry: Entry, scale: float, answer: bool) -> float:
    """The size of a maze's smallest token against the least that it may be. Under 1, it is too small."""
    return token_sizes(design, entry, scale, answer).legibility if entry.diagram.tokens.are_any else float("inf")


def fineness(design: Design, entry: Entry, fitted: Fit) -> float:
    """A maze's narrowest opening against the least that may be printed; or its tokens, if they are worse off."""
    opening = entry.diagram.opening * fitted.at.scale / design.theme.smallest_opening
    tokens = legibility(design, entry, fitted.at.scale, answer=False)
    return min(opening, max(tokens, 1 + (tokens - 1) * _FOR_TOKENS))


def is_choked(design: Design, entry: Entry, fitted: Fit) -> bool:
    """Whether walls of the weight that the user set would choke a maze."""
    weight = entry.order.style.wall_weight or 0
    return weight > HEAVIEST_WALL * entry.diagram.opening * fitted.at.scale


def is_printable(design: Design, entry: Entry, fitted: Fit) -> bool:
    return fineness(design, entry, fitted) >= 1 and not is_choked(design, entry, fitted)
