"""Reads an SVG file as a tree of elements, with no namespaces and only plain attributes, which every reader knows.

The parser is given no way to open anything. Style sheets are applied, variables are filled in, and colors of newer
syntaxes are spelled in hex. A refusal that is raised here lacks the file's name: `svg_file` puts that before its cause.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from PIL.ImageColor import colormap

from bookbuilder.base import limits
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Refusal

NAMESPACE = "http://www.w3.org/2000/svg"
TEXT_TAGS = ("text", "flowRoot", "foreignObject")
SAVE_PLAIN = "Save it again as plain SVG, or as a PNG."
NESTING_OR_LOOP = "levels of nesting, or has a part that holds itself"
_XLINK = "http://www.w3.org/1999/xlink href"
MARKERS = ("marker-start", "marker-mid", "marker-end")
_STYLE_ONLY = ("mix-blend-mode", "isolation")  # as attributes they mean nothing
_KNOWN = toml("svg")
_UNSEEN, _INHERITED = set(_KNOWN["unseen"].split()), set(_KNOWN["inherited"].split())
_PROPERTIES = {*_INHERITED, *_KNOWN["not_inherited"].split()}
_INITIAL_COLORS: dict[str, str] = _KNOWN["initial_colors"]
_COLOR_WORDS: dict[str, str] = _KNOWN["color_words"]

_SIMPLE = re.compile(r"[.#]?[\w-]+")
_COMPOUND = re.compile(r"(\*|[\w-]+)?([.#][\w-]+)*+")
_ON_SCREEN = re.compile(r":(hover|active|focus|visited|target)")
# The rules round other rules that hold for a light page of any size.
_HOLDING = re.compile(
    r"@layer\b.*|@supports(?!\s*not\b).*|@media(\s|,|only|all|screen|print|and|\(\s*color-gamut[^)]*\)"
    r"|\(\s*prefers-color-scheme\s*:\s*(light|no-preference)\s*\))*+",
    re.I | re.S,
)
_COMMENT = re.compile(r"/\*.*?(\*/|\Z)", re.S)
_MOST_TRIES = 20 * limits.SVG_ELEMENTS  # of a rule on an element
_VARIABLE = re.compile(r"var\(\s*(--[^\s,()]+)\s*([,)])", re.I)
_MOST_VARIABLES, _LONGEST_VALUE, _LONGEST_COLOR = 100, 10_000, 1000  # in one value; the last two are characters

_NUMBER = r"[-+]?(?:\d*\.)?\d+(?:e[-+]?\d+)?"
_PLAIN_COLOR = re.compile(
    rf"#([\da-f]{{3,4}}|[\da-f]{{6}}|[\da-f]{{8}})|(rgb|hsl)a?\(\s*{_NUMBER}%?(\s*,\s*{_NUMBER}%?){{2,3}}\s*\)", re.I
)
_COMPUTED_COLOR = re.compile(r"(calc|color-mix|contrast-color|device-cmyk)\(|\(\s*from\s", re.I)

Style = dict[str, str]
"""Values by the names of properties or variables."""
_Offers = dict[str, list[str]]
"""The values of each property, the best first. The others are fallbacks, for a reader that does not know it."""
_Declarations = list[tuple[str, str]]


def link_refusal(what: str) -> Refusal:
    shown = what if len(what) < 60 else f"{what[:57]}..."
    return Refusal(f"links to {shown!r}, and no other file or address is read", "Embed it, or remove the link.")


def limit_refusal(limit: int, things: str) -> Refusal:
    return Refusal(f"is over the limit of {limit:,} {things}", "Simplify it, or save it as a PNG.")


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise limit_refusal(limit, things)


def parsed(data: bytes) -> tuple[Element, dict[Element, str]]:
    """The root of an SVG file; and the elements that lost a value which is unknown, each with that value."""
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
    settler = _Settler(tree.top[0])
    root = settler.copy(tree.top[0], {}, 0)
    if settler.uses_variables:
        settler.copy_for_each_use(root)
    return root, settler.unknown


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


def inherited(element: Element, above: Style) -> Style:
    """The style of a settled element, whose parent has the style `above`."""
    return above | {key: value for key, value in element.attrib.items() if key in _INHERITED and value != "inherit"}


class _Settler:
    """Copies elements with their best known values. A scope holds the variables that are set, and the current color."""

    def __init__(self, root: Element) -> None:
        self._offers, self._count = _take_styles(root), 0
        self._named = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
        self._scope_at_home: dict[Element, Style] = {}
        self._uses: list[tuple[Element, Style, int]] = []
        self.unknown: dict[Element, str] = {}
        self.uses_variables = False

    def copy(self, element: Element, scope: Style, depth: int) -> Element:
        self._count += 1
        check_limit(self._count, limits.SVG_ELEMENTS, "elements, counting each copy")
        check_limit(depth, limits.SVG_NESTING, NESTING_OR_LOOP)
        self._scope_at_home.setdefault(element, scope)
        offers = {key: [value] for key, value in element.attrib.items()}
        offers |= {key: [*values, *offers.get(key, ())] for key, values in self._offers[element].items()}
        if variables := {key: offers.pop(key)[0] for key in [*offers] if key.startswith("--")}:
            scope = scope | variables
            scope |= {key: _filled_in(value, scope) or value for key, value in variables.items()}
        copy = Element(element.tag)
        copy.text = element.text
        for key, values in offers.items():
            if (value := self._best(key, values, scope)) is None:
                self.unknown[copy] = values[0]
            else:
                copy.set(key, value)
        if (color := copy.get("color", "inherit")) not in ("inherit", "currentColor"):
            scope = scope | {"color": color}  # it decides which uses get copies, and so the digest that editions hold
        if rest := [f"{key}:{copy.attrib.pop(key)}" for key in _STYLE_ONLY if key in copy.attrib]:
            copy.set("style", ";".join(rest))
        copy.extend([self.copy(child, scope, depth + 1) for child in element])
        if element.tag == "use":
            self._uses.append((copy, scope, depth))
        return copy

    def _best(self, key: str, values: list[str], scope: Style) -> str | None:
        """The first of a property's values that can be read, spelled plainly."""
        for value in values:
            has_variable = "var(" in value.lower() and not key.startswith("data-")
            self.uses_variables |= has_variable
            if (known := _filled_in(value, scope) if has_variable else value) is None:
                continue
            if key not in _INITIAL_COLORS:
                return known
            color = _INITIAL_COLORS[key] if known == "initial" else plain_color(known)
            # A browser works a computed color out, so the value that it overrides would be the wrong one.
            if color is not None or _COMPUTED_COLOR.search(known):
                return color
        return None

    def copy_for_each_use(self, root: Element) -> None:
        """A part takes its variables from where it is used, so each use in another scope gets a copy of its own."""
        copies = Element("defs")
        for use, scope, depth in self._uses:  # which grow, as copies are made
            part = self._named.get(use.get("href", ""))
            if part is not None and scope != self._scope_at_home[part]:
                copies.append(copy := self.copy(part, scope, depth + 1))
                copy.set("id", name := f"{part.get('id')}--copy-{len(copies)}")
                use.set("href", f"#{name}")
        if len(copies):
            root.append(copies)


