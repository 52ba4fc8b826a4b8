"""From a YAML file to checked, typed books, or to problems with their lines."""
