"""The drawings of the bundled emoji font, by character or by name."""

from functools import cache

from bookbuilder.base.bundled import DATA
from bookbuilder.typeset.fonts import Contour, bundled_font
from bookbuilder.typeset.lines import EMOJI

UNICODE_NAMES = DATA / "emoji/names.txt"  # scripts/emoji_names.py writes it
# Everyday names, where Unicode's differ or would pick a worse drawing. Recipes hold the character, so
# giving a name another one would change recorded mazes.
_NAMES = """
    alien 👽 apple 🍏 astronaut 🧑‍🚀 beach 🏖 bear 🐻 bee 🐝 black-cat 🐈‍⬛ boat ⛵ car 🚗 castle 🏰 cheese 🧀
    chick 🐣 clover 🍀 corn 🌽 cupcake 🧁 dinosaur 🦖 earth 🌍 flag 🏁 flower 🌼 fuel ⛽ gem 💎 gift 🎁 heart ❤
    hen 🐔 honey 🍯 house 🏠 ice-cream 🍦 island 🏝 leaf 🍁 lion 🦁 medal 🎖 moon 🌙 panda 🐼 planet 🪐
    pumpkin 🎃 reindeer 🦌 robot 🤖 santa 🎅 satellite 🛰 shell 🐚 snowman ⛄ star ⭐ sun 🌞 train 🚂 tree 🌳
    truck 🚚 ufo 🛸 unicorn 🦄 wave 🌊 web 🕸 whale 🐳 wizard 🧙 yarn 🧶 frog 🐸 fox 🦊 teddy 🧸 cake 🎂
    plane ✈ brontosaurus 🦕 pencil ✏ umbrella ☂ shirt 👕 squirrel 🐿 ladybug 🐞 camel 🐪 rhino 🦏 hippo 🦛
    pizza 🍕 giraffe 🦒 donut 🍩 caterpillar 🐛 farmer 🧑‍🌾 milk 🥛 nest 🪺 mailbox 📫 rain 🌧
    mermaid 🧜‍♀ witch 🧙‍♀ cook 🧑‍🍳 polar-bear 🐻‍❄ pirate-flag 🏴‍☠ space-monster 👾 wand 🪄 map 🗺 moped 🛵
    slide 🛝 traffic-light 🚦 lettuce 🥬 chocolate 🍫 sundae 🍨 cocoa ☕ skate ⛸
"""


@cache
def names() -> dict[str, str]:
    """Every name, in lower case with hyphens."""
    words = (UNICODE_NAMES.read_text(encoding="utf-8") + _NAMES).split()
    return dict(zip(words[::2], words[1::2]))


def find(text: str) -> str | None:
    """The emoji that a name or character means, if the font draws it."""
    name = "-".join(text.lower().replace("_", " ").split())
    emoji = names().get(name, text.strip().replace("\ufe0f", ""))
    if emoji.isascii():
        return None
    glyphs, _ = bundled_font(EMOJI).shape(emoji)
    return emoji if len(glyphs) == 1 and glyphs[0].id and contours(emoji) else None


def contours(emoji: str) -> list[Contour]:
    font = bundled_font(EMOJI)
    return font.contours(font.shape(emoji)[0][0].id)
