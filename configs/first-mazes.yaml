# yaml-language-server: $schema=bookbuilder.schema.json
# For ages two to four: one wide road, then more bends, then a dead end or two.
title: My First Mazes
subtitle: Wide roads for little hands
seed: 2
theme: playful
paper: color
front: [title, belongs-to, how-to-solve]
chapter_pages: false
answers: none

chapters:
  - difficulty: first
    count: 4

  - scene: [farm, sea, garden, city]
    difficulty: 0.1 to 0.8   # or: first to beginner. A higher count makes smaller steps.
    count: 8
