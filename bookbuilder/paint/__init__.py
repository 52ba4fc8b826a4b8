"""From a page plan to marks."""
