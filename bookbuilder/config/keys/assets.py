"""Values that may name the user's files: shapes, pictures, frames and fonts."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from hashlib import file_digest
from pathlib import Path

from bookbuilder.art import emoji
from bookbuilder.art.figures import FIGURES
from bookbuilder.art.own import OwnImage
from bookbuilder.art.shapes import INVERTED, Shape
from bookbuilder.base import limits
from bookbuilder.base.errors import Key, Refusal, UnknownName
from bookbuilder.base.typed import key_of
from bookbuilder.base.words import (
    flag,
    in_turn,
    keyed,
    one_of,
    quoted,
    says_no,
    single,
    squashed,
    suggestion,
    text,
)
from bookbuilder.catalog.pictures import OUR_FIGURES, SETS
from bookbuilder.config.keys.pictures import Pair, Picture, Wish, pair_of, picture_set
from bookbuilder.config.reading.quoting import in_braces
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.files import own_font

_FILE_LIKE = re.compile(r"[/\\]|\.\w{3,4}$")


@dataclass
class Assets:
    """Reads values against a config's folder, and keeps the files that they name."""

    folder: Path
    named: dict[Path, Key] = field(default_factory=dict)
    _digests: dict[Path, str] = field(default_factory=dict)

    def file(self, value: object) -> Path:
        typed = single(value)
        path = self.folder / typed.replace("\\", "/")
        try:
            self.named.setdefault(path := path.resolve(), key_of(value))
            size = path.stat().st_size if path.is_file() else None
            if size is not None:
                path.open("rb").close()
        except (OSError, ValueError, RuntimeError):
            size = None
        if size is None:
            start = "the current folder" if self.folder == Path() else "the folder that the config is in"
            remedy = f"Check its name and ending. Its path starts from {start}."
            raise Refusal(f"cannot find or open the file {quoted(typed)}", remedy)
        if size > limits.ART_BYTES:
            raise Refusal(f"{path.name} is over the limit of {limits.ART_BYTES:,} bytes", "Save a smaller copy.")
        return path

    def _digest(self, path: Path) -> str:
        if path not in self._digests:
            with path.open("rb") as stream:
                self._digests[path] = file_digest(stream, "sha256").hexdigest()[:16]
        return self._digests[path]

    def image(self, value: object) -> OwnImage:
        from bookbuilder.art.images import upright_size

        path = self.file(value)
        upright_size(OwnImage(path, self._digest(path)))
        return OwnImage(path, self._digest(path), key_of(value))

    def frame(self, value: object) -> OwnImage | None:
        value = value["image"] if isinstance(value, dict) and [*value] == ["image"] else value
        if not (says_no(value) or _FILE_LIKE.search(single(value))):
            cause = f"{quoted(single(value))} is not the name of an image file"
            raise Refusal(cause, "A frame is your own border or background. Write, for example: frame: border.png")
        return None if says_no(value) else self.image(value)

    def font(self, value: object) -> Path:
        own_font(path := self.file(value))
        return path

    def _shape_font(self, value: object) -> Path:
        if own_font(path := self.file(value)).is_ruled:
            cause = f"{path.name} draws writing lines through its letters, so they cannot hold a maze"
            raise Refusal(cause, "Use the font's version without lines, or leave the font out.")
        return path

    def _image_shape(self, value: object) -> Shape:
        image = self.image(value)
        return Shape("image", image.digest, image, image.key)

    def _shape_in_braces(self, value: dict[str, object]) -> Shape:
        parsers: dict[str, Callable[[object], object]] = {
            "text": _text_shape,
            "font": self._shape_font,
            "image": self._image_shape,
            "invert": flag,
        }
        # A config's every `font` is read as `fonts`.
        found = keyed({"font" if key == "fonts" else key: item for key, item in value.items()}, parsers)
        shapes = [shape for shape in found.values() if isinstance(shape, Shape)]
        if len(shapes) != 1:
            raise Refusal("a shape is either text or an image", "Write {text: B} or {image: cat.png}.")
        for option, kind in (("font", "text"), ("invert", "image")):
            if option in found and kind not in found:
                raise Refusal(f"{option} goes only with {kind}", "Remove it.", (option,))
        if isinstance(font := found.get("font"), Path):
            return replace(shapes[0], variation=self._digest(font), font=font)
        return replace(shapes[0], variation=INVERTED) if found.get("invert") else shapes[0]

    def shape(self, value: object) -> Shape | None:
        if isinstance(value, dict):
            return self._shape_in_braces(value)
        typed = text(value)
        name = {"circle": "disc", "disk": "disc"}.get(squashed(typed), squashed(typed))
        if says_no(typed):
            return None
        if _FILE_LIKE.search(typed):
            return self._image_shape(value)
        if name in FIGURES:
            return Shape("figure", name)
        if typed.isdecimal() or (len(clusters(typed)) == 1 and typed[0].isalnum()):
            return _text_shape(typed)
        if drawing := emoji.find(typed):
            return Shape("emoji", drawing, typed=str(typed))
        word = in_braces(typed[: limits.SHAPE_CHARACTERS])
        remedy = f"For a word, write {{text: {word}}}. {suggestion(typed, [*FIGURES, *emoji.names()], 'shapes')}"
        raise UnknownName(f"unknown shape {quoted(typed)}", remedy)

    def picture(self, value: object) -> Picture:
        typed = single(value)
        if _FILE_LIKE.search(typed):
            return self.image(value)
        if drawing := emoji.find(typed):
            return drawing
        if squashed(typed) in OUR_FIGURES:
            return squashed(typed)
        raise UnknownName(
            f"unknown picture {quoted(typed)}", suggestion(typed, [*emoji.names(), *OUR_FIGURES], "pictures")
        )

    def _pairs(self, value: object) -> tuple[Pair | Wish | None, ...]:
        if says_no(value):
            return (None,)
        if not isinstance(value, dict):
            return picture_set(one_of("set of pictures", SETS)(value))
        parsers: dict[str, Callable[[object], Picture]] = {"start": self.picture, "finish": self.picture, "task": text}
        found = keyed(value, parsers)
        if not found:
            remedy = "Write, for example: {start: ghost, finish: candy}"
            raise Refusal("pictures need a start, a finish or a task", remedy)
        start, finish = found.get("start"), found.get("finish")
        task = typed if isinstance(typed := found.get("task"), str) else ""
        if not (start and finish):
            return (Wish(start, finish, task),)
        return (pair_of(start, finish)._replace(task=task),)

    def pictures(self, value: object) -> tuple[Pair | Wish | None, ...]:
        """A list's sets take turns, and each goes through its own pairs."""
        sets = in_turn(value, self._pairs)
        return tuple(pairs[turn % len(pairs)] for turn in range(max(map(len, sets))) for pairs in sets)


def _text_shape(value: object) -> Shape:
    typed = " ".join(text(value).split())
    if not 0 < len(typed) <= limits.SHAPE_CHARACTERS:
        raise Refusal(
            f"a shape's text has 1 to {limits.SHAPE_CHARACTERS} characters", "Use a letter, a number or a name."
        )
    return Shape("text", typed, key=key_of(value))
