# ruff: noqa
# fmt: off
from bookbuilder.config.pupils.names import in_words as in_words  # MOVED
