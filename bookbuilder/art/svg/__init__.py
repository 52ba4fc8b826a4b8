"""Users' SVG files. `document` makes one safe; `flat` gives it as flat areas if it can, and `raster` as pixels."""
