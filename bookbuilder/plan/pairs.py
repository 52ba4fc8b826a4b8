"""The pictures at a maze's ends: its chapter's, its scene's, the subject's, its shape's or the theme's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bookbuilder.art import cast
from bookbuilder.art.subjects import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED
from bookbuilder.config.keys.assets import Pair, PartialPair, known_pairs, named_pairs, pair_of, picture_set
from bookbuilder.config.orders import Order
from bookbuilder.plan.design import Design

_STAND_INS = Pair("✏", "⭐")  # opposite the user's one picture, where the maze would have had none
_NEAR = 12  # mazes, which is two pages of the smallest

Choices = tuple[Pair, ...]
"""What a maze may have, the one whose turn it is first."""


def _suited(shape: Shape) -> tuple[Pair, ...]:
    """The pairs that go with a shape. A user's image has none, since any creature might be out of place in it."""
    if shape.kind == "figure":
        return named_pairs(GEOMETRIC.get(shape.name, ()))
    if not shape.is_picture:
        return ()
    listed = (named_pairs(pairs) for name, pairs in LISTED.items() if cast.named(name) == shape.name)
    return next(listed, None) or tuple(pair for pair in known_pairs() if shape.name in pair[:2])


def _keeping_secret(pairs: tuple[Pair, ...], hidden: Shape) -> tuple[Pair, ...]:
    """The pairs without those that show the hidden picture, or what goes with it."""
    hints = {hidden.name, *(picture for pair in _suited(hidden) for picture in pair[:2])}
    safe = [pair for pair in pairs if hints.isdisjoint(pair[:2])]
    # The others keep their turns, or one page would repeat the pair of the last.
    return tuple(
        pair if pair in safe else safe[(turn + len(safe) // 2) % len(safe)] for turn, pair in enumerate(pairs) if safe
    )


def is_open(asked: Pair | PartialPair | None) -> bool:
    """Whether the keys leave both of a maze's pictures to be chosen."""
    return isinstance(asked, PartialPair) and not (asked.start or asked.finish)


def default_pairs(theme_set: str, shape: Shape | None, hidden: Shape | None, of_scenes: Choices = ()) -> Choices:
    """The pairs that mazes in no scene take in turn. A name borrows those `of_scenes`, if the book has any."""
    if theme_set == "none":
        return ()
    if hidden:
        return _keeping_secret(picture_set(theme_set), hidden)
    if not shape:
        return picture_set(theme_set)
    if shape.kind == "text":
        return of_scenes or picture_set(theme_set)
    return _suited(shape) or ((_STAND_INS,) if shape.is_picture else ())


def _without_scene(design: Design, order: Order, of_scenes: Choices) -> Choices:
    """The pairs that a maze in no scene takes in turn. A shape prefers those of the book's subject that it is in."""
    shape, hidden = order.recipe.shape, order.recipe.hidden
    if not (pairs := design.book.subject_pairs):
        return default_pairs(design.theme.pictures, shape, hidden, of_scenes)
    if hidden:
        return _keeping_secret(pairs, hidden)
    as_hero = tuple(pair for pair in pairs if shape and pair.start == shape.name)
    return as_hero or tuple(pair for pair in pairs if shape and pair.finish == shape.name) or pairs


def _in_scene(design: Design, order: Order) -> Choices:
    """The pairs of a maze in a scene. If that is built in, a shape has a say.

    An emoji that is in none of them brings its own, unless the book has a subject to keep to.
    """
    pairs, shape, hidden = order.scene_pairs, order.recipe.shape, order.recipe.hidden
    if not (pairs and order.scene and order.scene.name):
        return pairs
    if hidden or not shape:
        return _keeping_secret(pairs, hidden) if hidden else pairs
    suited = _suited(shape)
    in_both = tuple(pair for pair in pairs if pair in suited)
    showing_it = tuple(pair for pair in pairs if shape.name in pair[:2])
    return in_both or showing_it or (suited if shape.is_picture and not design.book.subject_pairs else ()) or pairs


def _completed(asked: PartialPair, usual: Pair | None, known: Iterable[Pair]) -> Pair:
    """The pair for a maze that asks for one picture: with a partner that it has a task with, if there is one."""
    own = [pair for pair in known if pair.start == asked.start or pair.finish == asked.finish]
    start, finish, *_ = usual or _STAND_INS
    if asked.start == finish or asked.finish == start:  # the two change places
        start, finish = finish, start
    half_new = pair_of(asked.start or start, asked.finish or finish)
    return own[0] if own and half_new not in own else half_new


def _from_turn(pairs: Choices, turn: int) -> Choices:
    first = turn % len(pairs) if pairs else 0
    return pairs[first:] + pairs[:first]


def _choices(order: Order, usual: Choices, known: Choices) -> Choices:
    """The pairs that a maze may have. What the user asked for leaves no choice."""
    asked = order.pictures if order.show_ends else None
    if not isinstance(asked, PartialPair):
        return (asked,) if asked else ()
    if asked.start or asked.finish:
        return (_completed(asked, usual[0] if usual else None, known),)
    return usual


def _least_near(choices: Choices, index: int, chosen: Sequence[Pair | None]) -> Pair | None:
    """The first choice that no maze near the one at that index has, or else the one that is farthest from it."""
    if len(choices) <= 1:  # as in most books for adults, and in a recorded one
        return next(iter(choices), None)
    around = range(max(index - _NEAR + 1, 0), min(index + _NEAR, len(chosen)))
    farthest_first = sorted(around, key=lambda other: -abs(other - index))
    distances = {pair[:2]: abs(other - index) for other in farthest_first if (pair := chosen[other])}
    return max(choices, key=lambda pair: distances.get(pair[:2], _NEAR))


def _kept_apart(choices: Sequence[Choices]) -> list[Pair | None]:
    """Scenes, shapes and sets have pairs in common, so a maze passes over one that a maze near it has.

    Those with the fewest to choose from go first.
    """
    chosen: list[Pair | None] = [None] * len(choices)
    for index in sorted(range(len(choices)), key=lambda index: len(choices[index])):
        chosen[index] = _least_near(choices[index], index, chosen)
    return chosen


def _pairs_of_scenes(orders: Sequence[Order]) -> Choices:
    """The pairs of the scene that most of one reader's chapters have."""
    in_chapters = dict.fromkeys((one.chapter, one.scene_pairs) for one in orders if one.scene and one.scene.is_place)
    scenes = Counter(pairs for _, pairs in in_chapters)
    return max(scenes, key=scenes.__getitem__, default=())


def _choices_of_reader(design: Design, orders: Sequence[Order]) -> Iterator[Choices]:
    """The choices of each of one reader's mazes. A scene's pairs run on from chapter to chapter, as do the theme's."""
    # A pupil's pictures hang on the name, and not on who else is in the class.
    first = Dice(pupil.draw, design.flavor).below(1000) if (pupil := orders[0].pupil) else 0
    theme_turn, scene_turns, of_scenes = first, Counter[Choices](), _pairs_of_scenes(orders)
    for _, group in groupby(orders, lambda order: order.chapter):
        for order in (chapter := list(group)):
            if pairs := order.scene_pairs:
                turn = first + scene_turns[pairs]
                scene_turns[pairs] += 1
                # The seed says where a built-in scene's begin. The user's own keep their order.
                is_built_in = order.scene and order.scene.name
                own = (pairs[turn % len(pairs)],)
                usual = _from_turn(_in_scene(design, order), turn + design.flavor) if is_built_in else own
                yield _choices(order, usual, pairs)
            else:
                usual = _without_scene(design, order, of_scenes)
                yield _choices(order, _from_turn(usual, theme_turn + order.place - 1), known_pairs())
        if all(isinstance(order.pictures, PartialPair) and not order.scene_pairs for order in chapter):
            theme_turn += len(chapter)


def _names(pair: Pair) -> str:
    """A pair as the edition file has it."""
    return " ".join(end if isinstance(end, str) else end.digest for end in (pair.start, pair.finish))


def _as_before(choices: Choices, order: Order) -> Choices:
    """Only the pair that a maze last had of these, if it had any."""
    return next(((pair,) for names in order.earlier_pairs for pair in choices if _names(pair) == names), choices)


def _look(order: Order) -> tuple[object, ...]:
    """All that a maze's usual pairs hang on."""
    return order.scene_pairs, order.recipe.shape, order.recipe.hidden


def _usual_pairs(design: Design, orders: Iterable[Order], drawn: Sequence[Order]) -> Iterator[Pair | None]:
    """The pair of each order, but for the pictures that it has under `mazes`.

    They are chosen for all of one reader's mazes together, as `drawn`: before `mazes`, `drop` and `order`. So those
    keys change the pictures of no other page.
    """
    chosen = list[Pair | None]()
    readers = {reader: list(own) for reader, own in groupby(drawn, lambda order: order.reader)}
    for own in readers.values():
        chosen += _kept_apart(list(map(_as_before, _choices_of_reader(design, own), own)))
    for order in orders:
        index = order.drawn_number - 1
        if _look(order) == _look(drawn[index]) and order.show_ends == drawn[index].show_ends:
            yield chosen[index]
            continue
        pairs = _in_scene(design, order) or _without_scene(design, order, _pairs_of_scenes(readers[order.reader]))
        pairs = _as_before(_from_turn(pairs, index), drawn[index])
        yield chosen[index] if chosen[index] in pairs else _least_near(pairs, index, chosen)


def pairs_to_record(design: Design, orders: Sequence[Order], drawn: Sequence[Order]) -> dict[int, str]:
    """The names of each pair that no key asked for, by its maze's drawn number."""
    pairs = zip(orders, _usual_pairs(design, orders, drawn))
    free = ((order, pair) for order, pair in pairs if pair and is_open(drawn[order.drawn_number - 1].pictures))
    return {order.drawn_number: _names(pair) for order, pair in free}


class EndPictures(NamedTuple):
    pair: Pair | None
    usual: Pair | None  # what it would be with no pictures under `mazes`


def pairs_of(design: Design, orders: Sequence[Order], drawn: Sequence[Order]) -> list[EndPictures]:
    """The pair of each of a book's orders. `drawn` are those that it would have with no `mazes`, `drop` or `order`."""
    found = []
    for order, usual in zip(orders, _usual_pairs(design, orders, drawn)):
        pair, plain = usual, drawn[order.drawn_number - 1]
        if (order.pictures, order.show_ends, _look(order)) != (plain.pictures, plain.show_ends, _look(plain)):
            # A task of the user's may speak of the picture that stays.
            known = () if order.own_task else (*_from_turn(order.scene_pairs, order.place), *known_pairs())
            pair = next(iter(_choices(order, (usual,) if usual else (), known)), None)
        found.append(EndPictures(pair, usual))
    return found
