"""Rules that hold for an interior and a cover alike: on what is painted, and on what a file holds beside its paint."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pypdf.generic import create_string_object

from bookbuilder.catalog.printers import Printer, is_color
from bookbuilder.proof.finding import Breach, Finding, number_text, our_rule, rule_broken, shortfall_text
from bookbuilder.proof.reading.color import Color
from bookbuilder.proof.reading.content import Painted, PlacedImage
from bookbuilder.proof.reading.document import OpenPdf, PageBoxes, overhang, rectangle
from bookbuilder.proof.reading.objects import Dictionary, Objects

_MODELS = ("grey", "CMYK", "RGB")
_NEARLY_BLACK = 0.9
_SLACK = 0.005  # inches; programs round boxes differently
_AREAS = ("/ViewArea", "/ViewClip", "/PrintArea", "/PrintClip")
_HIDDEN = 2  # an annotation's flag
_UNDRAWN = ("/Link", "/Popup")  # annotations that draw nothing unless they bring an appearance
_X1A, _X3 = "PDF/X-1a:2001", "PDF/X-3:2002"
# What programs write when nobody filled the field in. With a capital, Anonymous may be a pen name.
_PLACEHOLDER = re.compile(
    r"\(?anonymous\)?|(?i:\(?(untitled([- ]?\d+| document)?|unspecified|unknown)\)?|Microsoft Word - .*)"
)


def check_file(doc: OpenPdf, pages: Mapping[int, Painted], printer: Printer, paper: str | None = None) -> list[Finding]:
    """The findings on any file. `pages` has what each page paints, and `paper` may allow only black ink."""
    findings: list[Finding] = []
    for page, painted in pages.items():
        faults = list(_legibility(painted, printer))
        if printer.is_service:
            faults += [*_images(painted, printer), *_colors(painted.colors, printer, paper)]
        findings += (rule_broken(printer, page, *fault) for fault in faults)
    if printer.one_color_space:
        findings += _one_color_space(pages, printer)
    with doc.reading():
        if printer.is_service:
            findings += [*_metadata(doc.objects, printer), *_pdfx(doc.objects, pages, printer)]
        if printer.is_service and not printer.allows_annotations:
            findings += _interactive(doc.objects, printer)
        return [*findings, *_showing(doc, pages, printer)]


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


def _colors(colors: Collection[Color], printer: Printer, paper: str | None) -> Iterator[Breach]:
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
    if paper and not is_color(paper) and (colored := [color for color in colors if color.colored]):
        yield "black-ink", f"color in {colored[0].model}", f"black and grey only on {paper} paper"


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


def _interactive(pdf: Objects, printer: Printer) -> Iterator[Finding]:
    root = pdf.root
    if "/First" in root.get("/Outlines", {}):
        yield rule_broken(printer, None, "bookmarks", "bookmarks", "a file with none")
    # An OpenAction that is an array only says which page to show first.
    opens = isinstance(root.get("/OpenAction"), dict)
    if opens or root.get("/AA") or "/JavaScript" in root.get("/Names", {}):
        yield rule_broken(printer, None, "actions", "an action or a script", "a file with none")
    for number, page in enumerate(pdf.pages, 1):
        if kinds := sorted({note["/Subtype"][1:] for note in page.get("/Annots", ()) if note is not None}):
            yield rule_broken(printer, number, "annotations", f"annotations ({', '.join(kinds)})", "a file with none")
        if page.get("/AA"):
            yield rule_broken(printer, number, "actions", "an action or a script", "a file with none")


def _info(pdf: Objects, key: str) -> str:
    """An entry of the file's metadata as text, or "" if there is none."""
    value = pdf.trailer.get("/Info", {}).get(f"/{key}", "")
    return str(create_string_object(value) if isinstance(value, bytes) else value)


def _metadata(pdf: Objects, printer: Printer) -> Iterator[Finding]:
    fields = {key: _info(pdf, key).strip() for key in ("Title", "Author", "Subject")}
    if left := [f'{key} "{value}"' for key, value in fields.items() if _PLACEHOLDER.fullmatch(value)]:
        yield rule_broken(printer, None, "metadata", ", ".join(left), "metadata with no placeholders")


