"""A mend is a small change to a puzzle's text, such as a typo's, which leaves its walls and its route as they are."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher

from bookbuilder import views
from bookbuilder.base.dice import Dice
from bookbuilder.puzzles.labels.alphabets import letters_of
from bookbuilder.puzzles.labels.quizzes import Question, answers_by_question
from bookbuilder.puzzles.labels.rude import WordSearch, is_clean_route
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.roles import ANSWER, LABEL, QUESTION
from bookbuilder.puzzles.twists import hung_from_start

_ALIKE = 0.65  # the least likeness of a text and its mend; that of TEH and THE is 0.67


def _likeness(old: str, new: str) -> float:
    """How alike two texts are, from 0 to 1. Only their letters count, if they have any, and not in which case."""
    one, other = (unicodedata.normalize("NFD", ("".join(letters_of(text)) or text).casefold()) for text in (old, new))
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def is_mend(old: str, new: str) -> bool:
    return _likeness(old, new) >= _ALIKE


def is_as_clean(puzzle: Puzzle, route: Sequence[int], labels: Mapping[int, str]) -> bool:
    """Whether new labels keep the route clean: in every language, or in English if that had to do before."""

    def is_clean(labels: Mapping[int, str], is_lenient: bool) -> bool:
        spelling = {cell: labels[cell] for cell in route if cell in labels}
        return is_clean_route(WordSearch(puzzle.mesh, puzzle.passages, labels), spelling, is_lenient)

    return is_clean(labels, is_lenient=not is_clean(LABEL.texts_in(puzzle), is_lenient=False))


def kept_decoys(puzzle: Puzzle, route: Collection[int], letters: Sequence[str], dice: Dice) -> dict[int, str]:
    """A puzzle's wrong letters, by cell. They take the cases of the route's new letters, which would else stand out."""
    labels = LABEL.texts_in(puzzle)
    decoys = {cell: label for cell, label in labels.items() if cell not in route}
    if {label.islower() for cell, label in labels.items() if cell in route} == {letter.islower() for letter in letters}:
        return decoys

    def in_case_of(model: str, label: str) -> str:
        cased = label.lower() if model.islower() else label.upper()
        return cased if len(cased) == len(label) else model  # the capital of ß is two letters

    return {cell: in_case_of(dice.choice(letters), label) for cell, label in decoys.items()}


def _texts_at_fork(
    puzzle: Puzzle, fork: int, shown: Mapping[int, str], route: Collection[int], question: Question
) -> dict[int, str] | None:
    """The texts of a fork that asks a question, by cell. Each answer that is `shown` stays if it can.

    None if the question has too few wrong answers for the fork's ways, or a text has no room.
    """

    def claim_to_be_right(cell: int) -> tuple[bool, bool, bool, float]:
        text = shown[cell]
        return cell in route, text == question.right, text not in question.wrong, _likeness(text, question.right)

    right = max(shown, key=claim_to_be_right)
    answers = {cell: text for cell, text in shown.items() if text in question.wrong} | {right: question.right}
    for cell in (cell for cell in shown if cell not in answers):
        if not (unused := sorted(set(question.wrong).difference(answers.values()))):
            return None
        answers[cell] = max((_likeness(shown[cell], wrong), wrong) for wrong in unused)[1]
    texts = {fork: question.text, **answers}
    after, has_room = puzzle.with_texts(texts), views.laying(puzzle.view).has_room
    changed = (token for token in after.tokens if token.cell in texts)
    return texts if all(has_room(puzzle, token, after.tokens) for token in changed) else None


def _same_questions(answers: Mapping[str, Collection[str]], questions: Sequence[Question]) -> dict[str, Question]:
    """For each text that is asked with those answers, the question that it is: word for word, or else much alike and
    with its right answer shown."""
    by_text = {question.text: question for question in questions}
    found = {text: by_text.pop(text) for text in answers if text in by_text}
    for text, shown in answers.items():
        alike = (one.text for one in by_text.values() if one.right in shown and is_mend(text, one.text))
        if text not in found and (ranked := sorted((_likeness(text, other), other) for other in alike)):
            found[text] = by_text.pop(ranked[-1][1])
    return found


def _most_alike_first(text: str, questions: Sequence[Question]) -> list[Question]:
    """The questions that may be a mend of a text, and then the others in their own order."""
    return sorted(questions, key=lambda question: -max(_likeness(text, question.text), _ALIKE))


def with_mended_questions(puzzle: Puzzle, questions: Sequence[Question]) -> Puzzle | None:
    """A quiz that asks only from this list. None if most of its questions are gone, or too few are left to ask."""
    asked, texts = QUESTION.texts_in(puzzle), ANSWER.texts_in(puzzle)
    answers = {fork: {cell: texts[cell] for cell in cells} for fork, cells in answers_by_question(puzzle).items()}
    same = _same_questions({text: answers[fork].values() for fork, text in asked.items()}, questions)
    if 2 * len(same) < len(set(asked.values())):  # a wrong way may repeat a question
        return None
    route, dice = set(hung_from_start(puzzle).route), Dice("mend", *asked.values())
    unused = dice.shuffled(sorted(set(questions).difference(same.values())))

    for fork, shown in answers.items():
        for question in [same[asked[fork]]] if asked[fork] in same else _most_alike_first(asked[fork], unused):
            if fitting := _texts_at_fork(puzzle, fork, shown, route, question):
                puzzle, unused = puzzle.with_texts(fitting), [one for one in unused if one != question]
                same[asked[fork]] = question
                break
        else:
            return None
    return puzzle
