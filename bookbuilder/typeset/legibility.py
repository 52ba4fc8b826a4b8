# ruff: noqa
# fmt: off
from bookbuilder.typeset.own_fonts import is_faint as is_faint  # MOVED
from bookbuilder.typeset.own_fonts import is_plain as is_plain  # MOVED
