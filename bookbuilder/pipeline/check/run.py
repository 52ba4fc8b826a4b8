# ruff: noqa
# fmt: off
from bookbuilder.pipeline.check import CheckJob as CheckJob  # MOVED
from bookbuilder.pipeline.check import is_config as is_config  # MOVED
from bookbuilder.pipeline.check import check as check  # MOVED
