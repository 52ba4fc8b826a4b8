"""Which of a book's mazes its cover shows."""

from collections import Counter
from collections.abc import Sequence
from math import log

from bookbuilder.base.errors import Refusal, counted
from bookbuilder.catalog.scenes import Scene
from bookbuilder.figures.shaped.ready import is_unlisted
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.rating import level_of

_SAMPLES = 6
_CELL_OF_SCENE = 2.5  # in cells of a walled maze, for how busy it looks
# What counts against a maze, beside its misfit.
_REPEATED = (3, 0.5, 1, 0.8, 0.7, 0.8)  # each of its traits, for each time that it is shown already
_BARE = 0.8  # plain walls, as a sample
_AWAY, _NOT_ROUND, _UNWALLED = 1.2, 0.4, 0.3  # as the largest, unless it is in the hero's scene
_OBSCURE = 9  # a buyer would not see what it is, or might not


def _is_letter(entry: Entry) -> bool:
    shape = entry.figure.shape
    return bool(shape and shape.kind == "text" and len(shape.name) == 1)


def misfit(entry: Entry, cells: int) -> float:
    """How poorly it shows at a glance, where about so many cells are best."""
    if _is_letter(entry):  # A, B and C, since any others might spell something
        return abs(entry.order.place - 1.9)
    bounds, wanted = entry.figure.bounds, cells / _CELL_OF_SCENE if entry.scene else cells
    doubt = _OBSCURE * is_unlisted(entry.figure.shape)
    return abs(log(entry.figure.cells / wanted)) + abs(log(bounds.width / bounds.height)) + doubt


def _sort_of(entry: Entry) -> str:
    if entry.figure.tokens.are_any:
        return "rule"
    if entry.scene:
        return "scene"
    return "shape" if entry.figure.shape else "walls"


def _traits(entry: Entry) -> tuple[object, ...]:
    """What a buyer would call it, the most telling first."""
    puzzle, shape = entry.puzzle, entry.figure.shape
    sort, is_disc, has_bridges = _sort_of(entry), entry.figure.is_disc, bool(puzzle.maze.tunnels)
    build = None if _is_letter(entry) else (puzzle.mesh.grid, has_bridges)
    level = sort == "walls" and level_of(puzzle.rating)  # little else tells plain mazes apart
    return sort, entry.scene and entry.scene.ground, is_disc or (sort == "rule" and puzzle.kind), shape, build, level


def _unlike(first: Entry, entries: Sequence[Entry], cells: int) -> list[Entry]:
    """Each is the one that adds most to those before it."""
    chosen, left = [first], [(misfit(e, cells), _traits(e), e) for e in entries if e is not first]
    seen = Counter(enumerate(_traits(first)))

    def staleness(one: tuple[float, tuple[object, ...], Entry]) -> float:
        flaw, traits, entry = one
        repeats = (weight * seen[place] for weight, place in zip(_REPEATED, enumerate(traits)) if place[1])
        is_plain = traits[0] == "walls" and not entry.figure.is_disc
        return flaw + sum(repeats) + _BARE * is_plain + _OBSCURE * _is_hidden(entry)

    while left and len(chosen) < _SAMPLES:
        left.remove(best := min(left, key=staleness))
        seen.update(enumerate(best[1]))
        chosen.append(best[2])
    return chosen


def _is_hidden(entry: Entry) -> bool:
    """Unsolved, it is only a fine grid; and solved, it is given away."""
    return entry.puzzle.kind != PLAIN and not entry.figure.tokens.are_any


def asked_for(plan: Plan, number: int) -> Entry:
    if number > len(plan.entries):
        cause = f"the book has no maze {number}: it has {counted(len(plan.entries), 'maze')}"
        raise Refusal(cause, "Give a number that is printed in the book.", ("cover", "maze"))
    return plan.entries[number - 1]


def shown_mazes(plan: Plan, asked: Entry | None, place: Scene | None) -> list[Entry]:
    """The one to show largest first: if none was asked for, then one in the hero's scene, or a round one."""
    measures = plan.design.theme.cover

    def flaw(entry: Entry) -> float:
        """A maze with a rule would only puzzle a buyer who is not told it."""
        drawn, is_at_home = entry.figure, place and entry.scene == place
        sort = _AWAY + _NOT_ROUND * (not drawn.is_disc) + _UNWALLED * bool(entry.scene or drawn.shape)
        return misfit(entry, measures.hero_cells) + sort * (not is_at_home) + _OBSCURE * (entry.puzzle.kind != PLAIN)

    return _unlike(asked or min(plan.entries, key=flaw), plan.entries, measures.sample_cells)
