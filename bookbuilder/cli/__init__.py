"""The command line. Nothing outside this package prints."""

from bookbuilder.cli.entry import main

__all__ = ["main"]
