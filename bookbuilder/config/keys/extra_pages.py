"""The pages that a config lists under front, back, before and after."""

from functools import partial
from typing import NamedTuple

from bookbuilder.art.pictures import OwnImage
from bookbuilder.base.errors import Refusal, UnknownName
from bookbuilder.base.words import each, keyed, one_of, says_no, text
from bookbuilder.config.keys.assets import Assets

PAGES = (
    "title", "copyright", "belongs-to", "how-to-solve", "contents", "tracker", "certificate",
    "draw-your-own", "notes", "blank",
)  # fmt: skip
_PAGE_NAMES = {
    "title page": "title", "this book belongs to": "belongs-to", "how to": "how-to-solve", "toc": "contents",
    "table of contents": "contents", "progress": "tracker", "progress tracker": "tracker",
}  # fmt: skip
_LONGEST_DEDICATION = 200  # characters


class ExtraPage(NamedTuple):
    kind: str  # one of PAGES, or "text" or "image"
    title: str = ""
    text: str = ""
    image: OwnImage | None = None
    dedicates: bool = False  # it is the book's `dedication`, however long

    @property
    def is_dedication(self) -> bool:
        return self.dedicates or (self.kind == "text" and not self.title and len(self.text) < _LONGEST_DEDICATION)


def _page(assets: Assets, value: object) -> ExtraPage:
    if not isinstance(value, dict):
        try:
            return ExtraPage(one_of("page", PAGES, _PAGE_NAMES)(value))
        except UnknownName:
            assets.refuse_if_image(value, "{{image: {}}}")
            raise
    found = keyed(value, {"title": text, "text": text, "image": assets.image})
    if isinstance(image := found.get("image"), OwnImage) and len(found) == 1:
        return ExtraPage("image", image=image)
    if image or not found:
        remedy = "Write {title: ..., text: ...} or {image: ...}."
        raise Refusal("a page of your own is either text or an image", remedy)
    texts = {name: typed for name, typed in found.items() if isinstance(typed, str)}
    return ExtraPage("text", texts.get("title", ""), texts.get("text", ""))


def extra_pages(assets: Assets, value: object) -> tuple[ExtraPage, ...]:
    return () if says_no(value) else each(value, partial(_page, assets))
