"""Rules on an interior's pages: their size, bleed and number, the blank ones, and their margins."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from PIL import Image, ImageChops

from bookbuilder.base.errors import counted
from bookbuilder.catalog.printers import BLEED, PRINTERS, Printer, Size, Stock, same_size
from bookbuilder.proof.finding import Finding, inches, number_text, our_rule, rule_broken, shortfall_text
from bookbuilder.proof.reading.content import Painted
from bookbuilder.proof.reading.document import Edges, OpenPdf, PageBoxes

# The whole page is seen coarsely, and a margin that ink comes near is seen again finely.
COARSE_DPI, _FINE_DPI = 48, 400
_BLUR = 2 / COARSE_DPI  # inches that a coarse measure may be out by
_FEWEST_RUNS = 3  # of ink, along each edge that line art bleeds off
_OPPOSITE = {"left": "right", "top": "bottom", "right": "left", "bottom": "top"}


@dataclass(frozen=True)
class Expected:
    """What is known of the book. What is None is inferred from the file."""

    trim: Size | None = None
    paper: str | None = None
    binding: str = "paperback"
    right_to_left: bool | None = None
    pages: int | None = None  # of the interior, for a cover's spine
    spine: float | None = None  # the user's own, in place of the computed width


@dataclass(frozen=True)
class Interior:
    """The book that a file is taken to be."""

    printer: Printer
    expect: Expected
    count: int
    sheet: Size  # of most pages
    trim: Size
    right_to_left: bool

    @property
    def has_bleed(self) -> bool:
        return not same_size(self.sheet, self.trim)

    @property
    def reading_order(self) -> range:
        pages = range(1, self.count + 1)
        return pages[::-1] if self.right_to_left and self.printer.reverses_rtl else pages

    def bound_side(self, page: int) -> str:
        like_first = self.reading_order.index(page) % 2 == 0
        return "left" if like_first != self.right_to_left else "right"

    def bleed(self, page: int) -> Edges:
        """What the printer cuts off."""
        if not self.has_bleed:
            return Edges()
        around = Edges(BLEED, BLEED, BLEED, BLEED)
        return around if self.printer.bleeds_at_binding else around._replace(**{self.bound_side(page): 0})


def interior_of(doc: OpenPdf, printer: Printer, expect: Expected) -> Interior:
    sizes = Counter((sheet.size, _trim(sheet, printer, expect)) for sheet in doc.sheets.values())
    [((sheet, trim), _)] = sizes.most_common(1)
    if (right_to_left := expect.right_to_left) is None:
        with doc.reading():
            right_to_left = doc.objects.root.get("/ViewerPreferences", {}).get("/Direction") == "/R2L"
    return Interior(printer, expect, len(doc), sheet, trim, right_to_left)


def _added_by_bleed(printer: Printer) -> Size:
    return BLEED * (2 if printer.bleeds_at_binding else 1), 2 * BLEED


def _trim(sheet: PageBoxes, printer: Printer, expect: Expected) -> Size:
    """The trim that a page is taken to have: its TrimBox, or else its size with or without bleed."""
    if sheet.trimmed and (sheet.cut_off or not expect.trim):
        return sheet.trimmed.inside(sheet.size)
    if not printer.is_service:
        return sheet.size
    # Custom trims make most sizes possible with bleed and without, so a known size decides first.
    wider, taller = _added_by_bleed(printer)
    readings = sheet.size, (sheet.size[0] - wider, sheet.size[1] - taller)
    known = [trim for other in PRINTERS.values() for stock in other.stocks for trim in stock.trims]
    likely = [size for trim in [expect.trim, *known] if trim for size in readings if same_size(size, trim)]
    taken = [size for size in readings if printer.stock(size, expect.binding)]
    return (likely or taken or readings)[0]


def odd_trim(printer: Printer, trim: Size, binding: str) -> Finding:
    listed, known = f"one of its {binding} trims", f"a {binding} trim that it has {printer.label}'s figures for"
    what = listed if "trim" in printer.stated else known
    return rule_broken(printer, None, "trim", f"a trim of {inches(trim)}", what)


def check_sizes(doc: OpenPdf, book: Interior) -> Iterator[Finding]:
    printer, expect = book.printer, book.expect
    if expect.trim and expect.binding != "booklet" and not same_size(book.trim, expect.trim):
        yield Finding(None, "trim", f"a trim of {inches(book.trim)}", f"the book's is {inches(expect.trim)}")
    elif printer.is_service and not printer.stock(book.trim, expect.binding):
        yield odd_trim(printer, book.trim, expect.binding)

    wider, taller = _added_by_bleed(printer)
    bled = book.trim[0] + wider, book.trim[1] + taller
    bleed_fits = not book.has_bleed or same_size(book.sheet, bled)
    if printer.is_service and not bleed_fits:
        measured = f"pages of {inches(book.sheet)} for a trim of {inches(book.trim)}"
        yield rule_broken(printer, None, "bleed", measured, f"{inches(bled)} with bleed")

    for page, sheet in doc.sheets.items():
        trim, bleed = _trim(sheet, printer, expect), book.bleed(page)
        if not same_size(sheet.size, book.sheet):
            what = f"one size, and most pages are {inches(book.sheet)}"
            yield rule_broken(printer, page, "page-size", f"a page of {inches(sheet.size)}", what)
        elif sheet.trimmed and not same_size(trim, book.trim):
            what = f"one trim, and most pages have {inches(book.trim)}"
            yield rule_broken(printer, page, "page-size", f"a TrimBox of {inches(trim)}", what)
        elif printer.is_service and bleed_fits and (cut := sheet.cut_off):
            corner = cut.left, cut.top
            if not same_size(corner, (bleed.left, bleed.top)):
                yield rule_broken(printer, page, "bleed", f"bleed of {_sides(cut)}", _sides(bleed))


def _sides(edges: Edges) -> str:
    return ", ".join(f"{number_text(width)} in {side}" for side, width in edges._asdict().items())


def page_range(stock: Stock, paper: str | None) -> range:
    """The page counts that a stock allows. For a paper that is unknown or not offered, the widest range."""
    limits = [stock.pages[paper]] if paper and paper in stock.pages else stock.pages.values()
    return range(min(fewest for fewest, _ in limits), max(most for _, most in limits) + 1)


def check_count(book: Interior) -> Iterator[Finding]:
    printer, paper, count = book.printer, book.expect.paper, book.count
    if not printer.is_service:
        return
    if stock := printer.stock(book.trim, book.expect.binding):
        if paper and paper not in stock.pages:
            what = f"a paper that it has {printer.label}'s figures for at {inches(book.trim)}"
            yield rule_broken(printer, None, "paper", f"{paper} paper", f"{what}: {' or '.join(stock.pages)}")
        if count not in (allowed := page_range(stock, paper)):
            measured, what = counted(count, "page"), f"{allowed[0]} to {allowed[-1]}"
            if count > allowed[-1] and not printer.states_pages_for(book.trim, book.expect.binding):
                yield Finding(None, "page-count", measured, our_rule(f"{what} at a custom trim"))
            else:
                yield rule_broken(printer, None, "page-count", measured, what)
    if count % (multiple := printer.multiple(book.trim)):
        yield rule_broken(printer, None, "page-multiple", counted(count, "page"), f"a multiple of {multiple}")


def check_blanks(book: Interior, blank: Collection[int]) -> Iterator[Finding]:
    printer, last = book.printer, book.reading_order[-1]
    if printer.last_page_blank and last not in blank:
        yield rule_broken(printer, last, "last-page", "ink on the last page", "it blank")
    if printer.blank_runs:
        most_inside, most_at_end = printer.blank_runs
        for is_blank, pages in groupby(book.reading_order, blank.__contains__):
            run = list(pages)
            most = most_at_end if last in run else most_inside
            if is_blank and len(run) > most:
                measured = f"{len(run)} blank pages {'at the end' if last in run else 'in a row'}"
                yield rule_broken(printer, min(run), "blank-pages", measured, f"{most} or fewer")


def _bare_edges(image: Image.Image, dpi: float) -> Edges | None:
    """How far the paper is bare from each edge, or None if it is blank."""
    box = ImageChops.invert(image).getbbox()
    if box is None:
        return None
    left, top, right, bottom = box
    return Edges(left / dpi, top / dpi, (image.width - right) / dpi, (image.height - bottom) / dpi)


def check_margins(doc: OpenPdf, book: Interior, page: int, painted: Painted, coarse: Image.Image) -> Iterator[Finding]:
    """Measures rendered pixels, since margins apply to half a wall's width and to the overhang of an f."""
    printer, sheet, clear = book.printer, doc.sheets[page], _bare_edges(coarse, COARSE_DPI)
    if clear is None or (book.has_bleed and _bleeds_off(painted, coarse)):
        return
    trimmed = sheet.cut_off or book.bleed(page)
    margin = printer.margin_with_bleed if book.has_bleed else printer.margin
    bound = None if book.expect.binding == "booklet" else book.bound_side(page)
    close: dict[str, list[tuple[float, str, float]]] = {"margin": [], "gutter": []}
    for side, bare, cut in zip(Edges._fields, clear, trimmed):
        rule, least = ("gutter", printer.gutter(book.count)) if side == bound else ("margin", margin)
        if bare < cut + least + _BLUR:
            is_past_trim = bare < cut - _BLUR
            gap = (bare if is_past_trim else _bare_between(doc, page, side, cut - 2 * _BLUR, cut + least)) - cut
            # Smoothing can spread ink by a pixel, and rounding the page to pixels by another.
            if gap < least - 2 / _FINE_DPI:
                close[rule].append((gap, side, least))
    for rule, sides in close.items():
        if sides:
            gap, side, least = min(sides)
            edge = f"binding (on the {side})" if rule == "gutter" else f"{side} edge"
            measured = f"ink {shortfall_text(gap, least)} in from the {edge}" if gap > 0 else f"ink up to the {edge}"
            yield rule_broken(printer, page, rule, measured, f"{least:g} in or more")


