# ruff: noqa
# fmt: off
from bookbuilder.base.lines import Arc as Arc  # MOVED
from bookbuilder.base.lines import Curve as Curve  # MOVED
from bookbuilder.base.lines import Leg as Leg  # MOVED
from bookbuilder.base.lines import Polyline as Polyline  # MOVED
from bookbuilder.base.lines import Spline as Spline  # MOVED
from bookbuilder.base.lines import chains as chains  # MOVED
from bookbuilder.base.lines import on_cubic as on_cubic  # MOVED
from bookbuilder.base.lines import point_along as point_along  # MOVED
from bookbuilder.base.lines import ways_of as ways_of  # MOVED
