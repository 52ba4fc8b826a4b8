"""Every picture that the catalog names, which are bundled ready-made; and the name of any picture."""

from functools import cache

from bookbuilder.art import emoji
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import DRAWN_HEROES, GEOMETRIC, LISTED, SETS, TOKEN_PICTURES, TROPHY
from bookbuilder.catalog.scenes import SCENES, scene


def _in_pairs() -> list[str]:
    """The names at both ends of every built-in pair."""
    groups = [*SETS.values(), *GEOMETRIC.values(), *LISTED.values(), *(scene(name).pairs for name in SCENES)]
    return [name for pairs in groups for pair in pairs for name in pair]


def named_pictures() -> list[str]:
    """The emoji of every picture that the catalog names."""
    scenes, known = list(map(scene, SCENES)), emoji.names()
    pictures = [
        *(known[name] for name in _in_pairs() if name not in DRAWN_HEROES),
        *(known[name] for name in LISTED),  # a chapter of shapes shows them on its opener
        *(thing.picture for each in scenes for thing in each.things),
        *(tables.theme(name).opener.answers_picture for name in tables.THEMES),
        *(known[name] for names in TOKEN_PICTURES.values() for name in names),
        TROPHY,
    ]
    return [picture for picture in dict.fromkeys(pictures) if picture and isinstance(picture, str)]


@cache
def _names_by_picture() -> dict[str, str]:
    used, known = set(_in_pairs()), emoji.names()
    return {known[name]: name for name in sorted(known, key=lambda name: (name in used, -len(name), name))}


def picture_name(picture: str) -> str:
    """A name that a config can give an emoji or a drawing: the one that the catalog uses, or else the shortest."""
    return _names_by_picture().get(picture, picture)
