"""Writes what is made from the schema: docs/config.md and the JSON Schema. A test fails when they are stale."""

import json
from pathlib import Path

from bookbuilder.base import limits
from bookbuilder.config.keys.maze import MazeKeys
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.validate import SECTIONS

ROOT = Path(__file__).parent.parent
HEADINGS = {
    "": "The book",
    "chapters": "Each chapter\n\nA chapter has these keys, and those of [each maze](#each-maze).",
    "mazes": "Each maze\n\nIn a chapter, these are for all its mazes. A list is used in turn, and may hold `none`.\n"
    "Under the chapter's `mazes`, they are for one, which also takes `reroll`: how many times to draw it again.",
}
LIMITS = {
    "Config file": f"{limits.FILE_BYTES:,} bytes",
    "Nesting": f"{limits.NESTING} levels",
    "Keys and values, with aliases expanded": (
        f"{limits.VALUES:,}; {limits.VALUES_IN_SERIES:,} over all volumes and variants"
    ),
    "One text": f"{limits.TEXT_CHARACTERS:,} characters; {limits.SHAPE_CHARACTERS} as a shape",
    "Mazes": f"{limits.MAZES_IN_BOOK:,} in a book; {limits.MAZES_IN_SERIES:,} in a series",
    "Cells in a maze": f"{limits.CELLS:,}",
    "A trail": "{} to {} labels; numbers up to {:,}".format(*limits.TRAIL_LABELS, limits.TRAIL_NUMBER),
    "A word to follow": f"{limits.FOLLOW_LETTERS} letters",
    "A spelling list": "{} words; {} to {} letters in all".format(limits.SPELLING_WORDS, *limits.SPELLING_LETTERS),
    "A message": f"{limits.MESSAGE_LETTERS} letters",
    "A quiz of sums": f"`up_to` {limits.QUIZ_NUMBER:,}; `table` {limits.QUIZ_TABLE}",
    "Questions on a quiz's route": "{} to {}".format(*limits.QUIZ_ROUTE),
    "A quiz of your own": "{} to {} questions; {} characters in a question, and {} in an answer".format(
        *limits.QUIZ_QUESTIONS, *limits.QUIZ_CHARACTERS
    ),
    "Rerolls of one maze": f"{limits.REROLLS}",
    "Volumes": f"{limits.VOLUMES}",
    "Variants": f"{limits.VARIANTS}",
    "Pupils": f"{limits.PUPILS}; {limits.NAME_CHARACTERS} characters in a name",
    "A class list": (
        f"{limits.CLASS_LIST_BYTES:,} bytes, and {limits.CLASS_LIST_UNPACKED:,} when a workbook is unpacked; "
        f"{limits.CLASS_LIST_CELLS:,} cells"
    ),
    "Pictures on a cover": f"{limits.COVER_PICTURES}",
    "An image": f"{limits.IMAGE_PIXELS:,} pixels",
    "An SVG": (
        f"{limits.SVG_ELEMENTS:,} elements with their copies, {limits.SVG_NESTING} levels deep; "
        f"{limits.SVG_CHARACTERS:,} characters of paths and styles; {limits.SVG_EFFECTS} masks and steps of filters"
    ),
    "An image or font file": f"{limits.ART_BYTES:,} bytes",
    "An edition file": f"{limits.EDITION_BYTES:,} bytes",
}
INTRO = """# Config reference

<!-- Made by scripts/reference.py from the schema in bookbuilder/config/. Edit those, not this. -->

Only `title` and `chapters` are required. Paths start from the config's folder.

Keys and names may be in any letter case, with spaces, hyphens or underscores, in British or American spelling.
The file may be in UTF-8, UTF-16, or the Windows code page of its `language`.

Put text in 'single quotes' if it holds a colon and a space, or a space and a `#`, or starts with a symbol such as
`*`, `&`, `!`, `[` or `{`. Between `{ }` or `[ ]`, quote text that holds a comma too. `{name}` and `{volume}` need no
quotes. “Curly quotes” round a whole value work as quotes too. Round a story, an intro, a dedication or another longer
`text` they are also printed, as speech.
"""


def reference() -> str:
    lines = [INTRO]
    for name, model in (SECTIONS | {"mazes": MazeKeys}).items():
        lines += [f"## {HEADINGS.get(name, f'`{name}`')}\n", "| Key | Default | Values |", "|---|---|---|"]
        for key, field in model.model_fields.items():
            if name == "chapters" and key in MazeKeys.model_fields:
                continue
            default = (field.json_schema_extra or {}).get("x-default", "required")
            lines.append(f"| `{key}` | {default} | {field.description} |")
        lines.append("")
    lines += ["## Limits\n", "Past these, a config is refused at once.\n", "| What | At most |", "|---|---|"]
    return "\n".join([*lines, *(f"| {what} | {most} |" for what, most in LIMITS.items()), ""])


def json_schema() -> str:
    return json.dumps(Book.model_json_schema(), indent=1, ensure_ascii=False) + "\n"


FILES = {ROOT / "docs" / "config.md": reference, ROOT / "configs" / "bookbuilder.schema.json": json_schema}

if __name__ == "__main__":
    for path, content in FILES.items():
        path.write_text(content(), encoding="utf-8")
