"""Turns the answers to a job's few questions into the config of a finished book."""

import re
from typing import NamedTuple

from bookbuilder.base import words
from bookbuilder.base.bundled import toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.config.composing import draft_book, under
from bookbuilder.config.composing.looks import drafts_of
from bookbuilder.config.composing.tables import (
    NO_SUBJECT,
    Audience,
    BookSubject,
    Keys,
    audience_of,
    reached,
    subject_of,
)
from bookbuilder.config.composing.text import DraftBook, config_text
from bookbuilder.config.keys.values import difficulty_in_words
from bookbuilder.config.tree import PLACEHOLDER

_TABLE = toml("starter/jobs")
_INKS, _PAPER_SIZES = ("color", "black"), ("letter", "a4")
_TEENS = "13-17"
_LONGEST_NAME = 60
_LONGEST_IN_MAZE = 12  # letters. A longer name leaves a strip of a maze round a label
_SHEETS_DRAFTED = 12  # worksheets are the first few mazes of a book of so many
_ADVICE = "This book is ready to build."


class JobAnswers(NamedTuple):
    """What a user has answered. An empty answer stands for the job's usual one."""

    name: str = ""  # whom it is for
    author: str = ""
    ages: str = ""
    subject: str = NO_SUBJECT
    length: str = ""
    printer: str = "home"  # or booklet, or a service
    paper_size: str = "letter"  # of the user's region. No job asks for it, and all heed it
    ink: str = "color"
    pupils: object = None  # the value of the config's key


class Job(NamedTuple):
    """Something to make, with its questions."""

    asks: tuple[str, ...]  # fields of JobAnswers, in order
    offers: dict[str, list[str]]  # the choices for ages, length, printer and ink; only the usual, if it is not asked
    usual: dict[str, str]
    unit: str  # what its length counts


def _job(row: Keys) -> Job:
    offers = {field: row["offers"].get(field, usual).split() for field, usual in row["usual"].items()}
    return Job(tuple(row["asks"].split()), offers | {"ink": list(_INKS)}, row["usual"], row["unit"])


JOBS = {name: _job(row) for name, row in _TABLE["jobs"].items()}


def _own_words(typed: str) -> str:
    """Parses a person's name, to be printed as it is on one line."""
    name = str(words.text(" ".join(typed.split())))
    if len(name) > _LONGEST_NAME:
        raise Refusal(f"this name is over the limit of {_LONGEST_NAME} characters", "Shorten it.")
    return PLACEHOLDER.sub(lambda found: "{\u2060" + found[0][1:], name)  # unseen, it keeps {name} from being filled in


def _checked(job: Job, answers: JobAnswers) -> JobAnswers:
    """The answers as the tables spell them, with the usual for any that is empty or that the job does not ask."""
    given = {field: value for field, value in answers._asdict().items() if value and field in (*job.asks, "paper_size")}
    checked = JobAnswers()._asdict() | job.usual | given
    for field, offered in (*job.offers.items(), ("paper_size", _PAPER_SIZES)):
        if checked[field] not in offered:
            cause = f"{words.quoted(str(checked[field]))} is not one of the choices"
            raise Refusal(cause, f"Choose from: {', '.join(offered)}.", (field,))
    for field in ("name", "author"):
        with under(field):
            checked[field] = _own_words(checked[field])
    return JobAnswers(**checked)


def _audience(job: str, answers: JobAnswers) -> Audience:
    """The readers, with the levels that the job and the size of its page allow."""
    audience = audience_of(_TEENS if answers.ages == "teens" else answers.ages)
    if job == "first":
        low, high = _TABLE["first_levels"][answers.ages]
        return audience_of("2-4")._replace(badge=audience.badge, levels=(low, high))
    if answers.printer == "booklet":
        small = dict(_TABLE["booklet"])
        (low, high), hardest = audience.levels, small.pop("hardest")
        return audience._replace(levels=(min(low, hardest - 0.7), min(high, hardest)), **small)
    return audience


def _printing(answers: JobAnswers, audience: Audience) -> Keys:
    """The keys that say how a book is printed."""
    is_booklet = answers.printer == "booklet"
    is_cream = "cream" in audience.papers.values() and answers.printer in ("kdp", "lulu")  # others have none this large
    return {
        "printer": "home" if is_booklet else answers.printer,
        "trim": answers.paper_size,
        "paper": "color" if answers.ink == "color" else "cream" if is_cream else "white",
        "binding": "booklet" if is_booklet else None,
    }


