# ruff: noqa
# fmt: off
from bookbuilder.proof.ink.printed import RULES as RULES  # MOVED
from bookbuilder.proof.ink.printed import Faults as Faults  # MOVED
