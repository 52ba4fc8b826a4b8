"""Chooses the questions of one quiz, the wrong answer to each, and the question of its worked example."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import cycle, islice, pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import made_of
from bookbuilder.puzzles.labels.quizzes import Question, Quiz, Sum, answers_by_question, sum_in
from bookbuilder.puzzles.puzzle import Puzzle

_SWAPS = 300  # tried at most
_FOR_A_STEP = 8  # picks in a band, for a sum whose step is new
_SAMPLE = 40  # sums at most, of a group that spare ones are taken from
_TYPED_SIGNS = str.maketrans("-–xX*·⋅∙•:∶/", "−−×××××××÷÷÷")


@lru_cache(maxsize=32)
def _by_size(quiz: Quiz) -> list[int]:
    """The places of a quiz's sums, from the smallest sum to the largest."""
    return sorted(range(len(quiz.sums)), key=[one.whole for _, one in quiz.sums].__getitem__)


def _spread(quiz: Quiz, count: int, dice: Dice) -> list[int]:
    """A sum from each band of sizes, as places in `quiz.sums`. Their steps differ, or most would be + 1 and + 2."""
    pool, order, chosen = quiz.sums, _by_size(quiz), list[int]()
    for first, last in pairwise(band * len(order) // count for band in range(count + 1)):
        steps = {pool[n][1].step for n in chosen}
        tries = [dice.choice(order[first:last]) for _ in range(_FOR_A_STEP)]
        chosen.append(min(tries, key=lambda n: pool[n][1].step in steps))
    return dice.shuffled(chosen)


def _sorts(quiz: Quiz, sums: list[Sum]) -> set[str | int]:
    """What sums practise: their signs, and their tables if tables were asked for."""
    return {one.sign for one in sums} | {one.second for one in sums if quiz.tables and one.sign in "×÷"}


def _of_every_sort(quiz: Quiz, sums: list[Sum], dice: Dice) -> list[Sum]:
    """The sums, with some swapped so that every sign and table is asked, as far as they are enough for that."""
    for _ in range(_SWAPS):
        if len(had := _sorts(quiz, sums)) == len(quiz.topics) + len(quiz.tables):
            break
        at = dice.below(len(sums))
        if _sorts(quiz, other := [*sums[:at], dice.choice(quiz.sums)[1], *sums[at + 1 :]]) > had:
            sums = other
    return sums


def _picked(quiz: Quiz, count: int, wanted: float, dice: Dice) -> list[Sum]:
    """Sums of every size and sort, of which some are swapped for harder ones until they are the work `wanted`."""
    pool, chosen = quiz.sums, _spread(quiz, count, dice)
    for _ in range(_SWAPS):
        if sum(pool[n][0] for n in chosen) >= wanted:
            break
        at = dice.below(count)
        other = dice.choice(range(chosen[at], len(pool)))
        if other not in chosen:
            chosen[at] = other
    return _of_every_sort(quiz, [pool[n][1] for n in chosen], dice)


def _spares(quiz: Quiz, asked: list[Sum], dice: Dice) -> Iterator[Sum]:
    """Sums for the wrong ways, about as hard as those on the route, or their ease would give them away."""
    works = [one.work for one in asked]
    least, most, pool = min(works), max(works), quiz.sums
    alike = [one for work, one in pool if least <= work <= most]
    seen = set(asked)
    for group in (alike, [one for _, one in pool]):
        first = dice.below(len(group))
        for one in dice.shuffled((group[first:] + group[:first])[:: 1 + len(group) // _SAMPLE]):
            if one not in seen:
                seen.add(one)
                yield one


def questions(quiz: Quiz, count: int, spare: int, wanted: float | None, dice: Dice) -> list[Question]:
    """So many questions for the route, and then up to `spare` more. `wanted` is the least work for the route."""
    if quiz.own:
        chosen = dice.shuffled(quiz.own)
    else:
        asked = _picked(quiz, count, wanted or 0, dice)
        sums = [
            one if one.sign == "÷" or dice.below(2) else one.turned
            for one in (*asked, *islice(_spares(quiz, asked, dice), spare))
        ]
        sums += [one.turned for one in dice.shuffled(sums) if one.first != one.second and one.sign != "÷"]
        chosen = [one.question() for one in sums]
    wanted_in_all = count + min(spare, quiz.spares(count))
    return chosen[:wanted_in_all] if 2 * (len(chosen) - count) >= count else list(islice(cycle(chosen), wanted_in_all))


def _slips(quiz: Quiz, question: Question) -> list[int]:
    """The wrong answers to a sum that are within the quiz's range, the likelier ones more than once."""
    right, most = int(question.right), quiz.largest_answer(sum_in(question.text).sign)
    return [slip for slip in map(int, question.wrong) if slip <= max(most, right)] or [right - 1 or right + 1]


def dealt(quiz: Quiz, chosen: list[Question], dice: Dice) -> Iterator[tuple[str, str, str]]:
    """Each question with its right answer and a wrong one. In sums, that is as often the larger as the smaller."""
    if quiz.own:
        wrong = {question: dice.choice(question.wrong) for question in chosen}  # two would show which one is right
        yield from ((question.text, question.right, wrong[question]) for question in chosen)
        return
    slips = {question: _slips(quiz, question) for question in chosen}
    sides = {one: sorted({1 if slip > int(one.right) else -1 for slip in its}) for one, its in slips.items()}
    lean, wrong = sum(its[0] for its in sides.values() if len(its) == 1), {}
    for question in dice.shuffled(slips):
        side = dice.choice(
            [one for one in sides[question] if abs(lean + one) <= 1 or one * lean < 0] or sides[question]
        )
        lean += side * (len(sides[question]) > 1)
        wrong[question] = str(
            dice.choice([slip for slip in slips[question] if side * (slip - int(question.right)) > 0])
        )
    yield from ((question.text, question.right, wrong[question]) for question in chosen)


def within_range(puzzle: Puzzle, quiz: Quiz) -> Puzzle:
    """The puzzle with another slip in place of each wrong answer that is too large."""
    texts = {token.cell: token.text for token in puzzle.tokens}
    for asked, answers in answers_by_question(puzzle).items():
        one = sum_in(texts[asked])
        question, most = one.question(), quiz.largest_answer(one.sign)
        right, offered = int(question.right), {int(texts[cell]) for cell in answers}
        most = max(most, right)  # 35 ÷ 5 is of the table of 7, turned round
        slips = [*map(int, Dice(question.text).shuffled(question.wrong)), *range(right - 1, 0, -1), *range(most + 1)]
        spare = iter(dict.fromkeys(slip for slip in slips if slip <= most and slip not in offered))
        texts |= {cell: str(next(spare)) for cell in answers if int(texts[cell]) > most}
    return puzzle.with_texts(texts)


def _fact(one: Sum) -> tuple[bool, int, int]:
    """What a sum says, whichever way round it is asked."""
    return one.sign in "×÷", one.step, max(one.first, one.second)


def example_sum(printed: list[str], signs: Mapping[str, str]) -> tuple[str, str, str]:
    """A small sum of the sort that most of those are, and that is none of them; its answer, and a wrong one.

    `signs` says what any unusual sign in them stands for.
    """
    parts = [(first, " ".join(sign), second) for first, *sign, second in map(str.split, printed)]
    meant = {sign: signs.get(sign, sign.translate(_TYPED_SIGNS)) for _, sign, _ in parts}
    sums = [sum_in(f"{first} {meant[sign]} {second}") for first, sign, second in parts if int(second)]
    typed, facts = Counter(sign for _, sign, _ in parts).most_common(1)[0][0], set(map(_fact, sums))
    factors = Counter(n for one in sums if one.sign == meant[typed] for n in sorted({one.first, one.second}))
    steps = (*(n for n, _ in factors.most_common(1) if 1 < n <= 12), 2, 3, 1) if meant[typed] in "×÷" else (1, 2, 3)
    small = (Sum(meant[typed], first, step) for step in steps for first in (3, 4, 2, 5, 1))
    text, right, wrong = min(small, key=lambda one: _fact(one) in facts).question()
    larger = next(slip for slip in wrong if int(slip) > int(right))  # a smaller one may be a number of the sum
    return made_of(text.replace(meant[typed], typed), typed), right, larger


def example_in_words(puzzle: Puzzle, phrase: str) -> list[str]:
    """A question, its answer and a wrong one, from a phrase that has some such: the first that the puzzle lacks."""
    on_page = {token.text.casefold() for token in puzzle.tokens}
    offered = ([text.strip() or "?" for text in f"{one}//".split("/")[:3]] for one in phrase.split(";"))
    texts = min(offered, key=lambda some: len(on_page.intersection(map(str.casefold, some))))
    return [made_of(text, phrase) for text in texts]
