"""The maze alone on the paper, in any grid, shape and style, with a marker outside each end."""
