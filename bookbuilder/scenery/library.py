"""The tables of a folder of TOML files. They are read at the first use, since a book with no scene needs none."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from bookbuilder.base.bundled import toml, toml_names

T = TypeVar("T")


class Library(Mapping[str, T]):
    def __init__(self, folder: str, make: Callable[..., T]) -> None:
        """`make` takes the keys of one table."""
        self._folder, self._make = folder, make

    @cached_property
    def _by_name(self) -> dict[str, T]:
        return {
            name: self._make(**table)
            for file in toml_names(self._folder)
            for name, table in toml(f"{self._folder}/{file}").items()
        }

    def __getitem__(self, name: str) -> T:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)
