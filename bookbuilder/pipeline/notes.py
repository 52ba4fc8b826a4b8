"""What builds, but is probably not what the user meant."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bookbuilder import views
from bookbuilder.base.bundled import example_values
from bookbuilder.base.errors import Key, Problem, Refusal, counted
from bookbuilder.base.words import numbers_in_words, quoted, says_no
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.catalog.scenes import BUILT_VIEWS, materials
from bookbuilder.config.keys.languages import STARTER
from bookbuilder.config.keys.scenes import named_materials
from bookbuilder.config.keys.values import difficulty_in_words
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.config.tree import last_name
from bookbuilder.pipeline.claims import wrong_counts
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.kinds import KINDS, level_given, solution
from bookbuilder.puzzles.labels.rude import has_letters, rude_in_line
from bookbuilder.puzzles.puzzle import PLAIN

_FOR_ANY_LEVEL = "take out its other keys, such as grid, weave, loops and ends"


def _about_the_printer(printing: Printing) -> Iterator[Refusal]:
    book, printer = printing.book, PRINTERS[printing.book.printer]
    language = tables.language(book.language).name
    if book.language in printer.unlisted_languages:
        cause = f"{language} is in no copy of {printer.label}'s list of languages that we found"
        yield Refusal(cause, f"Check that {printer.label} takes it before you publish there.", ("language",))
    if book.language in printer.unprinted_languages:
        cause = f"{printer.label} prints no books in {language}, by the lists that we found"
        remedy = f"Check with {printer.label} before you publish there, or use another printer."
        yield Refusal(cause, remedy, ("language",))
    if printer.is_service and book.seed in example_values("seed"):
        cause = "this is an example's seed, so others can print the same mazes"
        yield Refusal(cause, "Change it before you publish.", ("seed",))
    if printer.is_service and book.author.casefold() in example_values("author"):
        yield Refusal("the author is still a placeholder", "Put in your own name.", ("author",))
    lacks_title = book.front is not None and not any(page.kind == "title" for page in book.front)
    if printer.is_service and lacks_title and not book.is_worksheets:
        cause = "this list replaces the theme's, so the book has no title page"
        usual = ", ".join(tables.theme(book.theme).front)
        remedy = f"Add those that you want to keep: {usual}. A dedication needs no list: write dedication: For Maya."
        yield Refusal(cause, remedy, ("front",))


def _recorded_levels(printing: Printing) -> Iterator[Refusal]:
    book = printing.book
    for index, chapter in enumerate(book.all_chapters):
        pupil = book.pupil_of(index)
        if pupil and pupil.level and chapter.difficulty and chapter.difficulty != pupil.level:
            level = difficulty_in_words(chapter.difficulty)
            cause = f"this chapter keeps the level that an earlier release gave it: {level}"
            remedy = "For new mazes, nearer to the level in the class list, give the chapter another seed."
            yield Refusal(cause, remedy, book.chapter_key(index))


def _stray_dashes(printing: Printing) -> Iterator[Refusal]:
    """Notes a title alone and then one other key alone, which were most likely meant as one item."""
    book = printing.book
    of_chapters = ((*book.chapter_key(n), key) for n in range(len(book.all_chapters)) for key in ("before", "after"))
    for where in (("chapters",), ("front",), ("back",), *of_chapters):
        if not isinstance(items := printing.tree.at(where).value, list):
            continue
        keys = [list(item.value) if isinstance(item.value, dict) else [] for item in items]
        for index, (first, second) in enumerate(pairwise(keys), 1):
            if first == ["title"] and len(second) == 1 and second != first:
                cause = f"this dash starts another {'chapter' if where == ('chapters',) else 'page'}"
                yield Refusal(cause, "If it belongs with the title above, put a space in its place.", (*where, index))


def _left_unused(printing: Printing) -> Iterator[Refusal]:
    book = printing.book
    for index, chapter in enumerate(book.all_chapters):
        where = book.chapter_key(index)
        for key in ("shape", "hidden", "algorithm", "grid", "puzzle", "scene", "view", "weave", "pictures"):
            listed = printing.tree.at((*where, key)).value
            if isinstance(listed, list) and not all(says_no(item.value) for item in listed[chapter.count :]):
                cause = f"{key} lists {len(listed)}, but count is {chapter.count}: the rest are left out"
                yield Refusal(cause, f"To use them all, write count: {len(listed)}.", (*where, key))
        if book.pupils and len(chapter.places) < chapter.per_page:
            cause = f"a page has room for {chapter.per_page} mazes, but each pupil gets {len(chapter.places)}"
            yield Refusal(
                cause, f"To fill it, write count: {chapter.per_page + len(chapter.drop)}.", (*where, "per_page")
            )
        if chapter.intro and book.is_worksheets and not printing.variant:
            remedy = "For a line on each sheet, use pictures: {task: ...}, or story."
            yield Refusal("worksheets print no intro", remedy, (*where, "intro"))


def _typed_for_first_pupil(printing: Printing) -> str:
    """All the texts of the first pupil's sheets, run together and in lower case."""
    book = printing.book
    chapters = [printing.tree.at(book.chapter_key(n)).plain() for n in range(len(book.chapters) // len(book.pupils))]
    return json.dumps([chapters, str(book.pupils[0].texts.get("footer"))], ensure_ascii=False).casefold()


def _left_off_bare_pages(printing: Printing) -> Iterator[Refusal]:
    book, tree = printing.book, printing.tree
    if not book.is_bare or printing.variant:
        return
    for key in ("front", "back", "dedication", "owner"):
        if tree.has((key,)) and not says_no(tree.at((key,)).value) and tree.at((key,)).value:
            yield Refusal(f"bare pages print no {key}", "Remove it, or write layout: worksheets.", (key,))
    if book.pupils and book.pupils[0].name.casefold() not in _typed_for_first_pupil(printing):
        remedy = 'To tell them apart, give a chapter title: "{name}’s Maze", or put {name} in its task or shape.'
        yield Refusal("bare pages have no line for a pupil's name", remedy, ("layout",))


def _unused_materials(printing: Printing) -> Iterator[Refusal]:
    for where, orders in groupby(printing.orders, lambda order: order.key):
        if printing.tree.has(key := (*where, "scene", "materials")):
            named = named_materials(printing.tree.at(key).plain())
            built = {order.recipe.view for order in orders}.intersection(BUILT_VIEWS)
            if not any(name in materials(view) for view in built for name in named):
                remedy = "Give it a view that takes them. `bookbuilder list materials` tells which."
                yield Refusal("no maze of this chapter is built of these materials", remedy, key)


def _limiting(order: Order) -> tuple[str, str]:
    """What keeps a maze from the level that was asked, in words; and the key that asks for that."""
    recipe, laying = order.recipe, views.laying(order.recipe.view)
    asked, target = order.asked_level or 0, recipe.target or 0
    if asked > target == laying.hardest(recipe) or (asked < target == laying.easiest(recipe) > 1):
        return f"the view {recipe.view}", "view"
    if recipe.hidden:
        return f"the hidden picture {recipe.hidden.label}", "hidden"
    if recipe.kind != PLAIN:
        return f"this {recipe.kind} puzzle", "puzzle"
    return (f"the shape {recipe.shape.label}", "shape") if recipe.shape else ("a maze with these keys", "difficulty")


def _other_level(what: str, key: Key, mazes: Sequence[tuple[Order, float, float]]) -> Refusal:
    """The note on some mazes, each with the level that was asked and the one that it has."""
    orders, asked, given = zip(*mazes)
    if orders[0].pupil:
        which = "its maze has" if len(orders) == 1 else "its mazes have"
    else:
        which = f"{numbers_in_words([order.number for order in orders])} {'have' if orders[1:] else 'has'}"
    cause = f"{what} cannot have difficulty {_in_tenths(asked)}, so {which} the nearest that it can"
    name = last_name(key)
    ways = sorted({"harder" if has > wanted else "easier" for wanted, has in zip(asked, given)})
    remedy = f"You need not change anything: it prints as usual, only {' or '.join(ways)} than you asked."
    if not orders[0].pupil:  # a class shares its chapters, so a change for a few would be one for all
        remedy += f" If the level matters more, {_FOR_ANY_LEVEL if name == 'difficulty' else f'change the key {name}'}."
    return Refusal(f"{cause}: {_in_tenths(given)}", remedy, key)


def _in_tenths(levels: Sequence[float]) -> str:
    return difficulty_in_words((round(float(min(levels)), 1), round(float(max(levels)), 1)))


def level_notes(plan: Plan) -> Iterator[Refusal]:
    """Says which mazes have another level than was asked, since that is the nearest that they can have."""
    groups = defaultdict[tuple[str, Key], list[tuple[Order, float, float]]](list)
    for entry in plan.entries:
        order, given = entry.order, level_given(entry.order.recipe, entry.puzzle)
        if given is not None and order.asked_level is not None and round(given, 1) != round(order.asked_level, 1):
            if usual_rating := KINDS[entry.puzzle.kind].usual_rating:  # its page prints this, whatever its target
                given = usual_rating(entry.puzzle)
            what, key = _limiting(order)
            groups[what, order.full_key(key)].append((order, order.asked_level, given))
    return (_other_level(*group, mazes) for group, mazes in groups.items())


def rude_route_notes(plan: Plan) -> Iterator[Refusal]:
    """Notes each route whose own letters stand in a line that is rude, since a recorded route keeps them."""
    book = plan.design.book
    for entry in (entry for entry in plan.entries if has_letters(entry.puzzle)):
        if word := rude_in_line(entry.puzzle, solution(entry.puzzle), book.language):
            cause = f"letters of the answer to maze {entry.number} stand in a line that reads {quoted(word)}"
            place = entry.order.place
            remedy = f"For another maze in its place, add {place} to its chapter's reroll: [{place}]."
            yield Refusal(cause, remedy, entry.order.full_key("puzzle"))


def image_notes(plan: Plan) -> Iterator[Refusal]:
    """What a user should know of the images that their mazes are shaped by."""
    shapes = (entry.order.recipe.shape or entry.order.recipe.hidden for entry in plan.entries)
    for shape in dict.fromkeys(shapes):
        if not (shape and shape.image):
            continue
        from bookbuilder.art.images import color_fault
        from bookbuilder.art.sources import is_ambiguous

        if fault := color_fault(shape.image):
            yield Refusal(fault.cause, f"{fault.remedy} The changed file will give other mazes.", shape.key)
        if not shape.says_invert and is_ambiguous(shape.image):
            cause = f"in {shape.label}, either the figure or its background could be the shape"
            remedy = (
                f"Look at its page. For the other one, write {{image: {shape.label}, invert: true}}. "
                "To keep this one without this note, write invert: false."
            )
            yield Refusal(cause, remedy, shape.key)


def english_notes(plan: Plan) -> Iterator[Refusal]:
    """Says which phrases were printed in English. The plan's pages must have been painted."""
    if names := plan.design.words.in_english:
        language = tables.language(plan.design.book.language).name
        cause = f"{language} is not built in, so {counted(len(names), 'phrase')} printed in English: {', '.join(names)}"
        remedy = "Give your own under text, or in the file that text names."
        yield Refusal(cause, remedy if plan.design.book.text else f"{remedy} {STARTER}", ("language",))


def notes(config: Config) -> list[Problem]:
    found: list[Problem] = []
    for printing in config.printings:
        for doubts in (
            _about_the_printer,
            _recorded_levels,
            _stray_dashes,
            _left_unused,
            _left_off_bare_pages,
            _unused_materials,
            wrong_counts,
        ):
            found += printing.tree.problems(doubts(printing))
    return list(dict.fromkeys(found))
