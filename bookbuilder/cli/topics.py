"""What `bookbuilder list` shows."""

import textwrap
from collections.abc import Callable, Iterable

from bookbuilder.art import emoji
from bookbuilder.art.shapes import GEOMETRIC_SHAPES
from bookbuilder.base.bundled import examples
from bookbuilder.base.words import one_of
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog import tables
from bookbuilder.catalog.figures import LISTED
from bookbuilder.catalog.pictures import DRAWN_HEROES, SETS
from bookbuilder.catalog.print_rules import TRIMS, Printer
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.cli.typed import blaming
from bookbuilder.config.keys.languages import STARTER
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.hiding.simple import simple_pictures
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.scenery import DRAWINGS

Rows = list[tuple[str, str]]
_TEXT_WIDTH = 62


def _wrapped(entries: Iterable[tuple[str, str]]) -> Rows:
    return [
        (name if number == 0 else "", line)
        for name, text in entries
        for number, line in enumerate(textwrap.wrap(text, _TEXT_WIDTH, break_on_hyphens=False))
    ]


def _printer(printer: Printer) -> str:
    bindings = dict.fromkeys(stock.binding for stock in printer.stocks)
    papers = dict.fromkeys(paper for stock in printer.stocks for paper in stock.pages)
    least = min(fewest for stock in printer.stocks for fewest, _ in stock.pages.values())
    pages = f"from {least} pages; " if least > 1 else ""
    return f"{printer.label}. bookbuilder can lay out a {' or '.join(bindings)}; {pages}paper: {', '.join(papers)}."


def _algorithms() -> Iterable[tuple[str, str]]:
    for name, algorithm in ALGORITHMS.items():
        yield name, algorithm.texture + ("" if algorithm.any_grid else " Square grids with no shape only.")


def _shapes() -> Iterable[tuple[str, str]]:
    yield "geometric", ", ".join(GEOMETRIC_SHAPES)
    yield "emoji", ", ".join(LISTED) + ". These read well; `bookbuilder list emoji` has all the others."
    yield "your own", "{text: Emma} or {image: cat.png}"
    named = {name: level for name, level in simple_pictures().items() if len(name) > 1}  # no letters or digits
    yield "simple, for hidden", ", ".join(f"{name} (from {level:g})" for name, level in named.items())


def _examples() -> Iterable[tuple[str, str]]:
    """Each is described by the comment on its second line."""
    for name, path in examples().items():
        yield name, path.read_text(encoding="utf-8").splitlines()[1].lstrip("# ")


def _trims() -> Iterable[tuple[str, str]]:
    yield from ((name, f"{width:.4g}x{height:.4g}in") for name, (width, height) in TRIMS.items())
    yield from (
        (f"{name} {stock.binding}", stock.sizes) for name, printer in PRINTERS.items() for stock in printer.stocks
    )


def _pictures() -> Iterable[tuple[str, str]]:
    yield from ((name, ", ".join(map(" to ".join, pairs))) for name, pairs in SETS.items() if name != "everyday")
    yield "everyday", "all of these but halloween and christmas"
    yield ("your own", "{start: ghost, finish: candy}: a file, an emoji, or a name from `bookbuilder list emoji`")
    yield "more names", ", ".join(DRAWN_HEROES)


def _scenes() -> Iterable[tuple[str, str]]:
    yield from ((each.name, f"{each.about} Ground: {each.ground}. Path: {each.path}.") for each in map(scene, SCENES))
    yield (
        "drawings",
        ", ".join(name for name in sorted(DRAWINGS) if not emoji.find(name)) + ". For a scene of your own.",
    )


TOPICS: dict[str, Callable[[], Iterable[tuple[str, str]]]] = {
    "algorithms": _algorithms,
    "grids": lambda: ((name, grid.about) for name, grid in GRIDS.items()),
    "shapes": _shapes,
    "scenes": _scenes,
    "puzzles": lambda: ((name, kind.about) for name, kind in KINDS.items() if not kind.has_own_key),
    "emoji": lambda: sorted(emoji.names().items()),
    "pictures": _pictures,
    "themes": lambda: ((name, tables.theme(name).about) for name in tables.THEMES),
    "languages": lambda: (
        *((code, tables.language(code).name) for code in tables.LANGUAGES),
        ("others", f"Any code, such as sv or zh-Hant, with phrases of your own. {STARTER}"),
    ),
    "phrases": lambda: tables.language("en").phrases.items(),
    "printers": lambda: ((name, _printer(printer)) for name, printer in PRINTERS.items()),
    "trims": _trims,
    "examples": _examples,
}


def rows(topic: str | None) -> Rows:
    if not topic:
        return _wrapped([("Topics:", ", ".join(TOPICS))])
    with blaming("bookbuilder list"):
        entries = TOPICS[one_of("topic", TOPICS)(topic)]
    return _wrapped(entries())
