# ruff: noqa
# fmt: off
from bookbuilder.diagrams.fitting import PictureRow as PictureRow  # MOVED
from bookbuilder.diagrams.fitting import PictureSizes as PictureSizes  # MOVED
from bookbuilder.diagrams.fitting import fit_between as fit_between  # MOVED
from bookbuilder.diagrams.fitting import runs_down as runs_down  # MOVED
