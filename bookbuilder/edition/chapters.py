"""Knows a chapter again among others with the same maze keys, so that its mazes follow it through edits."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count, filterfalse
from operator import attrgetter
from typing import NamedTuple

from bookbuilder.edition.history import Trace


class _Placed(NamedTuple):
    trace: Trace
    from_start: int
    from_end: int


def _groups(traces: Sequence[Trace]) -> dict[str, list[_Placed]]:
    found: dict[str, list[_Placed]] = {}
    for index, trace in enumerate(traces):
        found.setdefault(trace.keys, []).append(_Placed(trace, index, len(traces) - index))
    return found


def _pairs(now: list[_Placed], then: list[_Placed], likeness: Callable[[Trace], Hashable]) -> dict[_Placed, _Placed]:
    """Those that are alike: in order if as many are alike now as then, or else first by their places."""
    earlier: dict[Hashable, list[_Placed]] = {}
    later: dict[Hashable, list[_Placed]] = {}
    for side, chapters in ((earlier, then), (later, now)):
        for chapter in chapters:
            side.setdefault(likeness(chapter.trace), []).append(chapter)
    found: dict[_Placed, _Placed] = {}
    for like, new in later.items():
        old = earlier.get(like, []) if like else []
        for place in (attrgetter("from_start"), attrgetter("from_end")) if len(new) != len(old) else ():
            at = {place(chapter): chapter for chapter in old}
            found |= {chapter: at.pop(place(chapter)) for chapter in new if place(chapter) in at}
            new, old = [chapter for chapter in new if chapter not in found], list(at.values())
        found |= zip(new, old)
    return found


def _matched(now: list[_Placed], then: list[_Placed]) -> dict[_Placed, _Placed]:
    """By title; then by their other keys, if chapters were only moved, added or removed; then by place."""
    found = _pairs(now, then, lambda trace: trace.title)

    def left() -> tuple[list[_Placed], list[_Placed]]:
        taken = set(found.values())
        return [one for one in now if one not in found], [one for one in then if one not in taken]

    # Where counts go from 10 and 20 to 20 and 30, no chapter has moved.
    new, old = (Counter(chapter.trace.rest for chapter in side) for side in left())
    if new <= old or old <= new:
        found |= _pairs(*left(), lambda trace: trace.rest)
    return found | _pairs(*left(), lambda trace: trace.keys)


def recognized(traces: Sequence[Trace], earlier_builds: Iterable[Sequence[Trace]]) -> tuple[Trace, ...]:
    """Each chapter with the occurrence that it had in the first of those builds to know it, or else a free one."""
    groups, occurrences = _groups(traces), dict[int, int]()
    taken: dict[str, set[int]] = {keys: set() for keys in groups}
    for earlier in earlier_builds:
        if len(occurrences) == len(traces):
            break
        for keys, then in _groups(earlier).items():
            now = [chapter for chapter in groups.get(keys, ()) if chapter.from_start not in occurrences]
            if now:
                free = [chapter for chapter in then if chapter.trace.occurrence not in taken[keys]]
                for chapter, was in _matched(now, free).items():
                    occurrences[chapter.from_start] = was.trace.occurrence
                    taken[keys].add(was.trace.occurrence)
    unused = {keys: filterfalse(used.__contains__, count(1)) for keys, used in taken.items()}
    return tuple(
        trace._replace(occurrence=occurrences.get(index) or next(unused[trace.keys]))
        for index, trace in enumerate(traces)
    )