def _filled_in(value: str, scope: Style) -> str | None:
    """A value with its variables filled in. None if one is not set and has no fallback, or is made of itself."""
    for _ in range(_MOST_VARIABLES):
        if not (found := _VARIABLE.search(value)):
            return value.strip()
        end, depth = found.end(), int(found[2] == ",")
        while depth and end < len(value):
            depth, end = depth + (value[end] == "(") - (value[end] == ")"), end + 1
        meant = scope.get(found[1], value[found.end() : end - 1] if found[2] == "," else None)
        if meant is None or len(value) > _LONGEST_VALUE:
            return None
        value = value[: found.start()] + meant + value[end:]
    return None


def plain_color(value: str) -> str | None:
    """A paint as it looks on white paper, in a syntax that all readers of SVG know. None if it is unknown."""
    if len(value) > _LONGEST_COLOR:
        return None
    first, *rest = _split(value, " ") or [""]
    word = first.lower()
    if word.startswith("url("):
        fallback = plain_color(" ".join(rest))
        return None if fallback is None else f"{first} {fallback}".strip()
    if rest:  # SVG lets the same color follow in a printer's inks
        return plain_color(first) if rest[0].startswith(("icc-", "device-", "cielab", "cielch")) else None
    if word in _COLOR_WORDS or word in colormap or _PLAIN_COLOR.fullmatch(word):
        return _COLOR_WORDS.get(word, first)
    if word.startswith("light-dark("):
        return plain_color(next(iter(_split(first[len("light-dark(") : -1], ",")), "?"))
    from coloraide import Color  # slow to import, and seldom needed

    try:
        return Color(word).convert("srgb").clip().to_string(hex=True)
    except (ValueError, LookupError, ArithmeticError):
        return None


def _split(text: str, separator: str) -> list[str]:
    """Splits a text where no bracket is open."""
    found, depth = [""], 0
    for character in " ".join(text.split()):
        depth += (character == "(") - (character == ")")
        if character == separator and not depth:
            found.append("")
        else:
            found[-1] += character
    return [part.strip() for part in found if part.strip()]


