# yaml-language-server: $schema=bookbuilder.schema.json
# An illustrated children's book for KDP that climbs from beginner to hard, with a cover.
# Change the words after a colon, and save. Words after a # are only notes.
title: Mazes for Curious Kids
subtitle: Solve it, then color it in!
author: Your Name
seed: 2027        # This number decides which mazes you get. Keep it private.
printer: kdp      # Who prints it: kdp is Amazon. Or home, ingramspark, lulu
trim: letter      # The size of a page. Or a4, 8x10in
paper: white      # Black ink, with scenes to color in. Or color
theme: playful    # The look of the pages. Or classic, large-print

cover:
  ages: 4-8
  back_text: |
    From first roads to mazes that take real grit.
    - Hedges, burrows and towers to color in
    - Animal shapes and hidden pictures
    - Keys, sums and secret messages

# Each dash before a title starts a chapter. Keep its lines lined up, with spaces.
# To see your choices, run `bookbuilder list scenes`, `bookbuilder list views` or `bookbuilder list shapes`.
chapters:
  - title: First Steps
    intro: Put your pencil on the arrow, and off you go!
    scene: [garden, farm, forest]  # The places, used in turn.
    view: mixed                    # Each is built in another way: roads, hedges, pipes, burrows.
    algorithm: backtracker         # How the paths wind. You can leave this out.
    difficulty: beginner to easy   # After those come medium, hard, expert and extreme.
    count: 9                       # How many mazes.

  - title: Funny Shapes
    intro: Can you name each shape before you solve it?
    algorithm: hunt-and-kill
    shape: [apple, whale, house, rocket, mushroom, fish, butterfly]
    scene: [farm, sea, winter, space, forest, pirates, garden]
    difficulty: 2 to 2.6
    count: 7

  - title: All at Sea
    intro: Swim with the fish and sail with the pirates.
    scene: [sea, pirates]
    view: [roads, cutaway, walled, terraces, network]
    algorithm: eller
    difficulty: 2.2 to 2.8
    count: 7

  - title: Into the Middle
    intro: In these mazes, the finish is right in the middle.
    scene: [garden, fairy-tale, winter, sweets, farm]
    view: walled
    algorithm: wilson
    grid: [circle, square, hexagon]   # The pattern of the walls.
    ends: center
    difficulty: 2.6 to 3.2
    count: 5

  - title: Over and Under
    intro: These ways have bridges. Go over them or under them, but never jump off!
    scene: [city, fairy-tale, winter, farm, sweets]
    view: [network, terraces, roads]
    weave: true                    # Ways cross over and under each other.
    difficulty: 2.4 to 3.2
    count: 5

  - title: Hidden Away
    intro: Every other maze hides a picture. Find the way, then color it in. What do you see?
    hidden: [heart, none, house, none, fish, none, rabbit, none, sailboat, none, duck, none, cat]
    scene: [none, forest, none, halloween, none, dinosaurs, none, space, none, winter, none, fairy-tale]
    view: [none, cutaway]
    difficulty: easy to medium
    count: 13

  - title: New Rules
    intro: Read the top of each page before you start. Every maze here has a trick of its own!
    scene: [sea, halloween, farm, garden, fairy-tale]
    view: mixed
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
    view: mixed
    algorithm: [backtracker, wilson, hunt-and-kill]
    difficulty: 3 to 3.8
    count: 5

  - title: Maze Masters
    intro: Big mazes of every kind. Take your time!
    scene: [city, dinosaurs, garden, halloween, forest, fairy-tale, pirates]
    view: [network, shaped, walled, cutaway, terraces, shaped, roads]
    algorithm: [backtracker, hunt-and-kill, growing-tree]
    grid: [square, organic, circle, square, square, square, square]
    shape: [none, dinosaur, none, none, none, castle, none]
    difficulty: 3.4 to hard
    count: 7

answers:
  per_page: auto   # How many answers share a page. Or 1, 2, 4, 6, 9
