# ruff: noqa
# fmt: off
from bookbuilder.config.pupils.class_list import ClassList as ClassList  # MOVED
