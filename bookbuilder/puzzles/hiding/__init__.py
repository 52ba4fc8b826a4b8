"""The parts of a hidden picture: which cells it takes, and the search for a maze whose route fills them."""
