"""Checks on a finished PDF. Nothing here shares drawing code with the builder."""
