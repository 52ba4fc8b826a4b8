"""The built-in pictures: pairs for a start and a finish, tokens, and the emoji that are offered as shapes."""

from bookbuilder.base.bundled import toml

_LISTED = toml("pictures")
FAVORITES: list[str] = _LISTED["favorites"].split()
DULL: list[str] = _LISTED["dull"].split()
TOKEN_PICTURES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["tokens"].items()}
LIKENESSES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["likenesses"].items()}
TROPHY = "🏆"  # on the certificate

Names = tuple[str, str]  # of a start picture and a finish picture
_TABLES = toml("emoji/figures")


def pairs_in(text: str) -> tuple[Names, ...]:
    return tuple((start, finish) for start, finish in map(str.split, text.split(",")))


SETS = {name: pairs_in(text) for name, text in _LISTED["sets"].items()}
# Seasonal pictures would date a book that did not ask for them.
SETS["everyday"] = tuple(pair for name in ("animals", "sea", "space", "vehicles", "fantasy") for pair in SETS[name])
SPARE_PAIRS = pairs_in(_LISTED["spare"]["pairs"])


def task_key(start: str, finish: str) -> str:
    return f"task_{start}_{finish}".replace("-", "_")


GEOMETRIC: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in _TABLES["geometric"].items()}
LISTED: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in sorted(_TABLES["listed"].items())}
