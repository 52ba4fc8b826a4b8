"""Starters: an example with a seed of the user's own."""

import re
import secrets
from functools import cache
from pathlib import Path

from bookbuilder import files
from bookbuilder.bundled import EXAMPLES, examples
from bookbuilder.config.words import one_of
from bookbuilder.errors import BadInput, Place, Problem, Refusal

SCHEMA = EXAMPLES / "bookbuilder.schema.json"
_SEED = re.compile(r"(?m)^seed: \S+")


def write_starter(name: str, example: str) -> Path:
    try:
        text = examples()[one_of("example", examples())(example.removesuffix(".yaml"))].read_text(encoding="utf-8")
    except Refusal as refusal:
        raise BadInput(Problem(Place(f"--from {example}"), refusal.cause, refusal.remedy)) from None
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    text = _SEED.sub(f"seed: {10**11 + secrets.randbelow(9 * 10**11)}", text).replace(SCHEMA.name, SCHEMA.as_uri())
    with files.writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as stream:
                stream.write(text)
        except FileExistsError:
            raise BadInput(
                Problem(Place(str(path)), "this file exists, and was left as it is", "Choose another name.")
            ) from None
    return path


@cache
def example_values(key: str) -> frozenset[str]:
    """What the examples have for a key of the book, in lower case."""
    texts = "\n".join(path.read_text(encoding="utf-8") for path in examples().values())
    return frozenset(re.findall(rf"(?m)^{key}: (.+?) *(?:#.*)?$", texts.casefold()))
