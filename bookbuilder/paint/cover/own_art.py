"""A user's finished art as a cover: the words over it, and whether it leaves the barcode its place."""

from collections.abc import Iterator

from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.paint.cover.artist import DEEP, Artist, FrontPanel, filled
from bookbuilder.paint.cover.geometry import HOME_MARGIN, unbound, wrap_of
from bookbuilder.paint.cover.parts.badges import badges, facts
from bookbuilder.paint.cover.parts.titles import byline, loud_title, quiet_title, with_ribbon, with_subtitle
from bookbuilder.paint.pictures.own import kept_by_crop
from bookbuilder.plan.plan import Plan

_SHAPE_LEEWAY = 0.12
_STUDIED = 120  # pixels across
_EDGE = 48  # of 255: the contrast that counts as detail
_BUSY = 0.012  # the share of pixels with such detail
_MUCH = 0.25  # of its width, to be cut off
_TITLE_SHARE = 0.27


def is_wraparound(art: OwnImage, sheet: Box) -> bool:
    """Art of about the whole sheet's shape."""
    from bookbuilder.art.images import upright_size

    width, height = upright_size(art)
    return abs(width / height * sheet.height / sheet.width - 1) < _SHAPE_LEEWAY


def _detail(art: OwnImage, filling: Box, focus: Point | None, place: Box) -> float:
    """The share of a place that has sharp edges, when the art fills a box."""
    from PIL import ImageChops, ImageFilter

    from bookbuilder.art.images import on_white, scaled, upright_size

    whole = kept_by_crop(art, filling, focus)[0]
    scale = upright_size(art)[0] / whole.width
    left, top = scale * (place.left - whole.left), scale * (whole.top - place.top)
    area = left, top, left + scale * place.width, top + scale * place.height
    part = on_white(scaled(art, (_STUDIED, max(3, round(_STUDIED * place.height / place.width))), area))
    ranges = ImageChops.difference(part.filter(ImageFilter.MaxFilter(3)), part.filter(ImageFilter.MinFilter(3))).split()
    counts = ImageChops.lighter(ImageChops.lighter(*ranges[:2]), ranges[2]).histogram()
    return sum(counts[_EDGE:]) / sum(counts)


def _title_is_on_top(artist: Artist, safe: Box, filling: Box, focus: Point | None) -> bool:
    """Away from the focus; or else at the top only if that is empty, since heads are there."""
    art, place = artist.cover.art, artist.cover.title_on_art
    assert art
    if place != "auto":
        return place == "top"
    if focus and focus[1] != 0.5:
        return focus[1] > 0.5
    return _detail(art, filling, focus, safe.band(0, _TITLE_SHARE + 0.1)) < _BUSY / 2


def lettered(artist: Artist, panel: FrontPanel, filling: Box, focus: Point | None) -> list[Mark]:
    """Title, author and badges. Each has an outline or a plate, since the art may be of any color."""
    safe, unit = panel.safe, panel.unit
    on_top, by = _title_is_on_top(artist, safe, filling, focus), 6.5 * unit * bool(artist.design.book.author)
    if artist.is_loud:
        marks, box = with_ribbon(artist, loud_title(artist, safe.band(0, _TITLE_SHARE)), safe, unit)
        marks += byline(artist, safe._replace(top=box.bottom - 1.6 * unit).head(4.6 * unit), WHITE, halo=DEEP)
        box = box.less(bottom=-by)
    else:
        room = safe.inset(6 * unit, 5 * unit)
        title = quiet_title(artist, room.band(0, 0.8 * _TITLE_SHARE), artist.lettering)
        marks, box = with_subtitle(artist, title, room, unit, artist.highlight)
        marks += byline(artist, room._replace(top=box.bottom - 2.5 * unit).head(4.2 * unit), artist.lettering)
        box = safe._replace(bottom=box.bottom - by - 4.5 * unit)
        marks.insert(0, filled(box, artist.ground))
    size, count = 20 * unit, len(facts(artist))
    y = safe.bottom if on_top else safe.bottom + box.height + 0.6 * size
    places = [(artist.within(safe, 1, 0)[0], y), (artist.within(safe, 0, 0)[0], y)][:count]
    places.append((places[0][0], max(y, safe.bottom + 0.45 * size) + 1.08 * size))
    return [moved(marks, 0, 0 if on_top else safe.bottom - box.bottom), *badges(artist, places, size, safe)]


def art_doubts(plan: Plan) -> Iterator[Refusal]:
    cover, page = plan.design.book.printed_cover, plan.design.page
    if not (cover and (art := cover.art)):
        return
    filling = page.box.inset(HOME_MARGIN)
    if not page.printer.is_service and is_wraparound(art, unbound(plan.design, filling).sheet):
        return
    if page.printer.is_service:
        wrap = wrap_of(plan)
        filling = wrap.front.sheet if is_wraparound(art, wrap.front.sheet) else wrap.front.face
        if filling == wrap.front.sheet and _detail(art, filling, cover.focus, wrap.barcode) > _BUSY:
            cause = f"{art.path.name} has detail where the barcode will cover it"
            remedy = (
                "Keep 2 x 1.2 inches plain at the foot of the back, beside the spine, unless nothing there matters."
            )
            yield Refusal(cause, remedy, ("cover", "art"))
    lost = 1 - filling.width / kept_by_crop(art, filling, None)[0].width
    if lost > _MUCH and not cover.focus and (page.printer.is_service or cover.title_on_art):
        cause = f"{art.path.name} loses {lost:.0%} of its width, and its middle is kept"
        yield Refusal(cause, "Look at the cover. To keep another part, add focus: left, or right.", ("cover", "art"))