def _in_maze(name: str) -> str:
    """As much of a name as makes a good maze: all of it, its first word or its initial."""
    parts = [name, *re.findall(r"[^\s-]+", name)[:1], name[:1]]
    return next((part for part in parts if len(part) <= _LONGEST_IN_MAZE and _is_word(part)), "")


def _is_word(text: str) -> bool:
    return text[:1].isalpha() and not re.search(r"[{}\[\]:#]", text)


def _personal(book: DraftBook, job: str, answers: JobAnswers, subject: BookSubject) -> None:
    """Makes a book one child's own: short at home, and long enough for a service."""
    keys, name = book.keys, answers.name
    if name:
        # A title that began with a name in Hebrew or Arabic would run from the right.
        keys["title"] = " ".join(f"{'First' * (job == 'first')} {subject.noun} Mazes for".split()) + f" {name}"
        keys["owner"] = name
        del book.cover["ages"]
    shaped = [maze for _, mazes in book.chapters for maze in mazes if "shape" in maze]
    if shaped and (text := _in_maze(name)):
        shaped[len(shaped) // 2].update(shape={"text": text}, grid="square")
    is_bound = answers.printer not in ("home", "booklet")
    if is_bound:
        keys["dedication"] = f"For {name or 'you'}, who will always find the way."
    else:
        keys |= {"front": ["belongs-to", "how-to-solve"], "chapter_pages": False}
        for own, _ in book.chapters:
            del own["intro"]  # it would take its room from a maze
    if job == "first":
        keys |= {"answers": "none", "single_sided": is_bound or None}
    else:
        keys["answers"] = {"per_page": reached({"0": 1, "14": 2, "20": 4}, int(answers.length)) if is_bound else 4}


def _sheets(job: str, answers: JobAnswers, audience: Audience, subject: BookSubject, seed: int) -> DraftBook:
    """Worksheets at the middle of the readers' levels. The seed decides which scenes, shapes and patterns they get."""
    dice, level, count = Dice(seed, "sheets"), round(sum(audience.levels) / 2, 1), int(answers.length)
    audience = audience._replace(levels=(level, level), patterns=dice.shuffled(audience.patterns))
    subject = subject._replace(
        scenes=dice.shuffled(subject.scenes),
        shapes=dice.shuffled(subject.shapes),
        pairs=tuple(dice.shuffled(subject.pairs)),
    )
    mazes = [draft.keys for draft in drafts_of(audience, subject, _SHEETS_DRAFTED)[:count]]
    title = f"{subject.noun} Maze{'s' * (job == 'class')}".strip()
    if answers.name:
        title = f"{title if subject.noun else 'A Maze'} for {answers.name}"
    elif not subject.noun:
        title = "Class Mazes" if job == "class" else "Find the Way"
    keys = {
        "title": title,
        "seed": seed,
        "layout": "worksheets",
        "theme": audience.theme,
        "subject": subject.name if audience.has_pictures and subject.noun else None,
        "owner": answers.name,
        "pupils": answers.pupils,
    }
    heading = "{name}’s Maze" if answers.pupils else title
    return DraftBook(
        keys, {}, [({"title": heading, "difficulty": difficulty_in_words((level, level)), "count": count}, mazes)]
    )


def config_for(job: str, answers: JobAnswers, seed: int) -> tuple[str, str]:
    """A book's title, and the text of its config. A bad answer raises a Refusal, with its field's name as the key."""
    answers = _checked(JOBS[job], answers)
    audience = _audience(job, answers)
    with under("subject"):
        subject = subject_of(answers.subject, audience.voice)
    if job in ("class", "one"):
        book = _sheets(job, answers, audience, subject, seed)
    else:
        book = draft_book(seed, audience, subject, int(answers.length))
    book.keys.update(_printing(answers, audience), author=answers.author)
    if job in ("present", "first"):
        _personal(book, job, answers, subject)
    keys = {key: value for key, value in book.keys.items() if value not in (None, "")}
    return keys["title"], config_text(book._replace(keys=keys), _ADVICE)
