"""What each printer asks of a file. Lengths are inches; docs/publishing.md says where they come from."""

from bookbuilder.catalog.print_rules import (
    PAPERS,
    TRIMS,
    CoverRules,
    Printer,
    Size,
    Stock,
)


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
