"""Users' SVG files. Only this package imports svgelements, resvg and coloraide.

`document` makes a file safe, after `parsing` it and settling its `styles`. `flat` then gives it as flat areas if it
can, by way of `geometry`, and `raster` gives it as pixels.
"""
