"""The artwork of shapes and pictures: from emoji, from letters and from users' images.

`sources` gives the `artwork` of any shape. Emoji are drawn in `color/`, the figure in an image is traced in `finding/`,
and `svg/` reads SVG files.

Every book imports `pictures`, `shapes` and `emoji`, so these load neither numpy, shapely nor Pillow.
`images`, `margins` and `profiles` need only Pillow.
"""
