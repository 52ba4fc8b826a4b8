"""An edition as the bytes of its file, and the steps from each earlier format to the next."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput
from bookbuilder.base.words import spans
from bookbuilder.edition.history import Build, ChapterTrace, Edition, Volume, VolumeTrace
from bookbuilder.edition.records import Record, words_of

Content = dict[str, Any]
ENDING = ".edition.json"
_RESTORE = "It was left untouched. Restore it from a backup; or move it away, and the mazes are drawn anew."


def _chapters_of(records: Iterable[Record]) -> Counter[tuple[str, int]]:
    """How many mazes each chapter has. Formats 1 and 2 named a chapter in its recipes: its maze keys, and which one."""
    recipes = (words_of(record["recipe"]) for record in records)
    return Counter((words["chapter"], int(words.get("occurrence", 1))) for words in recipes)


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


def migrated(content: Content) -> Content:
    """The content of an edition file of any format up to today's, as today's."""
    for earlier in range(content["format"], FORMAT):
        content = _STEPS[earlier](content)
    return content


def _json(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def _checksum(content: dict[str, Any]) -> str:
    return sha256(_json(content, sort_keys=True).encode()).hexdigest()


def _stored_volume(volume: Volume) -> dict[str, Any]:
    trace = {"trace": volume.trace} if volume.trace else {}
    return {**trace, "chapters": volume.chapters, "mazes": spans(volume.mazes)}


def _stored_build(build: Build) -> dict[str, Any]:
    volumes = {str(number): _stored_volume(volume) for number, volume in build.volumes.items()}
    return {"request": build.request, "seed": build.seed, "volumes": volumes}


def _volume_trace(title: str, subtitle: str, words: str, isbns: list[str], overrides: list[str]) -> VolumeTrace:
    return VolumeTrace(title, subtitle, words, tuple(isbns), tuple(overrides))


def _volume(stored: dict[str, Any], records: Sequence[Record]) -> Volume:
    indexes = range(len(records))
    mazes = tuple(index for first, last in stored["mazes"] for index in range(indexes[first], indexes[last] + 1))
    drawn_as = int(words_of(records[mazes[0]]["recipe"]).get("volume", 1))
    trace = _volume_trace(*stored["trace"]) if "trace" in stored else None
    return Volume(tuple(ChapterTrace(*chapter) for chapter in stored["chapters"]), mazes, drawn_as, trace)


def _build(stored: dict[str, Any], records: Sequence[Record]) -> Build:
    numbers = sorted(stored["volumes"], key=int)  # an editor may have sorted them as text
    volumes = {int(number): _volume(stored["volumes"][number], records) for number in numbers}
    return Build(stored["request"], stored["seed"], volumes)


def encoded(edition: Edition, path: Path) -> bytes:
    """The file's bytes. Each build and each maze has a line, so that a change is a few lines."""
    head = {
        "format": FORMAT,
        "seed": edition.seed,
        "images": edition.images,
        "pages": edition.pages,
        "variants": edition.variants,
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


def stored_bytes(path: Path) -> bytes | None:
    try:
        if path.is_file() and path.stat().st_size <= limits.EDITION_BYTES:
            return path.read_bytes()
        if not path.exists():
            return None
        cause, remedy = f"this is not a file of up to {limits.EDITION_BYTES:,} bytes", _RESTORE
    except OSError as error:
        cause = f"cannot read the edition file: {error.strerror}"
        remedy = "Close any program that has it open, check that you may read it, and run again."
    raise BadInput.at(path, cause, remedy)


def _edition(content: dict[str, Any]) -> Edition:
    records = tuple(content["mazes"])
    if not all(isinstance(record["recipe"], str) for record in records):
        raise ValueError("a record with no recipe")
    builds, trials = (tuple(_build(one, records) for one in content[key]) for key in ("builds", "trials"))
    return Edition(
        records, builds, trials, content["seed"], content["images"], content["pages"], tuple(content["variants"])
    )


def decoded(data: bytes, path: Path) -> Edition:
    line = 0
    try:
        content = json.loads(data)
        if content["format"] > FORMAT:
            cause = (
                f"this edition file is from a newer bookbuilder (format {content['format']}; "
                f"this one reads up to {FORMAT})"
            )
            raise BadInput.at(path, cause, "It was left untouched. Upgrade bookbuilder.")
        if content.pop("checksum") == _checksum(content):
            return _edition(migrated(content))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        line = getattr(error, "lineno", 0)
    raise BadInput.at(path, "this edition file is damaged, or was edited", _RESTORE, line)
