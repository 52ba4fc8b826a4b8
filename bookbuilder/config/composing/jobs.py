"""Turns the answers to a job's few questions into the config of a finished book."""

import re
import unicodedata
from typing import NamedTuple

from bookbuilder.art import cast
from bookbuilder.base import limits, words
from bookbuilder.base.bundled import toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, joined
from bookbuilder.catalog.named import picture_name
from bookbuilder.catalog.scenes import scene
from bookbuilder.config.composing import draft_book, under
from bookbuilder.config.composing.looks import drafts_of
from bookbuilder.config.composing.tables import (
    NO_SUBJECT,
    Audience,
    BookSubject,
    Keys,
    audience_of,
    subject_of,
)
from bookbuilder.config.composing.text import DraftBook, config_text
from bookbuilder.config.keys.person import person
from bookbuilder.config.keys.values import difficulty_in_words
from bookbuilder.config.tree import PLACEHOLDER
from bookbuilder.typeset.lines import Typeface

_TABLE = toml("starter/jobs")
_INKS, _PAPER_SIZES = ("color", "black"), ("letter", "a4")
_UNASKED = ("paper_size", "hero")  # answers that are no question of their own
_TEENS = "13-17"
_LONGEST_IN_MAZE = 12  # letters. A longer name leaves a strip of a maze round a label
_SHEETS_DRAFTED = 12  # worksheets are the first few mazes of a book of so many
_TELLING_SHAPES = 3  # a worksheet has one of a subject's first few, which are the plainest
_AGE_THAT_KNOWS_HOW = 8  # from which a present has no page on how to solve a maze
_HEROS_TURN = 2  # every so many mazes
_FRIENDS = 2  # of the subject's heroes, beside the owner on the cover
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
    hero: dict[str, object] | None = None  # a person in braces, who looks like the one whom it is for
    size: str = ""  # of a placemat or poster


class Job(NamedTuple):
    """Something to make, with its questions."""

    asks: tuple[str, ...]  # fields of JobAnswers, in order
    offers: dict[str, list[str]]  # the choices for ages, length, printer and ink; only the usual, if it is not asked
    usual: dict[str, str]
    unit: str  # what its length counts
    has_hero: bool  # whether a `hero` may come with the name


def _job(row: Keys) -> Job:
    offers = {field: row["offers"].get(field, usual).split() for field, usual in row["usual"].items()}
    asks = tuple(row["asks"].split())
    return Job(asks, offers | {"ink": list(_INKS)}, row["usual"], row["unit"], row.get("has_hero", False))


JOBS = {name: _job(row) for name, row in _TABLE["jobs"].items()}


def _own_words(typed: str) -> str:
    """Parses a person's name, to be printed as it is on one line."""
    name = str(words.text(" ".join(typed.split())))
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"this name is over the limit of {limits.NAME_CHARACTERS} characters", "Shorten it.")
    if not Typeface((), bold=False).prints(name):
        remedy = "Leave it out for now. Then give the book a font that has those letters, and put the name in."
        raise Refusal(f"no built-in font has all the letters of {words.quoted(name)}", remedy)
    return PLACEHOLDER.sub(lambda found: "{\u2060" + found[0][1:], name)  # unseen, it keeps {name} from being filled in


def _checked(job: Job, answers: JobAnswers) -> JobAnswers:
    """The answers as the tables spell them, with the usual for any that is empty or that the job does not ask."""
    given = {field: value for field, value in answers._asdict().items() if value and field in (*job.asks, *_UNASKED)}
    checked: Keys = JobAnswers()._asdict() | job.usual | given
    for field, offered in (*job.offers.items(), ("paper_size", _PAPER_SIZES)):
        if checked[field] not in offered:
            cause = f"{words.quoted(str(checked[field]))} is not one of the choices"
            raise Refusal(cause, f"Choose from: {', '.join(offered)}.", (field,))
    for field in ("name", "author"):
        with under(field):
            checked[field] = _own_words(checked[field])
    return JobAnswers(**checked)


