"""What is on a page, as data, and the means to make it: paths, strokes and set text."""
