"""The proof in ink: holds the pixels of a finished page against the mazes that belong on it.

Each view proves its own walls and ways. What all views have is proved here: markers, tokens and arrows.
"""

from cmath import pi, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, groupby, pairwise
from math import ceil, sqrt

from PIL import Image

from bookbuilder import views
from bookbuilder.base.geometry import INCH, Box, Point, Transform
from bookbuilder.base.lines import on_cubic, point_along
from bookbuilder.catalog.cutting import PAST_SEAM
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.printed import Faults, Printed, Signpost, center, halfway, middle
from bookbuilder.proof.ink.tones import ANY_INK, IN_AN_ANSWER, PAPER, WALL, Disc, Tones
from bookbuilder.proof.reading.document import OpenPdf
from bookbuilder.puzzles.kinds import KINDS, numbered_cells, solution
from bookbuilder.puzzles.puzzle import Puzzle, Token
from bookbuilder.puzzles.roles import PICTURED

_LEAST_DPI = 150  # the thinnest wall is then a pixel and a half
_TOKEN_DPI = 200  # for the thread of paper between a token and a line
_PIXELS_ACROSS = 14  # the narrowest way
_MOST_PIXELS = 80e6  # more than any page that the builder makes; one from elsewhere may be huge

# For markers.
_SHAFT_STEPS = 24
# In lengths of an arrow's head: half its width and half the shaft's, and how far from those there must be paper.
_HEAD, _SHAFT, _CLEAR = 0.56, 0.12, 0.22
_NEAR_TIP = 0.4  # of the head; that part may be as near the wall as an opening is narrow
_NEAR_WORD = 1.5  # times the height of its line: the most paper between a word and its arrow or picture
_ROUND_SYMBOL = 1.2  # points

# For tokens and arrows.
_RAYS = [rect(1, 2 * pi * n / 24) for n in range(24)]
# Of the way from a cell's center to its nearest wall.
_REACH = 0.97  # a token keeps within it
_HEART = 0.55  # any token but a picture has ink within it
_AMID_CURVES = 0.72  # and so has a picture within this, where walls that flow may cut into its cell
_IN_RING = 0.84  # or within this on a pad, where a ring may lie round it
_SHARES = [n / 8 for n in range(9)]  # along each side, to find the nearest
_CUTS = (0, 0.12, 0.2, 0.28, 0.36)  # how far a line may cut a corner, of the way to the middle between its two doors
# An arrow is no longer than either of these.
_OF_OPENING = 1.2  # times the narrowest
_OF_STEP = 0.68  # of the way between two centers
# Of an arrow's length, from its middle.
_TO_HEAD = 0.08  # forward, to where its head is near its widest
_TO_TAIL = 0.3  # back, to where its shaft is whole
_ROUND_ARROW = 0.6  # as far as its ink may lie
_WIDER = 1.4  # a head is so many times as wide as its shaft
_SHUT = 0.94  # ink across so much of an opening is no arrow but a wall
_PAPER = bytes([PAPER])


def prove(doc: OpenPdf, printed: Iterable[Printed]) -> list[Finding]:
    """The findings for those mazes, in page order."""
    findings: list[Finding] = []
    for page, group in groupby(sorted(printed, key=lambda one: one.page), lambda one: one.page):
        mazes = list(group)
        zoom, cutting = mazes[0].zoom, mazes[0].cutting
        inches = [side / INCH for side in cutting.poster[2:]] if cutting else doc.sheets[page].size
        width, height = (side / zoom for side in inches)  # an enlarged page is read at the size it was laid out in
        dpi = min(max(_LEAST_DPI, *map(_dpi, mazes)), sqrt(_MOST_PIXELS / (width * height)))
        # Unsmoothed, so that the grey fringe of a wall is never taken for a route.
        if cutting:
            pieces = {n: (one.on_sheet, one.on_poster) for n, one in enumerate(cutting.pieces, page) if n <= len(doc)}
            # No pixel on a seam may reach the marks beside it.
            picture = doc.joined(pieces, cutting.poster, max(dpi / zoom, 1.1 * INCH / PAST_SEAM))
        else:
            picture = doc.render(page, dpi / zoom, smooth=False)
        turned = picture.transpose(Image.Transpose.ROTATE_270) if any(one.sideways for one in mazes) else picture
        for one in mazes:
            findings += _faults(one, turned if one.sideways else picture, (width * INCH, height * INCH)).findings()
    return findings


