"""Starters: an example with a seed of the user's own, or a file of phrases to translate."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.bundled import EXAMPLES, class_list_of, examples
from bookbuilder.base.errors import BadInput, Place, Problem
from bookbuilder.base.words import one_of
from bookbuilder.catalog import tables
from bookbuilder.cli.console import blaming

SCHEMA = EXAMPLES / "bookbuilder.schema.json"
_SEED = re.compile(r"(?m)^seed: \S+")
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[\x00-\x1f<>:"\\|?*]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))'
)
_PHRASE = re.compile(r'(?m)^(\w+) = "(.*?)"(?:  # (.*))?$')  # its name, its English and any remark
_PHRASES_HEAD = """\
# The phrases of a book, in a language of your own. In its config, write that language's code and this file's name:
#   language: sv
#   text: {file}
# Type each translation after its colon and a space. One that you leave empty prints as it would without this file.
# Keep the words in {{braces}} as they are. If a translation has a colon or a #, put "quotes" round it.
# A book prints only some of these, and its build names those that it still needs.
"""


def _check_name(path: Path) -> None:
    """On every system, so that a book can be moved to any other."""
    remedy = "Choose a name of letters, digits, spaces and hyphens."
    for part in path.relative_to(path.anchor).parts:
        if part != ".." and (found := _NOT_ON_WINDOWS.search(part)):
            cause = f'Windows allows no file or folder with this name, because of "{found[0]}"'
            raise BadInput(Problem(Place(str(path)), cause, remedy))
    if not files.is_config_name(path):
        raise BadInput(Problem(Place(str(path)), "a file with this name would be hidden", remedy))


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


def _to_fill_in(phrase: re.Match[str]) -> str:
    name, english, remark = phrase.groups()
    return f"# {english}  ({remark})\n{name}: " if remark else f"# {english}\n{name}: "


def write_phrases(name: str) -> Path:
    """The English file's headings and remarks are for translators, and come along."""
    path = _free_path(name)
    english = re.sub("(?m)^# ", "#### ", tables.english_source().partition("[phrases]")[2])
    _write(path, _PHRASES_HEAD.format(file=path.name) + _PHRASE.sub(_to_fill_in, english))
    return path


def write_starter(name: str, example: str) -> Path:
    with blaming(f"--from {example}"):
        source = examples()[one_of("example", examples())(example.removesuffix(".yaml"))]
    path, seed = _free_path(name), 10**11 + secrets.randbelow(9 * 10**11)  # of twelve digits
    text = _SEED.sub(f"seed: {seed}", source.read_text(encoding="utf-8")).replace(SCHEMA.name, SCHEMA.as_uri())
    _write(path, text)
    if class_list := class_list_of(text):
        # One that is there already is left as it is, and the new config reads it.
        copy = path.with_name(class_list.name)
        with files.writing(copy), suppress(FileExistsError), copy.open("xb") as binary:
            binary.write(class_list.read_bytes())
    return path
