"""One maze as it is stored."""

import re
from base64 import b64decode, b64encode
from typing import Any

from bookbuilder.maze.grid import Floor
from bookbuilder.maze.maze import End, Maze, Tunnel
from bookbuilder.version import __version__

Record = dict[str, Any]
"""Records pass from file to file untouched, so no release can lose what another wrote."""

_TO_DIGITS, _FROM_DIGITS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")
_WORD = re.compile(r'(\w+)=((?:"(?:\\.|[^"\\])*"|\S)+)')


def recipe_words(record: Record) -> dict[str, str]:
    """Its recipe by name, each value as it is spelled."""
    return dict(_WORD.findall(record["recipe"]))


def walls_and_ends(record: Record) -> str:
    """Equal for records of one maze, whatever drew them."""
    return repr([record.get(name) for name in ("grid", "size", "omitted", "passages", "start", "finish")])


def _packed(flags: bytes) -> str:
    digits = flags.translate(_TO_DIGITS) + b"0" * (-len(flags) % 8)
    return b64encode(int(digits, 2).to_bytes(len(digits) // 8)).decode()


def _unpacked(text: str) -> bytes:
    data = b64decode(text)
    return f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_FROM_DIGITS)


def record_of(recipe: str, attempt: int, maze: Maze) -> Record:
    floor = maze.floor
    optional = {
        "attempt": attempt,
        "omitted": floor.omitted and _packed(bytes(tile in floor.omitted for tile in range(max(floor.omitted) + 1))),
        "room": sorted(floor.room),
        "tunnels": [list(tunnel) for tunnel in maze.tunnels],
        "outline": [[n for corner in loop for n in corner] for loop in maze.outline],
        "hidden": maze.hides_picture,
    }
    return {
        "recipe": recipe,
        "release": __version__,
        "algorithm": maze.algorithm,
        "grid": floor.tiling,
        "size": [floor.columns, floor.rows],
        "start": list(maze.start),
        "finish": list(maze.finish),
        "rating": maze.rating,
        "sides": len(maze.doors),
        "passages": _packed(maze.doors),
    } | {key: value for key, value in optional.items() if value}


def maze_of(record: Record) -> Maze:
    omitted = frozenset(tile for tile, flag in enumerate(_unpacked(record.get("omitted", ""))) if flag)
    columns, rows = record["size"]
    return Maze(
        algorithm=record["algorithm"],
        floor=Floor(record["grid"], columns, rows, omitted, frozenset(record.get("room", ()))),
        doors=_unpacked(record["passages"])[: record["sides"]],
        start=End(*record["start"]),
        finish=End(*record["finish"]),
        rating=record["rating"],
        tunnels=tuple(Tunnel(*tunnel) for tunnel in record.get("tunnels", ())),
        outline=tuple(tuple(zip(loop[::2], loop[1::2])) for loop in record.get("outline", ())),
        hides_picture=record.get("hidden", False),
    )
