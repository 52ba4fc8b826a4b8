# ruff: noqa
# fmt: off
from bookbuilder.proof.page_rules import Expected as Expected  # MOVED
