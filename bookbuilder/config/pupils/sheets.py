# ruff: noqa
# fmt: off
from bookbuilder.config.pupils.class_book import is_for_class as is_for_class  # MOVED
from bookbuilder.config.pupils.class_book import class_book as class_book  # MOVED
