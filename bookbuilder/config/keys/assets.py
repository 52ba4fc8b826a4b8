"""Values that may name the user's files: shapes, the pictures at a maze's ends, frames, fonts and extra pages."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from bookbuilder.art import cast, emoji
from bookbuilder.art.drawings.parts import CAST
from bookbuilder.art.subjects import GEOMETRIC_SHAPES, INVERTED, OwnImage, Shape
from bookbuilder.base import limits, words
from bookbuilder.base.errors import Key, Refusal, UnknownName, key_of
from bookbuilder.base.files import OwnFile, likely_file
from bookbuilder.base.words import flag, quoted, says_no, single, squashed, suggestion, text
from bookbuilder.catalog.fonts import FONT_NAMES, named_font
from bookbuilder.catalog.named import picture_name
from bookbuilder.catalog.pictures import SETS, SPARE_PAIRS, Names, task_key
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.person import person
from bookbuilder.config.keys.values import known_name
from bookbuilder.config.syntax import in_braces
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.own_fonts import own_font

PAGES = (
    "title", "copyright", "belongs-to", "how-to-solve", "contents", "tracker", "certificate",
    "draw-your-own", "notes", "blank",
)  # fmt: skip
_LONGEST_DEDICATION = 200  # characters
_FILE_LIKE = re.compile(r"[/\\]|\.\w{3,4}$")
_FONT_FILE_LIKE = re.compile(r"[/\\]|\.\w{3,5}$")
IMAGES = (".png", ".jpg", ".jpeg", ".svg", ".heic", ".heif", ".webp", ".gif", ".tif", ".tiff")
FONTS = (".ttf", ".otf", ".woff", ".woff2", ".ttc", ".otc")
_TEXTS = (".yaml", ".yml", ".txt")
Picture = str | OwnImage
"""An emoji, the name of one of our own cast or of a person in a look, or an image file."""


class Pair(NamedTuple):
    start: Picture
    finish: Picture
    phrase: str = "task"  # the built-in phrase that sets the task
    task: str = ""  # or the user's own words


class PartialPair(NamedTuple):
    """Part of a pair. A maze keeps its usual pictures for the rest."""

    start: Picture | None
    finish: Picture | None
    task: str


class ExtraPage(NamedTuple):
    """A page that a config lists under front, back, before or after."""

    kind: str  # one of PAGES, or "text" or "image"
    title: str = ""
    text: str = ""
    image: OwnImage | None = None
    dedicates: bool = False  # it is the book's `dedication`, however long
    caption: str = ""  # of its image

    @property
    def is_dedication(self) -> bool:
        return self.dedicates or (self.kind == "text" and not self.title and len(self.text) < _LONGEST_DEDICATION)


def name_of(picture: Picture) -> str:
    """A name that a config can give a built-in picture, or else the name of its file."""
    return picture_name(picture) if isinstance(picture, str) else picture.path.name


def named_pairs(names: Iterable[Names]) -> tuple[Pair, ...]:
    return tuple(Pair(cast.named(start), cast.named(end), task_key(start, end)) for start, end in dict.fromkeys(names))


@cache
def known_pairs() -> tuple[Pair, ...]:
    """Returns the built-in pairs, each of which has a task of its own."""
    return named_pairs(chain(*SETS.values(), *(scene(name).all_pairs for name in SCENES)))


def pair_of(start: Picture, finish: Picture) -> Pair:
    """Two pictures, with their task if they are a built-in pair. A person keeps it in any look."""
    kinds = cast.kind_of(start), cast.kind_of(finish)
    with_tasks = (*known_pairs(), *named_pairs(SPARE_PAIRS))
    return Pair(start, finish, next((pair.phrase for pair in with_tasks if pair[:2] == kinds), "task"))


def _is_named(picture: Picture, text: str) -> bool:
    """Whether a text has an English name of a picture, or the name of its file."""
    if isinstance(picture, OwnImage):
        names = [picture.path.stem]
    else:
        names = [name for name, drawing in emoji.names().items() if picture in (name, drawing)] or [name_of(picture)]
    said = words.words_with_singulars(text)
    return any(re.split(r"[\W_]+", name.casefold())[-1] in said for name in names)


def laid_over(own: Pair | PartialPair | None, usual: Pair | PartialPair | None) -> Pair | PartialPair | None:
    """Returns a single maze's pictures over its chapter's. The chapter's task stays, unless it names one that goes."""
    if not (own and usual):
        return own
    gone = (old for old, new in zip(usual[:2], own[:2]) if new and new != old)
    task = own.task or (
        "" if any(_is_named(old, usual.task) for old in gone if isinstance(old, Picture)) else usual.task
    )
    if usual in known_pairs() and not task:  # half of a built-in pair would be left with no task
        return own
    start, finish = own.start or usual.start, own.finish or usual.finish
    return pair_of(start, finish)._replace(task=task) if start and finish else PartialPair(start, finish, task)


