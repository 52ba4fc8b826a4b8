"""One file a style. Each defines STYLE, and a config calls it by the file's name."""

from bookbuilder.base.discovery import discovered
from bookbuilder.diagrams.style import Style

STYLES: dict[str, Style] = discovered(__name__, "STYLE")


def style_for(has_bridges: bool, wanted: str) -> str:
    """Where the style that is wanted cannot show a bridge, roads do."""
    return "roads" if has_bridges and not STYLES[wanted].draws_bridges else wanted
