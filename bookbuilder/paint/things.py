# ruff: noqa
# fmt: off
from bookbuilder.paint.pictures import SMALLEST_PICTURE as SMALLEST_PICTURE  # MOVED
from bookbuilder.paint.pictures import VARIANTS as VARIANTS  # MOVED
from bookbuilder.paint.pictures import Placed as Placed  # MOVED
from bookbuilder.paint.pictures import unlike as unlike  # MOVED
from bookbuilder.paint.pictures import outline as outline  # MOVED
from bookbuilder.paint.pictures import thing_marks as thing_marks  # MOVED