@cache
def picture_set(name: str) -> tuple[Pair, ...]:
    return named_pairs(SETS[name])


@dataclass
class Assets:
    """Reads values against a config's folder, and keeps the files that they name."""

    folder: Path
    named: dict[Path, Key] = field(default_factory=dict)
    _files: dict[Path, OwnFile] = field(default_factory=dict)  # a config sees one version of each

    def likely(self, typed: str, endings: tuple[str, ...] = _TEXTS) -> str:
        """Returns the name of a file with one of those endings that was probably meant, if there is one."""
        return likely_file(self.folder, typed.strip().replace("\\", "/"), endings)

    def refuse_if_image(self, value: object, form: str = "{}") -> None:
        """Refuses an unknown word that is an image's name without its ending. `form` shows how to type it."""
        if meant := self.likely(typed := single(value), IMAGES):
            raise Refusal(f"cannot find or open the file {quoted(typed)}", f"Did you mean {form.format(meant)}?")

    def built_in(self, what: str, names: Iterable[str], value: object, form: str) -> str:
        """Parses one of some names, under a key that also takes an image, typed as `form` shows."""
        try:
            return known_name(what, names)(value)
        except UnknownName:
            self.refuse_if_image(value, form)
            raise

    def file(self, value: object, endings: tuple[str, ...] = _TEXTS) -> Path:
        """Returns the path of a file that can be read. `endings` serve only to suggest another."""
        typed = single(value)
        path, size = self.folder / typed.replace("\\", "/"), None
        with suppress(OSError, ValueError, RuntimeError):
            self.named.setdefault(path := path.resolve(), key_of(value))
            if path.is_file():
                path.open("rb").close()
                size = path.stat().st_size
        if size is None:
            start = "the current folder" if self.folder == Path() else "the folder that the config is in"
            remedy = f"Check its name and ending. Its path starts from {start}."
            if meant := self.likely(typed, endings):
                remedy = f"Did you mean {meant}?"
            raise Refusal(f"cannot find or open the file {quoted(typed)}", remedy)
        if size > limits.ART_BYTES:
            raise Refusal(f"{path.name} is over the limit of {limits.ART_BYTES:,} bytes", "Save a smaller copy.")
        return path

    def _own(self, value: object, endings: tuple[str, ...]) -> OwnFile:
        if (path := self.file(value, endings)) not in self._files:
            self._files[path] = OwnFile(path)
        return self._files[path]

    def _image(self, value: object) -> OwnImage:
        from bookbuilder.art.images import upright_size

        file = self._own(value, IMAGES)
        upright_size(image := OwnImage(file.path, file.digest))
        return replace(image, key=key_of(value))

    def image(self, value: object) -> OwnImage:
        from bookbuilder.art.images import color_fault

        if fault := color_fault(image := self._image(value)):
            raise fault
        return image

    def frame(self, value: object) -> OwnImage | None:
        value = value["image"] if isinstance(value, dict) and [*value] == ["image"] else value
        if not (says_no(value) or _FILE_LIKE.search(single(value))):
            self.refuse_if_image(value)
            cause = f"{quoted(single(value))} is not the name of an image file"
            raise Refusal(cause, "A frame is your own border or background. Write, for example: frame: border.png")
        return None if says_no(value) else self.image(value)

    def font(self, value: object, for_text: bool = False) -> OwnFile:
        """Parses a font's file, or the name of a built-in one."""
        typed = single(value)
        if _FONT_FILE_LIKE.search(typed) or isfile(self.folder / typed):
            own_font(file := self._own(value, FONTS))
            return file
        if found := named_font(typed, for_text):
            return found
        meant = self.likely(typed, FONTS)
        remedy = (
            f"{suggestion(typed, FONT_NAMES, 'fonts')} For any other, put its file beside the config and name that."
        )
        raise UnknownName(f"unknown font {quoted(typed)}", f"Did you mean {meant}?" if meant else remedy)

    def body_font(self, value: object) -> OwnFile:
        return self.font(value, for_text=True)

    def _unruled_font(self, value: object, fault: str) -> OwnFile:
        if own_font(file := self.font(value)).is_ruled:
            cause = f"{file.path.name} draws writing lines through its letters, so they {fault}"
            raise Refusal(cause, "Use the font's version without lines, or leave the font out.")
        return file

    def cover_font(self, value: object) -> OwnFile:
        return self._unruled_font(value, "cannot be a cover's title")

    def _shape_font(self, value: object) -> OwnFile:
        return self._unruled_font(value, "cannot hold a maze")

    def _image_shape(self, value: object) -> Shape:
        image = self._image(value)  # its colors are vetted with a new maze, so that a recorded one still prints
        return Shape("image", image.digest, image, image.key)

    def _shape_in_braces(self, value: dict[str, object]) -> Shape:
        parsers = {"text": _text_shape, "font": self._shape_font, "image": self._image_shape, "invert": flag}
        # Outside the cover, every `font` is read as `fonts`.
        found = words.keyed({"font" if key == "fonts" else key: item for key, item in value.items()}, parsers)
        shapes = [shape for shape in found.values() if isinstance(shape, Shape)]
        if len(shapes) != 1:
            raise Refusal("a shape is either text or an image", "Write {text: B} or {image: cat.png}.")
        for option, kind in (("font", "text"), ("invert", "image")):
            if option in found and kind not in found:
                raise Refusal(f"{option} goes only with {kind}", "Remove it.", (option,))
        if isinstance(font := found.get("font"), OwnFile):
            return replace(shapes[0], variation=font.digest, font=font)
        return replace(shapes[0], variation=INVERTED if found.get("invert") else "", says_invert="invert" in found)

    def shape(self, value: object) -> Shape | None:
        if isinstance(value, dict):
            return self._shape_in_braces(value)
        typed = text(value)
        name = {"circle": "disc", "disk": "disc"}.get(squashed(typed), squashed(typed))
        if says_no(typed):
            return None
        if _FILE_LIKE.search(typed):
            return self._image_shape(value)
        if name in GEOMETRIC_SHAPES:
            return Shape("figure", name)
        if typed.isdecimal() or (len(clusters(typed)) == 1 and typed[0].isalnum()):
            return _text_shape(typed)
        if picture := cast.find(typed):
            return Shape("emoji", picture, typed=str(typed))
        self.refuse_if_image(value)
        word = in_braces(typed[: limits.SHAPE_CHARACTERS])
        nearest = suggestion(typed, [*GEOMETRIC_SHAPES, *CAST, *emoji.names()], "shapes")
        raise UnknownName(f"unknown shape {quoted(typed)}", f"For a word, write {{text: {word}}}. {nearest}")

    def picture(self, value: object) -> Picture:
        if isinstance(value, dict):
            return person(value)
        typed = single(value)
        if _FILE_LIKE.search(typed):
            return self.image(value)
        if found := cast.find(typed):
            return found
        self.refuse_if_image(value)
        remedy = suggestion(typed, [*CAST, *cast.other_names(), *emoji.names()], "pictures")
        raise UnknownName(f"unknown picture {quoted(typed)}", remedy)

    def _pairs(self, value: object) -> tuple[Pair | PartialPair | None, ...]:
        if says_no(value):
            return (None,)
        if not isinstance(value, dict):
            return picture_set(self.built_in("set of pictures", SETS, value, "{{start: {}}}"))
        if not (found := words.keyed(value, {"start": self.picture, "finish": self.picture, "task": text})):
            remedy = "Write, for example: {start: ghost, finish: candy}"
            raise Refusal("pictures need a start, a finish or a task", remedy)
        start, finish, task = found.get("start"), found.get("finish"), found.get("task", "")
        return (pair_of(start, finish)._replace(task=task) if start and finish else PartialPair(start, finish, task),)

    def pictures(self, value: object) -> tuple[Pair | PartialPair | None, ...]:
        """Returns a pair for each maze in turn. A list's sets take turns, and each goes through its own pairs."""
        sets = words.in_turn(value, self._pairs)
        return tuple(pairs[turn % len(pairs)] for turn in range(max(map(len, sets))) for pairs in sets)


def _text_shape(value: object) -> Shape:
    typed = " ".join(text(value).split())
    if not 0 < len(typed) <= limits.SHAPE_CHARACTERS:
        cause = f"a shape's text has 1 to {limits.SHAPE_CHARACTERS} characters"
        raise Refusal(cause, "Use a letter, a number or a name.")
    return Shape("text", typed, key=key_of(value))


def _page(assets: Assets, value: object) -> ExtraPage:
    if not isinstance(value, dict):
        return ExtraPage(assets.built_in("page", PAGES, value, "{{image: {}}}"))
    found = words.keyed(value, {"title": text, "text": text, "image": assets.image, "caption": text})
    if not found or not any(found.keys() <= keys for keys in ({"title", "text"}, {"image", "caption"})):
        remedy = "Write {title: ..., text: ...} or {image: ..., caption: ...}."
        raise Refusal("a page of your own is either text or an image", remedy)
    if "caption" in found and "image" not in found:
        raise Refusal("this caption has no image", "Write {image: ..., caption: ...}.", ("caption",))
    return ExtraPage("image" if "image" in found else "text", **found)


def extra_pages(assets: Assets, value: object) -> tuple[ExtraPage, ...]:
    return () if says_no(value) else words.each(value, partial(_page, assets))
