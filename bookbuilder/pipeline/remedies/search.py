"""Searches the ways that the stages propose for edits under which the whole config builds."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from bookbuilder.base.errors import Key, Shortfall
from bookbuilder.config.edits import located
from bookbuilder.pipeline.remedies.trial import Edits, Fault, Trial
from bookbuilder.plan.placing.ways import FOR_ONE_MAZE, NEAREST

_MOST_REMEDIES = 4  # for one subject
_MOST_TRIES, _TRIES_FOR_A_SUBJECT = 100, 40
_MOST_WORK, _WORK_FOR_CHOICE = 60, 5  # as a trial counts it: in all; and on top of the first remedies, for others
_MOST_ROUNDS = 8  # for one subject: how often a way goes further, since the whole book showed that it fell short
_MOST_PROBED = 4  # mazes that stand for their chapter while a way is searched
_SEVERAL = "several"  # in place of a way's name


class _Way(NamedTuple):
    """The ways of one name that a subject's faults propose, as one."""

    name: str
    steps: list[Edits]
    is_last_resort: bool


class _Move(NamedTuple):
    """Edits that were made for one subject."""

    subject: Key
    faults: list[Fault]
    way: str
    edits: Edits
    is_last_resort: bool


class Mended(NamedTuple):
    """A subject with its remedies. All subjects' first were tried together, and each other in place of its first."""

    subject: Key
    faults: list[Fault]
    remedies: list[Edits]
    way: str = ""  # of the first
    is_sampled: bool = False


def _merged(some: Sequence[Edits]) -> Edits:
    return {key: edit for edits in some for key, edit in edits.items()}


def _ways(faults: Sequence[Fault]) -> list[_Way]:
    """Ways of one name end alike, as levels do at 1, so their steps are joined from the last."""
    named, last_resorts = defaultdict[str, list[list[Edits]]](list), set()
    for printing, refusal in faults:
        for way in refusal.ways if isinstance(refusal, Shortfall) else ():
            steps = ([located(edit, printing.tree) for edit in step] for step in reversed(way.steps))
            named[way.name].append([{edit.key: edit for edit in step if edit} for step in steps if any(step)])
            last_resorts |= {way.name} if way.is_last_resort else set()
    joined = {name: [_merged(steps) for steps in zip_longest(*own, fillvalue={})] for name, own in named.items()}
    return [_Way(name, steps[::-1], name in last_resorts) for name, steps in joined.items() if steps]


def _cramped(faults: Sequence[Fault]) -> list[Fault]:
    """Those that a maze has by itself, on its puzzle's page."""
    return [fault for fault in faults if isinstance(fault.refusal, Shortfall) and fault.refusal.maze]


