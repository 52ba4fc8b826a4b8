"""Text that remembers the config keys that it was typed under."""

from bookbuilder.base.errors import Key


class Typed(str):
    """Text that knows the keys that its parts were typed under, so that a later stage can blame the right line."""

    parts: tuple[tuple[str, Key], ...] = ()


class Verbatim(Typed):
    """Text with a pupil's name in it. Nothing in it has a meaning of its own, whatever it looks like."""


def typed_at(key: Key, text: str) -> Typed:
    made = Verbatim(text) if isinstance(text, Verbatim) else Typed(text)
    made.parts = ((text, key),)
    return made


def made_of(text: str, *sources: object) -> str:
    """`text`, which was put together from those sources, with the keys of all that were typed."""
    made = Typed(text)
    made.parts = tuple(part for source in sources if isinstance(source, Typed) for part in source.parts)
    return made if made.parts else text


def joined(separator: str, *texts: str) -> str:
    """Those that are not empty."""
    return made_of(separator.join(filter(None, texts)), *texts)


def key_of(text: object, holding: str = "") -> Key:
    """Of the longest typed part that holds some characters."""
    parts = [part for part in text.parts if holding in part[0]] if isinstance(text, Typed) else []
    return max(parts, key=lambda part: len(part[0]), default=("", ()))[1]
