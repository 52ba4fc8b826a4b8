# ruff: noqa
# fmt: off
from bookbuilder.catalog.printers import Printer as Printer  # MOVED
from bookbuilder.catalog.printers import Size as Size  # MOVED
from bookbuilder.catalog.printers import is_color as is_color  # MOVED
from bookbuilder.catalog.printers import TRIMS as TRIMS  # MOVED
from bookbuilder.catalog.printers import BINDINGS as BINDINGS  # MOVED
from bookbuilder.catalog.printers import PAPERS as PAPERS  # MOVED
from bookbuilder.catalog.printers import BLEED as BLEED  # MOVED
from bookbuilder.catalog.printers import CoverRules as CoverRules  # MOVED
from bookbuilder.catalog.printers import Stock as Stock  # MOVED
from bookbuilder.catalog.printers import same_size as same_size  # MOVED
from bookbuilder.catalog.printers import CoverSize as CoverSize  # MOVED
