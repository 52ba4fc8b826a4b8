"""The road of a first maze: one stroke, laid across the land between two clearings, as a ribbon of cells."""
