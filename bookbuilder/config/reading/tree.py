# ruff: noqa
# fmt: off
from bookbuilder.config.tree import PLACEHOLDER as PLACEHOLDER  # MOVED
from bookbuilder.config.tree import Node as Node  # MOVED
from bookbuilder.config.tree import last_name as last_name  # MOVED
from bookbuilder.config.tree import merged as merged  # MOVED
