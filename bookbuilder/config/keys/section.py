"""What the schema is made of: sections, and keys with their parsers, defaults and descriptions."""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from bookbuilder.base import words
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets


def offers(names: Iterable[object] = (), *kinds: str) -> WithJsonSchema:
    """Says what editors complete, and what other types they let pass: the parsers take many spellings."""
    named = [{"enum": listed}] if (listed := list(names)) else []
    array = {"type": "array", "items": {"anyOf": [*named, {}]}}
    typed = [array if kind == "array" else {"type": kind} for kind in (*kinds, "string")]
    return WithJsonSchema({"anyOf": [*named, *typed]})


def parsed(parse: Callable[[object], object]) -> PlainValidator:
    return PlainValidator(lambda value: parse(value))


def choice(what: str, names: Collection[str]) -> PlainValidator:
    """Parses one of some names, and offers them to editors."""
    parse = values.known_name(what, names)
    return PlainValidator(lambda value: parse(value), json_schema_input_type=Annotated[object, offers(names)])


def with_files(parse: Callable[[Assets, object], object]) -> PlainValidator:
    return PlainValidator(lambda value, info: parse(info.context, value))


def key(default: object, about: str, shown: str = "") -> Any:
    """Declares a key with its description. `shown` is the default as the reference words it."""
    shown = shown or ("none" if default in ("", None) else f"`{str(default).lower()}`")
    return Field(default_factory=lambda: default, description=about, json_schema_extra={"x-default": shown})


def in_code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


Text = Annotated[str, parsed(words.text), offers((), "number", "boolean", "null")]
Flag = Annotated[bool, parsed(words.flag), offers((), "boolean")]
# config/pupils/ lays each group's keys over its pupils' chapters, and judges them there.
Groups = Annotated[bool, parsed(lambda value: not words.says_no(value)), offers((), "object", "boolean")]
Seed = Annotated[str, parsed(values.seed), offers((), "number")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, typed: object) -> object:
        """A key with no value is as if it were not there, unless it is not a key at all."""
        if not isinstance(typed, dict):
            return typed
        return {name: value for name, value in typed.items() if value is not None or name not in cls.model_fields}
