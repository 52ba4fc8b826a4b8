"""Starters: an example with a seed of the user's own."""

import re
import secrets
from pathlib import Path

from bookbuilder import files
from bookbuilder.bundled import EXAMPLES, examples
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.load import Config
from bookbuilder.config.words import one_of
from bookbuilder.errors import BadInput, Place, Problem, Refusal

SCHEMA = EXAMPLES / "bookbuilder.schema.json"
_SEED = re.compile(r"(?m)^seed: (\S+)")
_AUTHOR = re.compile(r"(?m)^author: (.+)")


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


def leftovers(config: Config) -> list[Problem]:
    """What a book for sale still has from an example."""
    for_sale = [printing for printing in config.printings if PRINTERS[printing.book.printer].is_service]
    texts = "\n".join(path.read_text(encoding="utf-8") for path in examples().values()) if for_sale else ""
    found = []
    for printing in for_sale:
        if printing.book.seed in _SEED.findall(texts):
            cause, remedy = (
                "this is an example's seed, so others can print the same mazes",
                "Change it before you publish.",
            )
            found.append(printing.tree.problem(Refusal(cause, remedy, ("seed",))))
        if printing.book.author.casefold() in _AUTHOR.findall(texts.casefold()):
            found.append(
                printing.tree.problem(
                    Refusal("the author is still a placeholder", "Put in your own name.", ("author",))
                )
            )
    return list(dict.fromkeys(found))