def _pdfx(pdf: Objects, pages: Mapping[int, Painted], printer: Printer) -> Iterator[Finding]:
    version, conformance = (_info(pdf, f"GTS_PDFX{key}") for key in ("Version", "Conformance"))
    standard = _X3 if version == _X3 else _X1A
    if version not in ("PDF/X-1:2001", _X1A, _X3) and conformance != _X1A:
        if printer.needs_pdfx:
            yield rule_broken(printer, None, "pdfx", version or "no PDF/X version", f"{_X1A} or {_X3}")
        return
    wanted = f"the file claims {standard}, which does not allow that"
    faults = list(_pdfx_file_faults(pdf))
    if standard == _X1A:
        keys = {"Version": version == "PDF/X-1:2001", "Conformance": conformance == _X1A}
        faults += [f"a missing or wrong GTS_PDFX{key}" for key, right in keys.items() if not right]
    if faults:
        yield Finding(None, "pdfx", ", ".join(faults), wanted)
    for number, page in enumerate(pdf.pages, 1):
        faults, colors = [], pages[number].colors
        if "/TrimBox" not in page:
            faults.append("no TrimBox")
        elif "/BleedBox" in page and overhang(rectangle(page["/TrimBox"]), rectangle(page["/BleedBox"])) > 0:
            faults.append("a BleedBox that does not enclose the TrimBox")
        # Where the printer itself bars these, they are findings already.
        if standard == _X1A and printer.allows_rgb and any(color.model == "RGB" for color in colors):
            faults.append("RGB color")
        if standard == _X1A and printer.allows_icc and any(color.icc for color in colors):
            faults.append("color with an ICC profile")
        if faults:
            yield Finding(number, "pdfx", ", ".join(faults), wanted)


def _pdfx_file_faults(pdf: Objects) -> Iterator[str]:
    version = max(pdf.version, str(pdf.root.get("/Version", "/"))[1:])
    if version > "1.3":
        yield f"PDF version {version}"
    if "/ID" not in pdf.trailer:
        yield "no trailer ID"
    for key in ("Title", "Creator", "CreationDate", "ModDate"):
        if not _info(pdf, key):
            yield f"no {key}"
    if _info(pdf, "Trapped").lstrip("/") not in ("True", "False"):
        yield "Trapped neither True nor False"
    intents = [intent for intent in pdf.root.get("/OutputIntents", ()) if intent.get("/S") == "/GTS_PDFX"]
    if len(intents) != 1:
        yield f"{len(intents) or 'no'} PDF/X output intents"
    elif "/OutputConditionIdentifier" not in intents[0]:
        yield "an output intent with no OutputConditionIdentifier"
    elif "/RegistryName" not in intents[0] and "/DestOutputProfile" not in intents[0]:
        yield "an output intent with neither a registry nor a profile"


def _showing(doc: OpenPdf, pages: Mapping[int, Painted], printer: Printer) -> Iterator[Finding]:
    """Finds what would make a viewer or a printer show something other than the page that is checked."""
    if _hides_layers(doc.objects.root.get("/OCProperties", {})):
        wanted = our_rule("layers flattened, since programs differ in which they show")
        yield Finding(None, "layers", "a layer that is off on screen or in print", wanted)
    preferences = doc.objects.root.get("/ViewerPreferences", {})
    frames = list(dict.fromkeys(["/CropBox", *(preferences[key] for key in _AREAS if key in preferences)]))
    for number, page in enumerate(doc.objects.pages, 1):
        faults = list(_cropping(page, doc.sheets[number], frames))
        if effects := " and ".join(sorted(pages[number].press_effects)):
            faults.append(("press-effects", effects, "paint that prints as it shows on screen"))
        if printer.allows_annotations:  # or else every one is a finding already
            faults += _covering(page)
        yield from (Finding(number, rule, measured, our_rule(what)) for rule, measured, what in faults)


def _hides_layers(properties: Any) -> bool:
    default = properties.get("/D", {})
    usages = [layer.get("/Usage", {}) for layer in properties.get("/OCGs", ()) if layer]
    states = [usage.get(f"/{use}", {}).get(f"/{use}State") for usage in usages for use in ("Print", "View")]
    return bool(default.get("/OFF")) or "/OFF" in (default.get("/BaseState"), *states)


def _cropping(page: Dictionary, sheet: PageBoxes, frames: list[str]) -> Iterator[Breach]:
    """Faults of boxes that hide part of the page. `frames` names those that viewers are told to clip to."""
    names = "/MediaBox", "/TrimBox", "/BleedBox", *frames
    boxes = {name: sheet.shown.box(rectangle(page[name])) for name in names if name in page}
    for name in frames:
        if name in boxes and (cut := overhang(boxes["/MediaBox"], boxes[name])) > _SLACK:
            measured = f"{'an' if name == '/ArtBox' else 'a'} {name[1:]} that hides {number_text(cut)} in of the page"
            yield "crop-box", measured, "the whole MediaBox shown"
    if "/TrimBox" in boxes and (cut := overhang(boxes["/TrimBox"], boxes["/MediaBox"])) > _SLACK:
        yield "crop-box", f"a TrimBox that reaches {number_text(cut)} in off the page", "a trim within the MediaBox"


def _covering(page: Dictionary) -> Iterator[Breach]:
    """Faults of annotations that draw on the page: they can lie over a maze, and the proof does not see them."""
    shown = (note for note in page.get("/Annots", ()) if note and not note.get("/F", 0) & _HIDDEN)
    if kinds := {note["/Subtype"][1:] for note in shown if "/AP" in note or note["/Subtype"] not in _UNDRAWN}:
        yield "annotations", f"annotations that draw on the page ({', '.join(sorted(kinds))})", "them flattened"
