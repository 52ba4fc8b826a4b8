# ruff: noqa
# fmt: off
from bookbuilder.art.pictures import Clip as Clip  # MOVED
from bookbuilder.art.pictures import Curves as Curves  # MOVED
from bookbuilder.art.pictures import LEAST_SIZES as LEAST_SIZES  # MOVED
from bookbuilder.art.pictures import SPAN as SPAN  # MOVED
