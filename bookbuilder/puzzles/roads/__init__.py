"""Puzzles that are drawn as winding roads: scenes and first mazes."""
