"""A page that shows an image of the user's, with its caption."""

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks.marks import Mark, Path, moved
from bookbuilder.marks.text import Block
from bookbuilder.paint.pictures import image, whole_in
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.heading import measured
from bookbuilder.plan.plan import Plan

_OVER_CAPTION, _ROUND_CAPTION = 1.2, 0.9  # ems: from its image; to the edge of its panel
_SHORT_CAPTION = 1.35  # times the body's size
_SHORT_LINES, _CENTERED_LINES = 2, 4  # the most for that size, and for centering
_MEASURE = 34  # ems: the longest line that is easy to read
_MOST_CAPTION = 0.4  # of the page's height


def own_image(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    assert page.extra and page.extra.image
    file, caption = page.extra.image, page.extra.caption
    if design.page.bleeds:
        whole = image(design, file, design.page.with_bleed(page.number), crop=True)
        if not caption:
            return [whole]
        pad = _ROUND_CAPTION * design.type.aside.size
        words = _caption(design, caption, live.inset(pad))
        panel = paths.rounded(words.box.inset(-pad), pad if design.theme.ornament.rounded else 1)
        return [whole, Path(panel, WHITE), *words.marks]
    if not caption:
        return [image(design, file, live, crop=False)]
    words, gap = _caption(design, caption, live), _OVER_CAPTION * design.type.aside.size
    room = live._replace(bottom=words.box.top + gap)
    lift = whole_in(file, room).bottom - room.bottom  # which keeps the caption close under the image
    return [image(design, file, room, crop=False), moved(words.marks, 0, lift)]


def _caption(design: Design, text: str, box: Box) -> Block:
    """An image's caption, at the foot of the box. A short one is large, and a long one is set as a paragraph."""
    large, plain = design.type.aside.times(_SHORT_CAPTION)._replace(leading=1.25), design.type.aside
    room = Box.at(box.center, min(box.width, _MEASURE * plain.size), box.height).foot(_MOST_CAPTION * box.height)
    font = large if measured(large, text, room.width)[0] <= _SHORT_LINES else plain
    is_paragraph = measured(font, text, room.width)[0] > _CENTERED_LINES and "\n" not in text
    return font.block(text, room, "start" if is_paragraph else "center", place=1)
