# yaml-language-server: $schema=bookbuilder.schema.json
# A pocket-size book for adults, from medium to expert, for KDP.
title: The Quiet Labyrinth
subtitle: Mazes for an unhurried hour
author: Your Name
seed: 6090        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: 6x9in       # The size of a page. Or letter, a4
paper: cream
theme: classic

chapters:
  - title: Long Corridors
    intro: auto   # bookbuilder writes a sentence about these mazes.
    algorithm: backtracker       # How the paths wind. You can leave this out.
    difficulty: medium to hard   # Or numbers: medium is 3, hard is 4 and expert is 5.
    count: 11                    # How many mazes.

  - title: Rose Windows
    intro: Begin at the rim and work your way to the center.
    algorithm: wilson
    grid: circle
    ends: center
    difficulty: 3.2 to hard
    count: 9

  - title: Tilework
    intro: Five pavements, each with turns of its own.
    algorithm: hunt-and-kill
    grid: [hexagon, cairo, triangle, brick, octagon]
    difficulty: 3.5 to 4.1
    count: 10

  - title: Coral and Current
    intro: Walls that grow like coral, ripple like water, or follow the shore.
    grid: [organic, wavy, contour]
    difficulty: 3.8 to 4.6
    count: 9

  - title: Still Life
    shape: [pear, leaf, butterfly, crescent, mushroom, apple, swan, flower]
    grid: [contour, organic]
    difficulty: 3.6 to 4.2
    count: 8

  - title: Bridges
    intro: Paths cross over and under one another. Follow each straight through.
    weave: true
    difficulty: 3.8 to 4.5
    count: 7

  - title: Gardens, Works and Citadels
    intro: Engraved places to wander in.
    view: [walled, terraces, network]   # How each maze is built. `bookbuilder list views` shows them.
    difficulty: 3.4 to 4.4
    count: 9

  - title: Many Ways
    intro: These have loops, so following one wall may bring you back to where you were.
    loops: 0.25   # A quarter of the dead ends are opened.
    difficulty: hard
    count: 7

  - title: Keys, Streets and Stairs
    intro: These take thought as well as eyesight. Each states its rule.
    puzzle: [{keys: 3}, one-way, {floors: 3}]   # These are used in turn.
    difficulty: 3.4 to 4.4
    count: 9

  - title: The Long Evening
    algorithm: [backtracker, hunt-and-kill]
    difficulty: 4.4 to expert
    count: 7
