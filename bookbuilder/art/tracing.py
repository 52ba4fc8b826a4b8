# ruff: noqa
# fmt: off
from bookbuilder.art.finding.tracing import in_true_colors as in_true_colors  # MOVED
from bookbuilder.art.finding.tracing import traced as traced  # MOVED
