"""Searches the stages' proposals for edits under which the whole config builds.

A proposal's step is found by bisection, on the few mazes at fault. Then the whole book is rehearsed with it. What
is still wrong there takes that proposal further, or else adds a move of its own.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from bookbuilder.base.errors import Key, Shortfall
from bookbuilder.config.edits import located
from bookbuilder.pipeline.remedies.rehearsal import Edits, Fault, Rehearsal
from bookbuilder.plan.placing.proposals import FOR_ONE_MAZE, NEAREST

_MOST_REMEDIES = 4  # for one concern
_MOST_TRIES, _TRIES_FOR_A_CONCERN = 100, 40
_MOST_WORK, _WORK_FOR_CHOICE = 60, 5  # as a rehearsal counts it: in all; and on top of the first remedies, for others
_MOST_ROUNDS = 8  # for one concern: how often a proposal goes further, since the whole book showed that it fell short
_MOST_PROBED = 4  # mazes that stand for their chapter while a proposal is searched
_SEVERAL = "several"  # in place of a proposal's name


class _Proposal(NamedTuple):
    """All that a concern's faults propose under one name, as edits of the config itself."""

    name: str
    steps: list[Edits]
    is_last_resort: bool


class _Move(NamedTuple):
    """Edits that were made for one concern."""

    concern: Key
    faults: list[Fault]
    proposal: str
    edits: Edits
    is_last_resort: bool


class Remedied(NamedTuple):
    """A concern with its remedies. All concerns' first were tried together, and each other in place of its first."""

    concern: Key
    faults: list[Fault]
    remedies: list[Edits]
    proposal: str = ""  # of the first
    is_sampled: bool = False


def _merged(some: Sequence[Edits]) -> Edits:
    return {key: edit for edits in some for key, edit in edits.items()}


def _proposals(faults: Sequence[Fault]) -> list[_Proposal]:
    """Proposals of one name end alike, as levels do at 1, so their steps are joined from the last."""
    named, last_resorts = defaultdict[str, list[list[Edits]]](list), set()
    for printing, refusal in faults:
        for proposal in refusal.proposals if isinstance(refusal, Shortfall) else ():
            steps = ([located(edit, printing.tree) for edit in step] for step in reversed(proposal.steps))
            named[proposal.name].append([{edit.key: edit for edit in step if edit} for step in steps if any(step)])
            last_resorts |= {proposal.name} if proposal.is_last_resort else set()
    joined = {name: [_merged(steps) for steps in zip_longest(*own, fillvalue={})] for name, own in named.items()}
    return [_Proposal(name, steps[::-1], name in last_resorts) for name, steps in joined.items() if steps]


def _cramped(faults: Sequence[Fault]) -> list[Fault]:
    """Those that a maze has by itself, whatever the rest of the book."""
    return [fault for fault in faults if isinstance(fault.refusal, Shortfall) and fault.refusal.maze]


