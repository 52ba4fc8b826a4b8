# yaml-language-server: $schema=bookbuilder.schema.json
# Large type, heavy walls and wide paths, for tired eyes.
title: Large Print Mazes
subtitle: Clear paths and bold lines
author: Your Name
seed: 1820        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: letter      # The size of a page. Or a4
theme: large-print
cover: {layout: gallery}

chapters:
  - title: A Gentle Start
    intro: auto   # bookbuilder writes a sentence about these mazes.
    algorithm: hunt-and-kill
    difficulty: easy to medium
    count: 13

  - title: Circles and Honeycombs
    algorithm: backtracker
    grid: [circle, hexagon]
    difficulty: 2.6 to 3.3
    count: 13

  - title: A Longer Walk
    algorithm: backtracker
    difficulty: medium to 3.7
    count: 13
