"""Shares a book's mazes among its chapters, and gives each a level and a look: a scene, drawing, shape or pattern."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from math import sqrt
from typing import TypeVar

from bookbuilder.art import cast
from bookbuilder.catalog.scenes import scene
from bookbuilder.config.composing.tables import NO_SUBJECT, Audience, BookSubject, Keys, RuleRow
from bookbuilder.config.keys.views import MIXED

T = TypeVar("T")
SCENE, DRAWING, SHAPE, PATTERN = "scene", "drawing", "shape", "pattern"  # a drawing is a view with no scene
_CHAPTERS_BY_ROOT = 0.72  # times the root of the number of mazes: 2 chapters for 10, and 6 for 60
_MOST_CHAPTERS = 8
_SCENES_IN_TURN = 5  # in a chapter. It is odd, so that each gets its turn on every other page
_PATTERNS_PERIOD = 12  # mazes, after which patterns come again. Each rhythm divides it, so a list holds them
_PATTERNS_STEP = 5  # how much further on in the audience's patterns each chapter starts
_LEAST_SHAPES = 0.6  # the share of the rhythm's shapes that a book has, even if they must then come again


@dataclass
class DraftMaze:
    """One maze of a book that is being composed."""

    chapter: int
    index: int  # in its chapter
    level: float
    look: str = PATTERN
    keys: Keys = field(default_factory=dict)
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
        DraftMaze(chapter, index, round(low + (high - low) * index / (count - 1), 4))
        for chapter, (count, (low, high)) in enumerate(zip(counts, pairwise(ends)))
        for index in range(count)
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
        elif look in (SCENE, DRAWING) and draft.level <= audience.hardest_scene:
            draft.look = look
        elif look == SHAPE and _shapes_at(draft.level, audience, subject):
            draft.look = SHAPE
    shaped = [draft for draft in drafts if draft.look == SHAPE and draft.level <= audience.hardest_shape]
    kept = spread(range(len(shaped)), min(len(shaped), max(len(subject.shapes), round(_LEAST_SHAPES * len(shaped)))))
    for index, draft in enumerate(shaped):
        draft.look = SHAPE if index in kept else PATTERN


def _scene_for_shape(shape: str, scenes: Sequence[str]) -> str:
    """The scene that a shape is most at home in: one that has it as a hero, as a goal or as scenery; else the first."""
    picture = cast.find(shape)

    def rank(name: str) -> tuple[bool, bool, bool]:
        starts, finishes = zip(*scene(name).pairs)
        return shape in starts, shape in finishes, any(one.resembles([picture]) for one in scene(name).things)

    return max(scenes, key=rank)


def _deal_scenes(drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> None:
    """A chapter has a few of the subject's scenes, and the next chapter the next few.

    In a book with pictures on every page, its shapes and patterns stand in them too.
    """
    starts, finishes = [pair[0] for pair in subject.pairs], [pair[1] for pair in subject.pairs]
    pairs = cycle(pair for turn in range(len(starts)) for pair in zip(starts, finishes[turn:] + finishes[:turn]))
    for draft in drafts:
        if audience.has_pictures or draft.look in (SCENE, DRAWING):
            draft.keys["view"] = MIXED
        if draft.look == SCENE or (audience.has_pictures and 1 <= draft.level <= audience.hardest_scene):
            turn = draft.chapter * _SCENES_IN_TURN + draft.index % _SCENES_IN_TURN
            in_turn = subject.scenes[turn % len(subject.scenes)]
            draft.keys["scene"] = (
                _scene_for_shape(draft.keys["shape"], subject.scenes) if draft.look == SHAPE else in_turn
            )
            if subject.pairs and not audience.has_pictures:
                draft.keys["pictures"] = dict(zip(("start", "finish"), next(pairs)))


def _deal_patterns(drafts: list[DraftMaze], audience: Audience) -> None:
    """The patterns that suit a chapter's lowest level take turns. One is passed over if the last maze has its grid."""
    for index, draft in enumerate(drafts):
        if draft.look == PATTERN and draft.level >= 1:
            chapter = drafts[index - draft.index :]
            patterns = [pattern.keys for pattern in audience.patterns if pattern.level <= max(chapter[0].level, 1)]
            earlier = sum(other.look in (SHAPE, PATTERN) for other in chapter[: draft.index % _PATTERNS_PERIOD])
            turn = (draft.chapter * _PATTERNS_STEP + earlier) % len(patterns)
            shunned = [drafts[index - 1].keys.get("grid")] if index else []
            # A square one may get any view, so at a chapter's edge it could get that of the maze in the next chapter.
            is_at_an_end = any(other.chapter != draft.chapter for other in drafts[max(index - 1, 0) : index + 2])
            shunned += ["square"] * (is_at_an_end and audience.has_pictures)
            draft.keys = dict(min(patterns[turn:] + patterns, key=lambda keys: keys["grid"] in shunned))


def _deal_shapes(drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> None:
    """No shape comes again until all have come."""
    grids, dealt = audience.shape_grids.split(), Counter[str]()
    for draft in (draft for draft in drafts if draft.look == SHAPE):
        shapes = _shapes_at(draft.level, audience, subject)
        shape = min(shapes, key=dealt.__getitem__)
        draft.keys = {"shape": shape, "grid": grids[(shapes.index(shape) + dealt[shape]) % len(grids)]}
        dealt[shape] += 1


def drafts_of(audience: Audience, subject: BookSubject, mazes: int) -> list[DraftMaze]:
    """A book's mazes, as yet with no rules."""
    drafts = _climb(audience, subject, mazes)
    _choose_looks(drafts, audience, subject)
    _deal_shapes(drafts, audience, subject)
    _deal_patterns(drafts, audience)
    _deal_scenes(drafts, audience, subject)
    return drafts
