# ruff: noqa
# fmt: off
from bookbuilder.catalog.tables import NAMES as NAMES  # MOVED
from bookbuilder.catalog.tables import COUNTRIES as COUNTRIES  # MOVED
from bookbuilder.catalog.tables import OTHER_NAMES as OTHER_NAMES  # MOVED
from bookbuilder.catalog.tables import code_page as code_page  # MOVED
from bookbuilder.catalog.tables import name_of as name_of  # MOVED
from bookbuilder.catalog.tables import is_right_to_left as is_right_to_left  # MOVED
