"""The schema of a cover."""

from typing import Annotated

from bookbuilder.art.own import OwnImage
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.config import values
from bookbuilder.config.assets import Assets, Picture
from bookbuilder.config.section import Section, Text, in_code, key, offers, parsed, with_files


class Cover(Section):
    color: Annotated[Ink | None, parsed(values.color), offers(COLORS)] = key(
        None, f"`'#e63946'`, in quotes, or one of {in_code(COLORS)}.", "by seed and volume"
    )
    picture: Annotated[Picture | None, with_files(Assets.picture), offers()] = key(
        None, "The large picture on the front: a name, an emoji or a file.", "the theme's"
    )
    back_text: Text = key("", "What the back says.", "a built-in phrase")
    art: Annotated[OwnImage | None, with_files(Assets.image), offers()] = key(
        None, "Your own finished art, in place of the drawn front, or of the whole cover if it has that shape."
    )
    spine: Annotated[float | None, parsed(values.length("in", 0.01, 4)), offers((), "number")] = key(
        None, "The spine's width, `0.31in` or `8mm`.", "from the pages and paper"
    )
