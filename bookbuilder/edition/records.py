"""A maze as a record of the edition file, and back; and what a record's recipe says."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from bookbuilder.base.limits import CELLS
from bookbuilder.carve.maze import Maze, Tunnel
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Mesh, Patch, interned
from bookbuilder.puzzles.kinds import KINDS, ROLES, misses, solution
from bookbuilder.puzzles.puzzle import BARE, PLAIN, End, Panel, Puzzle, Token
from bookbuilder.version import __version__
from bookbuilder.views import VIEWS

Record = dict[str, Any]
"""Records pass from file to file untouched, so no release can lose what another wrote."""

_TO_DIGITS, _FROM_DIGITS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")
_WORD = re.compile(r'(\w+)=((?:"(?:\\.|[^"\\])*"|\S)+)')
_TELL_APART = ("own_seed", "occurrence", "place", "mended", "chapter")  # the last is in recipes of formats 1 and 2
_LISTS: dict[str, Callable[..., object]] = {
    "tokens": Token,
    "arrows": lambda tail, head: (tail, head),
    "stairs": lambda a, b: (a, b),
    "panels": Panel,
}
_FIELDS = {
    *("recipe", "attempt", "release", "algorithm", "rating", "kind", "view", "rule", "start", "finish", *_LISTS),
    *("grid", "size", "omitted", "room", "cells", "road", "least_door", "has_room", "shaped", "outline"),
    *("canvas", "land", "sides", "passages", "tunnels", "more_ends"),
}
UNFAMILIAR = "The edition file was left untouched. Upgrade bookbuilder, or restore the file from a backup."


class UnfamiliarRecord(Exception):
    def __str__(self) -> str:
        return f"a maze of this book is recorded with {self.args[0]} that this bookbuilder does not know"


@lru_cache(maxsize=4096)
def words_of(recipe: str) -> Mapping[str, str]:
    """A recipe's values by name, each as it is spelled."""
    return dict(_WORD.findall(recipe))


def target_of(record: Record) -> float | None:
    """The level that a maze was drawn for, if any was asked."""
    target = words_of(record["recipe"]).get("target")
    return None if target is None else float(target)


class Origin(NamedTuple):
    """What a maze has in common with its rerolls, and not with the maze at its place in a twin chapter."""

    volume: int
    asked: str  # its recipe; or in formats 1 and 2, the digest of its chapter's maze keys
    occurrence: int


def origin_of(record: Record) -> Origin:
    words = words_of(record["recipe"])
    asked = words.get("chapter") or " ".join(f"{name}={words[name]}" for name in words if name != "reroll")
    return Origin(int(words.get("volume", 1)), asked, int(words.get("occurrence", 1)))


def differences(recipe: str, other: str) -> list[str]:
    """The names of all that two recipes ask differently. What only tells twin mazes apart does not count."""
    if recipe == other:
        return []
    one, two = words_of(recipe), words_of(other)
    return [name for name in {**one, **two} if one.get(name) != two.get(name) and name not in _TELL_APART]


def walls_and_ends(record: Record) -> str:
    """A text that is equal for records of one maze, whatever drew them and whatever stands in its cells."""
    names = ("grid", "size", "omitted", "cells", "passages", "start", "finish", "more_ends", "arrows")
    return repr([record.get(name) for name in names])


def is_mended(record: Record) -> bool:
    return "mended" in words_of(record["recipe"])


def mended_record(record: Record, recipe: str, puzzle: Puzzle) -> Record:
    """A record with the text of another recipe, which `puzzle` has. Its own recipe says so, since it seeded no dice."""
    words = {**words_of(record["recipe"]), "puzzle": words_of(recipe)["puzzle"], "mended": "true"}
    return record_of(" ".join(map("=".join, words.items())), record.get("attempt", 0), puzzle)