def _dpi(printed: Printed) -> float:
    mesh = printed.puzzle.mesh
    inside = 2 * abs(middle(mesh, 0) - center(mesh, 0))  # a triangle is much narrower inside than at its openings
    narrowest = mesh.road if printed.as_roads else min(mesh.narrowest, max(inside, UNIT / 4))
    dpi = _PIXELS_ACROSS * INCH / (narrowest * printed.at.scale)
    has_tokens = printed.has_tokens and (printed.puzzle.tokens or printed.puzzle.arrows)
    return max(2 * dpi, _TOKEN_DPI) if has_tokens else dpi


def _faults(printed: Printed, picture: Image.Image, size: Point) -> Faults:
    """The faults of one maze. `size` is the page's, and the picture of it stands the same way up as the maze."""
    puzzle, method, faults = printed.puzzle, views.proving(printed.puzzle.view), Faults(printed, page_height=size[1])
    upright, at = (size[::-1], printed.at.moved(0, size[0])) if printed.sideways else (size, printed.at)
    tones = Tones(picture, upright, at, method.area(puzzle.mesh), IN_AN_ANSWER if printed.answer else method.tones)
    routes = [solution(one) if printed.answer else [] for one in puzzle.by_pair]
    inked = _check_tokens(printed, list(chain(*routes)), tones, faults)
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


def _check_tokens(printed: Printed, route: list[int], tones: Tones, faults: Faults) -> list[Disc]:
    """Notes each fault, and returns the places where such ink belongs in the way. `route` is empty for a puzzle."""
    puzzle = printed.puzzle
    if not (printed.has_tokens and (puzzle.tokens or puzzle.arrows)):
        return []
    ink = _TokenInk(puzzle, printed.as_roads, tones)
    discs, arrows = list(map(ink.space, puzzle.tokens)), list(map(ink.place, puzzle.arrows))
    for token, space in zip(puzzle.tokens, discs):
        if not ink.is_there(token, space):
            faults.add("token-missing", [space.middle])
    for spot, run in arrows:
        if rule := ink.arrow_fault(spot, run):
            faults.add(rule, [spot])
    discs += [more for disc in discs for more in ink.beside(disc)]
    discs += (Disc(spot, _ROUND_ARROW * abs(run)) for spot, run in arrows)
    return discs + [Disc(center(puzzle.mesh, cell), ink.opening / 2) for cell in numbered_cells(puzzle, route)]


