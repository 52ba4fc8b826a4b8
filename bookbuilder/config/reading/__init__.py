"""From typed YAML to a tree of texts with their places."""
