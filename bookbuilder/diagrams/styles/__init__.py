"""One file a style. Each defines STYLE, and a config calls it by the file's name."""

from bookbuilder.base.bundled import discovered
from bookbuilder.diagrams.style import Style

STYLES: dict[str, Style] = discovered(__name__, "STYLE")
