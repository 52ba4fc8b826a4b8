"""A user's finished art as a cover: the words over it, and whether it fits the spine and spares the barcode."""

from collections.abc import Iterator
from math import ceil

from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal, counted
from bookbuilder.base.geometry import INCH, Box, Point
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.marks.text import Block
from bookbuilder.paint.cover.plan import HOME_MARGIN, CoverPlan, FrontPanel, Wrap, filled, unbound, wrap_of
from bookbuilder.paint.cover.words import badge_boxes, badges, byline, loud_title, outlined_byline, quiet_title
from bookbuilder.paint.pictures import image, kept_by_crop, pixel_size
from bookbuilder.plan.plan import Plan

_SHAPE_LEEWAY = 0.12  # of its proportions
_SPINE_LEEWAY = INCH / 32  # so each fold is off by half of that, which is well within a bindery's own drift
_WIDEST_SPINE, _USUAL_DPIS = 2.7 * INCH, (300, 600)
_STUDIED, _FOLD_COLUMNS = 120, 800  # pixels: the size at which art is studied, and its width when folds are sought
_FOLD_CONTRAST, _DETAIL_CONTRAST = 12, 48  # of 255
_FOLD_LENGTH = 0.8  # the share of the height along which a fold must show
_BUSY = 0.012  # the share of pixels with detail that makes a place busy
_MUCH_CROPPED = 0.25  # of its width
_TITLE_HEIGHT, _UNDER_TITLE = 0.27, 0.1  # of the front's height
_KEEP_PLAIN = "Keep 2 x 1.2 inches plain at the foot of the back, beside the spine, unless nothing there matters."


def _spine_made_for(art: OwnImage, sheet: Box, spine: float) -> float:
    """The width of the spine with which the sheet would have the art's shape. It is below 0 for narrow art."""
    width, height = pixel_size(art)
    return width / height * sheet.height - sheet.width + spine


def _shows_spine(art: OwnImage, sheet: Box, spine: float) -> bool:
    """Whether an edge runs down the art at both folds of the spine that it was made for."""
    from PIL import ImageChops

    from bookbuilder.art.images import on_white, scaled

    made_for, whole = _spine_made_for(art, sheet, spine), on_white(scaled(art, (_FOLD_COLUMNS, _STUDIED)))
    share = made_for / (sheet.width - spine + made_for)

    def is_edge(x: int) -> bool:
        left, right = (whole.crop((x + dx, 0, x + dx + 1, _STUDIED)) for dx in (-3, 2))
        steps = ImageChops.difference(left, right).tobytes()
        return sum(max(steps[n : n + 3]) > _FOLD_CONTRAST for n in range(0, len(steps), 3)) > _FOLD_LENGTH * _STUDIED

    return share > 0 and all(is_edge(round(_FOLD_COLUMNS * (1 + side * share) / 2)) for side in (-1, 1))


def is_wraparound(art: OwnImage, sheet: Box, spine: float = 0) -> bool:
    """Whether art is for the whole sheet: it has about that shape, or its pixels or folds show another spine."""
    made_for = _spine_made_for(art, sheet, spine)
    if abs(made_for - spine) < _SHAPE_LEEWAY * sheet.width:
        return True
    has_sheets_height = any(abs(pixel_size(art)[1] - dpi * sheet.height / INCH) < 2 for dpi in _USUAL_DPIS)
    return 0 < made_for < _WIDEST_SPINE and (has_sheets_height or _shows_spine(art, sheet, spine))


def demand_spine(plan: Plan, art: OwnImage, wrap: Wrap) -> None:
    """Refuses art for the whole cover whose folds would not lie on the book's."""
    sheet, spine, config = wrap.front.sheet, wrap.spine.width, plan.design.book.cover
    made_for = _spine_made_for(art, sheet, spine)
    if abs(made_for - spine) < _SPINE_LEEWAY:
        return
    is_one_picture = not _shows_spine(art, sheet, spine)
    if is_one_picture and config and (config.focus or config.title_on_art):
        return

    def size(box: Box) -> str:
        dpi = plan.design.page.printer.least_dpi
        across, down = (ceil(round(side * dpi / INCH, 3)) for side in (box.width, box.height))
        return f"{box.width / INCH:.3f} x {box.height / INCH:.3f} in ({across} x {down} pixels)"

    other = f"a cover with a spine of {made_for / INCH:.2f} in" if made_for > 0 else "a narrower cover"
    pages = counted(len(plan.pages), "page")
    cause = f"{art.path.name} has the shape of {other}, but {pages} have a spine of {spine / INCH:.3f} in"
    remedy = f"Make it {size(sheet)}, with the spine in the middle. Or give only its front, at {size(wrap.front.face)}."
    if is_one_picture:
        remedy += " If it is one picture with no spine drawn in it, add focus: center, and it is cropped to fit."
    raise Refusal(cause, remedy, ("cover", "art"))


