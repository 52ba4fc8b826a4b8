# ruff: noqa
# fmt: off
from bookbuilder.plan.placing.tiles import footer_line as footer_line  # MOVED
from bookbuilder.plan.placing.tiles import over_footer as over_footer  # MOVED
from bookbuilder.plan.placing.tiles import intro as intro  # MOVED
from bookbuilder.plan.placing.tiles import banner_type as banner_type  # MOVED
