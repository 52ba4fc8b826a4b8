"""How the stages report that they are getting on."""

from collections.abc import Callable

Tick = Callable[[], object]
Progress = Callable[[str, int], Tick]
"""Starts a stage of so many steps, and gives what to call after each."""


def no_tick() -> None:
    pass


def silent(_stage: str, _steps: int) -> Tick:
    return no_tick
