"""The schema: every key, with its parser, default and description."""
