# ruff: noqa
# fmt: off
from bookbuilder.diagrams.fitting import Fit as Fit  # MOVED
from bookbuilder.diagrams.fitting import fit as fit  # MOVED
from bookbuilder.diagrams.fitting import fit_answer as fit_answer  # MOVED
