"""Making a maze of a given level: its mesh, its designed route, and the search that accepts one."""
