"""The proof in ink: holds the pixels of a finished page against the mazes that belong on it."""

from collections.abc import Iterable
from itertools import groupby
from math import sqrt

from PIL import Image

from bookbuilder import views
from bookbuilder.base.geometry import INCH, Point
from bookbuilder.mesh.cells import UNIT
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.faults import Faults
from bookbuilder.proof.ink.markers import marker_faults, stray_words
from bookbuilder.proof.ink.places import center, middle
from bookbuilder.proof.ink.printed import Printed
from bookbuilder.proof.ink.tokens import check_tokens
from bookbuilder.proof.ink.tones import IN_AN_ANSWER, Tones
from bookbuilder.proof.reading.document import OpenPdf
from bookbuilder.puzzles.kinds import solution

_LEAST_DPI = 150  # the thinnest wall is then a pixel and a half
_TOKEN_DPI = 200  # for the thread of paper between a token and a line
_PIXELS_ACROSS = 14  # the narrowest way
_MOST_PIXELS = 80e6  # more than any page that the builder makes; one from elsewhere may be huge


def prove(doc: OpenPdf, printed: Iterable[Printed]) -> list[Finding]:
    """Findings in page order."""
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
    # A triangle is much narrower inside than at its openings.
    inside = 2 * abs(middle(mesh, 0) - center(mesh, 0))
    narrowest = mesh.road if printed.as_roads else min(mesh.narrowest, max(inside, UNIT / 4))
    dpi = _PIXELS_ACROSS * INCH / (narrowest * printed.at.scale)
    return max(2 * dpi, _TOKEN_DPI) if printed.puzzle.tokens or printed.puzzle.arrows else dpi


def _faults(printed: Printed, picture: Image.Image, size: Point) -> Faults:
    """`size` is the page's. The picture of it stands the same way up as the maze."""
    faults, tones = Faults(printed, page_height=size[1]), _tones_under(printed, picture, size)
    route = solution(printed.puzzle) if printed.answer else []
    inked = check_tokens(printed, route, tones, faults)
    views.proving(printed.puzzle.view).check(printed, route, tones, inked, faults)
    for post in printed.signposts:
        for rule, spot in marker_faults(post, picture, size):
            faults.add(rule, [complex(*printed.at.inverse.point(spot))])
    strays = stray_words(printed.signposts, picture, size)
    faults.add("word-astray", (complex(*printed.at.inverse.point(spot)) for spot in strays))
    return faults


def _tones_under(printed: Printed, picture: Image.Image, size: Point) -> Tones:
    method, at = views.proving(printed.puzzle.view), printed.at
    if printed.sideways:
        size, at = size[::-1], at.moved(0, size[0])
    return Tones(picture, size, at, method.area(printed.puzzle.mesh), IN_AN_ANSWER if printed.answer else method.tones)
