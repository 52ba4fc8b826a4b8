"""Saves a change of a config's text, so that nothing that was saved elsewhere meanwhile is overwritten."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from bookbuilder.base import files, limits
from bookbuilder.base.errors import BadInput
from bookbuilder.config.editing import value_at
from bookbuilder.config.load import config_bytes, decoded_config
from bookbuilder.config.reader import read
from bookbuilder.studio.words import refusal

_Splice = tuple[int, int, str]  # the first line of a run, the line after it, and what takes its place
_BYTE_ORDER_MARKS = {b"\xef\xbb\xbf": "utf_8", b"\xff\xfe": "utf_16_le", b"\xfe\xff": "utf_16_be"}


class StoredConfig(NamedTuple):
    """A config's file as it was read."""

    data: bytes
    text: str
    encoding: str


def stored_config(path: Path) -> StoredConfig:
    """Raises BadInput."""
    data = config_bytes(path)
    return StoredConfig(data, *decoded_config(data, path))


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def _splices(base: list[str], other: list[str]) -> set[_Splice]:
    """Each run of lines that the other text has changed, with what it has in their place."""
    changes = SequenceMatcher(None, base, other, autojunk=False).get_opcodes()
    return {(start, end, "".join(other[first:last])) for how, start, end, first, last in changes if how != "equal"}


def _spliced(lines: list[str], splices: Iterable[_Splice]) -> str:
    lines = list(lines)
    for start, end, new in sorted(splices, reverse=True):
        lines[start:end] = [new]
    return "".join(lines)


def with_line_ends_of(old: str, typed: str) -> str:
    """Gives a text from a browser's box, which has only line feeds, the line ends of the one that was put there."""
    lines, line_end = _lines(old), next((end for end in ("\r\n", "\r") if end in old), "\n")
    in_box = [line.replace("\r\n", "\n").replace("\r", "\n") for line in lines]
    return _spliced(lines, {(a, b, new.replace("\n", line_end)) for a, b, new in _splices(in_box, _lines(typed))})


def _slips(text: str) -> int:
    try:
        return len(read(text, "config")[1])
    except BadInput as error:
        return len(error.problems)


def values_of(text: str) -> dict[str, Any] | None:
    """What a config's text holds, or None if it cannot be read."""
    with suppress(BadInput):
        return found if isinstance(found := value_at(text, ()), dict) else None
    return None


def _chapters(text: str) -> list[str]:
    chapters = (values_of(text) or {}).get("chapters")
    return [json.dumps(one, sort_keys=True) for one in (chapters if isinstance(chapters, list) else [chapters])]


def chapters_moved(old: str, new: str) -> bool:
    """Whether an index may now lead to another chapter: that is so unless at most one chapter was changed."""
    before, after = _chapters(old), _chapters(new)
    return len(before) != len(after) or sum(a != b for a, b in zip(before, after)) > 1


def _lands_in_its_chapter(base: str, ours: str, theirs: str, both: str) -> bool:
    """Whether our change is in the chapter that we made it in. Chapters have equal lines, which can mislead a merge."""
    old, own, others = (Counter(_chapters(text)) for text in (base, ours, theirs))
    if old - own <= others:  # they have left that chapter alone
        return Counter(_chapters(both)) == others - (old - own) + (own - old)
    return not (chapters_moved(base, ours) or chapters_moved(base, theirs))


def merged(base: str, ours: str, theirs: str) -> str:
    """Our change of a text, made to theirs, which came from the same text. Refuses two changes of one line."""
    if theirs == base:
        return ours
    lines = _lines(base)
    splices = sorted(_splices(lines, _lines(ours)) | _splices(lines, _lines(theirs)))
    # Lines that are put in beside a change may belong to what was changed, as a key does to a chapter that has gone.
    if any(b[0] < a[1] or (b[0] == a[1] and (a[0] == a[1] or b[0] == b[1])) for a, b in pairwise(splices)):
        raise refusal("changedElsewhere")
    if _slips(text := _spliced(lines, splices)) > _slips(ours) + _slips(theirs):  # both added one key
        raise refusal("changedElsewhere")
    if not _lands_in_its_chapter(base, ours, theirs, text):
        raise refusal("changedElsewhere")
    return text


def _encoded(text: str, before: StoredConfig, path: Path) -> bytes:
    """The text in its file's encoding, or in UTF-8 if it would not read back from that."""
    marked = ((mark, encoding) for mark, encoding in _BYTE_ORDER_MARKS.items() if before.data.startswith(mark))
    mark, encoding = next(marked, (b"", before.encoding))
    with suppress(UnicodeError, BadInput):
        if decoded_config(data := mark + text.encode(encoding), path).text == text:
            return data
    return text.encode(errors="replace")


def save(path: Path, before: StoredConfig, text: str) -> None:
    """Replaces the whole file at once, unless it has changed since it was read. Raises a Refusal or a BookError."""
    if len(data := _encoded(text, before, path)) > limits.FILE_BYTES:
        raise refusal("tooLong", most=limits.FILE_BYTES)
    decoded_config(data, path)  # what is no plain text could not be opened again, to be undone
    try:
        path.open("r+b").close()  # to replace a file needs no leave to write it
        files.swap(path.resolve(), before.data, data)
    except (OSError, files.ReadOnlyFolder):
        raise refusal("cannotSave", name=path.name) from None
