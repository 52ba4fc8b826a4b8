"""A program's edit of a config loads as the edited value, and changes no other line."""

import difflib
import random
import re

import pytest

from bookbuilder.base.bundled import EXAMPLES
from bookbuilder.base.errors import Refusal
from bookbuilder.config.editing import add_item, move, remove, set_value
from bookbuilder.config.reader import read

ODD = """\
# The file's own note
Title: {name}'s maze  # beyond YAML
subtitle: “Mazes: Book #1”
author: 'D''Andre'
dedication:
style: {Wall Weight: 2, colour: "red", fill: , deep: {a: [1, [2, 3]]}}
front: [
  title,  # first
  # about the contents
  contents
]
back: [count: 1, notes,
  blank]
chapters:
- title:
    On the next line
  # about the story
  story:
  - >-  # folded
    Once upon
    a time

  - - deep
    - deeper
  -
-   {count: 2}
- pictures: []
  intro: |
    # no comment
    The end
"""
MENDED = """\
title: Mazes: Two  # a note
subtitle: 'Kid's mazes'
answers:
\tplace: back
\tper_page:\t4
front:
\t- title: A
\t  text: B
"""
FORMS = [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.rstrip("\n"),
    lambda text: text.replace("\n", "\r").rstrip("\r"),
    lambda text: re.sub(r"(?m)^(?=.)", " ", text),
    lambda text: "---\n" + re.sub(r"(?m)^(?=\w)", " # under the last key\n\n# above the next\n", text),
]
COMMENT = r"(?<!\S)# [^\r\n]*"
TEXTS = [
    "", " ", "plain", "Maze #1", "#f00", "a: b", "a:", "it's", '"hi"', "“Hello”", "‘a’", "{name}", "{name}'s", "{a: b}",
    "[x", "a, b", "one\ntwo", "one\n\n# two\n", "\nlead", "  lead", "trail ", "end\n\n", "null", "none", "~", "- x",
    "? x", "*x", "&x", "!x", "|", "---", "👩‍👩‍👧", "מבוך\u200f 1", "a\tb", "a\r\nb", "a\u2028b\x85\x1b",
    "C:\\new\\a.png", "a:\n\tb.png", "Why?", "\u00a0",
]  # fmt: skip


def as_text(value):
    if isinstance(value, dict):
        return {str(name): as_text(item) for name, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def any_value(dice, depth=0):
    kind = dice.random() + depth / 6
    if kind < 0.2:
        return [any_value(dice, depth + 1) for _ in range(dice.randrange(4))]
    if kind < 0.4:
        return {name: dice.choice([None, any_value(dice, depth + 1)]) for name in dice.sample(["a", "text", 3], 2)}
    return dice.choice([*TEXTS, 7, -2.5, True, False])


def keys_of(value, key=()):
    for step, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*key, step)
        yield from keys_of(item, (*key, step))


def edit_at_random(dice, text):
    """Returns the new text, the value that it should have, and the key of all that may have changed."""
    wanted = parent = read(text, "")[0].plain()
    *above, step = key = dice.choice([*keys_of(wanted)])
    for one in above:
        parent = parent[one]
    action, value, old = dice.choice(["set", "set", "new", "add", "remove", "move"]), any_value(dice), parent[step]
    if action == "new" and isinstance(parent, dict) and "new" not in parent:
        parent["new"] = {"4": as_text(value)}
        return set_value(text, (*above, "new", 4), value), wanted, (*above, "new")
    if action == "add":
        parent[step] = items = old if isinstance(old, list) else [] if old is None else [old]
        items.insert(index := dice.randint(0, len(items)), as_text(value))
        return add_item(text, key, value, index), wanted, (*key, None) if items is old and items[1:] else key
    if action == "remove":
        del parent[step]
        return remove(text, key), wanted, key if parent else key[:-1]
    if action == "move":
        index, steps = dice.randrange(len(parent)), [*parent] if isinstance(parent, dict) else [*range(len(parent))]
        steps.insert(index, steps.pop(steps.index(step)))
        new = move(text, key, index)
        assert sorted(re.sub(r"[\s,]", "", new)) == sorted(re.sub(r"[\s,]", "", text))
        assert sorted(re.findall(COMMENT, new)) == sorted(re.findall(COMMENT, text))
        if isinstance(parent, list):
            parent[:] = [parent[one] for one in steps]
        else:
            assert [*read(new, "")[0].at(key[:-1]).value] == steps
        return new, wanted, key[:-1]
    parent[step] = as_text(value)
    return set_value(text, key, value), wanted, key


