"""The studio's own words, from the one file that its page reads too."""

import json
from functools import cache
from pathlib import Path

from bookbuilder.base.errors import Refusal

WEB = Path(__file__).parent / "web"


@cache
def _of_server() -> dict[str, str]:
    found: dict[str, str] = json.loads((WEB / "words.json").read_bytes())["server"]
    return found


def say(phrase: str, **values: object) -> str:
    return _of_server()[phrase].format(**values)


def refusal(phrase: str, **values: object) -> Refusal:
    """A refusal whose cause is a phrase, and whose remedy is the phrase of that name with Remedy after it."""
    return Refusal(say(phrase, **values), say(f"{phrase}Remedy", **values))
