# yaml-language-server: $schema=bookbuilder.schema.json
# Large type, heavy walls and wide paths, for tired eyes.
title: Large Print Mazes
subtitle: Clear paths and bold lines
author: Your Name
seed: 1820        # The same seed gives the same mazes. Keep yours private.
printer: kdp      # or home, ingramspark, lulu
trim: letter
theme: large-print
cover: {layout: gallery}

chapters:
  - title: A Gentle Start
    intro: auto   # a sentence on this algorithm's mazes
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
