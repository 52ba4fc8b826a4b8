"""Rules on what a file holds beside its paint: links, actions, metadata, PDF/X keys, layers and page boxes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pypdf.generic import create_string_object

from bookbuilder.catalog.print_rules import Printer
from bookbuilder.proof.finding import Breach, Finding, number_text, our_rule, rule_broken
from bookbuilder.proof.reading.content import Painted
from bookbuilder.proof.reading.document import OpenPdf, PageBoxes, overhang, rectangle
from bookbuilder.proof.reading.objects import Dictionary, Objects

_SLACK = 0.005  # inches; programs round boxes differently
_AREAS = ("/ViewArea", "/ViewClip", "/PrintArea", "/PrintClip")
_HIDDEN = 2  # an annotation's flag
_X1A, _X3 = "PDF/X-1a:2001", "PDF/X-3:2002"
# What programs write when nobody filled the field in. With a capital, Anonymous may be a pen name.
_PLACEHOLDER = re.compile(
    r"\(?anonymous\)?|(?i:\(?(untitled([- ]?\d+| document)?|unspecified|unknown)\)?|Microsoft Word - .*)"
)


def check_structure(doc: OpenPdf, pages: Mapping[int, Painted], printer: Printer) -> list[Finding]:
    if not printer.is_service:
        return []
    with doc.reading():
        findings = [*_metadata(doc.objects, printer), *_pdfx(doc.objects, pages, printer)]
        return findings if printer.allows_annotations else [*findings, *_interactive(doc.objects, printer)]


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
            measured = f"annotations ({', '.join(kinds)})"
            yield rule_broken(printer, number, "annotations", measured, "a file with none")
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
        faults, colors = list(_pdfx_box_faults(page)), pages[number].colors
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


def _pdfx_box_faults(page: Any) -> Iterator[str]:
    if "/TrimBox" not in page:
        yield "no TrimBox"
    elif "/BleedBox" in page and overhang(rectangle(page["/TrimBox"]), rectangle(page["/BleedBox"])) > 0:
        yield "a BleedBox that does not enclose the TrimBox"


def check_showing(doc: OpenPdf, pages: Mapping[int, Painted], printer: Printer) -> list[Finding]:
    """Finds what would make a viewer or a printer show something other than the page that is checked."""
    with doc.reading():
        root, findings = doc.objects.root, []
        if _hides_layers(root.get("/OCProperties", {})):
            wanted = our_rule("layers flattened, since programs differ in which they show")
            findings.append(Finding(None, "layers", "a layer that is off on screen or in print", wanted))
        preferences = root.get("/ViewerPreferences", {})
        frames = list(dict.fromkeys(["/CropBox", *(preferences[key] for key in _AREAS if key in preferences)]))
        for number, page in enumerate(doc.objects.pages, 1):
            faults = list(_cropping(page, doc.sheets[number], frames))
            if effects := " and ".join(sorted(pages[number].press_effects)):
                faults.append(("press-effects", effects, "paint that prints as it shows on screen"))
            if printer.allows_annotations:  # or else every one is a finding already
                faults += _covering(page)
            findings += [Finding(number, rule, measured, our_rule(what)) for rule, measured, what in faults]
        return findings


def _hides_layers(properties: Any) -> bool:
    default = properties.get("/D", {})
    usages = [layer.get("/Usage", {}) for layer in properties.get("/OCGs", ()) if layer]
    states = [usage.get(f"/{use}", {}).get(f"/{use}State") for usage in usages for use in ("Print", "View")]
    return bool(default.get("/OFF")) or "/OFF" in (default.get("/BaseState"), *states)


def _cropping(page: Dictionary, sheet: PageBoxes, frames: list[str]) -> Iterator[Breach]:
    """Faults of boxes that hide part of the page. `frames` names those that viewers are told to clip to."""
    boxes = {
        name: sheet.shown.box(rectangle(page[name]))
        for name in ("/MediaBox", "/TrimBox", "/BleedBox", *frames)
        if name in page
    }
    for name in frames:
        if name in boxes and (cut := overhang(boxes["/MediaBox"], boxes[name])) > _SLACK:
            measured = f"{'an' if name == '/ArtBox' else 'a'} {name[1:]} that hides {number_text(cut)} in of the page"
            yield "crop-box", measured, "the whole MediaBox shown"
    if "/TrimBox" in boxes and (cut := overhang(boxes["/TrimBox"], boxes["/MediaBox"])) > _SLACK:
        yield "crop-box", f"a TrimBox that reaches {number_text(cut)} in off the page", "a trim within the MediaBox"


def _covering(page: Dictionary) -> Iterator[Breach]:
    """Faults of annotations that draw on the page: they can lie over a maze, and the proof does not see them."""
    kinds = {
        note["/Subtype"][1:]
        for note in page.get("/Annots", ())
        if note and not note.get("/F", 0) & _HIDDEN and ("/AP" in note or note["/Subtype"] not in ("/Link", "/Popup"))
    }
    if kinds:
        yield "annotations", f"annotations that draw on the page ({', '.join(sorted(kinds))})", "them flattened"
