"""What the page makes its forms and galleries of: the schema's keys, the jobs, and the names of the pictures."""

import re
from collections import defaultdict
from functools import cache

from bookbuilder.art import cast, emoji
from bookbuilder.art.drawings import people
from bookbuilder.art.drawings.parts import CAST
from bookbuilder.base import files, limits
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import COLORS, on_screen
from bookbuilder.catalog.named import named_pictures, picture_name
from bookbuilder.catalog.scenes import stars
from bookbuilder.config.composing.jobs import JOBS
from bookbuilder.config.keys.chapter import YIELDING
from bookbuilder.config.keys.schema import Book
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.studio.describing import Json
from bookbuilder.studio.shelf import ENDINGS, MOST_BYTES
from bookbuilder.studio.words import WEB


def _without_markdown(text: str) -> str:
    return re.sub(r"\[(.*?)\]\(\S*?\.md\S*?\)", r"\1", text).replace("`", "")


def _field(schema: Json) -> Json:
    """One key of the schema: what it offers, which types it takes, and which section it is if it holds keys."""
    ways = schema.get("anyOf", [schema])
    section = next((way["$ref"] for way in ways if "$ref" in way), "")
    return {
        "choices": [str(choice) for way in ways for choice in way.get("enum", ())],
        "types": [way["type"] for way in ways if "type" in way],
        "section": section.rpartition("/")[2],
        "about": _without_markdown(schema.get("description", "")),
        "usual": _without_markdown(schema.get("x-default", "")),
    }


def _heroes() -> list[list[str]]:
    """The names of each picture, first the one to write. Those that books are made with come before other emoji."""
    names = defaultdict[str, list[str]](list)
    for name, picture in emoji.names().items():
        names[name if cast.is_drawn(name) else picture].append(name)  # where both have a name, it means ours
    for word, name in cast.other_names().items():
        names[name].append(word)
    best = (*stars(), *CAST)
    pictures = dict.fromkeys([*best, *named_pictures(), *names])
    return [list(dict.fromkeys([picture_name(picture), *names.get(picture, ())])) for picture in pictures]


def _people() -> Json:
    """Each role's own look, the kinds of hair, and the colors that a look can have."""
    body = people.kit("body")
    colors = {"skin": body["skins"], "hair_color": body["hair_colors"], "color": body["colors"]}
    return {
        "roles": {role: people.look_of(role)._asdict() for role in people.ROLES},
        "hair": people.choices()["hair"],
        "colors": {key: {name: f"#{digits}" for name, digits in table.items()} for key, table in colors.items()},
    }


@cache
def catalog() -> Json:
    schema = Book.model_json_schema()
    sections = {"Book": schema, **schema["$defs"]}
    samples = files.listed(WEB / "samples")
    return {
        "sections": {
            name: {key: _field(one) for key, one in section["properties"].items()} for name, section in sections.items()
        },
        "looks": YIELDING,
        "samples": {group.name: [path.stem for path in files.listed(group)] for group in samples},
        "heroes": _heroes(),
        "mostOnCover": limits.COVER_PICTURES,
        "people": _people(),
        "pictured": [name for name, kind in KINDS.items() if kind.has_pictures],
        "puzzles": {name: kind.offers for name, kind in KINDS.items()},
        "colors": {name: f"#{on_screen(ink).hex()}" for name, ink in COLORS.items()},
        "levels": LEVEL_NAMES,
        "languages": {code: tables.language(code).name for code in tables.LANGUAGES},
        "jobs": {
            name: {
                "asks": job.asks,
                "offers": job.offers,
                "usual": job.usual,
                "unit": job.unit,
                "hasHero": job.has_hero,
            }
            for name, job in JOBS.items()
        },
        "uploads": {sort: {"endings": endings, "mostBytes": MOST_BYTES[sort]} for sort, endings in ENDINGS.items()},
    }