def _bare_between(doc: OpenPdf, page: int, side: str, start: float, end: float) -> float:
    """How far the paper is bare from one edge, looking only between two depths."""
    width, height = doc.sheets[page].size
    across = height if side in ("top", "bottom") else width
    start = max(0, start)
    if end < start + _BLUR:  # a TrimBox that lies off the page
        return end
    strip = doc.render(page, _FINE_DPI, Edges(**{side: start, _OPPOSITE[side]: max(0, across - end)}))
    clear = _bare_edges(strip, _FINE_DPI)
    return end if clear is None else start + clear._asdict()[side]


def _rim(picture: Image.Image, depth: int) -> list[bytes]:
    """For each edge of a picture, 1 wherever there is ink within so many pixels of it, and 0 elsewhere."""
    (width, height), ink = picture.size, ImageChops.invert(picture)
    across = [ink.crop((0, top, width, top + depth)).getprojection()[0] for top in (0, height - depth)]
    down = [ink.crop((left, 0, left + depth, height)).getprojection()[1] for left in (0, width - depth)]
    return list(map(bytes, across + down))


def _bleeds_off(painted: Painted, coarse: Image.Image) -> bool:
    """Whether a picture covers the page: an image, which may be white in places, or ink that runs off three edges.

    A ground covers most of an edge, and line art runs into the bleed again and again. The fourth may be a white sky.
    """
    if any(image.covers_page for image in painted.images):
        return True
    edges = zip(_rim(coarse, 1), _rim(coarse, ceil(BLEED * COARSE_DPI)))
    return sum(2 * sum(edge) > len(edge) or bleed.count(b"\0\1") >= _FEWEST_RUNS for edge, bleed in edges) >= 3
