"""Writes an SVG's styles into its elements' attributes, so that all that reads it later sees one picture."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bookbuilder.art.svg.parsing import PLAIN, linked, over
from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal

MARKERS = ("marker-start", "marker-mid", "marker-end")
INHERITED = {
    *MARKERS, "color", "fill", "fill-opacity", "fill-rule", "clip-rule", "stroke", "stroke-opacity", "stroke-width",
    "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset", "paint-order",
    "visibility",
}  # fmt: skip
_PROPERTIES = INHERITED | {
    "display", "opacity", "overflow", "clip-path", "mask", "mask-type", "filter", "stop-color", "stop-opacity",
    "flood-color", "flood-opacity", "lighting-color", "color-interpolation-filters", "image-rendering", "transform",
    "transform-origin", "font-size",
}  # fmt: skip
_STYLE_ONLY = ("mix-blend-mode", "isolation")  # as attributes they mean nothing
_SIMPLE = re.compile(r"[.#]?[\w-]+")
_COMPOUND = re.compile(r"(\*|[\w-]+)?([.#][\w-]+)*+")
_ON_SCREEN = re.compile(r":(hover|active|focus|visited|target)")
_MOST_TRIES = 20 * limits.SVG_ELEMENTS


class _Rule(NamedTuple):
    rank: tuple[int, ...]  # of two that set one property, the higher wins
    steps: list[set[str]]  # what an ancestor, and at last the element, must be called; {">"} is "child"
    declarations: dict[str, str]


def apply_styles(root: Element) -> None:
    rules, tries = _rules("\n".join(sheet.text or "" for sheet in root.iter("style"))), 0

    def visit(element: Element, above: list[set[str]]) -> None:
        nonlocal tries
        names = {"*", element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
        likely = [rule for name in names for rule in rules.get(name, ())]
        tries += sum(1 + (len(rule.steps) - 1) * len(above) // 8 for rule in likely)  # ancestors cost more
        if tries > _MOST_TRIES:
            raise over(_MOST_TRIES, "uses of style rules")
        matching = sorted((rule for rule in likely if _matches(rule.steps, [*above, names])), key=lambda r: r.rank)
        _write(element, [*(rule.declarations for rule in matching), _declarations(element.attrib.pop("style", ""))])
        element[:] = [child for child in element if child.tag != "style"]
        for child in element:
            visit(child, [*above, names])

    visit(root, [])


def _write(element: Element, blocks: list[dict[str, str]]) -> None:
    style: dict[str, str] = {}
    for block in blocks:  # a later value wins, unless only the earlier is !important
        style |= {key: value for key, value in block.items() if "!" in value or "!" not in style.get(key, "")}
    style = {key: value.partition("!")[0].strip() for key, value in style.items()}
    if re.search(r"\d(px|deg|%)", style.get("transform", "")):
        raise _unread(f"transform: {style['transform']}")
    element.attrib |= {key: value for key, value in style.items() if key in _PROPERTIES}
    if rest := [f"{key}:{style[key]}" for key in _STYLE_ONLY if key in style]:
        element.set("style", ";".join(rest))
    if unknown := next((value for value in element.attrib.values() if "var(--" in value), None):
        raise _unread(unknown)


def _unread(style: str) -> Refusal:
    return Refusal(f"has a style that only a browser reads: {style[:60]!r}", PLAIN)


def _declarations(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, _, value in (part.partition(":") for part in text.split(";")):
        for name in MARKERS if key.strip() == "marker" else [key.strip().lower()]:
            if value.strip() and (name in _PROPERTIES or name in _STYLE_ONLY):
                found[name] = value.strip()
    return found


def _rules(sheet: str) -> dict[str, list[_Rule]]:
    """By one of the names that an element must have."""
    if len(sheet) > limits.SVG_CHARACTERS:
        raise over(limits.SVG_CHARACTERS, "characters of styles")
    sheet = re.sub(r"/\*.*?(\*/|\Z)", "", sheet, flags=re.S)
    if imported := re.search(r"@import([^;]*)", sheet, re.I):
        raise linked(imported[1].strip())
    rules = defaultdict(list)
    for order, (selector, declarations) in enumerate(_selected(sheet), 1):
        if order > limits.SVG_ELEMENTS:
            raise over(limits.SVG_ELEMENTS, "style rules")
        if selector.strip() and not _ON_SCREEN.search(selector):
            steps = _steps(selector)
            rules[min(steps[-1])].append(_Rule((*_specificity(steps), order), steps, declarations))
    return rules


def _selected(sheet: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each selector with its declarations, but for those in a rule such as @media."""
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", sheet):
        if depth == 0:
            selectors = text.rpartition(";")[2].strip()
        depth = max(0, depth + (1 if brace == "{" else -1))
        if brace == "}" and depth == 0 and not selectors.startswith("@") and (declared := _declarations(text)):
            yield from ((selector, declared) for selector in selectors.split(","))


def _specificity(steps: list[set[str]]) -> tuple[int, int, int]:
    """How many ids, classes and tags it names."""
    signs = [name[0] for step in steps for name in step]
    return signs.count("#"), signs.count("."), sum(map(str.isalpha, signs))


def _steps(selector: str) -> list[set[str]]:
    words = selector.replace(":root", "svg").replace(">", " > ").split()
    if words[-1] == ">" or not all(word == ">" or _COMPOUND.fullmatch(word) for word in words):
        raise _unread(selector.strip())
    return [set(_SIMPLE.findall(word)) or {word} for word in words]


def _matches(steps: list[set[str]], line: list[set[str]]) -> bool:
    """`line` holds the names of the root, and so on down to the element."""
    if not steps[-1] <= line[-1]:
        return False
    places, is_child = {len(line) - 1}, False
    for step in reversed(steps[:-1]):
        if step != {">"}:
            before = [place - 1 for place in places if place] if is_child else range(max(places, default=0))
            places = {place for place in before if step <= line[place]}
        is_child = step == {">"}
    return bool(places)
