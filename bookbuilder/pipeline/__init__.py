"""The commands as pipelines: from a config to its files, or to findings on them."""