def _detail(art: OwnImage, filling: Box, focus: Point | None, place: Box) -> float:
    """The share of a place that has sharp edges, when the art is cropped to `filling`."""
    from PIL import ImageChops, ImageFilter

    from bookbuilder.art.images import on_white, scaled

    whole = kept_by_crop(art, filling, focus)[0]
    scale = pixel_size(art)[0] / whole.width
    left, top = scale * (place.left - whole.left), scale * (whole.top - place.top)
    area = left, top, left + scale * place.width, top + scale * place.height
    part = on_white(scaled(art, (_STUDIED, max(3, round(_STUDIED * place.height / place.width))), area))
    ranges = ImageChops.difference(part.filter(ImageFilter.MaxFilter(3)), part.filter(ImageFilter.MinFilter(3))).split()
    counts = ImageChops.lighter(ImageChops.lighter(*ranges[:2]), ranges[2]).histogram()
    return sum(counts[_DETAIL_CONTRAST:]) / sum(counts)


def _title_is_on_top(place: str, art: OwnImage, safe: Box, filling: Box, focus: Point | None) -> bool:
    """An "auto" title goes away from the focus; or else on top only if that is empty, since heads are there."""
    if place != "auto":
        return place == "top"
    if focus and focus[1] != 0.5:
        return focus[1] > 0.5
    return _detail(art, filling, focus, safe.band(0, _TITLE_HEIGHT + _UNDER_TITLE)) < _BUSY / 2


def _title_and_author(cover: CoverPlan, panel: FrontPanel) -> Block:
    """Title and author at the top, outlined or on a plate, since the art may be of any color."""
    safe, unit, for_author = panel.safe, panel.unit, cover.for_author(6.5 * panel.unit)
    if cover.is_loud:
        (marks, box), gap = loud_title(cover, panel, _TITLE_HEIGHT), 1.6 * unit
        marks += outlined_byline(cover, safe._replace(top=box.bottom - gap).head(height=4.6 * unit))
        return Block(marks, box.less(bottom=-for_author))
    room, gap, margin = safe.inset(6 * unit, 5 * unit), 2.5 * unit, 4.5 * unit
    marks, box = quiet_title(cover, room.band(0, 0.8 * _TITLE_HEIGHT), unit, cover.ground, cover.highlight)
    marks += byline(cover, room._replace(top=box.bottom - gap).head(height=4.2 * unit), cover.lettering)
    plate = safe._replace(bottom=box.bottom - for_author - margin)
    return Block([filled(plate, cover.ground), *marks], plate)


def art_marks(
    cover: CoverPlan, art: OwnImage, panel: FrontPanel, filling: Box, focus: Point | None, crop: bool = True
) -> list[Mark]:
    """The art in the box `filling`, with the title, author and badges over it if the config asks for them."""
    shown = image(cover.design, art, filling, crop, on_cover=True, focus=focus)
    if not cover.config.title_on_art:
        return [shown]
    safe, size = panel.safe, 20 * panel.unit
    on_top = _title_is_on_top(cover.config.title_on_art, art, safe, filling, focus)
    title, box = _title_and_author(cover, panel)
    # Two badges are in the lower corners, or just over a title that is there. A third is over the first.
    low = safe.bottom + (0.45 * size if on_top else box.height + 0.6 * size)
    near, far = (cover.within(safe, across, 0)[0] for across in (0, 1))
    boxes = badge_boxes(cover, [(far, low), (near, low), (far, low + 1.08 * size)], size, safe)
    return [shown, moved(title, 0, 0 if on_top else safe.bottom - box.bottom), *badges(cover, boxes)]


def art_doubts(plan: Plan) -> Iterator[Refusal]:
    """Warnings about a cover's art: detail under the barcode, or much that a crop loses."""
    config, page = plan.design.book.printed_cover, plan.design.page
    if not (config and (art := config.art)):
        return
    filling = page.box.inset(HOME_MARGIN)
    if page.printer.is_service:
        wrap = wrap_of(plan)
        filling = wrap.front.sheet if is_wraparound(art, wrap.front.sheet, wrap.spine.width) else wrap.front.face
        if filling == wrap.front.sheet and _detail(art, filling, config.focus, wrap.barcode) > _BUSY:
            yield Refusal(f"{art.path.name} has detail where the barcode will cover it", _KEEP_PLAIN, ("cover", "art"))
    elif is_wraparound(art, unbound(plan.design, filling).sheet):
        return
    lost = 1 - filling.width / kept_by_crop(art, filling, None)[0].width
    if lost > _MUCH_CROPPED and not config.focus and (page.printer.is_service or config.title_on_art):
        cause = f"{art.path.name} loses {lost:.0%} of its width, and its middle is kept"
        yield Refusal(cause, "Look at the cover. To keep another part, add focus: left, or right.", ("cover", "art"))
