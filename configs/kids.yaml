# yaml-language-server: $schema=bookbuilder.schema.json
# An illustrated children's book for KDP that climbs from beginner to hard, with a cover.
title: Mazes for Curious Kids
subtitle: Solve it, then color it in!
author: Your Name
seed: 2027        # The same seed gives the same mazes. Keep yours private.
printer: kdp      # or home, ingramspark, lulu
trim: letter      # or a4, 8x10in
paper: white      # or color
theme: playful    # or classic, large-print

cover:
  ages: 4-8
  back_text: |
    From first roads to mazes that take real grit.
    - Twelve places to explore and color in
    - Animal shapes and hidden pictures
    - Keys, sums and secret messages

# `bookbuilder list` shows the scenes, algorithms, grids, shapes and pictures to choose from.
chapters:
  - title: First Steps
    intro: Put your pencil on the arrow, and off you go!
    scene: [garden, farm, forest]  # used in turn
    algorithm: backtracker
    difficulty: beginner to easy   # then medium, hard, expert, extreme
    count: 9

  - title: Funny Shapes
    intro: Can you name each shape before you solve it?
    algorithm: hunt-and-kill
    shape: [heart, apple, fish, star, house, mushroom, whale, cat, butterfly]
    difficulty: 2 to 2.6
    count: 9

  - title: All at Sea
    intro: Swim with the fish and sail with the pirates.
    scene: [sea, pirates]
    algorithm: eller
    difficulty: 2.2 to 2.8
    count: 7

  - title: Round and Round
    intro: In these mazes, the finish is right in the middle.
    algorithm: wilson
    grid: circle
    ends: center
    difficulty: 2.6 to 3.2
    count: 5
    pictures: space

  - title: Over and Under
    intro: These roads have bridges. Go over them or under them, but never jump off!
    scene: [city, winter]
    weave: true
    difficulty: 2.4 to 3.2
    count: 7

  - title: Hidden Pictures
    intro: Find the way through, then color it in. What do you see?
    hidden: [heart, house, fish, rabbit, sailboat, duck, cat]
    difficulty: easy to medium
    count: 7

  - title: New Rules
    intro: Read the top of each page before you start. Every maze here has a trick of its own!
    scene: [sea, halloween, farm, garden, fairy-tale]
    puzzle:                        # `bookbuilder list puzzles` shows them all
      - avoid
      - {collect: 5}
      - {message: YOU ARE A STAR}
      - {quiz: addition, up_to: 20}
      - {keys: 2}
    difficulty: 2.4 to 3
    count: 5

  - title: Far, Far Away
    intro: Long journeys, to the stars and to lands of long ago.
    scene: [space, dinosaurs, fairy-tale, sweets]
    algorithm: [backtracker, wilson, hunt-and-kill]
    difficulty: 3 to 3.8
    count: 7

  - title: Maze Masters
    intro: Big mazes of every kind. Take your time!
    algorithm: [backtracker, hunt-and-kill, growing-tree]
    grid: [square, organic, circle, hexagon, wavy]
    shape: [none, dinosaur, none, none, none, castle, none]
    difficulty: 3.4 to hard
    count: 7

answers:
  per_page: auto   # or 1, 2, 4, 6, 9
