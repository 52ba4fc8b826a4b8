"""From a mesh to a maze: the algorithms, what can be done to a maze afterwards, and which mazes are repeats."""
