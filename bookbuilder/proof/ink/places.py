# ruff: noqa
# fmt: off
from bookbuilder.proof.ink.printed import center as center  # MOVED
from bookbuilder.proof.ink.printed import middle as middle  # MOVED
from bookbuilder.proof.ink.printed import halfway as halfway  # MOVED
