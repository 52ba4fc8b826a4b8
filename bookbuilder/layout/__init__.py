"""From mazes to a page plan, and from the plan to marks."""
