"""Turns a YAML file into a print-ready maze book."""
