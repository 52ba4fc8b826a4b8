"""Starters: an example with a seed of the user's own, or a file of phrases to translate."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.bundled import EXAMPLES, class_list_of, examples
from bookbuilder.base.errors import BadInput, Place, Problem, Refusal
from bookbuilder.base.words import one_of

SCHEMA = EXAMPLES / "bookbuilder.schema.json"
_SEED = re.compile(r"(?m)^seed: \S+")
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[\x00-\x1f<>:"\\|?*]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))'
)


def _check_name(path: Path) -> None:
    """On every system, so that a book can be moved to any other."""
    for part in path.parts[bool(path.anchor) :]:
        if found := _NOT_ON_WINDOWS.search(part) if part != ".." else None:
            cause = f'Windows allows no file or folder with this name, because of "{found[0]}"'
            raise BadInput(Problem(Place(str(path)), cause, "Choose a name of letters, digits, spaces and hyphens."))


def _free_path(name: str) -> Path:
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    _check_name(path)
    if taken := files.namesakes(path):
        raise BadInput(Problem(Place(str(taken[0])), "this config has that name already", "Choose another name."))
    return path


def _write(path: Path, text: str) -> None:
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as stream:
                stream.write(text)
        except FileExistsError:
            raise BadInput(
                Problem(Place(str(path)), "this file exists, and was left as it is", "Choose another name.")
            ) from None


def write_phrases(name: str) -> Path:
    from bookbuilder.cli.phrases import starter

    _write(path := _free_path(name), starter(path.name))
    return path


def write_starter(name: str, example: str) -> Path:
    try:
        text = examples()[one_of("example", examples())(example.removesuffix(".yaml"))].read_text(encoding="utf-8")
    except Refusal as refusal:
        raise BadInput(Problem(Place(f"--from {example}"), refusal.cause, refusal.remedy)) from None
    text = _SEED.sub(f"seed: {10**11 + secrets.randbelow(9 * 10**11)}", text).replace(SCHEMA.name, SCHEMA.as_uri())
    _write(path := _free_path(name), text)
    if class_list := class_list_of(text):
        # One that is there already is left as it is, and the new config reads it.
        copy = path.with_name(class_list.name)
        with files.writing(copy), suppress(FileExistsError), copy.open("xb") as binary:
            binary.write(class_list.read_bytes())
    return path