def lines_lost(text, new):
    """Returns the indexes of the lines that are not in the new text, in their order."""
    matcher = difflib.SequenceMatcher(None, text.splitlines(), new.splitlines(), autojunk=False)
    return [row for tag, first, last, *_ in matcher.get_opcodes() if tag != "equal" for row in range(first, last)]


def own_lines(text, key):
    """Returns the lines that an edit at a key may change: its own, those between brackets with it, and its comments."""
    tree, lines = read(text, "")[0], text.splitlines()
    nodes = [tree.at(key[:length]) for length in range(len(key) + 1)]
    node = next((node for node in nodes if node.value and text[node.place.span[0]] in "[{"), nodes[-1])
    if node is nodes[-1] and key and node.value and node.key != key and text[node.place.span[0]] not in "[{":
        return [line for line in [lines[node.place.line - 1]] if "- - " in line]  # a new first item takes the dash
    first, last = node.place.line - 1, len((text[: node.place.span[1]] + ".").splitlines())
    while first and re.match(r"\s*(#|-?$)", lines[first - 1]):
        first -= 1
    while last < len(lines) and re.match(r"\s*(#|$)", lines[last]):
        last += 1
    if key and last < len(lines) and re.match(r"[\s-]*- ", lines[node.place.line - 1]):
        last += 1  # the next key takes over the dash
    return lines[first:last]


@pytest.mark.parametrize(
    "sample", [*sorted(path.name for path in EXAMPLES.glob("*.yaml")), *range(len(FORMS)), "mended"]
)
def test_an_edit_loads_as_the_edited_value_and_changes_no_other_line(sample, seed=1):
    dice = random.Random(f"{sample} {seed}")
    if isinstance(sample, int):
        start, edits = FORMS[sample](ODD), 30
    elif sample == "mended":
        start, edits = MENDED, 30
    else:
        start, edits = dice.choice(FORMS)((EXAMPLES / sample).read_text(encoding="utf-8")), 6
    new = start
    for number in range(edits):
        text = new if number % 3 else start
        new, wanted, key = edit_at_random(dice, text)
        tree, problems = read(new, "")
        assert tree.plain() == wanted and len(problems) <= len(read(text, "")[1]), (text, new)
        lost = [text.splitlines()[row] for row in lines_lost(text, new)]
        assert {line for line in lost if line.strip()} <= {*own_lines(text, key)}, (key, text, new)
        assert {*re.findall(r"\r\n?|\n", new)} == {*re.findall(r"\r\n?|\n", text)}
        assert (new[0] == "\ufeff", new[-1] in "\r\n") == (text[0] == "\ufeff", text[-1] in "\r\n")


@pytest.mark.parametrize(
    "old", ["title: x # note", "title: 'x'", "title: “x”", "title: |\n  x", "{title: x}", "a: 1", ""]
)
def test_any_text_loads_back_exactly(old):
    for text in TEXTS:
        tree, problems = read(set_value(old, ("title",), text), "")
        assert tree.get("title").value == text and not problems


BOOK = """\
# The book
title: T   # its name
chapters:
  # Easy ones
  - title: A  # first
    count: 2
    # size: 5x5

  - title: B
    # how many
    count: 3

# The end
"""


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        ((set_value, ("title",), "A: B"), "T   #", "'A: B'   #"),
        ((set_value, ("title",), "A\nB"), "T   # its name\n", "|-   # its name\n  A\n  B\n"),
        ((set_value, ("title",), None), " T   #", "   #"),
        ((set_value, ("chapters", 1, "mazes", 3, "scene"), "sea"),
         "3\n", "3\n    mazes:\n      3:\n        scene: sea\n"),
        ((set_value, ("chapters", 0), {"title": "A", "count": 4}), "count: 2", "count: 4"),
        ((add_item, ("title",), "U"), "T   #", "[T, U]   #"),
        ((add_item, ("chapters",), {"title": "C", "count": 1}), "3\n", "3\n\n  - title: C\n    count: 1\n"),
        ((remove, ("title",)), "title: T   # its name\n", ""),
        ((remove, ("chapters", 0)), "  # Easy ones\n  - title: A  # first\n    count: 2\n    # size: 5x5\n\n", ""),
        ((remove, ("chapters", 0, "title")), "title: A  # first\n    ", ""),
        ((remove, ("chapters", 1, "count")), "    # how many\n    count: 3\n", ""),
        ((move, ("chapters", 1, "count"), 0),
         "- title: B\n    # how many\n    count: 3", "# how many\n  - count: 3\n    title: B"),
    ],
)  # fmt: skip
def test_the_exact_splice(edit, old, new):
    assert BOOK.count(old) == 1
    assert edit[0](BOOK, *edit[1:]) == BOOK.replace(old, new)


