"""A pupil's name and level as a list has them, and what of the name is printed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.errors import Key, Place, Refusal
from bookbuilder.base.words import quoted, squashed
from bookbuilder.config.keys import values
from bookbuilder.puzzles.rating import LEVEL_NAMES

_SUFFIX = re.compile(r"(?i),? (?:jr|sr|ii|iii|iv)\b\.?")
_LAST_FIRST = re.compile(r"[^,;\d]+, ([^,;\d]+?)(?: [A-Z]\.?| [a-z']+)*")  # less an initial, or van der
BULLET = re.compile(r"\(?\d{1,3}(?:[.)]+\s*|\s*[-–]\s+|\s+)|[a-z][.)]\s+|[-*–•·◦▪●○■☐✓\uf0b7]\s*")
_REMARK = re.compile(r"\s*[(（\[][^)）\]]*[)）\]]?|\s+[-–—]\s.*|\s*[*†]+$")
_BEFORE_A_LEVEL = re.compile(r"\s*[,;:=]\s*|[- ](?=[a-z]+$)")  # with a capital, Hard could be a surname
_SEVERAL = re.compile(r"[;&]| and | \+ |,.*,|, ?\d")
_A_SLIP = 0.82  # how alike a mistyped level is to its name, at the least
Climb = tuple[float, float]


def is_level(text: str) -> bool:
    """Whether a text is the name of a level. A number is not, since it could as well be an age."""
    if not squashed(text).startswith(LEVEL_NAMES):  # a refusal is slow to word, and a list has many cells
        return False
    with suppress(Refusal):
        return bool(values.difficulty(text)) and not re.search(r"\d", text)
    return False


def is_difficulty(text: str) -> bool:
    """Whether a text could be a level, by its name or its number."""
    with suppress(Refusal):
        return bool(values.difficulty(text))
    return False


def is_meant_as_level(text: str) -> bool:
    """Whether a text is the name of a level, or a slip of the finger away from one. Hardy is a name."""
    return is_level(text) or bool(get_close_matches(text.lower(), LEVEL_NAMES, cutoff=_A_SLIP) and not text.istitle())


class ListedPupil(NamedTuple):
    place: Place
    name: str  # whole, for the name line and the answer key
    first_name: str  # what {name} gives: the whole, where the list does not tell them apart
    identity: str  # what the pupil's mazes hang on, whatever is printed
    level: str = ""
    remark: str = ""  # what stood beside the name, and is not printed
    list_key: Key = ()  # where the config names the file that they are from
    group: str = ""


def without_bullet(typed: str) -> str:
    """Returns an item of a list without the bullet or number that starts it."""
    return typed[found.end() :] if (found := BULLET.match(typed)) else typed


def after_the_comma(name: str) -> str:
    """Returns the first name in one that is written Last, First; or ""."""
    found = _LAST_FIRST.fullmatch(_SUFFIX.sub("", name))
    return found[1] if found else ""


def has_comma(name: str) -> bool:
    """Whether a name has a comma other than the one before Jr."""
    return "," in _SUFFIX.sub("", name)


def is_several(name: str) -> bool:
    """Whether a name seems to be more than one, or to have something else in it."""
    return bool(_SEVERAL.search(_SUFFIX.sub("", name)))


def split_remark(typed: str) -> tuple[str, list[str]]:
    """Parts a name from its remarks: a level, or what is in brackets, after a dash, or in lower case after a comma."""
    name = _REMARK.sub("", typed).strip(" ,;")
    remarks = [part.strip(" -–—()（）[]") for found in _REMARK.findall(typed) for part in re.split("[,;]", found)]
    for gap in _BEFORE_A_LEVEL.finditer(name):
        head, tail = name[: gap.start()], name[gap.end() :]
        is_aside = "," in gap[0] and tail.islower() and not head.islower()
        if head and (is_aside or is_level(tail)):
            return head, [tail, *remarks]
    return name, remarks


def _has_words_of(whole: str, part: str) -> bool:
    return {*part.casefold().split()} <= {*whole.casefold().replace(",", " ").split()}


def _joined(parts: Sequence[str]) -> str:
    """Joins the parts of a name, unless one beside the first name is the whole name already."""
    first, *rest = parts
    whole = next((part for part in rest if part != first and _has_words_of(part, first)), None)
    return whole if first and whole else " ".join(filter(None, parts))


def _with_preferred(parts: Sequence[str], preferred: Sequence[str]) -> list[str]:
    """Puts a preferred first name in the first part's place, and a preferred last name in the last one's."""
    parts, (first, last, *_) = list(parts), (*preferred, "", "")
    if first and parts[1:] and parts[-1] != parts[0] and _has_words_of(parts[-1], parts[0]):  # it is the whole name
        parts[-1] = " ".join(word for word in parts[-1].replace(",", " ").split() if not _has_words_of(parts[0], word))
    if last and parts[1:]:
        parts[-1] = last
    if first and parts[1:]:
        parts[0] = first.removesuffix(f" {_joined(parts[1:])}")
    elif first:
        parts = [first, *parts] if _has_words_of(parts[0], first) else [first]
    return parts


def listed_pupil(place: Place, parts: Sequence[str], level: str = "", preferred: Sequence[str] = ()) -> ListedPupil:
    """Makes a pupil from the parts of a name, the first name first. Raises Refusal."""
    typed = [" ".join(words.text(part).split()) for part in (*parts, *preferred)]
    splits = list(map(split_remark, typed))
    names, remarks = [name for name, _ in splits], [remark for _, own in splits for remark in own if remark]
    level = level or next(filter(is_meant_as_level, remarks), "")
    printed = _with_preferred(names[: len(parts)], names[len(parts) :])
    name, first_name = _joined(printed), next(filter(None, printed), "")
    if not name:
        raise Refusal("this pupil has no name", "Put the name in, or take the pupil out.")
    if len(name) > limits.NAME_CHARACTERS:
        cause = f"{quoted(name)} is over the limit of {limits.NAME_CHARACTERS} characters in a name"
        raise Refusal(cause, "Shorten it; or remove it, if it is not a name.")
    try:
        if level:
            values.difficulty(level)
    except Refusal as refusal:
        remedy = f"{refusal.remedy} With no level, a pupil gets the chapter's difficulty."
        raise Refusal(f"the level of {name}: {refusal.cause}", remedy) from None
    first_name = after_the_comma(first_name) or first_name
    # Edition files know a pupil by the first part and the last, as typed.
    identity = _joined([typed[0], typed[len(parts) - 1]] if parts[1:] else typed[:1]) or name
    remark = ", ".join(one for one in remarks if one != level)
    return ListedPupil(place, name, first_name, identity, level, remark)
