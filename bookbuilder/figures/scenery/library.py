"""The tables of a folder of TOML files. They are read at the first use, since a book with no scene needs none."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Library(Mapping[str, T]):
    def __init__(self, folder: str, make: Callable[..., T]) -> None:
        """`make` takes the keys of one table."""
        self._folder, self._make = folder, make

    @cached_property
    def _by_name(self) -> dict[str, T]:
        return {
            name: self._make(**table)
            for file in sorted(Path(__file__).with_name(self._folder).glob("*.toml"))
            for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
        }

    def __getitem__(self, name: str) -> T:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)
