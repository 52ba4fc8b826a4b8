"""A picture in braces: one of our people, with a look of the user's choice."""

from bookbuilder.art import cast
from bookbuilder.art.drawings import people
from bookbuilder.base.errors import Refusal, UnknownName
from bookbuilder.base.words import flag, keyed, quoted, single, suggestion
from bookbuilder.config.keys.values import known_name

_CALLED = {"skin": "skin", "hair": "hair", "hair_color": "hair color", "color": "color of clothes"}


def _role(value: object) -> str:
    if (role := cast.find(typed := single(value))) in people.ROLES:
        return role
    other_names = (word for word, name in cast.other_names().items() if name in people.ROLES)
    raise UnknownName(f"unknown person {quoted(typed)}", suggestion(typed, [*people.ROLES, *other_names], "pictures"))


def person(value: dict[str, object]) -> str:
    """Parses such as `{person: girl, hair: curls}`. What is left out stays as that person usually has it."""
    parsers = {key: known_name(called, people.choices()[key]) for key, called in _CALLED.items()}
    found = keyed(value, {"person": _role, **parsers, "glasses": lambda typed: "yes" if flag(typed) else "no"})
    if not (role := found.pop("person", None)):
        remedy = "Write, for example: {person: girl, skin: brown, hair: curls}"
        raise Refusal("a picture in braces must say which person it is", remedy)
    return people.person_with(role, people.look_of(role)._replace(**found))
