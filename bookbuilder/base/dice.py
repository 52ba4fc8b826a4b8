"""The random source. Python keeps only `random()` stable between versions, so all else is built on it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *seed: str | int) -> None:
        self.random = Random(int.from_bytes(sha256("\0".join(map(str, seed)).encode()).digest())).random

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.random()

    def below(self, n: int) -> int:
        return int(self.random() * n)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        mixed, random = list(items), self.random
        for last in range(len(mixed) - 1, 0, -1):
            other = int(random() * (last + 1))
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed

    def coins(self, count: int) -> bytes:
        """Returns so many zeros and ones, 48 from each draw."""
        digits = "".join([f"{self.below(1 << 48):048b}" for _ in range(count // 48 + 1)])
        return digits[:count].encode().translate(bytes.maketrans(b"01", b"\0\1"))


def digest(text: str) -> str:
    """A short name for a text, from which the text cannot be had back."""
    return sha256(text.encode()).hexdigest()[:12]
