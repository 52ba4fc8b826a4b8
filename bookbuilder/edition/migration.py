"""Turns the content of an earlier format into that of the next. tests/editions holds a file of each released one."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from bookbuilder.base.spans import spans
from bookbuilder.edition.records import Record, words_of

Content = dict[str, Any]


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
