"""Every picture that the catalog names. They are bundled ready-made."""

from bookbuilder.art import emoji
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import DRAWN_HEROES, GEOMETRIC, LISTED, SETS, TOKEN_PICTURES, TROPHY
from bookbuilder.catalog.scenes import SCENES, scene


def named_pictures() -> list[str]:
    """The emoji of every picture that the catalog names."""
    scenes, known = list(map(scene, SCENES)), emoji.names()
    groups = [*SETS.values(), *GEOMETRIC.values(), *LISTED.values(), *(each.pairs for each in scenes)]
    pictures = [
        *(known[name] for pairs in groups for pair in pairs for name in pair if name not in DRAWN_HEROES),
        *(known[name] for name in LISTED),  # a chapter of shapes shows them on its opener
        *(thing.picture for each in scenes for thing in each.things),
        *(tables.theme(name).opener.answers_picture for name in tables.THEMES),
        *(known[name] for names in TOKEN_PICTURES.values() for name in names),
        TROPHY,
    ]
    return [picture for picture in dict.fromkeys(pictures) if picture and isinstance(picture, str)]
