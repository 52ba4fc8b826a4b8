"""From a mesh to a maze: algorithms, bridges, loops and rooms."""
