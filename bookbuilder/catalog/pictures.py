"""The built-in pictures: pairs for a start and a finish, and those for tokens. pictures.toml explains each list."""

from bookbuilder.base.bundled import toml

_LISTED = toml("pictures")
STARS: list[str] = _LISTED["stars"].split()
DRAWN_HEROES: tuple[str, ...] = tuple(_LISTED["drawn"].split())
TOKEN_PICTURES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["tokens"].items()}
LIKENESSES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["likenesses"].items()}
TROPHY = "🏆"  # on the certificate

Names = tuple[str, str]  # of a start picture and a finish picture


def pairs_in(text: str) -> tuple[Names, ...]:
    return tuple((start, finish) for start, finish in map(str.split, text.split(",")))


SETS = {name: pairs_in(text) for name, text in _LISTED["sets"].items()}
# Seasonal pictures would date a book that did not ask for them.
SETS["everyday"] = tuple(pair for name in ("animals", "sea", "space", "vehicles", "fantasy") for pair in SETS[name])


def task_key(start: str, finish: str) -> str:
    return f"task_{start}_{finish}".replace("-", "_")
