"""Ways in which a viewer or a printer would show something other than the page that is checked."""

from collections.abc import Iterator, Mapping
from typing import Any

from bookbuilder.catalog.print_rules import Printer
from bookbuilder.proof.finding import Finding, number_text, ours
from bookbuilder.proof.reading.content import Painted
from bookbuilder.proof.reading.document import OpenPdf, PageBoxes
from bookbuilder.proof.reading.matrix import overhang, rectangle
from bookbuilder.proof.reading.objects import Dictionary

_SLACK = 0.005  # inches; programs round boxes differently
_AREAS = ("/ViewArea", "/ViewClip", "/PrintArea", "/PrintClip")
_HIDDEN = 2  # an annotation's flag


def check_showing(doc: OpenPdf, pages: Mapping[int, Painted], printer: Printer) -> list[Finding]:
    with doc.reading():
        root, findings = doc.objects.root, []
        if _hides_layers(root.get("/OCProperties", {})):
            wanted = ours("layers flattened, since programs differ in which they show")
            findings.append(Finding(None, "layers", "a layer that is off on screen or in print", wanted))
        preferences = root.get("/ViewerPreferences", {})
        frames = dict.fromkeys(["/CropBox", *(preferences[key] for key in _AREAS if key in preferences)])
        for number, page in enumerate(doc.objects.pages, 1):
            faults = [*_boxes(page, doc.sheets[number], list(frames)), *_press_effects(pages[number])]
            if printer.allows_annotations:  # or else every one is a finding already
                faults += _covering(page)
            findings += [Finding(number, rule, measured, ours(what)) for rule, measured, what in faults]
        return findings


def _hides_layers(properties: Any) -> bool:
    default = properties.get("/D", {})
    usages = [layer.get("/Usage", {}) for layer in properties.get("/OCGs", ()) if layer]
    states = [usage.get(f"/{use}", {}).get(f"/{use}State") for usage in usages for use in ("Print", "View")]
    return bool(default.get("/OFF")) or "/OFF" in (default.get("/BaseState"), *states)


def _boxes(page: Dictionary, sheet: PageBoxes, frames: list[str]) -> Iterator[tuple[str, str, str]]:
    """`frames` names the boxes that viewers are told to clip to."""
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


def _press_effects(painted: Painted) -> Iterator[tuple[str, str, str]]:
    if painted.press_effects:
        yield "press-effects", " and ".join(sorted(painted.press_effects)), "paint that prints as it shows on screen"


def _covering(page: Dictionary) -> Iterator[tuple[str, str, str]]:
    """The proof sees no annotation, and a stamp or a note can lie over a maze."""
    kinds = {
        note["/Subtype"][1:]
        for note in page.get("/Annots", ())
        if note and not note.get("/F", 0) & _HIDDEN and ("/AP" in note or note["/Subtype"] not in ("/Link", "/Popup"))
    }
    if kinds:
        yield "annotations", f"annotations that draw on the page ({', '.join(sorted(kinds))})", "them flattened"
