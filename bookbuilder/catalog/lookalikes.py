"""Our own drawings that a child could take for a hero or a goal. A page that has the one leaves out the others."""

from functools import cache

from bookbuilder.art import emoji

_DRAWINGS = {
    "castle": "palace manor",
    "egg": "nest hatchling",
    "evergreen-tree": "fir snowy-fir grove snowy-grove",
    "flower": "daisy bloom",
    "house": "cottage cabin townhouse",
    "island": "isle palm",
    "lettuce": "cabbage",
    "lollipop": "lolly lolly-grove",
    "map": "treasure-map",
    "moon": "moonlet",
    "mushroom": "toadstool toadstools",
    "nest": "nest",
    "palm-tree": "palm",
    "planet": "ringed-world",
    "pumpkin": "squash pumpkin-patch",
    "rainbow": "rainbow",
    "sailboat": "yacht",
    "shell": "scallop",
    "snowman": "snowman",
    "star": "gold-star",
    "volcano": "volcano",
    "wood": "log",
}


@cache
def lookalikes() -> dict[object, list[str]]:
    """By the emoji."""
    return {emoji.names()[name]: drawings.split() for name, drawings in _DRAWINGS.items()}
