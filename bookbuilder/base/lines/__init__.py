"""Lines that are not straight: curves, splines, and strands side by side."""
