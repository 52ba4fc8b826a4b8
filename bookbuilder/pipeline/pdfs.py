# ruff: noqa
# fmt: off
from bookbuilder.pipeline.build import pdf_names as pdf_names  # MOVED
from bookbuilder.pipeline.build import pdfs as pdfs  # MOVED