class Search:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._most_tries, self._most_work = _MOST_TRIES, float(_MOST_WORK)
        self._beyond_us: set[Key] | None = None  # the subjects that have no ways; None while any may be

    @property
    def _is_spent(self) -> bool:
        return self._trial.tries > self._most_tries or self._trial.work > self._most_work

    def _left(self, edits: Edits, faults: Sequence[Fault]) -> list[Fault]:
        """How the mazes with those faults are still cramped. Edits that go too far to give a maze leave none so."""
        found = self._trial.of_mazes(edits, _cramped(faults)[:_MOST_PROBED]) or {}
        return _cramped([fault for own in found.values() for fault in own])

    def _step(self, edits: Edits, way: _Way, faults: Sequence[Fault], is_near: bool = False) -> Edits | None:
        """A way's nearest step that gives the mazes at fault their room; or its first, if only the book can tell."""

        def is_enough(step: Edits) -> bool:
            return not self._left(_merged([edits, step]), faults)

        if not _cramped(faults) or (is_near and is_enough(way.steps[0])):
            return way.steps[0]
        if not is_enough(way.steps[-1]):
            return None
        return way.steps[bisect_left(way.steps, True, hi=len(way.steps) - 1, key=is_enough)]

    def _finished(self, edits: Edits, room: Sequence[Edits], faults: Sequence[Fault]) -> Edits | None:
        """Some edits for more room, with the nearest level or size that is then needed. None if none is enough."""
        together = _merged([edits, *room])
        if not (left := self._left(together, faults)):
            return _merged(room)
        steps = (self._step(together, way, left) for way in _ways(left) if way.name == NEAREST)
        return next((_merged([step, *room]) for step in steps if step), None)

    def _combined(self, edits: Edits, ways: Sequence[_Way], faults: Sequence[Fault]) -> Edits | None:
        """Goes to the end of one way after another until that is enough, and then takes back those that were idle."""
        room = list[Edits]()
        for way in (way for way in ways if way.name not in (NEAREST, *FOR_ONE_MAZE) and not self._is_spent):
            room.append(way.steps[-1])
            if found := self._finished(edits, room, faults):
                for step in room[-2::-1]:
                    fewer = [other for other in room if other is not step]
                    room, found = (fewer, less) if (less := self._finished(edits, fewer, faults)) else (room, found)
                return found
        return None

    def _moves(self, edits: Edits, subject: Key, faults: list[Fault], but: str = "") -> Iterator[_Move]:
        """Each way that seems enough by itself, the kindest first; then several at once; then the last resorts."""
        ways = sorted(_ways(faults), key=lambda way: way.is_last_resort)

        def singly(is_last_resort: bool) -> Iterator[_Move]:
            for way in (way for way in ways if way.is_last_resort == is_last_resort and way.name != but):
                if not self._is_spent and (step := self._step(edits, way, faults)):
                    yield _Move(subject, faults, way.name, step, is_last_resort)

        yield from singly(is_last_resort=False)
        if but != _SEVERAL and _cramped(faults) and (several := self._combined(edits, ways, faults)):
            yield _Move(subject, faults, _SEVERAL, several, True)
        yield from singly(is_last_resort=True)

    def _further(self, edits: Edits, last: _Move, faults: list[Fault]) -> Iterator[_Move]:
        """Goes on along a way that fell short. Only a level's goes on to other keys, which are more pupils'."""
        name = NEAREST if last.way == _SEVERAL else last.way
        for way in (way for way in _ways(faults) if way.name == name):
            step = self._step(edits, way, faults, is_near=True)
            if step and (name == NEAREST or step.keys() <= last.edits.keys()):
                yield last._replace(edits=step)

    def _completed(self, given: Edits, moves: list[_Move]) -> list[_Move] | None:
        """Those moves, and the further ones that it takes for the whole config to build."""
        edits = _merged([given, *(move.edits for move in moves)])
        if self._is_spent or (faults := self._trial.of_book(edits)) is None:
            return None
        wayless = {subject for subject in faults if not _ways(faults[subject])}
        beyond_us = wayless - {move.subject for move in moves} if self._beyond_us is None else self._beyond_us
        if not (subjects := [subject for subject in faults if subject not in beyond_us]):
            return moves
        subject, rounds = subjects[0], Counter(move.subject for move in moves)
        if rounds[subject] >= _MOST_ROUNDS:
            return None
        if last := next((move for move in reversed(moves) if move.subject == subject), None):
            candidates = self._further(edits, last, faults[subject])
        else:
            candidates = self._moves(edits, subject, faults[subject])
        new = (move for move in candidates if _merged([edits, move.edits]) != edits)
        return next(filter(None, (self._completed(given, [*moves, move]) for move in new)), None)

    def _own_subjects(self, moves: Sequence[_Move], at_first: dict[Key, list[Fault]]) -> list[Mended]:
        """The moves by subject. One for a fault that an earlier move brought about is part of that one's remedy."""
        final, found = _merged([move.edits for move in moves]), dict[Key, Mended]()
        for subject, faults, way, edits, _ in moves:
            own = at_first.get(subject) or (_cramped(faults) and (self._trial.of_mazes({}, faults) or {}).get(subject))
            if subject not in found and (own or not found):
                # A wrong length is told as the remedies before it leave it, so that its figures suit its own.
                found[subject] = Mended(subject, own if own and _cramped(own) else faults, [{}], way)
            remedies = found.get(subject, list(found.values())[-1]).remedies
            remedies[0] = _merged([remedies[0], {key: final[key] for key in edits}])
        return list(found.values())

    def _with_others(self, one: Mended, given: Edits) -> Mended:
        """Adds the other remedies that work with the edits `given` for the other subjects."""
        for move in self._moves(given, one.subject, one.faults, but=one.way):
            if move.is_last_resort and len(one.remedies) > 1:
                break
            edits = _merged([each.edits for each in self._completed(given, [move]) or ()])
            if edits and edits not in one.remedies and all(given.get(key, edit) == edit for key, edit in edits.items()):
                one.remedies.append(edits)
                one = one._replace(is_sampled=one.is_sampled or self._trial.was_sampled(_merged([given, edits])))
            if len(one.remedies) == _MOST_REMEDIES:
                break
        return one

    def mended(self) -> list[Mended]:
        """All that is wrong with the config; or nothing, if no edits were found under which it builds.

        A subject that proposes no ways has no remedies. One that the edits for another mend too is left out.
        """
        at_first = self._trial.of_book({}) or {}
        self._most_tries += _TRIES_FOR_A_SUBJECT * len(at_first)
        if not (moves := self._completed({}, [])):
            return []
        final = _merged([move.edits for move in moves])
        left, is_sampled = self._trial.of_book(final) or {}, self._trial.was_sampled(final)
        firsts, self._beyond_us, found = self._own_subjects(moves, at_first), set(left), []
        for one in firsts:
            self._most_work = self._trial.work + _WORK_FOR_CHOICE / len(firsts)
            given = _merged([other.remedies[0] for other in firsts if other is not one])
            found.append(self._with_others(one._replace(is_sampled=is_sampled), given))
        mended = {one.subject for one in found}
        others = (Mended(subject, own, []) for subject, own in left.items() if subject not in mended)
        return [*found, *others]
