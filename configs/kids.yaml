# yaml-language-server: $schema=bookbuilder.schema.json
# A children's book for KDP that climbs from beginner to hard, with a cover.
title: Mazes for Curious Kids
subtitle: Twists, turns and hidden pictures
author: Your Name
seed: 2027        # The same seed gives the same mazes. Keep yours private.
printer: kdp      # or home, ingramspark, lulu
trim: letter      # or a4, 8x10in
theme: playful    # or classic, large-print

# `bookbuilder list` shows the algorithms, grids, shapes and pictures to choose from.
chapters:
  - title: First Steps
    intro: Put your pencil on the arrow, and off you go!
    algorithm: backtracker
    difficulty: beginner to easy   # then medium, hard, expert, extreme
    count: 11
    pictures: animals

  - title: Funny Shapes
    intro: Can you name each shape before you solve it?
    algorithm: hunt-and-kill
    shape: [heart, apple, fish, star, house, mushroom, whale, cat, butterfly]   # used in turn
    difficulty: 2 to 2.6
    count: 9

  - title: Under the Sea
    intro: auto
    algorithm: eller
    grid: [square, hexagon]
    difficulty: 2.4 to 2.9
    count: 9
    pictures: sea

  - title: Round and Round
    intro: In these mazes, the finish is right in the middle.
    algorithm: wilson
    grid: circle
    ends: center
    difficulty: 2.6 to 3.2
    count: 9
    pictures: space

  - title: Over and Under
    intro: These roads have bridges. Go over them or under them, but never jump off!
    weave: true
    difficulty: 2.8 to 3.4
    count: 7
    pictures: vehicles

  - title: Hidden Pictures
    intro: Find the way through, then color it in. What do you see?
    hidden: [heart, house, fish, rabbit, sailboat, duck, cat, star]
    difficulty: easy to medium
    count: 8

  - title: Maze Masters
    intro: Big mazes of every kind. Take your time!
    algorithm: [backtracker, hunt-and-kill, growing-tree]
    grid: [square, organic, circle, hexagon, wavy]
    shape: [none, dinosaur, none, none, none, castle, none, none, rocket, none, none]
    difficulty: 3.4 to hard
    count: 11

answers:
  per_page: auto   # or 1, 2, 4, 6, 9
