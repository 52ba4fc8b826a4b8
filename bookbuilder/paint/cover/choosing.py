"""Which of its book's mazes a cover shows."""

from collections import Counter
from math import log
from typing import Literal

from bookbuilder import views
from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.shape_art import is_unlisted
from bookbuilder.paint.cover.adventure import is_dull, subject_of
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.rating import level_of

_SAMPLES = 6
_CELLS_AT_FIRST = 12  # a scene at level 0 looks as busy as so many cells in walls, and each level e times busier
# What counts against a maze, beside its misfit.
_REPEATED = {"sort": 3, "scene": 0.7, "ground": 0.5, "special": 1, "shape": 0.8, "grid": 0.7, "level": 0.8}  # each time
_BARE = 0.8  # plain walls, as a sample
_AWAY, _NOT_ROUND, _SHAPED = 1.2, 0.4, 0.3  # as the largest, unless it is in the hero's scene
_LOW = 0.8  # a line drawing that is much wider than high
_FINE = 0.9  # as the largest: its stairs or ladders blur in a thumbnail
_OFF_SUBJECT = 4  # it is in another scene than the subject, or leads to something dull
_OBSCURE = 9  # a buyer might not see what it is


def pictured(entry: Entry) -> views.Pictured | None:
    """How a maze's view shows it on a cover, if that view is a picture."""
    own = views.painting(entry.puzzle.view).pictured
    return own if own and (entry.order.scene or not own.needs_scene) else None


def sort_of(entry: Entry) -> Literal["scene", "shape", "walls"]:
    """What a buyer takes a maze for at a glance."""
    return "shape" if entry.diagram.shape else "scene" if pictured(entry) else "walls"


def _is_letter(entry: Entry) -> bool:
    shape = entry.diagram.shape
    return bool(shape and shape.kind == "text" and len(shape.name) == 1)


def misfit(entry: Entry, cells: int) -> float:
    """How poorly a maze shows at a glance, where a square one of about so many cells is best."""
    if _is_letter(entry):  # the second, the first and the third: any but A, B and C might spell something
        return abs(entry.order.place - 1.9)
    if sort_of(entry) == "scene":  # it fills any frame, and its level tells how busy it is better than its cells do
        is_low = not entry.order.scene and entry.order.recipe.sideways  # but a line drawing has no ground to fill it
        return abs(entry.puzzle.rating - log(cells / _CELLS_AT_FIRST)) + _LOW * is_low
    bounds, doubt = entry.diagram.bounds, _OBSCURE * is_unlisted(entry.diagram.shape)
    return abs(log(entry.diagram.cells / cells)) + abs(log(bounds.width / bounds.height)) + doubt


def _traits(entry: Entry) -> list[tuple[str, object]]:
    """What a buyer would tell a maze from others by, under the names of _REPEATED."""
    puzzle, sort = entry.puzzle, "rule" if entry.diagram.tokens.are_any else sort_of(entry)
    traits = {
        "sort": puzzle.view if sort == "scene" else sort,  # two views are as unlike as a shape and plain walls
        "scene": bool(pictured(entry)),
        "ground": entry.order.scene and entry.order.scene.ground,
        "special": entry.diagram.is_disc or (sort == "rule" and puzzle.kind),
        "shape": entry.diagram.shape,
        "grid": not (_is_letter(entry) or sort == "scene") and (puzzle.mesh.grid, bool(puzzle.maze.tunnels)),
        "level": sort in ("walls", "scene") and level_of(puzzle.rating),
    }
    return list(traits.items())


def shown_mazes(plan: Plan, asked: Entry | None, home: Scene | None) -> list[Entry]:
    """The maze to show largest, then samples, each the least like those before it. `home` is the hero's scene."""
    measures, subject = plan.design.theme.cover, subject_of(plan)

    def is_off_subject(entry: Entry) -> bool:
        place = entry.order.scene
        is_elsewhere = subject and place and place.is_place and place.ground != subject.ground
        return bool(is_elsewhere or (pictured(entry) and entry.pair and is_dull(entry.pair.finish)))

    def flaw_of(entry: Entry, cells: int) -> float:
        return misfit(entry, cells) + _OFF_SUBJECT * is_off_subject(entry)

    def flaw_as_largest(entry: Entry) -> float:
        away = _AWAY + _NOT_ROUND * (not entry.diagram.is_disc) + _SHAPED * (sort_of(entry) == "shape")
        is_at_home, has_untold_rule = home and entry.order.scene == home, entry.puzzle.kind != PLAIN
        is_fine = views.laying(entry.puzzle.view).is_on_foot
        return (
            flaw_of(entry, measures.hero_cells) + _FINE * is_fine + away * (not is_at_home) + _OBSCURE * has_untold_rule
        )

    chosen = [asked or min(plan.entries, key=flaw_as_largest)]
    seen = Counter(_traits(chosen[0]))
    left = [(flaw_of(e, measures.sample_cells), _traits(e), e) for e in plan.entries if e is not chosen[0]]

    def staleness(candidate: tuple[float, list[tuple[str, object]], Entry]) -> float:
        flaw, traits, entry = candidate
        repeats = sum(_REPEATED[name] * seen[name, value] for name, value in traits if value)
        is_bare = not (pictured(entry) or entry.diagram.is_disc) and ("sort", "walls") in traits
        # Unsolved, a hidden picture is only a fine grid; and solved, it is given away.
        hides_picture = entry.puzzle.kind != PLAIN and not entry.diagram.tokens.are_any
        return flaw + repeats + _BARE * is_bare + _OBSCURE * hides_picture

    while left and len(chosen) < _SAMPLES:
        _, traits, entry = best = min(left, key=staleness)
        left.remove(best)
        seen.update(traits)
        chosen.append(entry)
    return chosen
