"""An SVG file as a tree of its own elements, with no namespaces. The parser is given no way to open anything.

A refusal that is raised while a file is read lacks the file's name: `svg_file` puts that before its cause.
"""

from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal

NAMESPACE = "http://www.w3.org/2000/svg"
TEXT_TAGS = ("text", "flowRoot", "foreignObject")
SAVE_PLAIN = "Save it again as plain SVG, or as a PNG."
NESTING_OR_LOOP = "levels of nesting, or has a part that holds itself"
_XLINK = "http://www.w3.org/1999/xlink href"
_UNSEEN = {"metadata", "title", "desc", "script", "font", "font-face", "color-profile", "cursor"}


def link_refusal(what: str) -> Refusal:
    shown = what if len(what) < 60 else f"{what[:57]}..."
    return Refusal(f"links to {shown!r}, and no other file or address is read", "Embed it, or remove the link.")


def limit_refusal(limit: int, things: str) -> Refusal:
    return Refusal(f"is over the limit of {limit:,} {things}", "Simplify it, or save it as a PNG.")


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise limit_refusal(limit, things)


def parsed(data: bytes) -> Element:
    """The root element of an SVG file."""
    tree, parser = _TreeBuilder(data.count(b"&")), expat.ParserCreate(namespace_separator=" ")
    parser.specified_attributes = parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler, parser.ProcessingInstructionHandler = tree.text, tree.instruction
    parser.EntityDeclHandler = tree.entity
    try:
        parser.Parse(data, True)
    except Refusal:
        raise
    except (expat.ExpatError, ValueError, LookupError):
        raise Refusal(f"cannot be read as SVG, at its line {parser.CurrentLineNumber}", SAVE_PLAIN) from None
    if [element.tag for element in tree.top] != ["svg"]:
        raise Refusal("is not an SVG drawing", SAVE_PLAIN)
    return tree.top[0]


class _TreeBuilder:
    """Takes the parser's calls. What is never seen goes into elements outside the tree."""

    def __init__(self, ampersands: int) -> None:
        self.top = Element("")
        self._open, self._count, self._ampersands = [self.top], 0, ampersands

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._count += 1
        check_limit(self._count, limits.SVG_ELEMENTS, "elements")
        check_limit(len(self._open), limits.SVG_NESTING, "levels of nesting")
        space, _, tag = name.rpartition(" ")
        own = {"href": attributes[_XLINK]} if _XLINK in attributes else {}
        own |= {key: value.strip() for key, value in attributes.items() if " " not in key}
        is_seen = space in ("", NAMESPACE) and tag not in _UNSEEN
        self._open.append(SubElement(self._open[-1], tag, own) if is_seen else Element(""))

    def end(self, _name: str) -> None:
        self._open.pop()

    def text(self, text: str) -> None:
        if (element := self._open[-1]).tag == "style":
            element.text = (element.text or "") + text
        elif text.strip():
            for outer in self._open:
                if outer.tag in TEXT_TAGS:
                    outer.text = outer.text or text.strip()

    def instruction(self, target: str, content: str) -> None:
        if target == "xml-stylesheet":
            raise link_refusal(content)

    def entity(self, _name: str, is_parameter: bool, value: str | None, _base: object, *source: str | None) -> None:
        """Illustrator names its namespaces by entities, so plain ones are taken."""
        if value is None:
            raise link_refusal(source[0] or "")
        if is_parameter or "&" in value:
            raise Refusal("has XML entities that are made of other entities; the limit is one level", SAVE_PLAIN)
        check_limit(len(value) * self._ampersands, limits.SVG_CHARACTERS, "characters in entities")