def _packed(flags: bytes) -> str:
    digits = flags.translate(_TO_DIGITS) + b"0" * (-len(flags) % 8)
    return b64encode(int(digits, 2).to_bytes(len(digits) // 8)).decode()


def _unpacked(text: str) -> bytes:
    data = b64decode(text)
    return f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_FROM_DIGITS)


def _stored_mesh(mesh: Mesh) -> Record:
    outline = [[n for corner in loop for n in corner] for loop in mesh.outline]
    if isinstance(mesh.source, bytes):
        traits = {"road": mesh.road, "least_door": mesh.least_door, "has_room": mesh.has_room, "shaped": mesh.is_shaped}
        look = {"outline": outline, "canvas": list(mesh.canvas), "land": list(mesh.land)}
        return {"grid": mesh.grid, "cells": b64encode(mesh.source).decode(), **traits, **look}
    columns, rows, omitted, room = mesh.source
    flags = omitted and _packed(bytes(cell in omitted for cell in range(max(omitted) + 1)))
    return {"grid": mesh.grid, "size": [columns, rows], "omitted": flags, "room": sorted(room), "outline": outline}


def record_of(recipe: str, attempt: int, puzzle: Puzzle) -> Record:
    """A puzzle as it is stored. Fields that are empty are left out."""
    maze = puzzle.maze
    record = {
        "recipe": recipe,
        "attempt": attempt,
        "release": __version__,
        "algorithm": maze.algorithm,
        **_stored_mesh(maze.mesh),
        "start": list(puzzle.start),
        "finish": list(puzzle.finish),
        "more_ends": [[list(start), list(finish)] for start, finish in puzzle.more_ends],
        "rating": puzzle.rating,
        "sides": len(maze.doors),
        "passages": _packed(maze.doors),
        "tunnels": list(map(list, maze.tunnels)),
        "kind": puzzle.kind != PLAIN and puzzle.kind,
        "view": puzzle.view != BARE and puzzle.view,
        "rule": puzzle.rule,
        **{name: list(map(list, getattr(puzzle, name))) for name in _LISTS},
    }
    return {name: value for name, value in record.items() if value or name == "rating"}


def _mesh_of(record: Record) -> Mesh:
    outline = tuple(tuple(zip(loop[::2], loop[1::2])) for loop in record.get("outline", ()))
    if "cells" in record:
        traits = (record.get("least_door", 0), record.get("has_room", False), record.get("shaped", False))
        look = (outline, tuple(record.get("canvas", ())), tuple(record.get("land", ())))
        return interned(Mesh(record["grid"], b64decode(record["cells"]), record["road"], *traits, *look))
    grid, (columns, rows) = GRIDS.get(record["grid"]), record["size"]
    if not grid or not grid.is_tiling:
        raise UnfamiliarRecord(f'a grid "{record["grid"]}"')
    if not 0 < min(columns, rows) <= grid.sizes.cells_in((columns, rows)) <= 3 * CELLS:  # a shape leaves many out
        raise UnfamiliarRecord("a size")
    omitted = frozenset(cell for cell, flag in enumerate(_unpacked(record.get("omitted", ""))) if flag)
    return tiled_mesh(record["grid"], Patch(columns, rows, omitted, frozenset(record.get("room", ()))), outline)


def puzzle_of(record: Record) -> Puzzle:
    """The puzzle that a record holds. Raises UnfamiliarRecord, since a part of a record would be another puzzle."""
    if unknown := sorted(record.keys() - _FIELDS):
        raise UnfamiliarRecord(f'a field "{unknown[0]}"')
    try:
        if (kind := record.get("kind", PLAIN)) not in KINDS:
            raise UnfamiliarRecord(f'a kind of puzzle "{kind}"')
        if (view := record.get("view", BARE)) not in VIEWS:
            raise UnfamiliarRecord(f'a view "{view}"')
        doors, tunnels = _unpacked(record["passages"])[: record["sides"]], record.get("tunnels", ())
        maze = Maze(_mesh_of(record), doors, tuple(Tunnel(*tunnel) for tunnel in tunnels), record["algorithm"])
        lists: Record = {name: tuple(item(*each) for each in record.get(name, ())) for name, item in _LISTS.items()}
        if roles := {token.role for token in lists["tokens"]} - ROLES.keys():
            raise UnfamiliarRecord(f'a role "{min(roles)}"')
        start, finish, rating = End(*record["start"]), End(*record["finish"]), float(record["rating"])
        lists["more_ends"] = tuple((End(*a), End(*b)) for a, b in record.get("more_ends", ()))
        off = misses(rating, target_of(record))
        return Puzzle(maze, start, finish, rating, kind, record.get("rule", ""), view=view, is_off_level=off, **lists)
    except (LookupError, TypeError, ValueError):
        raise UnfamiliarRecord("a form") from None


def is_sound(puzzle: Puzzle) -> bool:
    """Whether a puzzle fits its mesh. That is costly, so it is asked only where the mesh is worked out anyway."""
    try:
        mesh, maze = puzzle.mesh, puzzle.maze
        cells = [token.cell for token in puzzle.tokens] + [n for each in puzzle.stairs + maze.tunnels for n in each]
        return (
            len(maze.doors) == len(mesh.sides)
            and not any(maze.doors[side] for side in mesh.rim)
            and all(cell == mesh.room if side is None else mesh.sides[side].cell == cell for cell, side in puzzle.ends)
            and all(cell in range(len(mesh)) for cell in cells)
            and all(maze.doors[mesh.side_between[arrow]] for arrow in puzzle.arrows)
            and all(map(solution, puzzle.by_pair[1:]))  # the first pair is solved by whoever draws it
        )
    except (LookupError, TypeError, ValueError, StopIteration, zlib.error):
        return False
