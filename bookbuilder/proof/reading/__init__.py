"""Reads any PDF: its objects, content and pixels."""
