"""The edition file: every maze as data, under its recipe. docs/editions.md specifies the format."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from bookbuilder import limits
from bookbuilder.errors import BadInput, Place, Problem
from bookbuilder.maze.grid import Floor
from bookbuilder.maze.maze import End, Maze, Tunnel
from bookbuilder.version import __version__

FORMAT = 1
Record = dict[str, Any]
"""One maze as stored. Records pass from file to file untouched, so no release can lose what another wrote."""

_TO_DIGITS, _FROM_DIGITS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")
_RESTORE = "It was left untouched. Restore it from a backup; or move it away, and the mazes are drawn anew."


@dataclass(frozen=True)
class Edition:
    seed: str = ""
    records: dict[str, Record] = field(default_factory=dict)  # by recipe
    volumes: dict[int, list[str]] = field(default_factory=dict)  # the recipes of each, as last numbered

    def encoded(self) -> bytes:
        place = {recipe: index for index, recipe in enumerate(self.records)}
        volumes = {str(number): [place[recipe] for recipe in recipes] for number, recipes in self.volumes.items()}
        head = {"format": FORMAT, "seed": self.seed, "volumes": volumes}
        mazes = list(self.records.values())
        lines = [
            f"{_json(key)}:{_json(value)},"
            for key, value in (head | {"checksum": _checksum(head | {"mazes": mazes})}).items()
        ]
        return "\n".join(["{", *lines, '"mazes":[', ",\n".join(map(_json, mazes)), "]}\n"]).encode()


def _json(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def _checksum(content: Record) -> str:
    return sha256(_json(content, sort_keys=True).encode()).hexdigest()


def stored_bytes(path: Path) -> bytes | None:
    try:
        if path.is_file() and path.stat().st_size <= limits.EDITION_BYTES:
            return path.read_bytes()
        cause = f"this is not a file of up to {limits.EDITION_BYTES:,} bytes"
        if not path.exists():
            return None
    except OSError as error:
        cause = f"cannot read the edition file: {error.strerror}"
    raise BadInput(Problem(Place(str(path)), cause, _RESTORE))


def decoded(data: bytes, path: Path) -> Edition:
    line = 0
    try:
        content = json.loads(data)
        if content["format"] > FORMAT:
            cause = (
                f"this edition file is from a newer bookbuilder (format {content['format']}; "
                f"this one reads up to {FORMAT})"
            )
            raise BadInput(Problem(Place(str(path)), cause, "It was left untouched. Upgrade bookbuilder."))
        if content.pop("checksum") == _checksum(content):
            mazes = content["mazes"]
            volumes = {
                int(number): [mazes[index]["recipe"] for index in order] for number, order in content["volumes"].items()
            }
            return Edition(content["seed"], {record["recipe"]: record for record in mazes}, volumes)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        line = getattr(error, "lineno", 0)
    raise BadInput(Problem(Place(str(path), line), "this edition file is damaged, or was edited", _RESTORE))


def _packed(flags: bytes) -> str:
    digits = flags.translate(_TO_DIGITS) + b"0" * (-len(flags) % 8)
    return b64encode(int(digits, 2).to_bytes(len(digits) // 8)).decode()


def _unpacked(text: str) -> bytes:
    data = b64decode(text)
    return f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_FROM_DIGITS)


def record_of(recipe: str, maze: Maze) -> Record:
    floor = maze.floor
    optional = {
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
