# ruff: noqa
# fmt: off
from bookbuilder.base.files import folded as folded  # MOVED
from bookbuilder.base.files import listed as listed  # MOVED
from bookbuilder.base.files import is_config_file as is_config_file  # MOVED
from bookbuilder.base.files import configs_in as configs_in  # MOVED
from bookbuilder.base.files import namesakes as namesakes  # MOVED
