"""Keeps decoy letters from spelling what a child should not find."""

from collections.abc import Iterator, Mapping, Sequence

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


_AROUND: dict[str, list[tuple[str, str, str]]] = {}  # for a letter: a word, what leads up to it backwards, what follows
for _word in WORDS:
    for _at, _letter in enumerate(_word):
        _AROUND.setdefault(_letter, []).append((_word, _word[:_at][::-1], _word[_at + 1 :]))


class Censor:
    """The letters so far. `next_to` has, for each cell, those whose letter could be read right after its own."""

    def __init__(self, next_to: Sequence[Sequence[int]], labels: Mapping[int, str], excused: str = "") -> None:
        self._next_to, self._excused = next_to, "".join(map(_plain, excused))
        self._letters = {cell: _plain(label) for cell, label in labels.items()}

    def _readings(self, path: list[int], rest: str) -> Iterator[list[int]]:
        if not rest:
            yield path
            return
        for other in self._next_to[path[-1]]:
            if self._letters.get(other) == rest[0] and other not in path:
                yield from self._readings([*path, other], rest[1:])

    def allows(self, cell: int, label: str) -> bool:
        near = {"", *(self._letters.get(other) for other in self._next_to[cell])}
        return not any(
            any(self._readings(back[::-1], after))
            for word, before, after in _AROUND.get(_plain(label), ())
            if before[:1] in near and after[:1] in near and word not in self._excused
            for back in self._readings([cell], before)
        )

    def note(self, cell: int, label: str) -> None:
        self._letters[cell] = _plain(label)

    def forget(self, cell: int) -> None:
        del self._letters[cell]
