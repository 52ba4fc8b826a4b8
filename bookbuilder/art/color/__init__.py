"""The color emoji font as artwork: its coats of paint, then flat layers, line art, and the body that a maze fills."""
