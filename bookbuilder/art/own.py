# ruff: noqa
# fmt: off
from bookbuilder.art.pictures import Crop as Area  # MOVED
from bookbuilder.art.pictures import OwnImage as OwnImage  # MOVED
