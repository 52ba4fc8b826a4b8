"""Which way emoji look or travel. Model-labelled, by looking at all the creatures and vehicles of the font.

Those that face the reader, and any with letters, digits or a clock on them, are in neither list.
"""

_LEFT = (
    "🐀🐁🐂🐃🐄🐅🐆🐇🐈🐉🐊🐋🐌🐍🐎🐏🐐🐑🐒🐓🐔🐕🐖🐗🐘🐛🐜🐝🐞🐟🐠🐡🐢🐤🐦🐧🐩🐪🐫🐬🐳🐴🐿🦃"
    "🦄🦅🦆🦈🦌🦍🦎🦏🦐🦑🦒🦓🦔🦕🦖🦗🦘🦙🦛🦜🦝🦟🦡🦢🦣🦤🦥🦦🦨🦩🦫🦬🦭🦮🪰🪱🪲🪳🪿🫏🕊"
    "🚁🚂🚄🚅🚈🚌🚎🚐🚑🚒🚓🚕🚗🚙🚚🚛🚜🚝🚢🚤🚲🛥🛩🛳🛴🛵🛷🛺🛻🏍⛴⛵🦽🦼🎠🛒🏎"
    "🚣🚴🚵🚶🏂🏃🏄🏇🏊🏌🤺🤽🤾🧗⛷⛹🧎☄🌠🌛"
)
_RIGHT = "🚀🛫🛬✈🛼⛸🌬🌜🐙"
_TURNED = "➡"  # ends a sequence that draws a person the other way round


def direction(character: str) -> int:
    """-1 for left, 1 for right, or 0. A sequence, such as a black cat or a woman running, faces as its first part."""
    way = 1 if character[0] in _RIGHT else -1 if character[0] in _LEFT else 0
    return -way if _TURNED in character else way