class _StyleRule(NamedTuple):
    rank: tuple[int, ...]  # its ids, classes and tags, and its place; of two that set one property, the higher wins
    steps: list[set[str]]  # what an ancestor, and at last the element, must be called; {">"} is "child"
    declarations: _Declarations


def _take_styles(root: Element) -> dict[Element, _Offers]:
    """Removes style sheets and `style` attributes from a tree, and gives what they offer to each element."""
    offers: dict[Element, _Offers] = {}
    rules, tries = _rules("\n".join(sheet.text or "" for sheet in root.iter("style"))), 0

    def visit(element: Element, above: list[set[str]]) -> None:
        nonlocal tries
        names = {"*", element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
        likely = [rule for name in names for rule in rules.get(name, ())]
        tries += sum(1 + (len(rule.steps) - 1) * len(above) // 8 for rule in likely)  # ancestors cost more
        check_limit(tries, _MOST_TRIES, "uses of style rules")
        matching = sorted((rule for rule in likely if _matches(rule.steps, [*above, names])), key=lambda r: r.rank)
        own = _declarations(_COMMENT.sub("", element.attrib.pop("style", "")))
        declarations = [*(pair for rule in matching for pair in rule.declarations), *own]
        offers[element] = {key: [] for key, _ in declarations}
        for key, value in sorted(declarations, key=lambda pair: "!" in pair[1]):  # the last wins, or the !important
            offers[element][key].insert(0, value.partition("!")[0].strip())
        if re.search(r"\d(px|deg|%)", transform := offers[element].get("transform", [""])[0]):
            raise _browser_only(f"transform: {transform}")
        element[:] = [child for child in element if child.tag != "style"]
        for child in element:
            visit(child, [*above, names])

    visit(root, [])
    return offers


def _browser_only(style: str) -> Refusal:
    return Refusal(f"has a style that only a browser reads: {style[:60]!r}", SAVE_PLAIN)


def _declarations(text: str) -> _Declarations:
    found = []
    for key, _, value in (map(str.strip, part.partition(":")) for part in text.split(";")):
        for name in MARKERS if key == "marker" else [key if key.startswith("--") else key.lower()]:
            if (name, value) == ("vector-effect", "none"):  # Inkscape writes it everywhere, and digests omit it
                continue
            if value and (name in _PROPERTIES or name.startswith("--")):
                found.append((name, value))
    return found


def _rules(sheet: str) -> dict[str, list[_StyleRule]]:
    """The rules of a style sheet, each under one of the names that an element must have to match it."""
    check_limit(len(sheet), limits.SVG_CHARACTERS, "characters of styles")
    sheet = _COMMENT.sub("", sheet)
    if imported := re.search(r"@import([^;]*)", sheet, re.I):
        raise link_refusal(imported[1].strip())
    rules = defaultdict(list)
    for order, (selector, declarations) in enumerate(_selected(sheet), 1):
        check_limit(order, limits.SVG_ELEMENTS, "style rules")
        if not selector.strip() or _ON_SCREEN.search(selector):
            continue
        words = selector.replace(":root", "svg").replace(">", " > ").split()
        if words[-1] != ">" and all(word == ">" or _COMPOUND.fullmatch(word) for word in words):
            steps = [set(_SIMPLE.findall(word)) or {word} for word in words]
            signs = [name[0] for step in steps for name in step]
            rank = signs.count("#"), signs.count("."), sum(map(str.isalpha, signs)), order
            rules[min(steps[-1])].append(_StyleRule(rank, steps, declarations))
        elif not all(key.startswith("--") for key, _ in declarations):  # variables alone are for a web page's themes
            raise _browser_only(selector.strip())
    return rules


def _selected(sheet: str) -> Iterator[tuple[str, _Declarations]]:
    """Each selector with its declarations, but for those under a condition that paper does not meet."""
    heads: list[str] = []
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", sheet):
        if brace == "{":
            heads.append(text.rpartition(";")[2].strip())
            check_limit(len(heads), limits.SVG_NESTING, "levels of nesting")
        elif brace and heads:
            selectors = heads.pop()
            if selectors[:1] != "@" and all(map(_HOLDING.fullmatch, heads)) and (declared := _declarations(text)):
                yield from ((selector, declared) for selector in selectors.split(","))


def _matches(steps: list[set[str]], lineage: list[set[str]]) -> bool:
    """Whether a selector picks an element. `lineage` holds the names of the root, and so on down to the element."""
    if not steps[-1] <= lineage[-1]:
        return False
    places, is_child = {len(lineage) - 1}, False
    for step in reversed(steps[:-1]):
        if step != {">"}:
            before = [place - 1 for place in places if place] if is_child else range(max(places, default=0))
            places = {place for place in before if step <= lineage[place]}
        is_child = step == {">"}
    return bool(places)
