"""The proof in ink: holds the pixels of a finished page against the mazes that belong on it.

Each view proves its own ways. The markers at a maze's ends are proved here.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from math import sqrt

from PIL import Image

from bookbuilder import views
from bookbuilder.base.geometry import INCH, Box, Point, Transform
from bookbuilder.base.lines import on_cubic
from bookbuilder.mesh.cells import UNIT
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.printed import Faults, Printed, Signpost, center, middle
from bookbuilder.proof.ink.tokens import check_tokens
from bookbuilder.proof.ink.tones import ANY_INK, IN_AN_ANSWER, WALL, Tones
from bookbuilder.proof.reading.document import OpenPdf
from bookbuilder.puzzles.kinds import solution

_LEAST_DPI = 150  # the thinnest wall is then a pixel and a half
_TOKEN_DPI = 200  # for the thread of paper between a token and a line
_PIXELS_ACROSS = 14  # the narrowest way
_MOST_PIXELS = 80e6  # more than any page that the builder makes; one from elsewhere may be huge

_SHAFT_STEPS = 24
# In lengths of an arrow's head: half its width and half the shaft's, and how far from those there must be paper.
_HEAD, _SHAFT, _CLEAR = 0.56, 0.12, 0.22
_NEAR_TIP = 0.4  # of the head; that part may be as near the wall as an opening is narrow
_NEAR_WORD = 1.5  # times the height of its line: the most paper between a word and its arrow or picture
_ROUND_SYMBOL = 1.2  # points


def prove(doc: OpenPdf, printed: Iterable[Printed]) -> list[Finding]:
    """The findings for those mazes, in page order."""
    findings: list[Finding] = []
    for page, group in groupby(sorted(printed, key=lambda one: one.page), lambda one: one.page):
        mazes, (width, height) = list(group), doc.sheets[page].size
        dpi = min(max(_LEAST_DPI, *map(_dpi, mazes)), sqrt(_MOST_PIXELS / (width * height)))
        # Unsmoothed, so that the grey fringe of a wall is never taken for a route.
        picture = doc.render(page, dpi, smooth=False)
        turned = picture.transpose(Image.Transpose.ROTATE_270) if any(one.sideways for one in mazes) else picture
        for one in mazes:
            findings += _faults(one, turned if one.sideways else picture, (width * INCH, height * INCH)).findings()
    return findings


def _dpi(printed: Printed) -> float:
    mesh = printed.puzzle.mesh
    inside = 2 * abs(middle(mesh, 0) - center(mesh, 0))  # a triangle is much narrower inside than at its openings
    narrowest = mesh.road if printed.as_roads else min(mesh.narrowest, max(inside, UNIT / 4))
    dpi = _PIXELS_ACROSS * INCH / (narrowest * printed.at.scale)
    return max(2 * dpi, _TOKEN_DPI) if printed.puzzle.tokens or printed.puzzle.arrows else dpi


def _faults(printed: Printed, picture: Image.Image, size: Point) -> Faults:
    """The faults of one maze. `size` is the page's, and the picture of it stands the same way up as the maze."""
    puzzle, method, faults = printed.puzzle, views.proving(printed.puzzle.view), Faults(printed, page_height=size[1])
    upright, at = (size[::-1], printed.at.moved(0, size[0])) if printed.sideways else (size, printed.at)
    tones = Tones(picture, upright, at, method.area(puzzle.mesh), IN_AN_ANSWER if printed.answer else method.tones)
    routes = [solution(one) if printed.answer else [] for one in puzzle.by_pair]
    inked = check_tokens(printed, list(chain(*routes)), tones, faults)
    method.check(printed, routes[0], tones, inked, faults)
    for rule, spot in _marker_faults(printed.signposts, picture, size):
        faults.add(rule, [complex(*printed.at.inverse.point((spot.real, spot.imag)))])
    return faults


def _marker_faults(posts: Sequence[Signpost], page: Image.Image, size: Point) -> Iterator[tuple[str, complex]]:
    """Each rule that a marker breaks, and where on the page."""
    shafts = [[on_cubic(post.shaft, n / _SHAFT_STEPS) for n in range(_SHAFT_STEPS + 1)] for post in posts]
    for number, post in enumerate(posts):
        area = Box.around([*post.shaft, post.tip, *post.box.corners]).inset(-2 * post.head)
        tones, shaft = Tones(page, size, Transform(), area, ANY_INK), [complex(*p) for p in shafts[number]]
        if missed := [p for p in shaft if not tones.near(p, post.head / 8, WALL)]:
            yield "marker-missing", missed[0]
        if inked := _crossings(post, shaft, tones):
            yield "marker-crossed", inked[0]
        if post.word and not (word := _ink_in(post.word, page, size)):
            yield "word-astray", complex(*post.word.center)
        elif post.word and word:  # it must be near its own marker, and not much nearer to another
            parts = ([one.box, *(Box.at(p, 0) for p in line)] for one, line in zip(posts, shafts))
            gaps = [min(map(word.gap_to, boxes)) for boxes in parts]
            if gaps[number] > min(_NEAR_WORD * post.word.height, min(gaps) + post.head):
                yield "word-astray", complex(*post.word.center)


def _dotted(line: list[complex]) -> Iterator[complex]:
    """Points along a line, so close together that no hairline can pass between them."""
    for p, q in pairwise(line):
        count = 1 + int(3 * abs(q - p))
        yield from (p + (q - p) * n / count for n in range(count))


def _crossings(post: Signpost, shaft: list[complex], tones: Tones) -> list[complex]:
    """Where there is ink on the paper that must be bare beside an arrow and round its sign."""
    tip, head, ring = complex(*post.tip), post.head, post.box.inset(-_ROUND_SYMBOL)
    back = min(shaft[0], shaft[-1], key=lambda end: abs(end - tip)) - tip
    back = back * head / abs(back)  # from the tip to the base of the head

    def is_own(p: complex) -> bool:
        place = (p - tip) / back  # along the head from its tip, and aside
        in_head = -_CLEAR < place.real < 1 + _CLEAR and abs(place.imag) < _HEAD * place.real + 0.9 * _CLEAR
        return in_head or min(abs(p - own) for own in shaft) < (_SHAFT + 0.8 * _CLEAR) * head

    paper: list[complex] = []
    for side in (1j, -1j):
        paper += _dotted([tip + back * (along + side * (_HEAD * along + _CLEAR)) for along in (_NEAR_TIP, 1 + _CLEAR)])
        aside = side * (_SHAFT + _CLEAR) * head
        paper += _dotted([p + (q - p) * aside / abs(q - p) for p, q in pairwise(shaft) if p != q])
    paper = [p for p in paper if not (ring.left < p.real < ring.right and ring.bottom < p.imag < ring.top)]
    paper += _dotted([complex(*corner) for corner in (*ring.corners, ring.corners[0])]) if post.box.width else ()
    bare = set(tones.not_wall(paper))
    return [p for n, p in enumerate(paper) if n not in bare and not is_own(p)]


def _ink_in(box: Box, page: Image.Image, size: Point) -> Box | None:
    """The bounds of what is printed in a box."""
    scale, from_top = page.width / size[0], (box.left, size[1] - box.top, box.right, size[1] - box.bottom)
    left, top, right, bottom = (round(scale * n) for n in from_top)
    is_on_page = min(left, top) >= 0 and right <= page.width and bottom <= page.height
    if not (found := is_on_page and page.crop((left, top, right, bottom)).point(ANY_INK).getbbox()):
        return None
    x0, y0, x1, y1 = (n / scale for n in found)
    return Box(box.left + x0, box.top - y1, box.left + x1, box.top - y0)
