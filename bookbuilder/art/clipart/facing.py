"""Which way emoji look or travel. Those with no direction, or with writing on them, are in neither list."""

_LEFT = "🐁🐕🐇🐒🐝🐈🐿🐎🐌🐔🐢🐟🐬🚗🚂🚒🚜🚌🚲🦌🦄🐉🦖🦕"
_RIGHT = "🚀"


def direction(character: str) -> int:
    """-1 for left, 1 for right, or 0."""
    return (character in _RIGHT) - (character in _LEFT)
