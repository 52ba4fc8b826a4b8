"""The random source. Python keeps only `random()` stable between versions, so all else is built on it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, *seed: str | int) -> None:
        digest = sha256("\0".join(map(str, seed)).encode()).digest()
        self.random = Random(int.from_bytes(digest)).random

    def below(self, n: int) -> int:
        return int(self.random() * n)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        random = self.random
        return sorted(items, key=lambda _: random())
