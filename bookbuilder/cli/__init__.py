"""The command line. Nothing outside this package prints."""

from bookbuilder.cli.commands import main

__all__ = ["main"]
