"""One file a layout of the front. Each defines LAYOUT, and a theme or a config calls it by the file's name."""

from bookbuilder.base.discovery import discovered
from bookbuilder.paint.cover.artist import FrontLayout
from bookbuilder.plan.design import Design

LAYOUTS: dict[str, FrontLayout] = discovered(__name__, "LAYOUT")


def layout_of(design: Design) -> FrontLayout:
    """It does not turn with the volume, so that a series looks like a set."""
    chosen, usual = design.book.cover and design.book.cover.layout, design.theme.cover.layouts
    # The flavor's lower digits choose the color and the hero.
    return LAYOUTS[chosen or usual[design.flavor // 42 % len(usual)]]
