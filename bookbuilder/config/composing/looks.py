"""Shares a book's mazes among its chapters, and gives each a level and a look: a scene, a shape or a pattern."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from math import sqrt
from typing import TypeVar

from bookbuilder.catalog.pictures import GEOMETRIC, LISTED, Names
from bookbuilder.config.composing.tables import NO_SUBJECT, Audience, BookSubject, Keys, RuleRow

T = TypeVar("T")
SCENE, SHAPE, PATTERN = "scene", "shape", "pattern"
_CHAPTERS_BY_ROOT = 0.72  # times the root of the number of mazes: 2 chapters for 10, and 6 for 60
_MOST_CHAPTERS = 8
_SCENES_IN_TURN = 5  # in a chapter. It is odd, so that each gets its turn on every other page
_PATTERNS_PERIOD = (
    12  # mazes, after which a chapter's patterns come again. Each rhythm divides it, so a list holds them
)
_PATTERNS_STEP = 5  # how much further on in the audience's patterns each chapter starts
_LEAST_SHAPES = 0.6  # the share of the rhythm's shapes that a book has, even if they must then come again
_PAIRS_APART = 2  # pages on each side of a shape that do not have its pictures


@dataclass
class DraftMaze:
    """One maze of a book that is being composed."""

    chapter: int
    place: int  # from 0
    level: float
    look: str = PATTERN
    keys: Keys = field(default_factory=dict)
    pair: Names | None = None  # that its chapter's pictures give it
    rule: RuleRow | None = None


def spread(items: Sequence[T], count: int) -> list[T]:
    """So many of the items, evenly spaced from the first to the last."""
    return [items[round(n * (len(items) - 1) / max(count - 1, 1))] for n in range(count)]


def _counts(mazes: int) -> list[int]:
    """How many mazes each chapter has. An odd number fills the pages up to the next opener, which is on the right."""
    chapters = min(round(_CHAPTERS_BY_ROOT * sqrt(mazes)), _MOST_CHAPTERS)
    counts: list[int] = []
    for left in range(chapters, 1, -1):
        counts.append((mazes - sum(counts)) // left | 1)
    return [*counts, mazes - sum(counts)]


def _climb(audience: Audience, subject: BookSubject, mazes: int) -> list[DraftMaze]:
    """The mazes with their levels. Each chapter starts at the level where the last one ended."""
    counts, (first, last) = _counts(mazes), audience.levels
    last = last if subject.name == NO_SUBJECT else min(last, audience.hardest_on_subject)
    digits = 1 if (last - first) / len(counts) >= 0.2 else 2
    shares = (sum(counts[:chapter]) / mazes for chapter in range(len(counts) + 1))
    ends = [round(first + (last - first) * share**audience.easing, digits) for share in shares]
    return [
        DraftMaze(chapter, place, round(low + (high - low) * place / (count - 1), 4))
        for chapter, (count, (low, high)) in enumerate(zip(counts, pairwise(ends)))
        for place in range(count)
    ]


def _shapes_at(level: float, audience: Audience, subject: BookSubject) -> list[str]:
    return subject.shapes if level <= audience.hardest_shape else audience.outlines.split()


def _choose_looks(drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> None:
    """Follows the audience's rhythm, with a pattern where the level or the stock of shapes does not allow its look."""
    rhythm = (audience.rhythm if subject.name == NO_SUBJECT else audience.subject_rhythm).split()
    for index, draft in enumerate(drafts):
        look = rhythm[index % len(rhythm)]
        if draft.level < 1:  # a first maze is a road: in a scene, or on plain ground between two of the same
            draft.look = SCENE if look == SCENE or subject.scenes[1:] else PATTERN
        elif look == SCENE and draft.level <= audience.hardest_scene:
            draft.look = SCENE
        elif look == SHAPE and _shapes_at(draft.level, audience, subject):
            draft.look = SHAPE
    shaped = [draft for draft in drafts if draft.look == SHAPE and draft.level <= audience.hardest_shape]
    kept = spread(range(len(shaped)), min(len(shaped), max(len(subject.shapes), round(_LEAST_SHAPES * len(shaped)))))
    for index, draft in enumerate(shaped):
        draft.look = SHAPE if index in kept else PATTERN


