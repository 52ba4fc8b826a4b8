"""Keeps decoy letters from spelling what a child should not find."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from bookbuilder.puzzles.labels.alphabets import bare

# Only stems: a word that holds one of them needs no entry.
WORDS = """
    anal anus arse ass bastard bitch bollock boner boob bugger bum butt chink clit cock coon crap cum cunt dago damn
    dick dildo dumb dyke fag fanny fart fck fuc fuk gay gook hell homo idiot jap jerk jizz kike kill kkk nazi negro nig
    nude paki pee penis piss poo porn prick pube puss queer rape retard semen sex shag shit slag slut smut spaz sperm
    spic stupid suck tit tosser turd twat ugly vagina wank whore wog wop wtf
""".split()  # noqa: SIM905


def _plain(label: str) -> str:
    return bare(label).lower()


@lru_cache(maxsize=256)
def _around(letter: str) -> list[tuple[str, str, str]]:
    """The words that have it, each with what leads up to it, backwards, and what follows it."""
    return [(word, word[:at][::-1], word[at + 1 :]) for word in WORDS for at in range(len(word)) if word[at] == letter]


def is_rude_if_repeated(letters: Sequence[str]) -> bool:
    """Where its end meets its start, as with SILAS."""
    once = "".join(map(_plain, letters))
    return any(word in 3 * once and word not in once for word in WORDS)


class Censor:
    """The letters so far. `next_to` has, for each cell, those whose letter could be read right after its own."""

    def __init__(self, next_to: Sequence[Sequence[int]], spelling: Mapping[int, str], is_lenient: bool = False) -> None:
        """From the letters of the route, in order. If lenient, it lets decoys spell what those do, as in TITAN."""
        self._next_to, self._is_lenient = next_to, is_lenient
        self._letters = {cell: _plain(label) for cell, label in spelling.items()}
        forward = "".join(self._letters.values())
        self._own = f"{forward} {forward[::-1]}"

    def _readings(self, path: list[int], rest: str) -> Iterator[list[int]]:
        if not rest:
            yield path
            return
        for other in self._next_to[path[-1]]:
            if self._letters.get(other) == rest[0] and other not in path:
                yield from self._readings([*path, other], rest[1:])

    def _words_through(self, cell: int, label: str) -> Iterator[str]:
        near = {"", *(self._letters.get(other) for other in self._next_to[cell])}
        for word, before, after in _around(_plain(label)):
            if before[:1] in near and after[:1] in near:
                yield from (word for back in self._readings([cell], before) if any(self._readings(back[::-1], after)))

    def is_clean(self) -> bool:
        """Whether the route's letters spell nothing new where it comes back beside itself."""
        return all(word in self._own for pair in self._letters.items() for word in self._words_through(*pair))

    def allows(self, cell: int, label: str) -> bool:
        return all(self._is_lenient and word in self._own for word in self._words_through(cell, label))

    def note(self, cell: int, label: str) -> None:
        self._letters[cell] = _plain(label)

    def forget(self, cell: int) -> None:
        del self._letters[cell]
