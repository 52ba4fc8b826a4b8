"""The artwork of shapes and pictures: from emoji, from letters and from users' images.

`sources` gives the `artwork` of any shape. Emoji are drawn in `color/`, the figure in an image is traced in `finding/`,
and `svg/` reads SVG files. Every book imports `subjects`, `emoji` and `profiles`; these and `images` load neither numpy
nor shapely.
"""
