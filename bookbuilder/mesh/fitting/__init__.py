"""Cells that fill an area to its edge. It needs shapely and numpy, so it is imported only where it is used."""
