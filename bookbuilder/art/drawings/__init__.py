"""Our own drawings: the scenery in data/drawings/, and the cast in data/cast/, which a config can name as pictures."""
