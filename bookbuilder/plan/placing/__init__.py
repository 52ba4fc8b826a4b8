"""Where a maze and all that goes with it stand on a page."""
