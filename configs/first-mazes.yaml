# yaml-language-server: $schema=bookbuilder.schema.json
# For ages two to four: one wide road, then more bends, then a dead end or two.
title: My First Mazes
subtitle: Wide roads for little hands
seed: 2                # Change this number for other roads.
theme: playful
paper: color           # Or white, for pages to color in.
front: [title, belongs-to, how-to-solve]
chapter_pages: false   # No title page for each chapter.
answers: none

chapters:
  - difficulty: first
    count: 4

  - scene: [farm, sea, garden, city]
    difficulty: 0.1 to 0.8   # 0 is first and 1 is beginner. A higher count makes smaller steps.
    count: 8
