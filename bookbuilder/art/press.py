# ruff: noqa
# fmt: off
from bookbuilder.art.profiles import FLAGS as FLAGS  # MOVED
from bookbuilder.art.profiles import INTENT as INTENT  # MOVED
from bookbuilder.art.profiles import PROFILE as PROFILE  # MOVED
from bookbuilder.art.profiles import as_printed as as_printed  # MOVED
from bookbuilder.art.profiles import in_inks as in_inks  # MOVED
