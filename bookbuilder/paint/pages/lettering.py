# ruff: noqa
# fmt: off
from bookbuilder.paint.furniture import footer_marks as footer_marks  # MOVED
from bookbuilder.paint.furniture import name_and_date as name_and_date  # MOVED
from bookbuilder.paint.furniture import paragraph_marks as set_in  # MOVED
