"""The emoji of the bundled fonts: their names, and what traits.toml says that they show."""

import re
from functools import cache

from bookbuilder.base.bundled import DATA, toml
from bookbuilder.typeset.fonts import bundled_font
from bookbuilder.typeset.lines import EMOJI

UNICODE_NAMES = DATA / "emoji/names.txt"  # scripts/emoji_names.py writes it
# For where Unicode's names differ or would pick a worse picture. Recipes hold the character, so giving a name another
# one would change recorded mazes.
_EVERYDAY_NAMES = DATA / "emoji/everyday-names.txt"
_TURNED = "➡"  # ends a sequence that draws a person the other way round


@cache
def names() -> dict[str, str]:
    """The emoji of every name. Names are in lower case, with hyphens."""
    words = [word for file in (UNICODE_NAMES, _EVERYDAY_NAMES) for word in file.read_text(encoding="utf-8").split()]
    return dict(zip(words[::2], words[1::2]))


def find(text: str) -> str | None:
    """The emoji that a name or character means, if the font draws it."""
    name = "-".join(text.lower().replace("_", " ").split())
    emoji = names().get(name, text.strip().replace("\ufe0f", ""))
    if emoji.isascii():
        return None
    glyphs, _ = bundled_font(EMOJI).shape(emoji)
    return emoji if len(glyphs) == 1 and glyphs[0].id and bundled_font(EMOJI).contours(glyphs[0].id) else None


@cache
def _traits() -> dict[str, str]:
    return {trait: f"[{''.join(rows)}]" for trait, rows in toml("emoji/traits").items()}


def has_trait(trait: str, emoji: str) -> bool:
    """Whether traits.toml lists an emoji. A sequence, such as a black cat, has the traits of its first part."""
    return bool(re.match(_traits()[trait], emoji))


def has_face(emoji: str) -> bool:
    return has_trait("animal", emoji) or has_trait("face", emoji)


def is_bust(emoji: str) -> bool:
    """Whether it shows a person who is cut off flat below the shoulders."""
    return has_trait("bust", emoji) or (has_trait("head", emoji) and has_trait("tool", emoji[-1]))


def facing_direction(emoji: str) -> int:
    """The way that it looks or travels: -1 for left, 1 for right, or 0 for neither."""
    way = 1 if has_trait("right", emoji) else -1 if has_trait("left", emoji) else 0
    return -way if _TURNED in emoji else way
