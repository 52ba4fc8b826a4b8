"""Rules on what a file holds beside its pages: links, bookmarks, actions, metadata and PDF/X keys."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bookbuilder.catalog.print_rules import Printer
from bookbuilder.proof.finding import Finding, broken
from bookbuilder.proof.reading.content import Painted
from bookbuilder.proof.reading.document import OpenPdf
from bookbuilder.proof.reading.matrix import overhang, rectangle
from bookbuilder.proof.reading.objects import Objects, text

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
        yield broken(printer, None, "bookmarks", "bookmarks", "a file with none")
    # An OpenAction that is an array only says which page to show first.
    opens = isinstance(root.get("/OpenAction"), dict)
    if opens or root.get("/AA") or "/JavaScript" in root.get("/Names", {}):
        yield broken(printer, None, "actions", "an action or a script", "a file with none")
    for number, page in enumerate(pdf.pages, 1):
        if kinds := sorted({note["/Subtype"][1:] for note in page.get("/Annots", ()) if note is not None}):
            measured = f"annotations ({', '.join(kinds)})"
            yield broken(printer, number, "annotations", measured, "a file with none")
        if page.get("/AA"):
            yield broken(printer, number, "actions", "an action or a script", "a file with none")


def _metadata(pdf: Objects, printer: Printer) -> Iterator[Finding]:
    info = pdf.trailer.get("/Info", {})
    fields = {key: text(info.get(f"/{key}", "")).strip() for key in ("Title", "Author", "Subject")}
    if left := [f'{key} "{value}"' for key, value in fields.items() if _PLACEHOLDER.fullmatch(value)]:
        yield broken(printer, None, "metadata", ", ".join(left), "metadata with no placeholders")


def _pdfx(pdf: Objects, pages: Mapping[int, Painted], printer: Printer) -> Iterator[Finding]:
    info = pdf.trailer.get("/Info", {})
    version, conformance = (text(info.get(f"/GTS_PDFX{key}", "")) for key in ("Version", "Conformance"))
    standard = _X3 if version == _X3 else _X1A
    if version not in ("PDF/X-1:2001", _X1A, _X3) and conformance != _X1A:
        if printer.needs_pdfx:
            yield broken(printer, None, "pdfx", version or "no PDF/X version", f"{_X1A} or {_X3}")
        return
    wanted = f"the file claims {standard}, which does not allow that"
    faults = list(_file_faults(pdf, info))
    if standard == _X1A:
        keys = {"Version": version == "PDF/X-1:2001", "Conformance": conformance == _X1A}
        faults += [f"a missing or wrong GTS_PDFX{key}" for key, right in keys.items() if not right]
    if faults:
        yield Finding(None, "pdfx", ", ".join(faults), wanted)
    for number, page in enumerate(pdf.pages, 1):
        faults, colors = list(_box_faults(page)), pages[number].colors
        # Where the printer itself bars these, they are findings already.
        if standard == _X1A and printer.allows_rgb and any(color.model == "RGB" for color in colors):
            faults.append("RGB color")
        if standard == _X1A and printer.allows_icc and any(color.icc for color in colors):
            faults.append("color with an ICC profile")
        if faults:
            yield Finding(number, "pdfx", ", ".join(faults), wanted)


def _file_faults(pdf: Objects, info: Any) -> Iterator[str]:
    version = max(pdf.version, str(pdf.root.get("/Version", "/"))[1:])
    if version > "1.3":
        yield f"PDF version {version}"
    if "/ID" not in pdf.trailer:
        yield "no trailer ID"
    for key in ("Title", "Creator", "CreationDate", "ModDate"):
        if not text(info.get(f"/{key}", "")):
            yield f"no {key}"
    if text(info.get("/Trapped")).lstrip("/") not in ("True", "False"):
        yield "Trapped neither True nor False"
    intents = [intent for intent in pdf.root.get("/OutputIntents", ()) if intent.get("/S") == "/GTS_PDFX"]
    if len(intents) != 1:
        yield f"{len(intents) or 'no'} PDF/X output intents"
    elif "/OutputConditionIdentifier" not in intents[0]:
        yield "an output intent with no OutputConditionIdentifier"
    elif "/RegistryName" not in intents[0] and "/DestOutputProfile" not in intents[0]:
        yield "an output intent with neither a registry nor a profile"


def _box_faults(page: Any) -> Iterator[str]:
    if "/TrimBox" not in page:
        yield "no TrimBox"
    elif "/BleedBox" in page and overhang(rectangle(page["/TrimBox"]), rectangle(page["/BleedBox"])) > 0:
        yield "a BleedBox that does not enclose the TrimBox"
