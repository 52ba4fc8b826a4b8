"""One file a layout of the front. Each defines LAYOUT, and a theme or a config calls it by the file's name."""

from bookbuilder.base.discovery import discovered
from bookbuilder.paint.cover.artist import Layout
from bookbuilder.plan.design import Design

LAYOUTS: dict[str, Layout] = discovered(__name__, "LAYOUT")


def layout_of(design: Design) -> Layout:
    """It does not turn with the volume, so that a series looks like a set."""
    chosen, usual = design.book.cover and design.book.cover.layout, design.theme.cover.layouts
    return LAYOUTS[chosen or usual[design.flavor // 42 % len(usual)]]
