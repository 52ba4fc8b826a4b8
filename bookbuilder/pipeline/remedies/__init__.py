"""Finds the edits under which a refused config builds, by trying them."""
