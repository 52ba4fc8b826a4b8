"""The studio: a server on the user's own computer, and in `web/` the page that it serves.

The server saves each change of a config, and workers hold the book open. It knows no rule of mazes or print.
"""
