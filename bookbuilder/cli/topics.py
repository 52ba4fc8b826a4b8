"""What `bookbuilder list` shows: what a config can choose from, and for translators each phrase beside its English."""

import shutil
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

from bookbuilder.art import cast, emoji
from bookbuilder.art.drawings import people
from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.art.subjects import GEOMETRIC_SHAPES
from bookbuilder.base.bundled import examples
from bookbuilder.base.errors import BadInput, Place, Refusal
from bookbuilder.base.files import is_config_file
from bookbuilder.base.words import one_of
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog import tables
from bookbuilder.catalog.fonts import FONT_NAMES
from bookbuilder.catalog.pictures import LISTED, SETS
from bookbuilder.catalog.printers import PRINTERS, TRIMS, Printer
from bookbuilder.catalog.scenes import BUILT_VIEWS, SCENES, materials, scene
from bookbuilder.cli.console import blaming
from bookbuilder.config.keys import languages
from bookbuilder.config.keys.views import MIXED, VIEWS_TO_CHOOSE
from bookbuilder.config.tree import Node
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import BARE
from bookbuilder.typeset.breaks import letters, pieces
from bookbuilder.views import laying

_NARROWEST, _WIDEST = 24, 56  # cells, for a column of text
_MISSING = "(not translated)"
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = "\u200e", "\u200f"
_TEXT_WIDTH = 62


def _printer(printer: Printer) -> str:
    bindings = dict.fromkeys(stock.binding for stock in printer.stocks)
    papers = dict.fromkeys(paper for stock in printer.stocks for paper in stock.pages)
    least = min(fewest for stock in printer.stocks for fewest, _ in stock.pages.values())
    pages = f"from {least} pages; " if least > 1 else ""
    return f"{printer.label}. bookbuilder can lay out a {' or '.join(bindings)}; {pages}paper: {', '.join(papers)}."


_LONGEST_NAME = 28  # of a phrase: a longer one stands over its row


def _algorithms() -> Iterable[tuple[str, str]]:
    for name, algorithm in ALGORITHMS.items():
        yield name, algorithm.texture + ("" if algorithm.any_grid else " Square grids with no shape only.")


def _shapes() -> Iterable[tuple[str, str]]:
    yield "geometric", ", ".join(GEOMETRIC_SHAPES)
    yield "emoji", ", ".join(LISTED) + ". These read well; `bookbuilder list emoji` has all the others."
    yield "your own", "{text: Emma} or {image: cat.png}"


def _examples() -> Iterable[tuple[str, str]]:
    """Describes each example by the comment on its second line."""
    for name, path in examples().items():
        yield name, path.read_text(encoding="utf-8").splitlines()[1].lstrip("# ")


def _trims() -> Iterable[tuple[str, str]]:
    yield from ((name, f"{width:.4g}x{height:.4g}in") for name, (width, height) in TRIMS.items())
    yield from ((f"{one.name} {stock.binding}", stock.sizes) for one in PRINTERS.values() for stock in one.stocks)


def _pictures() -> Iterable[tuple[str, str]]:
    yield from ((name, ", ".join(map(" to ".join, pairs))) for name, pairs in SETS.items() if name != "everyday")
    yield "everyday", "all of these but halloween and christmas"
    yield ("your own", "{start: ghost, finish: candy}: a file, an emoji, or a name from `bookbuilder list emoji`")
    yield "more names", ", ".join(name for name in CAST if name not in people.ROLES)
    yield "people", ", ".join(sorted(people.ROLES))
    yield "their looks", "in place of a name: {person: girl, skin: tan, hair: curls, hair_color: red, glasses: true}"
    yield from ((key, ", ".join(names)) for key, names in people.choices().items() if key != "glasses")


def _scenes() -> Iterable[tuple[str, str]]:
    yield from ((each.name, f"{each.about} Ground: {each.ground}. Path: {each.path}.") for each in map(scene, SCENES))
    drawings = ", ".join(name for name in sorted(DRAWINGS) if not cast.find(name))
    yield "drawings", f"{drawings}. For a scene of your own."


def _views() -> Iterable[tuple[str, str]]:
    for name in VIEWS_TO_CHOOSE:
        yield "none" if name == BARE else name, laying(name).about
    yield MIXED, "Each maze has another view than its neighbours."


