# ruff: noqa
# fmt: off
from bookbuilder.plan.design import Wording as Wording  # MOVED
