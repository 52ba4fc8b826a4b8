"""What each printer asks of a file, and what follows from that. A printer is a file in data/printers/.

Lengths are inches.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from bookbuilder.base.bundled import toml, toml_names

Size = tuple[float, float]

BLEED = 0.125
PAPERS = ("white", "cream", "groundwood", "standard-color", "premium-color")
BINDINGS = ("paperback", "hardcover", "booklet")
_THIN_SPINE = 0.35
_LARGEST_SMALL_TRIM = (6.145, 9.215)  # 6.14x9.21, however it was rounded


def is_color(paper: str) -> bool:
    return paper.endswith("-color")


def same_size(a: Size, b: Size) -> bool:
    """Whether two sizes are one trim. Printers round metric sizes to a hundredth of an inch, and not all alike."""
    return abs(a[0] - b[0]) < 0.015 and abs(a[1] - b[1]) < 0.015


class Stock(NamedTuple):
    """Trims that a printer binds one way, and the fewest and most pages on each paper."""

    binding: str
    pages: Mapping[str, tuple[int, int]]
    trims: tuple[Size, ...] = ()
    between: tuple[Size, ...] = ()  # in place of those: the least and the most of a range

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


class CoverRules(NamedTuple):
    spine_pages: Sequence[int]
    spines: Mapping[str, Sequence[float]]  # by paper: the width at each of `spine_pages`, and straight between
    spine_text_from: int
    fold_clearance: float
    thin_fold_clearance: float
    text_margin: float
    adds_barcode: bool
    barcode_band: bool = False  # its place is disputed, so the whole foot of the back stays free

    def clear_of_fold(self, spine: float) -> float:
        return self.thin_fold_clearance if spine < _THIN_SPINE else self.fold_clearance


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


class Printer(NamedTuple):
    name: str
    label: str
    rank: int  # its place where printers are listed
    stocks: tuple[Stock, ...]  # the first that takes a trim counts
    gutters: Sequence[tuple[int, float]]  # (up to this many pages, inside margin)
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
    languages: Mapping[str, tuple[str, ...]] = {}  # those limited to some bindings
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
        stock = self.stock(trim, binding)
        if not (self.pages_stated_for and stock and stock.between):
            return True
        return any(same_size(trim, size) for size in self.pages_stated_for)

    def gutter(self, pages: int) -> float:
        return next((width for most, width in self.gutters if pages <= most), self.gutters[-1][1])

    def multiple(self, trim: Size) -> int:
        """The number that a book's pages must be a multiple of."""
        small, large = self.multiples
        return large if any(side > most for side, most in zip(trim, _LARGEST_SMALL_TRIM)) else small

    def cover_size(self, trim: Size, binding: str, paper: str, pages: int) -> CoverSize:
        assert self.cover, "only a service has a wraparound cover"
        spans = list(pairwise(zip(self.cover.spine_pages, self.cover.spines[paper], strict=True)))
        (x0, y0), (x1, y1) = next((span for span in spans if pages <= span[1][0]), spans[-1])
        spine = y0 + (y1 - y0) * (pages - x0) / (x1 - x0)
        if binding == "hardcover":  # KDP's case laminate is specified in millimeters
            boards = (trim[0] + 5 / 25.4, trim[1] + 6 / 25.4)
            return CoverSize(boards, spine + 4.8 / 25.4, edge=15 / 25.4, hinge=10 / 25.4, barcode_lift=0.375)
        return CoverSize(trim, spine, BLEED)


def _size(word: str) -> Size:
    width, height = (float(side) / (25.4 if word.endswith("mm") else 1) for side in word.removesuffix("mm").split("x"))
    return width, height


def _value(key: str, typed: Any) -> Any:
    """A value in a printer's file as its field holds it. Names and sizes are listed in one string, with spaces."""
    match key:
        case "stocks":
            return tuple(Stock(**_fields(table)) for table in typed)
        case "cover":
            return CoverRules(**_fields(typed))
        case "trims" | "between" | "pages_stated_for":
            return tuple(TRIMS.get(word) or _size(word) for word in typed.split())
        case "pages" | "spines" | "languages":
            return {name: tuple(numbers) for names, numbers in typed.items() for name in names.split()}
        case "stated" | "unlisted_languages" | "unprinted_languages":
            return tuple(typed.split())
    return tuple(typed) if isinstance(typed, list) else typed


def _fields(table: dict[str, Any]) -> dict[str, Any]:
    return {key: _value(key, typed) for key, typed in table.items()}


TRIMS = {name: _size(word) for name, word in toml("trims").items()}
_UNSORTED = (Printer(name, **_fields(toml(f"printers/{name}"))) for name in toml_names("printers"))
PRINTERS = {printer.name: printer for printer in sorted(_UNSORTED, key=lambda printer: printer.rank)}
HOME, KDP, INGRAMSPARK, LULU = (PRINTERS[name] for name in ("home", "kdp", "ingramspark", "lulu"))
