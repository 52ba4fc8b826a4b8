"""The drawings that scenes have of their own: horizons, things such as ponds and rocks, and marks on the ground."""
