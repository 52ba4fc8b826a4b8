from itertools import accumulate

import pypdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from uniseg.linebreak import line_break_boundaries

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Link, Text
from bookbuilder.marks.text import Type
from bookbuilder.typeset.breaks import addresses, clusters, letters, pieces, words
from bookbuilder.typeset.lines import Typeface

BODY = Type(Typeface((), bold=False), 12, 7, 1.4)


def lines_of(block):
    texts = (mark for mark in block.marks if isinstance(mark, Text))
    return ["".join(glyph.text for run in text.line.runs for glyph in run.glyphs) for text in texts]


@pytest.mark.parametrize(
    ("cut", "parts"),
    [
        (pieces, "A |well-|known |e-mail |and/|or |(this) |one !"),
        (pieces, "Voilà ! |« oui » |1–20 |10\u00a0km |Irr\u00adgarten".replace("\u00ad", "\u00ad|")),
        (pieces, "迷|路|の、|「ほ|ん」|ちょっ|と|み|ます。"),
        (pieces, "ภาษา|ไทย|เป็น|เรื่อง |น้ำ|ตก"),
        (pieces, "See |https://example.com/|some|-long/|path?|a=|b |now"),
        (words, "Mind-Bending |Mazes |at |a.com/b"),
        (words, "恐竜の|迷路と|お話、|たのしい|パズル"),
        (words, "재미있는 |미로"),
        (letters, "ภา|ษา|ไท|ย|เป็|น|น้ำ|วัน"),
        (clusters, "शि|क्ष|क| |स्त्री|🧑‍🚀|க்|க"),
    ],
)
def test_where_text_is_cut(cut, parts):
    assert cut(parts.replace("|", "")) == parts.split("|")


@settings(max_examples=60)
@given(st.text("ab1  -/(),.!", max_size=14))
def test_plain_text_breaks_only_where_unicode_allows(text):
    assert "".join(pieces(text)) == text
    assert set(accumulate(map(len, pieces(text, in_addresses=False)))) <= set(line_break_boundaries(text))


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("See https://a.example/x?y=1&z=2.", ["https://a.example/x?y=1&z=2"]),
        ("(www.maze.example), etsy.com/shop/x!", ["https://www.maze.example", "https://etsy.com/shop/x"]),
        ("Write to jo.b+x@host.co.uk; or mailto:a@b.org", ["mailto:jo.b+x@host.co.uk", "mailto:a@b.org"]),
        ("HTTP://A.ORG/Maze_(toy) or bit.ly/x1", ["http://A.ORG/Maze_(toy)", "https://bit.ly/x1"]),
        ("MyMazes.com, maze.co.in", ["https://MyMazes.com", "https://maze.co.in"]),
        ("https://a.jp/xをご覧。https://b.jpへ", ["https://a.jp/x", "https://b.jp"]),
        ("www.bücher.de ב-www.a.org", ["https://www.b%C3%BCcher.de", "https://www.a.org"]),
        ("e.g. cat.png Mr.Smith 3.50 a.m./p.m. done.It is.in St.Denis a.com.png @me www.a.co…", []),
        ("javascript:alert(1) file:///etc/a.com ftp://a.com/b https://", []),
    ],
)
def test_what_is_an_address(text, targets):
    assert [target for _, _, target in addresses(text)] == targets


@pytest.mark.parametrize("run", ["https://example.com/" + "some-long/path_" * 9, "x" * 200, "किताब" * 30])
@pytest.mark.parametrize("align", ["start", "center"])
def test_one_long_run_shrinks_nothing(run, align):
    block = BODY.block(f"Before {run} after", Box(0, 0, 200, 500), align)
    assert {mark.size for mark in block.marks if isinstance(mark, Text)} == {12}
    assert "".join(lines_of(block)).replace(" ", "") == f"Before{run}after" and block.box.width <= 200


def test_a_title_shrinks_a_little_sooner_than_break_at_its_hyphen():
    box = Box(0, 0, 0.9 * BODY.width("Mind-Bending"), 99)
    assert lines_of(BODY.block("Mind-Bending Mazes", box)) == ["Mind-Bending", "Mazes"]
    assert lines_of(BODY.block("Mind-Bending Mazes", box, "start"))[0] == "Mind-"


def test_a_soft_hyphen_shows_only_at_the_end_of_a_line():
    assert lines_of(BODY.block("Riesen\u00adlabyrinth", Box(0, 0, 60, 99), "start")) == ["Riesen-", "labyrinth"]


def test_an_address_that_fits_a_line_is_not_broken():
    block = BODY.block("Visit us at etsy.com/shop/mazes", Box(0, 0, 150, 99), "start")
    assert lines_of(block) == ["Visit us at", "etsy.com/shop/mazes"] and block.lines == 2
    assert [mark.to for mark in block.marks if isinstance(mark, Link)] == ["https://etsy.com/shop/mazes"]


LONG = "https://example.com/" + "office/files-" * 12 + "1/"


@pytest.mark.parametrize("words", ["See", "ראו"])
def test_links_lie_over_their_addresses_at_home(make, run, words):
    text = f"{words} a.org, {words} jo@a.org {words} {LONG} {words}."
    make(f"title: T\ntrim: a5\nfront: [{{title: T, text: '{text}'}}]\nchapters: [{{count: 1, difficulty: 1}}]")
    covered = {}
    with pypdfium2.PdfDocument("output/book.pdf") as document:
        letters = document[0].get_textpage()
        boxes = [(Box(*letters.get_charbox(n)), letters.get_text_range(n, 1)) for n in range(letters.count_chars())]
    for link in pypdf.PdfReader("output/book.pdf").pages[0]["/Annots"]:
        (left, bottom, right, top), target = link["/Rect"], link["/A"]["/URI"]
        inside = [(box.left, c) for box, c in boxes if left < box.center[0] < right and bottom < box.center[1] < top]
        covered[target] = covered.get(target, "") + "".join(c for _, c in sorted(inside, key=lambda x: x[0])).strip()
    assert covered == {"https://a.org": "a.org", "mailto:jo@a.org": "jo@a.org", LONG: LONG}
    assert run("check", "output/book.pdf").status == 0


def test_a_separate_key_links_its_footer(make):
    make("title: T\nfooter: www.a.org\nanswers: {place: separate}\nchapters: [{count: 1, difficulty: 1}]")
    [link] = pypdf.PdfReader("output/book-answers.pdf").pages[0]["/Annots"]
    assert link["/A"]["/URI"] == "https://www.a.org"