def _audience(job: str, answers: JobAnswers) -> Audience:
    """The readers, with the levels and rules that the job and the size of its page allow."""
    audience = audience_of(_TEENS if answers.ages == "teens" else answers.ages)
    if job == "first":
        badge = audience.badge if "-" in audience.badge else ""  # a cover would say "Ages 2"
        return audience_of("2-4")._replace(badge=badge, levels=tuple(_TABLE["first_levels"][answers.ages]))
    if answers.printer == "booklet":
        small = _TABLE["booklet"]
        low, high = map(min, zip(audience.levels, small["levels"]))
        rules = [rule for rule in audience.rules if rule.name in small["rules"]]
        return audience._replace(levels=(low, high), hardest_shape=small["hardest_shape"], rules=rules)
    return audience


def _printing(answers: JobAnswers, audience: Audience) -> Keys:
    """The keys that say how a book is printed."""
    is_booklet, size = answers.printer == "booklet", _TABLE["sizes"].get(answers.size, {})
    has_cream = answers.printer in ("kdp", "lulu")  # IngramSpark has it only for small books
    black = "cream" if has_cream and "cream" in audience.papers.values() else "white"
    return {
        "printer": "home" if is_booklet else answers.printer,
        "trim": size.get(answers.paper_size, answers.paper_size),
        "tiles": answers.paper_size if size.get("is_tiled") else None,
        "paper": "color" if answers.ink == "color" else black,
        "binding": "booklet" if is_booklet else None,
    }


def _suits_a_maze(name: object) -> bool:
    """Whether a name is short, and has no digits or signs but those that join its words."""
    if not (isinstance(name, str) and name[:1].isalpha() and len(name) <= _LONGEST_IN_MAZE):
        return False
    return all(unicodedata.category(character)[0] in "LM" or character in " -'’&" for character in name)


def _put_name_in_maze(book: DraftBook, name: str, audience: Audience) -> None:
    """Gives one shape's place to as much of a name as suits a maze: all of it, its first word or its initial."""
    shaped = [maze for _, mazes in book.chapters for maze in mazes if "shape" in maze]
    parts = [name, re.split(r"[ -]", name)[0], name[:1]]
    if shaped and (text := next(filter(_suits_a_maze, parts), "")):
        # The nearer to medium, the likelier it is that the maze runs inside the letters.
        shaped[-1 if audience.levels[1] <= 3 else 0].update(shape={"text": text}, grid="square")


def _put_hero_in(book: DraftBook, hero: dict[str, object], subject: BookSubject) -> None:
    """Puts the owner's likeness on the cover among friends, and at the start of some of the mazes on dry land."""
    with under("hero"):
        person(hero)
    # Another child beside the owner would make it unclear who is meant.
    heroes = scene(subject.name).heroes if subject.noun else ()
    friends = [picture_name(one) for one in heroes if cast.varied(one) == one][:_FRIENDS]
    book.cover["picture"] = [hero, *friends] if friends else hero
    free = [maze for _, mazes in book.chapters for maze in mazes if not {"shape", "pictures"} & maze.keys()]
    on_land = [maze for maze in free if "scene" not in maze or not scene(maze["scene"]).is_fluid]
    for maze in (on_land or free)[::_HEROS_TURN]:
        maze["pictures"] = {"start": hero}


def _own_book(job: str, answers: JobAnswers, audience: Audience, subject: BookSubject, seed: int) -> DraftBook:
    """A book for one child. At home it has few pages but mazes, and for a service enough to be bound."""
    book, name = draft_book(seed, audience, subject, int(answers.length)), answers.name
    keys, is_bound = book.keys, answers.printer not in ("home", "booklet")
    if name:
        # The name comes last, since a title that began in Hebrew or Arabic would run from the right.
        keys["title"] = joined(" ", "First" * (job == "first"), subject.noun, "Mazes for", name)
        keys["owner"] = name
        if job == "present" and not subject.noun:
            keys["subtitle"] = "Made just for you"
        book.cover.pop("ages", None)
        _put_name_in_maze(book, name, audience)
    if answers.hero:
        _put_hero_in(book, answers.hero, subject)
    if is_bound:
        keys["dedication"] = f"For {name or 'you'}, who will always find the way."
    else:
        keys["front"] = ["belongs-to", "how-to-solve" if audience.ages[0] < _AGE_THAT_KNOWS_HOW else "tracker"]
        keys["chapter_pages"] = False
        for own, _ in book.chapters:
            del own["intro"]  # it would take its room from a maze
    if job == "first":
        keys |= {"answers": "none", "single_sided": is_bound or None}
    elif is_bound and answers.length in _TABLE["bound_answers"]:
        keys["answers"] = {"per_page": _TABLE["bound_answers"][answers.length]}
    return book


