"""Users' SVG files. Only this package imports svgelements, resvg and coloraide.

After `parsing` a file, `document` makes it safe and gives its pixels. `flat` gives it as flat areas, if it can.
"""
