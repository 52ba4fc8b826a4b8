"""An edition as the bytes of its file, and the steps from each earlier format to the next."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput
from bookbuilder.base.words import spans
from bookbuilder.edition.history import Asked, Build, ChapterTrace, Edition, Volume, VolumeTrace
from bookbuilder.edition.records import Record, origin_of, words_of

Content = dict[str, Any]
ENDING = ".edition.json"
_RESTORE = "It was left untouched. Restore it from a backup; or move it away, and the mazes are drawn anew."


def _chapters_of(records: Iterable[Record]) -> Counter[tuple[str, int]]:
    """How many mazes each chapter has. Formats 1 and 2 named a chapter in its recipes: its maze keys, and which one."""
    return Counter(origin_of(record)[1:] for record in records)


def _with_kind(record: Record) -> Record:
    others = {name: value for name, value in record.items() if name != "hidden"}
    return others | {"kind": "hidden"} if record.get("hidden") else others


def _from_format_1(content: Content) -> Content:
    """Format 1 kept one build, had a flag for its one kind of puzzle, and named images by their bytes."""
    records, volumes = content["mazes"], {}
    for number, indexes in content["volumes"].items():
        chapters = [[keys, "", "", occurrence] for keys, occurrence in _chapters_of(records[n] for n in indexes)]
        volumes[number] = {"chapters": chapters, "mazes": spans(indexes)}
    shapes = (words_of(record["recipe"]).get(name, "") for record in records for name in ("shape", "hidden"))
    images = [shape.removeprefix("image:") for shape in shapes if shape.startswith("image:")]
    return {
        "seed": content["seed"],
        "images": dict(zip(images, images)),
        "pages": {},
        "variants": [],
        "builds": [{"request": "", "seed": content["seed"], "volumes": volumes}],
        "trials": [],
        "mazes": list(map(_with_kind, records)),
    }


def _with_view(record: Record) -> Record:
    recipe = record["recipe"].removesuffix(" in_scene=true")
    return record if recipe == record["recipe"] else record | {"recipe": f"{recipe} view=roads", "view": "roads"}


def _from_format_2(content: Content) -> Content:
    """Format 2 had a flag for its one view with a scene, and knew a chapter's mazes by their recipes."""
    records = content["mazes"]
    for build in content["builds"] + content["trials"]:
        for volume in build["volumes"].values():
            counts = _chapters_of(records[n] for first, last in volume["mazes"] for n in range(first, last + 1))
            volume["chapters"] = [
                [keys, title, rest, None, counts[keys, occurrence]]
                for keys, title, rest, occurrence in volume["chapters"]
            ]
    return content | {"mazes": list(map(_with_view, records))}


_STEPS = {1: _from_format_1, 2: _from_format_2}
FORMAT = len(_STEPS) + 1


def _json(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def _checksum(content: Content) -> str:
    return sha256(_json(content, sort_keys=True).encode()).hexdigest()


def _stored_build(build: Build) -> Content:
    volumes = {}
    for number, volume in build.volumes.items():
        trace = {"trace": volume.trace} if volume.trace else {}
        moved = {"moved": [[maze, *asked] for maze, asked in volume.moved.items()]} if volume.moved else {}
        volumes[str(number)] = {**trace, "chapters": volume.chapters, "mazes": spans(volume.mazes), **moved}
    return {"request": build.request, "seed": build.seed, "volumes": volumes}


def encoded(edition: Edition, path: Path) -> bytes:
    """The file's bytes. Each build and each maze has a line, so that a change is a few lines."""
    head = {
        "format": FORMAT,
        "seed": edition.seed,
        "images": edition.images,
        "pages": edition.pages,
        "variants": edition.variants,
        "pairs": {str(index): pairs for index, pairs in edition.pairs.items()},
    }
    lists = {
        "builds": list(map(_stored_build, edition.builds)),
        "trials": list(map(_stored_build, edition.trials)),
        "mazes": edition.records,
    }
    fields = [f"{_json(key)}:{_json(value)}" for key, value in (head | {"checksum": _checksum(head | lists)}).items()]
    fields += [
        f"{_json(key)}:[" + ",".join(f"\n{_json(item)}" for item in items) + "\n]" for key, items in lists.items()
    ]
    data = ("{\n" + ",\n".join(fields) + "}\n").encode()
    if len(data) > limits.EDITION_BYTES:
        cause = f"with these mazes the edition file would be over the limit of {limits.EDITION_BYTES:,} bytes"
        raise BadInput.at(path, cause, "Split the series, or start the edition over with --fresh.")
    return data


def _volume(stored: Content, records: Sequence[Record]) -> Volume:
    indexes, trace = range(len(records)), None
    mazes = tuple(index for first, last in stored["mazes"] for index in range(indexes[first], indexes[last] + 1))
    if "trace" in stored:
        title, subtitle, words, isbns, overrides = stored["trace"]
        trace = VolumeTrace(title, subtitle, words, tuple(isbns), tuple(overrides))
    chapters = tuple(ChapterTrace(*chapter) for chapter in stored["chapters"])
    moved = {number: Asked(*asked) for number, *asked in stored.get("moved", ())}
    return Volume(chapters, mazes, origin_of(records[mazes[0]]).volume, trace, moved)


def _build(stored: Content, records: Sequence[Record]) -> Build:
    numbers = sorted(stored["volumes"], key=int)  # an editor may have sorted them as text
    volumes = {int(number): _volume(stored["volumes"][number], records) for number in numbers}
    return Build(stored["request"], stored["seed"], volumes)


def _edition(content: Content) -> Edition:
    records, variants = tuple(content["mazes"]), tuple(content["variants"])
    if not all(isinstance(record["recipe"], str) for record in records):
        raise ValueError("a record with no recipe")
    builds, trials = (tuple(_build(one, records) for one in content[key]) for key in ("builds", "trials"))
    pairs = {int(index): tuple(names) for index, names in content.get("pairs", {}).items()}
    return Edition(records, builds, trials, content["seed"], content["images"], content["pages"], variants, pairs)


@lru_cache(maxsize=1)  # an open book asks again at each edit
def decoded(data: bytes, path: Path) -> Edition:
    """The edition in a file of any format up to today's."""
    line = 0
    try:
        content = json.loads(data)
        if content["format"] > FORMAT:
            formats = f"format {content['format']}; this one reads up to {FORMAT}"
            cause = f"this edition file is from a newer bookbuilder ({formats})"
            raise BadInput.at(path, cause, "It was left untouched. Upgrade bookbuilder.")
        if content.pop("checksum") == _checksum(content):
            for earlier in range(content["format"], FORMAT):
                content = _STEPS[earlier](content)
            return _edition(content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        line = getattr(error, "lineno", 0)
    raise BadInput.at(path, "this edition file is damaged, or was edited", _RESTORE, line)


def read_edition(path: Path) -> tuple[bytes | None, Edition]:
    """An edition file's bytes and what they hold; or None and an empty edition, if there is no such file."""
    try:
        if path.is_file() and path.stat().st_size <= limits.EDITION_BYTES:
            return (data := path.read_bytes()), decoded(data, path)
        if not path.exists():
            return None, Edition()
        cause, remedy = f"this is not a file of up to {limits.EDITION_BYTES:,} bytes", _RESTORE
    except OSError as error:
        cause = f"cannot read the edition file: {error.strerror}"
        remedy = "Close any program that has it open, check that you may read it, and run again."
    raise BadInput.at(path, cause, remedy)
