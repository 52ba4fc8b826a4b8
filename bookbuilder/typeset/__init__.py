"""Fonts, and text as positioned glyphs."""
