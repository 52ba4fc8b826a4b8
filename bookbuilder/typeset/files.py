# ruff: noqa
# fmt: off
from bookbuilder.typeset.own_fonts import REGULAR as REGULAR  # MOVED
from bookbuilder.typeset.own_fonts import BOLD as BOLD  # MOVED
from bookbuilder.typeset.own_fonts import FAT as FAT  # MOVED
from bookbuilder.typeset.own_fonts import own_font as own_font  # MOVED
