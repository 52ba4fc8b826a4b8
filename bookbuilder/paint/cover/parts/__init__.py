"""What the layouts make a front of: titles, badges, heroes, mazes and scenery."""
