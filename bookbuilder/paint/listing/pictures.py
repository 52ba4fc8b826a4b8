"""Lays out the pictures for a shop: the lead, two more squares, and a wide header.

They are laid out from left to right, and mirrored for a book that is read the other way.
"""

from typing import NamedTuple

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.listing.claims import Claims
from bookbuilder.paint.listing.lettering import lettering_of
from bookbuilder.paint.listing.places import SheetPlace, fanned, fitted, in_rows, side_by_side, spread
from bookbuilder.plan.plan import Plan

SQUARE, WIDE = Box(0, 0, 2000, 2000), Box(0, 0, 1940, 1200)

_HEADLINE = Box(70, 1740, 1930, 1950)
_UNDER_HEADLINE = Box(70, 60, 1930, 1695)
_FAN, _CALLOUTS, _BADGE = Box(60, 290, 1950, 1715), Box(60, 50, 1940, 255), Box(1490, 275, 1965, 750)

_WIDE_HEADLINE, _WIDE_CALLOUTS = Box(930, 990, 1890, 1150), Box(930, 60, 1890, 215)
_WIDE_COVER, _WIDE_FAN, _WIDE_BADGE = Box(50, 50, 890, 1150), Box(910, 245, 1870, 965), Box(1570, 235, 1910, 575)


class ShopPicture(NamedTuple):
    box: Box
    pattern: list[Mark]  # shows faintly on the table
    sheets: list[tuple[list[Mark], SheetPlace]]  # from the lowest up
    words: list[Mark]


class ShopPainter:
    """Paints one book's pictures, from its cover and pages as marks."""

    def __init__(self, plan: Plan, claims: Claims) -> None:
        self._claims, self._words, self._page = claims, plan.design.words, plan.design.page.box
        self._lettering, self._is_mirrored = lettering_of(plan), plan.design.page.right_to_left

    def _box(self, box: Box, whole: Box) -> Box:
        return box._replace(left=whole.right - box.right, right=whole.right - box.left) if self._is_mirrored else box

    def _picture(
        self, whole: Box, sheets: list[list[Mark]], places: list[SheetPlace], words: list[Mark]
    ) -> ShopPicture:
        """A picture whose sheets are given from the top down."""
        places = [place.mirrored(whole.center[0]) for place in places] if self._is_mirrored else places
        return ShopPicture(whole, self._lettering.table(whole, whole.center), list(zip(sheets, places))[::-1], words)

    def _selling(self, whole: Box, headline: Box, callouts: Box, badge: Box) -> list[Mark]:
        claims, lettering = self._claims, self._lettering
        marks = lettering.headline(claims.headline, self._box(headline, whole))
        marks += lettering.callouts(claims.callouts, self._box(callouts, whole))
        return marks + lettering.badge(claims, self._box(badge, whole))

    def lead(self, front: list[Mark], pages: list[list[Mark]]) -> ShopPicture:
        words = self._selling(SQUARE, _HEADLINE, _CALLOUTS, _BADGE)
        return self._picture(SQUARE, [front, *pages], fanned(self._page, len(pages), _FAN), words)

    def header(self, front: list[Mark], pages: list[list[Mark]]) -> ShopPicture:
        words = self._selling(WIDE, _WIDE_HEADLINE, _WIDE_CALLOUTS, _WIDE_BADGE)
        return self._picture(WIDE, [front, *pages], spread(self._page, len(pages), _WIDE_COVER, _WIDE_FAN), words)

    def _headed(self, heading: str, sheets: list[list[Mark]], places: list[SheetPlace]) -> ShopPicture:
        words = self._lettering.headline(heading, _HEADLINE)
        return self._picture(SQUARE, sheets, fitted(self._page, places, _UNDER_HEADLINE), words)

    def inside(self, pages: list[list[Mark]]) -> ShopPicture:
        pages = pages[:-1] if len(pages) > 3 and len(pages) % 2 else pages  # so that the rows are full
        return self._headed(self._words["listing_inside"], pages, in_rows(self._page, len(pages)))

    def answer(self, unsolved: list[Mark], solved: list[Mark]) -> ShopPicture:
        """A page beside itself solved. Its heading promises answers only if the book has them."""
        heading = self._claims.answers or self._words["cover_headline"]
        return self._headed(heading, [unsolved, solved], side_by_side(self._page))
