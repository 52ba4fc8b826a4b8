# ruff: noqa
# fmt: off
from bookbuilder.config.keys.assets import Picture as Picture  # MOVED
from bookbuilder.config.keys.assets import Pair as Pair  # MOVED
from bookbuilder.config.keys.assets import PartialPair as PartialPair  # MOVED
from bookbuilder.config.keys.assets import named_pairs as named_pairs  # MOVED
from bookbuilder.config.keys.assets import known_pairs as known_pairs  # MOVED
from bookbuilder.config.keys.assets import picture_set as picture_set  # MOVED