class _TokenInk:
    """Finds each token in its cell and each arrow in its door, from the mesh alone.

    A token is an island: ink with paper between it and the edge of its cell. A wall or a route's line runs on to that
    edge, and so never passes for one.
    """

    def __init__(self, puzzle: Puzzle, as_roads: bool, tones: Tones) -> None:
        self.puzzle, self.mesh, self.as_roads, self.tones = puzzle, puzzle.mesh, as_roads, tones
        self.pad_radius = views.proving(puzzle.view).pad_radius
        self.opening = self.mesh.road if as_roads else self.mesh.narrowest

    def space(self, token: Token) -> Disc:
        """The disc that a token may take up."""
        mesh, hub = self.mesh, center(self.mesh, token.cell)
        if self.pad_radius or self.as_roads:
            return Disc(hub, _REACH * (self.pad_radius(mesh, token) if self.pad_radius else mesh.road / 2))
        sides = map(mesh.sides.__getitem__, mesh.sides_round[token.cell])
        rim = (complex(*point_along(a, b, curve, share)) for a, b, _, _, curve in sides for share in _SHARES)
        return Disc(hub, _REACH * min(abs(p - hub) for p in rim))

    def beside(self, space: Disc) -> list[Disc]:
        """The further discs that a word may take up in a wide cell."""
        spare = (self.mesh.stretch - 1) * UNIT / 2 * (not self.as_roads)
        steps = ceil(spare / space.radius)
        return [
            Disc(space.middle + way * spare * (n + 1) / steps, space.radius) for n in range(steps) for way in (1, -1)
        ]

    def _door(self, cell: int, other: int) -> complex:
        side = self.mesh.side_between[cell, other]
        is_halfway = self.as_roads and not self.pad_radius and side not in self.mesh.crooked
        return halfway(self.mesh, cell, other) if is_halfway else middle(self.mesh, side)

    def _is_run_through(self, cell: int, space: Disc) -> bool:
        """Whether a line runs from one of a cell's doors to another. It need not pass the center."""
        mesh, hub = self.mesh, space.middle
        others = (other for other in mesh.neighbours[cell] if self.puzzle.maze.doors[mesh.side_between[cell, other]])
        doors = [hub + (way := self._door(cell, other) - hub) * space.radius / abs(way) for other in others]
        lines = (
            [a, (a + hub) / 2, hub + ((a + b) / 2 - hub) * cut, (b + hub) / 2, b]
            for a, b in combinations(doors, 2)
            for cut in _CUTS
        )
        return any(PAPER not in self.tones.along(line) for line in lines)

    def is_there(self, token: Token, space: Disc) -> bool:
        hub, radius = space
        is_flowing = not (self.as_roads or self.mesh.flow == "never")
        of_picture = _IN_RING if self.pad_radius else _AMID_CURVES if is_flowing else _REACH
        heart = _HEART if token.text and KINDS[self.puzzle.kind].look(self.puzzle) != PICTURED else of_picture
        rays = [self.tones.line(hub, hub + way * radius) for way in _RAYS]
        # Without the wall or the line at its far end, a ray's last ink is the token's.
        inner = (ray[: max(ray.rfind(_PAPER), 0)][: round(heart * len(ray))] for ray in rays)
        shut = (way for way, ray in zip(_RAYS, rays) if PAPER not in ray)  # but a square has room in its corners
        corners = (hub + way * radius / max(abs(way.real), abs(way.imag)) for way in shut)
        has_ink = any(part.strip(_PAPER) for part in inner)
        is_island = all(PAPER in self.tones.line(hub, corner) for corner in corners)
        return has_ink and is_island and not self._is_run_through(token.cell, space)

    def place(self, arrow: Passage) -> tuple[complex, complex]:
        """The middle of an arrow, and the way from its tail to its tip."""
        mesh, (tail, head) = self.mesh, arrow
        step, side = center(mesh, head) - center(mesh, tail), mesh.side_between[arrow]
        ahead = step / abs(step) if self.as_roads else complex(*mesh.normal(side))
        ahead *= 1 if (step / ahead).real > 0 else -1
        return self._door(tail, head), ahead * min(_OF_OPENING * self.opening, _OF_STEP * abs(step))

    def _width(self, p: complex, run: complex) -> float:
        """The width of the ink that lies across that point, as a share of the opening."""
        aside = 1j * run / abs(run) * self.opening / 2
        halves = [self.tones.line(p, p + way) for way in (aside, -aside)]
        return sum((half + _PAPER).index(_PAPER) / len(half) for half in halves) / 2

    def arrow_fault(self, spot: complex, run: complex) -> str:
        """The rule that an arrow's ink breaks. Empty if it breaks none."""
        if self._width(spot, run) > _SHUT:
            return "passage-blocked"
        shares = (_TO_HEAD, -_TO_TAIL, -_TO_HEAD, _TO_TAIL)
        head, shaft, turned_head, turned_shaft = (self._width(spot + run * share, run) for share in shares)
        if shaft and head > _WIDER * min(shaft, turned_head) and head > turned_head:
            return ""
        return "arrow-turned" if turned_shaft and turned_head > _WIDER * min(turned_shaft, head) else "token-missing"
