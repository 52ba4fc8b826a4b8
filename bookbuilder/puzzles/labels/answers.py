# ruff: noqa
# fmt: off
from bookbuilder.puzzles.labels.quizzes import answers_by_question as answers_by_question  # MOVED
