"""The layouts of a front. Each file defines LAYOUT, and a theme or a config calls it by the file's name."""

from bookbuilder.base.bundled import discovered
from bookbuilder.paint.cover.plan import CoverPlan, FrontLayout
from bookbuilder.plan.plan import Plan

LAYOUTS: dict[str, FrontLayout] = discovered(__name__, "LAYOUT")


def cover_plan(plan: Plan) -> CoverPlan:
    """The cover of a book. Its layout is the same for every volume, so that a series looks like a set."""
    design = plan.design
    chosen, usual = design.book.cover and design.book.cover.layout, design.theme.cover.layouts
    # The flavor's lower digits choose the color and the hero.
    return CoverPlan(plan, LAYOUTS[chosen or usual[design.flavor // 42 % len(usual)]])
