"""Holds any PDF against a printer's rules."""
