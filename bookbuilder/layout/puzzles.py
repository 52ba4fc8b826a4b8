"""A book's mazes with their numbers, pictures and tasks."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.config.assets import Pair, picture_set
from bookbuilder.layout.figure import Figure
from bookbuilder.layout.look import Look
from bookbuilder.maze.maze import Maze


class Puzzle(NamedTuple):
    number: int
    chapter: int  # an index
    place: int  # in its chapter, from 1
    maze: Maze
    figure: Figure
    show_ends: bool
    pair: Pair | None
    task: str


def puzzles(look: Look, mazes: Sequence[Maze], figures: Sequence[Figure]) -> list[Puzzle]:
    found: list[Puzzle] = []
    themed = picture_set(look.theme.pictures) if look.theme.pictures != "none" else (None,)
    themed_so_far = 0  # the theme's pictures run on from chapter to chapter
    for index, chapter in enumerate(look.book.all_chapters):
        for turn in range(chapter.count):
            pair = (
                chapter.pictures[turn % len(chapter.pictures)]
                if chapter.pictures
                else themed[themed_so_far % len(themed)]
            )
            themed_so_far += not chapter.pictures
            maze, pair = mazes[len(found)], pair if chapter.show_ends else None
            rules = {
                "task_pick_ends": not chapter.show_ends,
                "task_hidden": maze.hides_picture,
                pair.phrase if pair else "": pair and pair.phrase != "task",
                "task_weave": chapter.weave,
                "task_loops": chapter.loops,
                "task_center": chapter.ends == "center",
                "task": look.theme.tasks,
            }
            phrase = next((name for name, applies in rules.items() if applies), "")
            task = (pair and pair.task) or look.words.get(phrase, "")
            found.append(
                Puzzle(len(found) + 1, index, turn + 1, maze, figures[len(found)], chapter.show_ends, pair, task)
            )
    return found


def drawn_pairs(some: Sequence[Puzzle]) -> list[Pair]:
    """Their pictures, for decoration. Users' own images are left out: they may be too coarse to print larger."""
    pairs = (puzzle.pair for puzzle in some)
    return list(dict.fromkeys(p for p in pairs if p and isinstance(p.start, str) and isinstance(p.finish, str)))
