# ruff: noqa
# fmt: off
from bookbuilder.config.keys.assets import PAGES as PAGES  # MOVED
from bookbuilder.config.keys.assets import ExtraPage as ExtraPage  # MOVED
from bookbuilder.config.keys.assets import extra_pages as extra_pages  # MOVED
