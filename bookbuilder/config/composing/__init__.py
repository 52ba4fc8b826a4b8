"""Composes a whole book's config from three answers: its subject, its readers' ages and its number of mazes."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from bookbuilder.base import words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.config.composing.looks import SCENE, SHAPE, DraftMaze, drafts_of, spread
from bookbuilder.config.composing.rules import add_rules
from bookbuilder.config.composing.tables import (
    NO_SUBJECT,
    Audience,
    BookSubject,
    Keys,
    RuleRow,
    audience_of,
    reached,
    subject_of,
)
from bookbuilder.config.composing.text import DraftBook, config_text
from bookbuilder.config.keys.values import difficulty_in_words

_FEWEST_MAZES, _MOST_MAZES = 10, 200
_RULES_ON_COVER = 3
_ADVICE = "Put in your name as the author, and the book is ready to build."


def private_seed() -> int:
    """A seed of twelve digits that nobody can guess."""
    return 10**11 + secrets.randbelow(9 * 10**11)


@contextmanager
def under(key: str) -> Iterator[None]:
    """Gives a refusal the name of the answer that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.under(key) from None


def _chapters(
    drafts: list[DraftMaze], rules: dict[int, RuleRow], audience: Audience, subject: BookSubject
) -> Iterator[tuple[Keys, list[Keys]]]:
    """Each chapter's own keys, and those of its mazes."""
    chapters = [list(group) for _, group in groupby(drafts, lambda draft: draft.chapter)]
    titles, intros = spread(subject.chapters, len(chapters)), spread(audience.intros, len(chapters))
    for index, own in enumerate(chapters):
        news = [rule.news[audience.voice] for first, rule in rules.items() if drafts[first].chapter == index]
        keys: Keys = {
            "title": titles[index],
            "intro": " ".join(news if news and index else [intros[index], *news]),
            "difficulty": difficulty_in_words((own[0].level, own[-1].level)),
            "count": len(own),
        }
        if algorithms := audience.algorithms.split():
            keys["algorithm"] = algorithms[index % len(algorithms)]
        yield keys, [draft.keys for draft in own]


def _points(drafts: list[DraftMaze], rules: Sequence[RuleRow], audience: Audience) -> Iterator[str]:
    """What the back cover lists. It gives no number, since the book may yet lose a maze."""
    looks = {draft.look for draft in drafts}
    yield audience.climb
    yield from (point for look, point in ((SCENE, audience.scenes), (SHAPE, audience.shapes)) if look in looks)
    if rules[1:]:
        *names, last = [rule.name for rule in rules[:_RULES_ON_COVER]] + ["more"] * (len(rules) > _RULES_ON_COVER)
        yield f"{', '.join(names)} and {last}".capitalize()


def draft_book(seed: int, audience: Audience, about: BookSubject, count: int) -> DraftBook:
    """A book of so many mazes for KDP, with a placeholder for its author."""
    drafts, dice = drafts_of(audience, about, count), Dice(seed, "starter")
    rules = add_rules(drafts, audience, about)
    own_words = {"title": dice.choice(about.titles), "subtitle": about.subtitle, "opening": about.opening}

    def worded(template: str) -> str:
        return " ".join(template.format(noun=about.noun, **own_words).format(noun=about.noun).split())

    book = {
        "title": worded(audience.title),
        "subtitle": worded(audience.subtitle),
        "author": "Your Name",
        "seed": seed,
        "printer": "kdp",
        "trim": "letter",
        "paper": reached(audience.papers, count),
        "theme": audience.theme,
    }
    if audience.has_pictures and about.name != NO_SUBJECT:
        book["subject"] = about.name
    shaped = (number for number, draft in enumerate(drafts, 1) if draft.look == SHAPE)
    cover = {
        "color": not audience.has_pictures and dice.choice(about.colors),  # a child's cover has the subject's
        "maze": not audience.has_pictures and about.name != NO_SUBJECT and next(shaped, None),  # in place of a hero
        "ages": audience.badge,
        "back_text": "\n- ".join([worded(audience.opening), *_points(drafts, list(rules.values()), audience)]),
    }
    chapters = list(_chapters(drafts, rules, audience, about))
    return DraftBook(book, {key: value for key, value in cover.items() if value}, chapters)


def compose(seed: int, subject: str = NO_SUBJECT, ages: str = "4-8", mazes: str = "50") -> str:
    """The text of a config, from the answers as typed. A bad one raises a Refusal, with its name as the key."""
    with under("ages"):
        audience = audience_of(ages)
    with under("subject"):
        about = subject_of(subject, audience.voice)
    with under("mazes"):
        count = words.whole(_FEWEST_MAZES, _MOST_MAZES)(mazes)
    return config_text(draft_book(seed, audience, about, count), _ADVICE)
