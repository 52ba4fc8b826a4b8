"""The parts of a maze on several floors: the floors themselves, their wings, and the stairs between those."""
