"""What can go wrong, in words for the person who wrote the config; and texts that know where they were typed."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

Key = tuple[str | int, ...]
"""A way into a config: ("chapters", 0, "count")."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


@dataclass(frozen=True)
class Place:
    """A file or a command-line option, with the line if there is one."""

    file: str
    line: int = 0
    text: str = ""  # of the line
    span: tuple[int, int] | None = field(default=None, compare=False)  # of the characters in the file's text

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Edit(NamedTuple):
    """A new value for a key of a config. None removes the key."""

    key: Key
    value: object
    words: str = ""  # what to do, if that is not to write the value; `{}` stands for the key
    outside: Place | None = None  # where it must be made, if not in the config's file: a class list, or an option
    pupil: str = ""  # whose level it is


class Proposal(NamedTuple):
    """Edits of one sort that might mend a refusal. Each step is an alternative that goes further than the last."""

    name: str
    steps: tuple[tuple[Edit, ...], ...]
    is_last_resort: bool = False  # it gives up what the maze or the book is about


class Remedy(NamedTuple):
    """Edits that were tried, and under which the config builds; or that settle one doubt about a class list."""

    words: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Problem:
    """Something that is wrong with the user's input, and how to mend it."""

    place: Place
    cause: str
    remedy: str
    key: Key = field(default=(), compare=False)  # as typed in the config
    remedies: tuple[Remedy, ...] = field(default=(), compare=False)  # those that `remedy` words, if they were tried
    has_proposals: bool = field(default=False, compare=False)  # whether there are edits to try for it
    is_clash: bool = field(default=False, compare=False)  # whether to remove its key would mend it
    ways_out: tuple[Edit, ...] = field(default=(), compare=False)  # each settles this problem, and was not tried

    def __str__(self) -> str:
        quoted = self.place.text.strip()
        quote = f"\n    {quoted[:157] + '...' if len(quoted) > 160 else quoted}" if quoted else ""
        return f"{self.place}: {self.cause}{quote}\n  {self.remedy}"


class BookError(Exception):
    """One or more problems, each with its place, cause and remedy."""

    status = 1

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    @classmethod
    def at(cls, where: object, cause: str, remedy: str, line: int = 0) -> Self:
        """Makes the error of one problem that has no config key: in a file, or in a word of the command."""
        return cls(Problem(Place(str(where), line), cause, remedy))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadInput(BookError):
    """The config, or a file that it names, cannot be used."""

    status = 2


class WriteError(BookError):
    """A file could not be written."""


class Refusal(ValueError):
    """A problem found by a stage that knows no files. It names the config key, and its catcher finds the line."""

    ways_out: tuple[Edit, ...] = ()  # what its remedy says, for a button; their keys start from the top of the config

    def __init__(self, cause: str, remedy: str, key: Key = ()) -> None:
        super().__init__(cause, remedy, key)
        self.cause, self.remedy, self.key = cause, remedy, key

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"

    def settled_by(self, *edits: Edit) -> Self:
        self.ways_out = edits
        return self

    def under(self, *key: str | int) -> "Refusal":
        return type(self.all[0])(self.cause, self.remedy, (*key, *self.key))

    @property
    def all(self) -> list["Refusal"]:
        return [self]


class Shortfall(Refusal):
    """A refusal of a sound config that asks for more than its book can give. It proposes edits that might mend it.

    Its own remedy is a general one, for as long as none of them has been tried.
    """

    concern: Key = ()  # shortfalls with one concern, such as a chapter, share a remedy
    proposals: tuple[Proposal, ...] = ()  # the kindest first
    maze: tuple[int, int] | None = None  # the chapter and place of a cramped maze, which can be tried by itself
    hint: str = ""  # a sentence on what may help, but cannot be tried

    def proposing(
        self, concern: Key, *proposals: Proposal, maze: tuple[int, int] | None = None, hint: str = ""
    ) -> Self:
        self.concern, self.proposals, self.maze, self.hint = concern, proposals, maze, hint
        return self


class Clash(Refusal):
    """A key that has no meaning beside another. To remove it mends that."""


class UnknownName(Refusal):
    """A word that is in none of the lists that its key takes."""


class Refusals(Refusal):
    """Several refusals that are raised as one. It has the cause, remedy and key of the first."""

    def __init__(self, refusals: list[Refusal]) -> None:
        super().__init__(*refusals[0].args)
        self.args = (refusals,)

    @property
    def all(self) -> list[Refusal]:
        return list(self.args[0])


class Typed(str):
    """Text that knows the keys that its parts were typed under, so that a later stage can blame the right line."""

    parts: tuple[tuple[str, Key], ...] = ()


class Verbatim(Typed):
    """Text with a pupil's name in it. Nothing in it has a meaning of its own, whatever it looks like."""


def typed_at(key: Key, text: str) -> Typed:
    made = Verbatim(text) if isinstance(text, Verbatim) else Typed(text)
    made.parts = ((text, key),)
    return made


def made_of(text: str, *sources: object) -> str:
    """Gives a text the keys of the typed texts that it was put together from."""
    made = Typed(text)
    made.parts = tuple(part for source in sources if isinstance(source, Typed) for part in source.parts)
    return made if made.parts else text


def joined(separator: str, *texts: str) -> str:
    """Joins the texts that are not empty, and keeps their keys."""
    return made_of(separator.join(filter(None, texts)), *texts)


def key_of(text: object, holding: str = "") -> Key:
    """Returns the key of a text's longest typed part that has the characters in `holding`; () if there is none."""
    parts = [part for part in text.parts if holding in part[0]] if isinstance(text, Typed) else []
    return max(parts, key=lambda part: len(part[0]), default=("", ()))[1]
