"""What each printer asks of a file. Lengths are inches; docs/publishing.md says where they come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

Size = tuple[float, float]

BLEED = 0.125
TRIMS: dict[str, Size] = {
    "letter": (8.5, 11.0),
    "a4": (210 / 25.4, 297 / 25.4),
    "a5": (148 / 25.4, 210 / 25.4),
    "half-letter": (5.5, 8.5),
}
PAPERS = ("white", "cream", "groundwood", "standard-color", "premium-color")
BINDINGS = ("paperback", "hardcover", "booklet")


def is_color(paper: str) -> bool:
    return paper.endswith("-color")


def same_size(a: Size, b: Size) -> bool:
    """Printers round metric sizes to a hundredth of an inch, and not all alike."""
    return abs(a[0] - b[0]) < 0.015 and abs(a[1] - b[1]) < 0.015


@dataclass(frozen=True)
class Stock:
    """Trims that a printer binds one way, and the fewest and most pages on each paper."""

    binding: str
    pages: Mapping[str, tuple[int, int]]
    trims: tuple[Size, ...] = ()
    between: tuple[Size, Size] | None = None

    @property
    def sizes(self) -> str:
        if self.between:
            return "any size from {:g}x{:g}in to {:g}x{:g}in".format(*self.between[0], *self.between[1])
        return ", ".join(f"{width:.4g}x{height:.4g}in" for width, height in self.trims)

    def takes(self, trim: Size) -> bool:
        if self.between:
            least, most = self.between
            return all(least[i] - 0.005 <= trim[i] <= most[i] + 0.005 for i in (0, 1))
        return any(same_size(trim, listed) for listed in self.trims)


@dataclass(frozen=True)
class CoverRules:
    spines: Mapping[str, tuple[tuple[int, float], ...]]  # by paper: (pages, width), straight between
    spine_text_from: int
    fold_clearance: float
    thin_fold_clearance: float
    text_margin: float
    adds_barcode: bool
    barcode_band: bool = False  # its place is disputed, so the whole foot of the back stays free

    def clear_of_fold(self, spine: float) -> float:
        return self.thin_fold_clearance if spine < 0.35 else self.fold_clearance


@dataclass(frozen=True)
class CoverSize:
    """A wraparound sheet: edge, panel, spine, panel, edge."""

    panel: Size
    spine: float
    edge: float  # bleed, or what wraps round a hardcover's boards
    hinge: float = 0  # the groove in each panel beside the spine
    barcode_lift: float = 0.25  # from the foot of the back

    @property
    def sheet(self) -> Size:
        return 2 * (self.panel[0] + self.edge) + self.spine, self.panel[1] + 2 * self.edge


@dataclass(frozen=True)
class Printer:
    name: str
    label: str
    stocks: tuple[Stock, ...]  # the first that takes a trim counts
    gutters: tuple[tuple[int, float], ...]  # (up to this many pages, inside margin)
    margin: float
    margin_with_bleed: float
    cover: CoverRules | None = None
    bleeds_at_binding: bool = False
    # Only KDP states these two; its values stand in for the others.
    thinnest_line: float = 0.75  # points
    smallest_type: float = 7  # points
    lightest_grey: float = 0
    least_dpi: int = 0
    least_dpi_one_bit: int = 0
    most_ink: float = 4  # C + M + Y + K
    allows_rgb: bool = False
    allows_icc: bool = True
    one_color_space: bool = False
    allows_annotations: bool = False  # links and bookmarks
    needs_pdfx: bool = False
    multiples: tuple[int, int] = (2, 2)  # of pages: up to 6.14x9.21, and above
    last_page_blank: bool = False
    blank_runs: tuple[int, int] | None = None  # most blank pages in a row: inside, and at the end
    reverses_rtl: bool = False
    languages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # those limited to some bindings
    unlisted_languages: tuple[str, ...] = ()  # of ours, those that we did not find among its own
    unprinted_languages: tuple[str, ...] = ()
    stated: tuple[str, ...] = ()  # the rules of `check` that it states itself; the rest are ours
    pages_stated_for: tuple[Size, ...] = ()  # if any: within a range of trims, it gives page limits only for these

    @property
    def is_service(self) -> bool:
        return self.cover is not None

    @property
    def in_a_sentence(self) -> str:
        return self.label if self.is_service else self.label.lower()

    def stock(self, trim: Size, binding: str) -> Stock | None:
        return next((s for s in self.stocks if s.binding == binding and s.takes(trim)), None)

    def states_pages_for(self, trim: Size, binding: str) -> bool:
        """Whether the limit on pages is its own, and not one that we borrow from another trim."""
        is_custom = self.pages_stated_for and (stock := self.stock(trim, binding)) and stock.between
        return not is_custom or any(same_size(trim, size) for size in self.pages_stated_for)

    def gutter(self, pages: int) -> float:
        return next((width for most, width in self.gutters if pages <= most), self.gutters[-1][1])

    def multiple(self, trim: Size) -> int:
        return self.multiples[trim[0] > 6.145 or trim[1] > 9.215]

    def cover_size(self, trim: Size, binding: str, paper: str, pages: int) -> CoverSize:
        assert self.cover, "only a service has a wraparound cover"
        spans = list(pairwise(self.cover.spines[paper]))
        (x0, y0), (x1, y1) = next((span for span in spans if pages <= span[1][0]), spans[-1])
        spine = y0 + (y1 - y0) * (pages - x0) / (x1 - x0)
        if binding == "hardcover":  # KDP's case laminate is specified in millimeters
            boards = (trim[0] + 5 / 25.4, trim[1] + 6 / 25.4)
            return CoverSize(boards, spine + 4.8 / 25.4, edge=15 / 25.4, hinge=10 / 25.4, barcode_lift=0.375)
        return CoverSize(trim, spine, BLEED)


def _sizes(text: str) -> tuple[Size, ...]:
    return tuple((float(w), float(h)) for w, h in (size.split("x") for size in text.split()))


def _per_page(thickness: float, plus: float = 0) -> tuple[tuple[int, float], ...]:
    return (0, plus), (1000, 1000 * thickness + plus)


def _kdp_pages(
    white: int, cream: int, groundwood: int, premium: int, standard: bool = True
) -> dict[str, tuple[int, int]]:
    most = {"white": white, "cream": cream, "groundwood": groundwood, "premium-color": premium}
    return {paper: (24, n) for paper, n in most.items()} | ({"standard-color": (72, 600)} if standard else {})


def _ingram_spines(*thousandths: int) -> tuple[tuple[int, float], ...]:
    pages = (24, 48, 100, 150, 200, 240, 300, 400, 500, 600, 800)
    return tuple((n, width / 1000) for n, width in zip(pages, thousandths, strict=True))


_KDP_SMALL = "5x8 5.06x7.81 5.25x8 5.5x8.5 6x9 6.14x9.21 6.69x9.61 7x10 7.44x9.69 7.5x9.25 8x10"
_INGRAM_PAGES = dict.fromkeys(("white", "groundwood", "premium-color"), (18, 1200))
_LULU_PAPERS = ("white", "cream", "standard-color", "premium-color")
_LULU_TRIMS = (
    "4.25x6.875 5x8 5.5x8.5 5.83x8.27 6x9 6.14x9.21 6.63x10.25 7x10 7.44x9.68 7.5x7.5 "
    "8.27x11.69 8.5x8.5 8.5x11 9x7 11x8.5 11.69x8.27"
)
_ANY_LENGTH = dict.fromkeys(PAPERS, (1, 10_000))
_ALL_STATE = (
    *("page-size", "bleed", "page-count", "margin", "gutter", "fonts", "transparency", "image-resolution"),
    *("cover-pages", "cover-size", "cover-margin", "spine-text", "spine-fold"),
)

HOME = Printer(
    "home",
    "An office printer",
    stocks=(
        Stock("paperback", _ANY_LENGTH, between=((4, 4), (17, 17))),
        Stock("booklet", _ANY_LENGTH, tuple(TRIMS.values())),
    ),
    gutters=((0, 0.25),),
    margin=0.25,
    margin_with_bleed=0.25,
    allows_rgb=True,
    allows_annotations=True,
    multiples=(1, 1),
    stated=("margin", "gutter"),
)
KDP = Printer(
    "kdp",
    "KDP",
    stocks=(
        Stock("paperback", _kdp_pages(828, 776, 812, 828), _sizes(_KDP_SMALL)),
        Stock("paperback", _kdp_pages(800, 750, 784, 800), _sizes("8.25x6 8.25x8.25")),
        Stock("paperback", _kdp_pages(780, 730, 764, 590, standard=False), _sizes("8.27x11.69")),
        # Custom sizes get the limits of the largest listed ones, 8.5x8.5 and 8.5x11.
        Stock("paperback", _kdp_pages(590, 550, 578, 590), between=((4, 6), (8.5, 11.69))),
        Stock(
            "hardcover",
            dict.fromkeys(("white", "cream", "premium-color"), (76, 550)),
            _sizes("5.5x8.5 6x9 6.14x9.21 7x10 8.25x11"),
        ),
    ),
    gutters=((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)),
    margin=0.25,
    margin_with_bleed=0.375,
    cover=CoverRules(
        spines={
            "white": _per_page(0.002252),
            "cream": _per_page(0.0025),
            "groundwood": _per_page(0.00235),
            "standard-color": _per_page(0.002252),
            "premium-color": _per_page(0.002347),
        },
        spine_text_from=80,
        fold_clearance=0.0625,
        thin_fold_clearance=0.0625,
        text_margin=0.125,
        adds_barcode=True,
    ),
    lightest_grey=0.1,
    least_dpi=300,
    least_dpi_one_bit=300,
    allows_rgb=True,
    one_color_space=True,
    blank_runs=(4, 10),
    languages={"he": ("paperback",)},
    unlisted_languages=("tr", "vi"),
    unprinted_languages=("ar",),
    stated=(
        *_ALL_STATE,
        *("trim", "page-multiple", "blank-pages", "thinnest-line", "smallest-type", "lightest-grey"),
        *("one-color-space", "bookmarks", "annotations", "metadata"),
    ),
    pages_stated_for=_sizes("8.5x8.5 8.5x11"),
)
INGRAMSPARK = Printer(
    "ingramspark",
    "IngramSpark",
    stocks=(
        Stock("paperback", _INGRAM_PAGES | {"cream": (18, 1050)}, between=((4, 6), (6.14, 9.21))),
        Stock("paperback", _INGRAM_PAGES, between=((4, 6), (8.5, 11))),
        Stock("paperback", _INGRAM_PAGES, _sizes("8.27x11.69")),
    ),
    gutters=((0, 0.5),),
    margin=0.5,
    margin_with_bleed=0.5,
    cover=CoverRules(
        spines={
            "white": _ingram_spines(50, 99, 207, 321, 424, 505, 629, 821, 1005, 1213, 1590),
            "cream": _ingram_spines(58, 115, 240, 348, 458, 545, 674, 890, 1114, 1333, 1767),
            "groundwood": _ingram_spines(68, 127, 255, 378, 502, 600, 748, 994, 1241, 1487, 1980),
            "premium-color": _ingram_spines(62, 125, 260, 390, 520, 623, 779, 1039, 1299, 1558, 2078),
        },
        spine_text_from=48,
        fold_clearance=0.0625,
        thin_fold_clearance=0.03125,
        text_margin=0.25,
        adds_barcode=False,
        barcode_band=True,
    ),
    least_dpi=300,
    least_dpi_one_bit=600,
    most_ink=2.4,
    allows_icc=False,
    needs_pdfx=True,
    multiples=(6, 4),
    last_page_blank=True,
    stated=(*_ALL_STATE, "page-multiple", "last-page", "color-space", "icc-profile", "total-ink", "pdfx", "actions"),
    reverses_rtl=True,
)
LULU = Printer(
    "lulu",
    "Lulu",
    stocks=(Stock("paperback", dict.fromkeys(_LULU_PAPERS, (32, 800)), _sizes(_LULU_TRIMS)),),
    gutters=((60, 0.5), (150, 0.625), (400, 1.0), (600, 1.125), (800, 1.25)),
    margin=0.5,
    margin_with_bleed=0.5,
    cover=CoverRules(
        spines=dict.fromkeys(_LULU_PAPERS, _per_page(1 / 444, 0.06)),
        spine_text_from=82,
        fold_clearance=0.125,
        thin_fold_clearance=0.125,
        text_margin=0.5,
        adds_barcode=False,
    ),
    bleeds_at_binding=True,
    lightest_grey=0.2,
    least_dpi=300,
    least_dpi_one_bit=300,
    most_ink=2.7,
    stated=(*_ALL_STATE, "lightest-grey", "color-space", "total-ink"),
    allows_rgb=True,
    reverses_rtl=True,
)
PRINTERS = {printer.name: printer for printer in (HOME, KDP, INGRAMSPARK, LULU)}
