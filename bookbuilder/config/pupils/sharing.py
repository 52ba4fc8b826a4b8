"""`one_maze_per`: which pupils get the very same mazes, and what makes that impossible."""

from collections.abc import Iterator, Sequence

from bookbuilder.base.errors import Edit, Key, Refusal
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.schema import Book, Pupil
from bookbuilder.config.pupils.groups import EXAMPLE, folded
from bookbuilder.config.tree import Node, has_name

_KEY = ("one_maze_per",)
_IN_THE_MAZE = ("shape", "hidden", "puzzle")


def draw_of(seed: str, group: str, one_maze_per: str) -> str:
    """Returns what a pupil's mazes hang on. No name has a line break, so none is taken for a group."""
    return {"group": f"group\n{folded(group)}", "class": "class\n"}.get(one_maze_per, seed)


def _names_in_mazes(node: Node, key: Key) -> Iterator[Key]:
    for step, child in node.children():
        if step not in _IN_THE_MAZE:
            yield from _names_in_mazes(child, (*key, step))
        elif has_name(child):
            yield (*key, step)


def _asked(chapters: Sequence[Chapter]) -> list[object]:
    return [chapter.recipe(place) for chapter in chapters for place in chapter.places]


def _unlike(first: Pupil, other: Pupil) -> Refusal:
    if first.level != other.level:
        why = f"the class list gives {first.name} and {other.name} different levels"
        remedy = "Write one_maze_per: group, for a maze at each level; or take the levels out."
    else:
        why = f"the groups {first.group} and {other.group} have different keys"
        remedy = "Write one_maze_per: group, for a maze for each; or remove groups."
    refusal = Refusal(f"the whole class cannot have one maze, since {why}", remedy, _KEY)
    return refusal.settled_by(Edit(_KEY, "group"))


def unshareable(book: Book, tree: Node, how_to_group: str) -> Iterator[Refusal]:
    """Yields what keeps a class from sharing mazes as its book asks. `tree` has the chapters as they were typed."""
    if book.one_maze_per == "pupil":
        return
    for name in ("groups", "chapters", "extra_chapters"):
        for key in _names_in_mazes(tree.given()[name], (name,)) if tree.has((name,)) else ():
            cause = f"with {{name}} in its {key[-1]}, a maze cannot be the same for a whole {book.one_maze_per}"
            remedy = "Move {name} to the title or the task, or write one_maze_per: pupil."
            yield Refusal(cause, remedy, key).settled_by(Edit(_KEY, "pupil"))
            return
    if book.one_maze_per == "group" and not any(pupil.group or pupil.level for pupil in book.pupils):
        remedy = how_to_group or f"Give each pupil a group, and add a line such as {EXAMPLE}"
        refusal = Refusal("no pupil has a group or a level", f"Write one_maze_per: class, for one maze. {remedy}", _KEY)
        yield refusal.settled_by(Edit(_KEY, "class"))
    if book.one_maze_per == "class":
        each = len(book.chapters) // len(book.pupils)
        sorts = {(pupil.group, pupil.level): number for number, pupil in reversed([*enumerate(book.pupils)])}
        for number in sorted(sorts.values()):
            if _asked(book.chapters[number * each :][:each]) != _asked(book.chapters[:each]):
                yield _unlike(book.pupils[0], book.pupils[number])
                return