def test_a_chapter_moves_with_its_comments_and_back_again():
    head, first, second, end = re.split(r"(?<=chapters:\n)|(?<=\n)\n", BOOK)
    moved = move(BOOK, ("chapters", 0), 1)
    assert moved == f"{head}{second}\n{first}\n{end}"
    assert move(moved, ("chapters", 1), 0) == BOOK


@pytest.mark.parametrize(
    ("old", "edit", "new"),
    [
        ('a: "x"', (set_value, ("a",), "y"), 'a: "y"'),
        ("title: «x»", (set_value, ("title",), "y"), "title: «y»"),
        ("a: |  # n\n    x\nb: 1", (set_value, ("a",), "y\nz\n"), "a: |  # n\n    y\n    z\nb: 1"),
        ("a: |\n  x", (set_value, ("b",), True), "a: |\n  x\nb: true"),
        ("Wall Weight: 1\r\nb: 2\n", (set_value, ("wall_weight",), 1.5), "Wall Weight: 1.5\r\nb: 2\n"),
        ("a: b: c  # note", (set_value, ("a",), "b: c."), "a: 'b: c.'  # note"),
        ("a:\n\tb: 1", (set_value, ("a", "c"), 2), "a:\n\tb: 1\n\tc: 2"),
        ("b: 1\na=2", (set_value, ("a",), 3), "b: 1\na=3"),
        ("a:\n  – b: 1\n    c: 2", (add_item, ("a",), "d"), "a:\n  – b: 1\n    c: 2\n  - d"),
        ("a: [b: 1]", (set_value, ("a", 0, "c"), 2), "a: [{b: 1, c: 2}]"),
        ("a:\n  b: 1 # n\n  c: 2", (add_item, ("a",), "d"), "a:\n  - b: 1 # n\n    c: 2\n  - d"),
        ("a: ['x', y, z]", (move, ("a", 0), 2), "a: [y, z, 'x']"),
        ("a: [\n  x, # n\n  y\n]", (move, ("a", 0), 1), "a: [\n  y,\n  x, # n\n]"),
        ("a: {x: 1, y: 2}", (remove, ("a", "x")), "a: {y: 2}"),
        ("a: # n\n- x\nb: 1", (remove, ("a", 0)), "a: [] # n\nb: 1"),
        ("a: &n 1", (set_value, ("a",), 2), "a: &n 2"),
        ("a: &s [x]\nb: *s", (add_item, ("b",), "y"), "a: &s [x]\nb: [x, y]"),
        ("a: &s {x: 1}\nb: {<<: *s, y: 2}", (set_value, ("b", "x"), 3), "a: &s {x: 1}\nb: {<<: *s, y: 2, x: 3}"),
        ("a: &s {x: 1}\nb: *s", (set_value, ("b", "x"), 3), "a: &s {x: 1}\nb:\n  x: 3"),
    ],
)
def test_each_way_of_typing_stays(old, edit, new):
    assert edit[0](old, *edit[1:]) == new


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ((set_value, ("a", "x"), 2), "alias"), ((remove, ("a",)), "alias"), ((move, ("a",), 1), "alias"),
        ((remove, ("b", "x")), "<<"), ((remove, ("z",)), "no such key"), ((move, ("c", 0), 2), "no place 3"),
        ((add_item, ("c",), 1, 5), "no place 6"), ((set_value, ("b", "y", "z"), 1), "no room for z"),
        ((set_value, ("c", 4), 1), "no room for item 5"),
    ],
)  # fmt: skip
def test_what_cannot_be_done_alone_is_refused(edit, words):
    with pytest.raises(Refusal, match=words):
        edit[0]("a: &s\n  x: 1\nb:\n  <<: *s\n  y: 2\nc: [1, 2]\n", *edit[1:])


def test_a_slip_that_stands_in_the_way_is_named():
    with pytest.raises(Refusal, match="line 2 must be mended first: a list item starts with a plain dash"):
        remove("a:\n  – b: 1\n    c: 2", ("a", 0, "c"))
