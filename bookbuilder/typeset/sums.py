# ruff: noqa
# fmt: off
from bookbuilder.typeset.lines import quiz_text as of_quiz  # MOVED