def _deal_scenes(drafts: list[DraftMaze], subject: BookSubject) -> None:
    """A chapter has a few of the subject's scenes, and the next chapter the next few."""
    starts, finishes = [pair[0] for pair in subject.pairs], [pair[1] for pair in subject.pairs]
    pairs = cycle(pair for turn in range(len(starts)) for pair in zip(starts, finishes[turn:] + finishes[:turn]))
    for draft in drafts:
        if draft.look == SCENE:
            turn = draft.chapter * _SCENES_IN_TURN + draft.place % _SCENES_IN_TURN
            draft.keys = {"scene": subject.scenes[turn % len(subject.scenes)]}
            if subject.pairs and not draft.pair:
                draft.keys["pictures"] = pictures_of(next(pairs))


def _deal_patterns(drafts: list[DraftMaze], audience: Audience) -> None:
    """The patterns that suit a chapter's lowest level take turns. One is passed over if the last maze has its grid."""
    for index, draft in enumerate(drafts):
        if draft.look == PATTERN and draft.level >= 1:
            chapter = drafts[index - draft.place :]
            patterns = [pattern.keys for pattern in audience.patterns if pattern.level <= max(chapter[0].level, 1)]
            earlier = sum(other.look != SCENE for other in chapter[: draft.place % _PATTERNS_PERIOD])
            turn = (draft.chapter * _PATTERNS_STEP + earlier) % len(patterns)
            last_grid = drafts[index - 1].keys.get("grid") if index else None
            draft.keys = dict(next(keys for keys in patterns[turn:] + patterns if keys["grid"] != last_grid))


def pictures_of(pair: Names) -> Keys:
    return {"start": pair[0], "finish": pair[1]}


def _pairs_for(shape: str, draft: DraftMaze, subject: BookSubject) -> Sequence[Names | None]:
    """The pairs that a maze may have with a shape: the scene's that it is in or that the gallery gives it, if any."""
    pairs, in_gallery = subject.pairs if draft.pair else (), (LISTED | GEOMETRIC).get(shape, ())
    starring = [pair for pair in pairs if pair[0] == shape]
    suited = starring or [pair for pair in pairs if shape in pair or pair in in_gallery]
    return suited if suited and draft.pair not in suited else [draft.pair]


def _deal_shapes(drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> None:
    """No shape comes again until all have come. One waits while the pictures that suit it are on a page nearby."""
    grids, dealt = audience.shape_grids.split(), Counter[str]()
    last_pair: Names | None = None
    for index, draft in enumerate(drafts):
        if draft.look != SHAPE:
            continue
        around = drafts[max(index - _PAIRS_APART, 0) : index + _PAIRS_APART + 1]
        near = [last_pair, *(other.pair for other in around if other is not draft)]
        shapes = _shapes_at(draft.level, audience, subject)
        rounds = min(dealt[shape] for shape in shapes)
        waiting = (shape for shape in shapes if dealt[shape] == rounds)
        choices = ((shape, pair) for shape in waiting for pair in _pairs_for(shape, draft, subject))
        shape, pair = next(((shape, pair) for shape, pair in choices if not pair or pair not in near), ("", None))
        if not shape:
            later = (other for other in drafts[index:] if other.level <= audience.hardest_shape)
            next((other for other in later if other.look == PATTERN), draft).look = SHAPE  # it gets the turn
            draft.look = PATTERN
            continue
        dealt[shape], last_pair = rounds + 1, pair
        draft.keys = {"shape": shape, "grid": grids[(shapes.index(shape) + rounds) % len(grids)]}
        if pair and pair != draft.pair:
            draft.keys["pictures"] = pictures_of(pair)


def drafts_of(audience: Audience, subject: BookSubject, mazes: int) -> list[DraftMaze]:
    """A book's mazes, as yet with no rules."""
    drafts = _climb(audience, subject, mazes)
    if audience.has_pictures and subject.pairs:
        for index, draft in enumerate(drafts):
            # Each chapter skips a pair, or an even number of them would leave half with no scene.
            draft.pair = subject.pairs[(index + draft.chapter) % len(subject.pairs)]
    _choose_looks(drafts, audience, subject)
    _deal_shapes(drafts, audience, subject)
    _deal_scenes(drafts, subject)
    _deal_patterns(drafts, audience)
    return drafts
