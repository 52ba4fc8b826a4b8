"""Gives a config's problems the remedies that were found for them."""

from collections.abc import Sequence
from dataclasses import replace

from bookbuilder.base.errors import Problem, Remedy, Shortfall
from bookbuilder.config.edits import phrases
from bookbuilder.config.rereading import Rereader
from bookbuilder.pipeline.remedies.rehearsal import Rehearsal
from bookbuilder.pipeline.remedies.search import Remedied, Search
from bookbuilder.plan.placing.proposals import NEAREST

_SAMPLED = "Of so long a book, only the hardest mazes were tried."


def _sentence(things: Sequence[tuple[str, str]]) -> str:
    return ", and ".join(map(" ".join, things))


def _problems(one: Remedied, rereader: Rereader) -> list[Problem]:
    """The problems of a concern, in the first printing that has it."""
    printing, refusal = one.faults[0]
    problems = printing.problems(fault.refusal for fault in one.faults if fault.printing is printing)
    if not one.remedies or not isinstance(refusal, Shortfall):
        return problems
    home = problems[0].key[:2]  # the chapter that the message points to, if it points to one
    first, *others = every = [phrases([*edits.values()], rereader, printing.tree, home) for edits in one.remedies]
    remedies = tuple(Remedy(_sentence(things), tuple(edits.values())) for things, edits in zip(every, one.remedies))
    if one.proposal == NEAREST and refusal.maze:
        sentences = [f"The nearest that fits is {first[0][1]}.", f"With it, {_sentence(first[1:])}." * (len(first) > 1)]
    else:
        sentences = [f"{remedies[0].words[0].upper()}{remedies[0].words[1:]}."]
    sentences += [f"Or {_sentence(things)}." for things in others]
    words = " ".join(filter(None, [*sentences, refusal.hint, rereader.caveat, _SAMPLED * one.is_sampled]))
    return [replace(problem, remedy=words, remedies=remedies, has_proposals=False) for problem in problems]


def with_remedies(problems: Sequence[Problem], rehearsal: Rehearsal, rereader: Rereader) -> list[Problem]:
    """All that is wrong with a config, with remedies that work. If none is found, `problems` as they are."""
    return [problem for one in Search(rehearsal).remedied() for problem in _problems(one, rereader)] or list(problems)
