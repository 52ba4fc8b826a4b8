"""The pictures at a maze's ends when its chapter names none: the theme's, unless its shape asks for others."""

from collections.abc import Iterable

from bookbuilder.art import emoji
from bookbuilder.art.shapes import Shape
from bookbuilder.catalog.figures import GEOMETRIC, LISTED
from bookbuilder.catalog.pictures import SETS, Names, task_key
from bookbuilder.config.assets import Pair, picture_set
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.recipe import Recipe


def _pairs(names: Iterable[Names]) -> tuple[Pair, ...]:
    known = emoji.names()
    return tuple(Pair(known[start], known[finish], task_key(start, finish)) for start, finish in dict.fromkeys(names))


def _suited(shape: Shape) -> tuple[Pair, ...]:
    """None for a picture of which nothing is known: any creature might be out of place in it."""
    if shape.kind == "figure":
        return _pairs(GEOMETRIC.get(shape.name, ()))
    if shape.kind != "emoji":
        return ()
    known = emoji.names()
    listed = (pairs for name, pairs in LISTED.items() if known[name] == shape.name)
    own = (pair for pairs in SETS.values() for pair in pairs if shape.name in map(known.get, pair))
    return _pairs(next(listed, own))


def _keeping_secret(pairs: tuple[Pair, ...], hidden: Shape) -> tuple[Pair, ...]:
    """Without those that show the hidden picture, or what goes with it."""
    hints = {hidden.name, *(picture for pair in _suited(hidden) for picture in pair[:2])}
    safe = [pair for pair in pairs if hints.isdisjoint(pair[:2])]
    # The others keep their turns, or one page would repeat the pair of the last.
    return tuple(
        pair if pair in safe else safe[(turn + len(safe) // 2) % len(safe)] for turn, pair in enumerate(pairs) if safe
    )


def default_pairs(theme_set: str, recipe: Recipe, mesh: Mesh) -> tuple[Pair | None, ...]:
    """They take turns."""
    if theme_set == "none":
        return (None,)
    pairs, shape = picture_set(theme_set), recipe.shape
    if recipe.hidden:
        pairs = _keeping_secret(pairs, recipe.hidden)
    elif shape and shape.kind != "text":
        pairs = _suited(shape)
    elif shape and shape.is_name and sum(map(str.isalpha, shape.name)) > 1 and mesh.is_fitted and not mesh.has_room:
        pairs = tuple(pair._replace(phrase="task_name") for pair in pairs)
    return pairs or (None,)