class Search:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal
        self._most_tries, self._most_work = _MOST_TRIES, float(_MOST_WORK)
        # The concerns that have no proposals, and keep their own remedies. None until the first remedies are found.
        self._tolerated: set[Key] | None = None

    @property
    def _is_spent(self) -> bool:
        return self._rehearsal.tries > self._most_tries or self._rehearsal.work > self._most_work

    def _left(self, edits: Edits, faults: Sequence[Fault]) -> list[Fault]:
        """How the mazes with those faults are still cramped. Edits that go too far to give a maze leave none so."""
        found = self._rehearsal.of_mazes(edits, _cramped(faults)[:_MOST_PROBED]) or {}
        return _cramped([fault for own in found.values() for fault in own])

    def _step(self, edits: Edits, proposal: _Proposal, faults: Sequence[Fault], is_near: bool = False) -> Edits | None:
        """The nearest step that gives the mazes at fault their room; or the first, if only the whole book can tell."""

        def is_enough(step: Edits) -> bool:
            return not self._left(_merged([edits, step]), faults)

        if not _cramped(faults) or (is_near and is_enough(proposal.steps[0])):
            return proposal.steps[0]
        if not is_enough(proposal.steps[-1]):
            return None
        return proposal.steps[bisect_left(proposal.steps, True, hi=len(proposal.steps) - 1, key=is_enough)]

    def _finished(self, edits: Edits, room: Sequence[Edits], faults: Sequence[Fault]) -> Edits | None:
        """Some edits for more room, with the nearest level or size that is then needed. None if none is enough."""
        together = _merged([edits, *room])
        if not (left := self._left(together, faults)):
            return _merged(room)
        steps = (self._step(together, proposal, left) for proposal in _proposals(left) if proposal.name == NEAREST)
        return next((_merged([step, *room]) for step in steps if step), None)

    def _combined(self, edits: Edits, proposals: Sequence[_Proposal], faults: Sequence[Fault]) -> Edits | None:
        """Takes the last step of one proposal after another until that is enough, and then undoes the idle ones."""
        room = list[Edits]()
        for proposal in (one for one in proposals if one.name not in (NEAREST, *FOR_ONE_MAZE) and not self._is_spent):
            room.append(proposal.steps[-1])
            if found := self._finished(edits, room, faults):
                for step in room[-2::-1]:
                    fewer = [other for other in room if other is not step]
                    room, found = (fewer, less) if (less := self._finished(edits, fewer, faults)) else (room, found)
                return found
        return None

    def _moves(self, edits: Edits, concern: Key, faults: list[Fault], but: str = "") -> Iterator[_Move]:
        """Each proposal that seems enough by itself, the kindest first; then several at once; then the last resorts."""
        proposals = sorted(_proposals(faults), key=lambda one: one.is_last_resort)

        def singly(is_last_resort: bool) -> Iterator[_Move]:
            for proposal in (one for one in proposals if one.is_last_resort == is_last_resort and one.name != but):
                if not self._is_spent and (step := self._step(edits, proposal, faults)):
                    yield _Move(concern, faults, proposal.name, step, is_last_resort)

        yield from singly(is_last_resort=False)
        if but != _SEVERAL and _cramped(faults) and (several := self._combined(edits, proposals, faults)):
            yield _Move(concern, faults, _SEVERAL, several, True)
        yield from singly(is_last_resort=True)

    def _further(self, edits: Edits, last: _Move, faults: list[Fault]) -> Iterator[_Move]:
        """Takes a proposal further that fell short. Only a level may spread to other keys, such as other pupils'."""
        name = NEAREST if last.proposal == _SEVERAL else last.proposal
        for proposal in (proposal for proposal in _proposals(faults) if proposal.name == name):
            step = self._step(edits, proposal, faults, is_near=True)
            if step and (name == NEAREST or step.keys() <= last.edits.keys()):
                yield last._replace(edits=step)

    def _completed(self, given: Edits, moves: list[_Move]) -> list[_Move] | None:
        """Those moves, and the further ones that it takes for the whole config to build."""
        edits = _merged([given, *(move.edits for move in moves)])
        if self._is_spent or (faults := self._rehearsal.of_book(edits)) is None:
            return None
        if (tolerated := self._tolerated) is None:
            tolerated = {concern for concern in faults if not _proposals(faults[concern])} - {m.concern for m in moves}
        if not (concerns := [concern for concern in faults if concern not in tolerated]):
            return moves
        concern, rounds = concerns[0], Counter(move.concern for move in moves)
        if rounds[concern] >= _MOST_ROUNDS:
            return None
        if last := next((move for move in reversed(moves) if move.concern == concern), None):
            candidates = self._further(edits, last, faults[concern])
            if not _cramped(faults[concern]):  # to mend one wrong length may leave another, with proposals of its own
                used = {move.proposal for move in moves if move.concern == concern}
                others = (move for move in self._moves(edits, concern, faults[concern]) if move.proposal not in used)
                candidates = chain(candidates, others)
        else:
            candidates = self._moves(edits, concern, faults[concern])
        new = (move for move in candidates if _merged([edits, move.edits]) != edits)
        return next(filter(None, (self._completed(given, [*moves, move]) for move in new)), None)

    def _own_concerns(self, moves: Sequence[_Move], at_first: dict[Key, list[Fault]]) -> list[Remedied]:
        """The moves by concern. One for a fault that an earlier move brought about is part of that one's remedy."""
        final, found = _merged([move.edits for move in moves]), dict[Key, Remedied]()
        for concern, faults, proposal, edits, _ in moves:
            own = at_first.get(concern)
            if (
                not own and concern not in found and _cramped(faults)
            ):  # the first rehearsal may have stopped short of it
                own = (self._rehearsal.of_mazes({}, faults) or {}).get(concern)
            if concern not in found and (own or not found):
                # A wrong length is told as the remedies before it leave it, so that its figures suit its own.
                found[concern] = Remedied(concern, own if own and _cramped(own) else faults, [{}], proposal)
            remedies = found.get(concern, list(found.values())[-1]).remedies
            remedies[0] = _merged([remedies[0], {key: final[key] for key in edits}])
        return list(found.values())

    def _with_others(self, one: Remedied, given: Edits) -> Remedied:
        """Adds the other remedies that work with the edits `given` for the other concerns."""
        for move in self._moves(given, one.concern, one.faults, but=one.proposal):
            if move.is_last_resort and len(one.remedies) > 1:
                break
            edits = _merged([each.edits for each in self._completed(given, [move]) or ()])
            if edits and edits not in one.remedies and all(given.get(key, edit) == edit for key, edit in edits.items()):
                one.remedies.append(edits)
                one = one._replace(is_sampled=one.is_sampled or self._rehearsal.was_sampled(_merged([given, edits])))
            if len(one.remedies) == _MOST_REMEDIES:
                break
        return one

    def remedied(self) -> list[Remedied]:
        """All that is wrong with the config; or nothing, if no edits were found under which it builds.

        A concern with no proposals has no remedies. One that the edits for another mend too is left out.
        """
        at_first = self._rehearsal.of_book({}) or {}
        self._most_tries += _TRIES_FOR_A_CONCERN * len(at_first)
        if not (moves := self._completed({}, [])):
            return []
        final = _merged([move.edits for move in moves])
        left, is_sampled = self._rehearsal.of_book(final) or {}, self._rehearsal.was_sampled(final)
        firsts, self._tolerated, found = self._own_concerns(moves, at_first), set(left), []
        for one in firsts:
            self._most_work = self._rehearsal.work + _WORK_FOR_CHOICE / len(firsts)
            given = _merged([other.remedies[0] for other in firsts if other is not one])
            found.append(self._with_others(one._replace(is_sampled=is_sampled), given))
        remedied = {one.concern for one in found}
        others = (Remedied(concern, own, []) for concern, own in left.items() if concern not in remedied)
        return [*found, *others]
