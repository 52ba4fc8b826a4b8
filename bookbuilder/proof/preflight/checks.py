# ruff: noqa
# fmt: off
from bookbuilder.proof.examination import preflight as preflight  # MOVED
from bookbuilder.proof.examination import preflight_cover as preflight_cover  # MOVED
