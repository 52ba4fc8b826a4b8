"""A sheet for each pupil: reading a class list, and giving each pupil the chapters."""
