"""Draws the pictures in docs/images: all of them, or those of the files in pictures/ that are named."""

import sys
from importlib import import_module

EVERY = ("books", "covers", "guides", "plates", "readme", "shop")

if __name__ == "__main__":
    for name in sys.argv[1:] or EVERY:
        import_module(f"pictures.{name}").draw()