def _sheet_mazes(answers: JobAnswers, audience: Audience, subject: BookSubject, seed: int) -> list[Keys]:
    """The keys of each worksheet's maze. The seed decides which scenes, shapes and patterns they get."""
    dice = Dice(seed, "sheets")
    audience = audience._replace(patterns=dice.shuffled(audience.patterns))
    subject = subject._replace(
        scenes=dice.shuffled(subject.scenes),
        shapes=dice.shuffled(subject.shapes[:_TELLING_SHAPES]),
        pairs=tuple(dice.shuffled(subject.pairs)),
    )
    mazes = [draft.keys for draft in drafts_of(audience, subject, _SHEETS_DRAFTED)[: int(answers.length)]]
    pupils = answers.pupils if isinstance(answers.pupils, list) else []  # the names in a file are not known here
    if pupils and all(_suits_a_maze(one.get("name") if isinstance(one, dict) else one) for one in pupils):
        return [maze | {"shape": "{name}", "grid": "square"} if "shape" in maze else maze for maze in mazes]
    return mazes


def _sheets(job: str, answers: JobAnswers, audience: Audience, subject: BookSubject, seed: int) -> DraftBook:
    """Worksheets or bare pages, all at one level."""
    level = float(_TABLE["sheet_levels"][answers.ages])
    level = min(level, audience.hardest_scene) if subject.noun else level
    mazes = _sheet_mazes(answers, audience._replace(levels=(level, level)), subject, seed)
    if job == "class":
        title = f"{subject.noun or 'Class'} Mazes"
    elif job == "poster":
        title = f"{subject.noun or 'Maze'} {_TABLE['sizes'][answers.size]['noun']}"
    elif answers.name:
        title = f"{subject.noun or 'A'} Maze for {answers.name}"
    else:
        title = f"{subject.noun or 'Today’s'} Maze"
    keys = {
        "title": title,
        "seed": seed,
        "layout": "bare" if job == "poster" else "worksheets",
        "theme": audience.theme,
        "subject": subject.name if audience.has_pictures and subject.noun else None,
        "owner": answers.name,
        "pupils": answers.pupils,
    }
    heading = "{name}’s Maze" if answers.pupils else title
    chapter = {"title": heading, "difficulty": difficulty_in_words((level, level)), "count": len(mazes)}
    if job == "poster" and not answers.pupils:
        del chapter["title"]  # its task is its heading
    return DraftBook(keys, {}, [(chapter, mazes)])


def config_for(job: str, answers: JobAnswers, seed: int) -> tuple[str, str]:
    """A book's title, and the text of its config. A bad answer raises a Refusal, with its field's name as the key."""
    answers = _checked(JOBS[job], answers)
    audience = _audience(job, answers)
    with under("subject"):
        subject = subject_of(answers.subject, audience.voice)
    if job in ("class", "one", "poster"):
        book = _sheets(job, answers, audience, subject, seed)
    elif job in ("present", "first"):
        book = _own_book(job, answers, audience, subject, seed)
    else:
        book = draft_book(seed, audience, subject, int(answers.length))
    if job == "adults" and (answers.printer, answers.ink) == ("home", "black"):
        book.cover["color"] = "white"  # a dark one would be a solid page of toner
    keys = book.keys | _printing(answers, audience) | {"author": answers.author}
    keys = {key: value for key, value in keys.items() if value not in (None, "")}
    return keys["title"], config_text(book._replace(keys=keys), _ADVICE)
