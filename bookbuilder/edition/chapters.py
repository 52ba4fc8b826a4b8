"""Knows a chapter again after an edit, so that its mazes follow it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from bookbuilder.edition.history import ChapterTrace

Likeness = Callable[[ChapterTrace], Hashable]
"""What two chapters must share to be taken for one. A chapter for which it is empty is like no other."""


class _Pairing:
    """Pairs the chapters that a volume has now with those that it had, by one likeness at a time."""

    def __init__(self, now: Sequence[ChapterTrace], then: Sequence[ChapterTrace]) -> None:
        self._now, self._then = now, then
        self.pairs: dict[int, int] = {}

    def unpaired(self, likeness: Likeness) -> list[tuple[list[int], list[int]]]:
        """The indexes of the new chapters and of the earlier ones, in groups that are alike."""
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, (chapters, taken) in enumerate(((self._now, self.pairs), (self._then, set(self.pairs.values())))):
            for index, chapter in enumerate(chapters):
                if index not in taken and (like := likeness(chapter)):
                    groups[like][side].append(index)
        return list(groups.values())

    def by_position(self, new: list[int], old: list[int]) -> None:
        """Pairs those that are as far from the volume's start as they were, and then those as far from its end."""
        free = set(old)
        for shift in (0, len(self._then) - len(self._now)):
            found = {index: index + shift for index in new if index not in self.pairs and index + shift in free}
            free.difference_update(found.values())
            self.pairs |= found

    def by_likeness(self, likeness: Likeness) -> None:
        """Pairs those that are alike in their order. If there are more or fewer than before, position comes first."""
        for new, old in self.unpaired(likeness):
            if len(new) != len(old):
                self.by_position(new, old)
        for new, old in self.unpaired(likeness):
            self.pairs |= zip(new, old)

    def reshuffled_keys(self) -> set[str]:
        """The maze keys whose chapters were only moved, added or removed.

        Where counts go from 10 and 20 to 20 and 30, no chapter has moved.
        """
        found = set()
        for new, old in self.unpaired(lambda chapter: chapter.keys):
            now, then = Counter(self._now[n].rest for n in new), Counter(self._then[n].rest for n in old)
            if new and (now <= then or then <= now):
                found.add(self._now[new[0]].keys)
        return found


def paired(now: Sequence[ChapterTrace], then: Sequence[ChapterTrace], is_class: bool) -> dict[int, int]:
    """For each chapter that an earlier build had too, the index that it had there.

    In a class, a chapter is never taken for another pupil's.
    """
    pairing = _Pairing(now, then)
    pairing.by_likeness(lambda chapter: chapter.title and (chapter.keys, chapter.title))
    reshuffled = pairing.reshuffled_keys()
    pairing.by_likeness(lambda chapter: chapter.keys in reshuffled and (chapter.keys, chapter.rest))
    pairing.by_likeness(lambda chapter: chapter.keys)
    pairing.by_likeness(lambda chapter: chapter.title)
    for new, old in pairing.unpaired(lambda chapter: chapter.seed if is_class else True):
        pairing.by_position(new, old)
    return dict(sorted(pairing.pairs.items()))
