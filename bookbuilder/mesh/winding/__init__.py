"""The mesh of a scene: cells round its clearings, and then roads that are eased into even curves."""
