"""Brings rules into a book one at a time, each where its readers are old enough, and lets each come back."""

from collections.abc import Iterator
from typing import Any

from bookbuilder.config.composing.looks import PATTERN, SCENE, DraftMaze
from bookbuilder.config.composing.tables import Audience, BookSubject, RuleRow, reached

_MAZES_FOR_A_RULE = 10  # a book has at most one rule for so many
_LAST_START = 0.87  # the share of a book after which no rule is new
# Each is a least number of mazes, and a share of the book that counts where it is more.
_PLAIN_START = (4, 1 / 8)  # before the first rule
_BETWEEN_NEW = (5, 1 / 2)  # from one new rule to the next. All of them divide this share
_BETWEEN_ANY = (3, 1 / 36)  # from one maze with a rule to the next


def _filled(value: Any, item: str) -> Any:
    """A rule's keys with an item in place of their braces."""
    if isinstance(value, dict):
        return {key: _filled(inner, item) for key, inner in value.items()}
    return item if value == "{}" else value


class _Dealer:
    def __init__(self, drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> None:
        self.drafts, self.audience, self.subject = drafts, audience, subject

    def distance(self, least: int, share: float, parts: int = 1) -> int:
        return max(least, round(share * len(self.drafts) / parts))

    def uses(self, rule: RuleRow) -> list[int]:
        return [index for index, draft in enumerate(self.drafts) if draft.rule is rule]

    def has_items(self, rule: RuleRow, count: int) -> bool:
        return not rule.takes or count <= len(self.subject.lists[rule.takes])

    def is_free(self, index: int, apart: int) -> bool:
        return not any(draft.rule for draft in self.drafts[max(index - apart + 1, 0) : index + apart])

    def grids_at(self, rule: RuleRow, index: int) -> list[str]:
        """The grids that can take the place of a maze's pattern: the rule's, less those of the patterns beside it."""
        beside = [other.keys.get("grid") for other in self.drafts[index - 1 : index + 2 : 2] if other.look == PATTERN]
        return [grid for grid in rule.grids.split() if grid in self.audience.rule_grids.split() and grid not in beside]

    def suits(self, rule: RuleRow, index: int) -> bool:
        """Whether a maze can have a rule. The reader is taken to grow from the youngest age to the oldest."""
        draft, (youngest, oldest) = self.drafts[index], self.audience.ages
        age = youngest + (oldest + 1 - youngest) * index / len(self.drafts)
        has_look = rule.in_scenes if draft.look == SCENE else draft.look == PATTERN and bool(self.grids_at(rule, index))
        return has_look and age >= rule.age and rule.easiest <= draft.level <= rule.hardest

    def places(self, rule: RuleRow, first: int) -> Iterator[int]:
        """The mazes from an index on that can have a rule, and are not beside one that has."""
        return (n for n in range(first, len(self.drafts)) if self.suits(rule, n) and self.is_free(n, 2))

    def first_two(self, rule: RuleRow, earliest: int) -> tuple[int, int] | None:
        """The mazes where a rule could come in and come back, if there is room for both."""
        first = next(self.places(rule, earliest), len(self.drafts))
        second = next(self.places(rule, first + self.distance(*_BETWEEN_ANY)), None)
        is_in_time = first <= _LAST_START * len(self.drafts)
        return (first, second) if second and is_in_time and self.has_items(rule, 2) else None

    def bring_in(self) -> list[RuleRow]:
        """Gives the audience's favorite rules their first two mazes, those for the youngest first."""
        earliest, known = self.distance(*_PLAIN_START), list[RuleRow]()
        possible = [rule for rule in self.audience.rules if self.first_two(rule, earliest)]
        chosen = possible[: len(self.drafts) // _MAZES_FOR_A_RULE]
        for rule in sorted(chosen, key=lambda rule: (rule.easiest, rule.age)):
            if places := self.first_two(rule, earliest):
                for index in places:
                    self.drafts[index].rule = rule
                known.append(rule)
                earliest = places[0] + self.distance(*_BETWEEN_NEW, len(chosen))
        return known

    def bring_back(self, known: list[RuleRow]) -> None:
        """Gives each maze that is far from any rule the one that has been away longest, if that is long enough."""
        apart = self.distance(*_BETWEEN_ANY)
        for index, draft in enumerate(self.drafts):
            if self.is_free(index, apart):
                last_seen = {
                    max(n for n in uses if n < index): rule
                    for rule in known
                    if (uses := self.uses(rule))[0] < index
                    and self.suits(rule, index)
                    and self.has_items(rule, len(uses) + 1)
                }
                if (oldest := min(last_seen, default=index)) <= index - 2 * apart:
                    draft.rule = last_seen[oldest]

    def write_keys(self, rule: RuleRow) -> None:
        for turn, index in enumerate(self.uses(rule)):
            draft = self.drafts[index]
            if draft.look == PATTERN:
                grids = self.grids_at(rule, index)
                place = {key: value for key, value in draft.keys.items() if key in ("scene", "view")}
                draft.keys = place | {"grid": grids[turn % len(grids)]}
            item = self.subject.lists[rule.takes][turn] if rule.takes else ""
            draft.keys |= _filled(reached(rule.keys, draft.level), item)


def add_rules(drafts: list[DraftMaze], audience: Audience, subject: BookSubject) -> dict[int, RuleRow]:
    """Gives some of the mazes a rule. Returns the rules, each under the index of its first maze."""
    dealer = _Dealer(drafts, audience, subject)
    known = dealer.bring_in()
    dealer.bring_back(known)
    for rule in known:
        dealer.write_keys(rule)
    return {dealer.uses(rule)[0]: rule for rule in known}
