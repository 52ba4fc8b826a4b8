# ruff: noqa
# fmt: off
from bookbuilder.pipeline.check import KEY as KEY  # MOVED
from bookbuilder.pipeline.check import COVER as COVER  # MOVED
from bookbuilder.pipeline.check import Report as Report  # MOVED
