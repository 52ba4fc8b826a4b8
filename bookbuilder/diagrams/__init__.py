"""A puzzle as paths in its mesh's units: all of its drawing that no page has a say in."""
