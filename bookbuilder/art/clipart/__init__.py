"""Emoji made ready to print at any size: compact curves with no geometry library behind them."""
