"""From a recipe to a puzzle: a maze with ends, a rule and a rating. Nothing here knows of pages."""