def _materials() -> Iterable[tuple[str, str]]:
    return ((name, f"For {view}. {own['about']}") for view in BUILT_VIEWS for name, own in materials(view).items())


TOPICS: dict[str, Callable[[], Iterable[tuple[str, str]]]] = {
    "algorithms": _algorithms,
    "grids": lambda: ((name, grid.about) for name, grid in GRIDS.items()),
    "shapes": _shapes,
    "scenes": _scenes,
    "views": _views,
    "materials": _materials,
    "puzzles": lambda: ((name, kind.about) for name, kind in KINDS.items() if not kind.has_own_key),
    "emoji": lambda: sorted(emoji.names().items()),
    "pictures": _pictures,
    "themes": lambda: ((name, tables.theme(name).about) for name in tables.THEMES),
    "fonts": FONT_NAMES.items,
    "languages": lambda: (
        *((code, tables.language(code).name) for code in tables.LANGUAGES),
        ("others", f"Any code, such as sv or zh-Hant, with phrases of your own. {languages.STARTER}"),
    ),
    "phrases": lambda: tables.language("en").phrases.items(),
    "printers": lambda: ((name, _printer(printer)) for name, printer in PRINTERS.items()),
    "trims": _trims,
    "examples": _examples,
}


def rows(topic: str | None) -> list[tuple[str, str]]:
    """Returns a topic's entries as the rows of a table, with their texts wrapped; or with no topic, the topics."""
    with blaming("bookbuilder list"):
        entries = TOPICS[one_of("topic", TOPICS)(topic)]() if topic else [("Topics:", ", ".join(TOPICS))]
    return [
        (name if number == 0 else "", line)
        for name, text in entries
        for number, line in enumerate(textwrap.wrap(text, _TEXT_WIDTH, break_on_hyphens=False))
    ]


def _cells(text: str) -> int:
    """Measures a text in a terminal's cells, where a Chinese character takes two and an accent none."""
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in spacing)


def _wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for piece in pieces(text.replace("\n", " ")):
        for part in letters(piece) if _cells(piece.rstrip()) > width else [piece]:
            if _cells((lines[-1] + part).rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]


def _kept_in_place(line: str) -> str:
    """Adds invisible marks that keep right-to-left text in its column, and its last full stop on its left."""
    is_leftward = any(unicodedata.bidirectional(character) in ("R", "AL") for character in line)
    return _LEFT_TO_RIGHT + _RIGHT_TO_LEFT + line + _RIGHT_TO_LEFT if is_leftward else line


def _in_file(path: Path) -> Mapping[str, str]:
    files = languages.PhraseFiles(path.parent, {})
    node = files.phrases(Node(path.name, Place(str(path))))
    try:
        found = languages.phrases(node.plain())
    except Refusal as refusal:
        files.problems += node.problems(refusal.all)
    if files.problems:
        raise BadInput(*files.problems)
    return found


def _translated(source: str) -> Mapping[str, str]:
    """Returns the phrases of a language, a file of phrases or a config."""
    path = Path(source)
    if languages.is_phrase_file(path):
        return _in_file(path)
    if path.suffix.lower() in (".yaml", ".yml") or (path.suffix and is_config_file(path)):
        from bookbuilder.config.load import load

        book = load(path).printings[0].book
        built_in = tables.language(book.language).phrases if book.language in tables.LANGUAGES else {}
        return {**built_in, **book.text}
    with blaming("bookbuilder list phrases"):
        if (code := languages.language(source)) not in tables.LANGUAGES:
            cause = f"{tables.language(code).name} is not built in"
            raise Refusal(cause, f"Name a config, or a file of your own phrases. {languages.STARTER}")
    return tables.language(code).phrases


def beside_english(source: str) -> Iterator[tuple[str, ...]]:
    """Yields rows of a phrase's name, English and translation. That is last, so nothing has to line up after it."""
    english, translated = tables.language("en").phrases, _translated(source)
    room = shutil.get_terminal_size((140, 24)).columns - _LONGEST_NAME - 5
    width = min(max(room // 2, _NARROWEST), _WIDEST)
    for name, phrase in english.items():
        own = map(_kept_in_place, _wrapped(translated.get(name, _MISSING), width))
        is_long = len(name) > _LONGEST_NAME
        yield from [(name,)] * is_long
        yield from zip_longest([name] * (not is_long), _wrapped(phrase, width), own, fillvalue="")
