"""The pictures at a maze's ends: its chapter's, its scene's, its shape's or the theme's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bookbuilder.art import emoji
from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.catalog.figures import GEOMETRIC, LISTED
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.pictures import Pair, Wish, known_pairs, named_pairs, picture_set
from bookbuilder.config.keys.schema import Book
from bookbuilder.mesh.mesh import Mesh

_STAND_INS = Pair("✏", "⭐")  # opposite the user's one picture, where the maze would have had none
_ANY = Wish(None, None, "")
_NEAR = 12  # mazes, which is two pages of the smallest

Choices = tuple[Pair, ...]
"""What a maze may have, the one whose turn it is first."""


def _suited(shape: Shape) -> tuple[Pair, ...]:
    """For an unlisted emoji, those that it is in. None for a user's image: any creature might be out of place in it."""
    if shape.kind == "figure":
        return named_pairs(GEOMETRIC.get(shape.name, ()))
    if shape.kind != "emoji":
        return ()
    known = emoji.names()
    listed = (named_pairs(pairs) for name, pairs in LISTED.items() if known[name] == shape.name)
    return next(listed, None) or tuple(pair for pair in known_pairs() if shape.name in pair[:2])


def _keeping_secret(pairs: tuple[Pair, ...], hidden: Shape) -> tuple[Pair, ...]:
    """Without those that show the hidden picture, or what goes with it."""
    hints = {hidden.name, *(picture for pair in _suited(hidden) for picture in pair[:2])}
    safe = [pair for pair in pairs if hints.isdisjoint(pair[:2])]
    # The others keep their turns, or one page would repeat the pair of the last.
    return tuple(
        pair if pair in safe else safe[(turn + len(safe) // 2) % len(safe)] for turn, pair in enumerate(pairs) if safe
    )


def _goes_through_name(chapter: Chapter, place: int, mesh: Mesh) -> bool:
    """With the theme's pictures, whose task would not speak of it."""
    shape, asked = chapter.shape[(place - 1) % len(chapter.shape)], _asked(chapter, place)
    if not (shape and shape.is_name and sum(map(str.isalpha, shape.name)) > 1):
        return False
    is_themes = isinstance(asked, Wish) and not (asked.start or asked.finish or chapter.scene)
    return is_themes and mesh.is_fitted and not (mesh.has_room or mesh.goes_round_outline)


def default_pairs(theme_set: str, shape: Shape | None, hidden: Shape | None, of_scenes: Choices = ()) -> Choices:
    """For a maze in no scene. They take turns. A name borrows those `of_scenes`, if the book has any."""
    if theme_set == "none":
        return ()
    if hidden:
        return _keeping_secret(picture_set(theme_set), hidden)
    if not shape:
        return picture_set(theme_set)
    if shape.kind == "text":
        return of_scenes or picture_set(theme_set)
    return _suited(shape) or ((_STAND_INS,) if shape.kind == "emoji" else ())


def _asked(chapter: Chapter, place: int) -> Pair | Wish | None:
    return chapter.pictures[(place - 1) % len(chapter.pictures)] if chapter.pictures else _ANY


def own_task(chapter: Chapter, place: int) -> str:
    return asked.task if (asked := _asked(chapter, place)) else ""


def is_task_unillustrated(chapter: Chapter, place: int) -> bool:
    """Whether the user's task came with two pictures that are not shown."""
    return not chapter.show_ends and isinstance(asked := _asked(chapter, place), Pair) and bool(asked.task)


def _granted(wish: Wish, usual: Pair | None, known: Iterable[Pair]) -> Pair:
    """One picture alone gets its own partner, if it has one."""
    own = [pair for pair in known if pair.start == wish.start or pair.finish == wish.finish]
    if own:
        return usual if usual and usual in own else own[0]
    start, finish, *_ = usual or _STAND_INS
    return Pair(wish.start or start, wish.finish or finish)


def _from_turn(pairs: Choices, turn: int) -> Choices:
    first = turn % len(pairs) if pairs else 0
    return pairs[first:] + pairs[:first]


def _choices(chapter: Chapter, place: int, usual: Choices, known: Choices) -> Choices:
    """What the user asked for leaves no choice."""
    asked = _asked(chapter, place) if chapter.show_ends else None
    if not isinstance(asked, Wish):
        return (asked,) if asked else ()
    if asked.start or asked.finish:
        return (_granted(asked, usual[0] if usual else None, known),)
    return usual


def _kept_apart(choices: Sequence[Choices]) -> list[Pair | None]:
    """Scenes, shapes and sets have pairs in common, so a maze passes over one that a maze near it has.

    Those with the fewest to choose from go first.
    """
    chosen: list[Pair | None] = [None] * len(choices)
    for index in sorted(range(len(choices)), key=lambda index: len(choices[index])):
        around = range(max(index - _NEAR + 1, 0), min(index + _NEAR, len(choices)))
        farthest_first = sorted(around, key=lambda other: -abs(other - index))
        distances = {pair[:2]: abs(other - index) for other in farthest_first if (pair := chosen[other])}
        chosen[index] = max(choices[index], key=lambda pair: distances.get(pair[:2], _NEAR), default=None)
    return chosen


class EndPictures:
    """A book's pairs. They are chosen for all of one reader's mazes together, when the first is asked for."""

    def __init__(self, book: Book, theme_set: str, flavor: int) -> None:
        self._book, self._theme_set, self._flavor = book, theme_set, flavor
        self._chosen: dict[tuple[int, int], Pair | None] = {}  # by chapter and place

    def _in_order(self, chapters: range) -> Iterator[Choices]:
        """A scene's pairs run on from chapter to chapter, and so do the theme's."""
        # A pupil's pictures hang on the name, and not on who else is in the class.
        pupil = self._book.pupil_of(chapters[0])
        first = Dice(pupil.seed, self._flavor).below(1000) if pupil else 0
        theme_turn, scene_turns = first, Counter[Choices]()
        read = self._book.all_chapters[chapters.start : chapters.stop]
        scenes = Counter(one.pairs for chapter in read for one in chapter.scene or () if one.scene.is_place)
        of_scenes = max(scenes, key=scenes.__getitem__, default=())
        for chapter in read:
            for n in range(chapter.count):
                if chapter.scene:
                    scene, pairs = chapter.scene[n % len(chapter.scene)]
                    turn = first + scene_turns[pairs]
                    scene_turns[pairs] += 1
                    # The seed says where a built-in scene's begin. The user's own keep their order.
                    usual = _from_turn(pairs, turn + self._flavor) if scene.name else (pairs[turn % len(pairs)],)
                    yield _choices(chapter, n + 1, usual, pairs)
                else:
                    shape, hidden = (listed[n % len(listed)] for listed in (chapter.shape, chapter.hidden))
                    usual = _from_turn(default_pairs(self._theme_set, shape, hidden, of_scenes), theme_turn + n)
                    yield _choices(chapter, n + 1, usual, known_pairs())
            if not chapter.scene and all(isinstance(asked, Wish) for asked in chapter.pictures or ()):
                theme_turn += chapter.count

    def at(self, index: int, place: int, mesh: Mesh) -> Pair | None:
        """For a place in the chapter with that index."""
        if (index, place) not in self._chosen:
            chapters, counts = self._book.chapters_read_with(index), self._book.counts
            places = ((chapter, n + 1) for chapter in chapters for n in range(counts[chapter]))
            self._chosen.update(zip(places, _kept_apart(list(self._in_order(chapters)))))
        pair = self._chosen[index, place]
        is_in_name = _goes_through_name(self._book.all_chapters[index], place, mesh)
        return pair._replace(phrase="task_name") if pair and is_in_name else pair
