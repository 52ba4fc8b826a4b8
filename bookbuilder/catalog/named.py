"""Every picture that the catalog names, which are bundled ready-made; and the name of any picture."""

from functools import cache

from bookbuilder.art import cast, emoji
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED, SETS, TOKEN_PICTURES, TROPHY
from bookbuilder.catalog.scenes import SCENES, scene, stars


def _in_pairs() -> list[str]:
    """The names at both ends of every built-in pair."""
    groups = [*SETS.values(), *GEOMETRIC.values(), *LISTED.values(), *(scene(name).all_pairs for name in SCENES)]
    return [name for pairs in groups for pair in pairs for name in pair]


def named_pictures() -> list[str]:
    """The emoji of every picture that the catalog names."""
    scenes = list(map(scene, SCENES))
    pictures = [
        *map(cast.named, _in_pairs()),
        *map(cast.named, LISTED),  # a chapter of shapes shows them on its opener
        *(thing.picture for each in scenes for thing in (*each.things, *each.sea.things)),
        *(tables.theme(name).opener.answers_picture for name in tables.THEMES),
        *(cast.named(name) for names in TOKEN_PICTURES.values() for name in names),
        *stars(),
        TROPHY,
    ]
    return [
        picture
        for picture in dict.fromkeys(pictures)
        if picture and isinstance(picture, str) and not cast.is_drawn(picture)
    ]


@cache
def _names_by_picture() -> dict[str, str]:
    used, known = set(_in_pairs()), {name: one for name, one in emoji.names().items() if not cast.is_drawn(name)}
    return {known[name]: name for name in sorted(known, key=lambda name: (name in used, -len(name), name))}


def picture_name(picture: str) -> str:
    """A name that a config can give an emoji or a drawing: the one that the catalog uses, or else the shortest."""
    return _names_by_picture().get(picture, cast.kind_of(picture))
