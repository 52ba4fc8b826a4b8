# ruff: noqa
# fmt: off
from bookbuilder.art.subjects import SPAN as SPAN  # MOVED
from bookbuilder.art.subjects import LEAST_SIZES as LEAST_SIZES  # MOVED
from bookbuilder.art.subjects import Crop as Crop  # MOVED
from bookbuilder.art.subjects import OwnImage as OwnImage  # MOVED
from bookbuilder.art.subjects import Curves as Curves  # MOVED
