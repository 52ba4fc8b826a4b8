"""The pictures at a maze's ends: its chapter's, its scene's, its shape's or the theme's."""

from collections.abc import Iterable

from bookbuilder.art import emoji
from bookbuilder.art.shapes import Shape
from bookbuilder.base.dice import Dice
from bookbuilder.catalog.figures import GEOMETRIC, LISTED
from bookbuilder.catalog.pictures import SETS
from bookbuilder.config.keys.assets import Pair, Wish, known_pairs, named_pairs, picture_set
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.plan.design import Design
from bookbuilder.puzzles.recipe import Recipe

_STAND_INS = Pair("✏", "⭐")  # opposite the user's one picture, where the maze would have had none


def _suited(shape: Shape) -> tuple[Pair, ...]:
    """None for a picture of which nothing is known: any creature might be out of place in it."""
    if shape.kind == "figure":
        return named_pairs(GEOMETRIC.get(shape.name, ()))
    if shape.kind != "emoji":
        return ()
    known = emoji.names()
    listed = (pairs for name, pairs in LISTED.items() if known[name] == shape.name)
    own = (pair for pairs in SETS.values() for pair in pairs if shape.name in map(known.get, pair))
    return named_pairs(next(listed, own))


def _keeping_secret(pairs: tuple[Pair, ...], hidden: Shape) -> tuple[Pair, ...]:
    """Without those that show the hidden picture, or what goes with it."""
    hints = {hidden.name, *(picture for pair in _suited(hidden) for picture in pair[:2])}
    safe = [pair for pair in pairs if hints.isdisjoint(pair[:2])]
    # The others keep their turns, or one page would repeat the pair of the last.
    return tuple(
        pair if pair in safe else safe[(turn + len(safe) // 2) % len(safe)] for turn, pair in enumerate(pairs) if safe
    )


def _runs_through_outline(mesh: Mesh) -> bool:
    return mesh.is_fitted and not (mesh.has_room or mesh.goes_round_outline)


def default_pairs(theme_set: str, recipe: Recipe, mesh: Mesh) -> tuple[Pair | None, ...]:
    """They take turns."""
    if theme_set == "none":
        return (None,)
    pairs, shape = picture_set(theme_set), recipe.shape
    if recipe.hidden:
        pairs = _keeping_secret(pairs, recipe.hidden)
    elif shape and shape.kind != "text":
        pairs = _suited(shape)
    elif shape and shape.is_name and sum(map(str.isalpha, shape.name)) > 1 and _runs_through_outline(mesh):
        pairs = tuple(pair._replace(phrase="task_name") for pair in pairs)
    return pairs or (None,)


def _first_turn(design: Design, index: int) -> int:
    """A pupil's pictures hang on the name, and not on who else is in the class."""
    pupil = design.book.pupil_of(index)
    return Dice(pupil.seed, design.flavor).below(1000) if pupil else 0


def _in_scene(design: Design, index: int, place: int) -> Pair:
    """A scene's pairs run on from chapter to chapter. The seed says where a built-in scene's begin."""
    before, chapter = design.book.chapters_before(index), design.book.all_chapters[index]
    earlier = [other.scene[n % len(other.scene)] for other in before if other.scene for n in range(other.count)]
    *earlier, own = *earlier, *(chapter.scene[n % len(chapter.scene)] for n in range(place))
    turn = sum(setting.pairs == own.pairs for setting in earlier) + design.flavor * bool(own.scene.name)
    return own.pairs[(turn + _first_turn(design, index)) % len(own.pairs)]


def _asked(chapter: Chapter, place: int) -> Pair | Wish | None:
    return chapter.pictures[(place - 1) % len(chapter.pictures)] if chapter.pictures else Wish(None, None, "")


def _granted(wish: Wish, usual: Pair | None, known: Iterable[Pair]) -> Pair | None:
    """One picture alone gets its own partner, if it has one."""
    if not (wish.start or wish.finish):
        return usual
    own = [pair for pair in known if pair.start == wish.start or pair.finish == wish.finish]
    if own:
        return usual if usual in own else own[0]
    start, finish, *_ = usual or _STAND_INS
    return Pair(wish.start or start, wish.finish or finish)


def _takes_turns(chapter: Chapter) -> bool:
    return not chapter.scene and all(isinstance(asked, Wish) for asked in chapter.pictures or ())


def own_task(chapter: Chapter, place: int) -> str:
    return asked.task if (asked := _asked(chapter, place)) else ""


def pair_at(design: Design, index: int, place: int, mesh: Mesh) -> Pair | None:
    """For a place in the chapter with that index."""
    before, chapter = design.book.chapters_before(index), design.book.all_chapters[index]
    if not chapter.show_ends:
        return None
    if not isinstance(asked := _asked(chapter, place), Wish):
        return asked
    if chapter.scene:
        return _granted(asked, _in_scene(design, index, place), chapter.scene[(place - 1) % len(chapter.scene)].pairs)
    # The theme's pictures run on from chapter to chapter.
    turn = _first_turn(design, index) + place - 1 + sum(other.count for other in before if _takes_turns(other))
    pairs = default_pairs(design.theme.pictures, chapter.recipe(place), mesh)
    return _granted(asked, pairs[turn % len(pairs)], known_pairs())
