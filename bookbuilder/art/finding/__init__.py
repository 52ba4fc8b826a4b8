"""The steps by which a figure is found in a user's image. Lengths are pixels, and y runs down."""
