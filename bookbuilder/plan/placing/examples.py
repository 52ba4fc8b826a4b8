# ruff: noqa
# fmt: off
from bookbuilder.plan.placing.legend import Example as Example  # MOVED
from bookbuilder.plan.placing.legend import examples as examples  # MOVED
