"""Rules on what is painted: fonts, lines, type, images, transparency and color."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bookbuilder.catalog.print_rules import Printer, is_color
from bookbuilder.proof.finding import Breach, Finding, rule_broken, shortfall_text
from bookbuilder.proof.reading.color import Color
from bookbuilder.proof.reading.content import Painted, PlacedImage

_MODELS = ("grey", "CMYK", "RGB")
_NEARLY_BLACK = 0.9


def check_artwork(pages: Mapping[int, Painted], printer: Printer) -> Iterator[Finding]:
    for page, painted in pages.items():
        faults = list(_legibility(painted, printer))
        if printer.is_service:
            faults += [*_images(painted, printer), *_colors(painted.colors, printer)]
        yield from (rule_broken(printer, page, *fault) for fault in faults)
    if printer.one_color_space:
        yield from _one_color_space(pages, printer)


def check_black_ink(pages: Mapping[int, Painted], printer: Printer, paper: str | None) -> Iterator[Finding]:
    if printer.is_service and paper and not is_color(paper):
        for page, painted in pages.items():
            if colored := next((color for color in painted.colors if color.colored), None):
                what = f"black and grey only on {paper} paper"
                yield rule_broken(printer, page, "black-ink", f"color in {colored.model}", what)


def _legibility(painted: Painted, printer: Printer) -> Iterator[Breach]:
    if painted.missing_fonts:
        yield "fonts", f"{', '.join(sorted(painted.missing_fonts))} not embedded", "every font embedded"
    if painted.broken_fonts:
        yield "broken-font", ", ".join(sorted(painted.broken_fonts)), "whole fonts, or letters will not print"
    for rule, thing, sizes, least in (
        ("thinnest-line", "a line", painted.lines, printer.thinnest_line),
        ("smallest-type", "type", painted.type_sizes, printer.smallest_type),
    ):
        # Rounded, since a width set under a scaling matrix comes back a hair off.
        if sizes and round(min(sizes), 2) < least:
            yield rule, f"{thing} of {shortfall_text(min(sizes), least)} pt", f"{least:g} pt or more"


def _images(painted: Painted, printer: Printer) -> Iterator[Breach]:
    def least(image: PlacedImage) -> int:
        return printer.least_dpi_one_bit if image.one_bit else printer.least_dpi

    if painted.transparency:
        yield "transparency", " and ".join(sorted(painted.transparency)), "transparency flattened"
    if coarse := [image for image in painted.images if round(image.dpi) < least(image)]:
        worst = min(coarse, key=lambda image: image.dpi / least(image))
        kind = "a 1-bit image" if worst.one_bit else "an image"
        yield "image-resolution", f"{kind} of {round(worst.dpi) or 'under 1'} dpi", f"{least(worst)} dpi or more"


def _colors(colors: list[Color], printer: Printer) -> Iterator[Breach]:
    allowed = _MODELS if printer.allows_rgb else ("grey", "CMYK")
    if barred := sorted({color.model for color in colors}.difference(allowed)):
        yield "color-space", f"{' and '.join(barred)} color", " or ".join(allowed)
    if any(color.model == "RGB" and (color.grey or 0) > _NEARLY_BLACK for color in colors):
        yield "rgb-black", "RGB black, which can print in four inks", "black as grey or as K alone"
    if not printer.allows_icc and any(color.icc for color in colors):
        yield "icc-profile", "color with an ICC profile", "color with no profile"
    ink = round(max((color.ink for color in colors), default=0), 2)
    if ink > printer.most_ink:
        yield "total-ink", f"{ink:.0%} ink", f"{printer.most_ink:.0%} or less"
    greys = [round(color.grey or 0, 2) for color in colors]
    if faint := [grey for grey in greys if 0 < grey < printer.lightest_grey]:
        yield "lightest-grey", f"a grey of {min(faint):.0%}", f"{printer.lightest_grey:.0%} or darker"


def _one_color_space(pages: Mapping[int, Painted], printer: Printer) -> Iterator[Finding]:
    """The space on most pages counts as the file's, so that the findings point at the strays."""
    models = {
        page: list(dict.fromkeys(color.model for color in painted.colors if color.model in _MODELS))
        for page, painted in pages.items()
    }
    for main, _ in Counter(model for used in models.values() for model in used).most_common(1):
        for page, used in models.items():
            if strays := [model for model in used if model != main]:
                measured = f"{' and '.join(strays)} in a file that is otherwise {main}"
                yield rule_broken(printer, page, "one-color-space", measured, "one color space in a file")
