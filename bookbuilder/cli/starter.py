"""What `bookbuilder new` writes: a book from three answers, a copy of an example, or a file of phrases to translate."""

import re
from pathlib import Path

from bookbuilder.base import files
from bookbuilder.base.bundled import DATA, EXAMPLES, examples
from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.base.words import for_shell, one_of
from bookbuilder.catalog import tables
from bookbuilder.cli.console import blaming
from bookbuilder.config.composing import compose, private_seed

SCHEMA = EXAMPLES / "bookbuilder.schema.json"
_PHRASE = re.compile(r'(?m)^(\w+) = "(.*?)"(?:  # (.*))?$')  # its name, its English and any remark


def _free_path(name: str) -> Path:
    """Returns the path of a new config. Windows' rules for its name hold everywhere, so that a book can be moved."""
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    remedy = "Choose a name of letters, digits, spaces and hyphens."
    for part in path.relative_to(path.anchor).parts:
        if part != ".." and (found := files.NOT_ON_WINDOWS.search(part)):
            raise BadInput.at(path, f'Windows allows no file or folder with this name, because of "{found[0]}"', remedy)
    if not files.is_config_name(path):
        raise BadInput.at(path, "a file with this name would be hidden", remedy)
    if taken := files.namesakes(path):
        raise BadInput.at(taken[0], "this config has that name already", "Choose another name.")
    return path


def _write(path: Path, text: str) -> None:
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as stream:
                stream.write(text)
        except FileExistsError:
            raise BadInput.at(path, "this file exists, and was left as it is", "Choose another name.") from None


def _write_config(path: Path, text: str) -> None:
    _write(path, text.replace(SCHEMA.name, SCHEMA.as_uri()))


def _what_next(path: Path, to_do: str) -> str:
    return f"Wrote {path}. {to_do} with any text editor, then run: bookbuilder {for_shell(str(path))}"


def _to_fill_in(phrase: re.Match[str]) -> str:
    name, english, remark = phrase.groups()
    return f"# {english}  ({remark})\n{name}: " if remark else f"# {english}\n{name}: "


def write_phrases(name: str) -> str:
    """Writes a file to translate, with the English file's headings and remarks. Returns what to tell the user."""
    path, head = _free_path(name), (DATA / "config" / "phrases-head.txt").read_text(encoding="utf-8")
    english = re.sub("(?m)^# ", "#### ", tables.english_source().partition("[phrases]")[2])
    _write(path, head.replace("{file}", path.name) + _PHRASE.sub(_to_fill_in, english))
    return f"Wrote {path}. Fill it in with any text editor, then put this in your config: text: {path.name}"


def write_starter(name: str, example: str) -> str:
    """Writes a copy of an example, and of any class list that it names. Returns what to tell the user."""
    with blaming(f"--from {example}"):
        source = examples()[one_of("example", examples())(example.removesuffix(".yaml"))]
    path = _free_path(name)
    text = re.sub(r"(?m)^seed: \S+", f"seed: {private_seed()}", source.read_text(encoding="utf-8"))
    _write_config(path, text)
    to_do = "Put in your title and name"
    if class_list := re.search(r"(?m)^pupils: (\S+\.csv)", text):
        copy = path.with_name(class_list[1])
        files.add_new({EXAMPLES / copy.name: copy})  # one that is there already stays, and the new config reads it
        to_do = f"Put your class in {copy}"
    return _what_next(path, to_do)


def write_composed(name: str, answers: dict[str, str]) -> str:
    """Writes a whole book from the answers that were given, by their options' names. Returns what to tell the user."""
    try:
        text = compose(private_seed(), **answers)
    except Refusal as refusal:
        option = str(refusal.key[0])
        raise BadInput.at(f"--{option} {answers[option]}", refusal.cause, refusal.remedy) from None
    _write_config(path := _free_path(name), text)
    return _what_next(path, "Put in your name")
