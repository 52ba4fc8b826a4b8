# yaml-language-server: $schema=bookbuilder.schema.json
# A present from a grandparent: 16 pages for an office printer.
title: Emma's Book of Mazes
subtitle: For your sixth birthday
author: From Grandma
seed: 606          # Change this number for other mazes.
owner: Emma        # The name on the certificate.
pages: 16          # The length of the book. The mazes fill the room.
trim: letter       # The size of your paper. Or a4
# binding: booklet # Delete the first # and the space after it, for four sheets to fold.
theme: playful
paper: color
cover:
  color: purple
  # A hero who looks like her. `bookbuilder list pictures` shows all the choices.
  picture: {person: girl, skin: fair, hair: braids, hair_color: red, color: teal, glasses: true}

front:
  - text: |
      Dear Emma,
      may you always find your way.
      With love from Grandma
  # - image: us.jpg  # Delete the first # and the space after it to add a photo from this folder.

back: [certificate]

chapters:
  - title: Out and About
    scene: [garden, farm, sea, sweets]
    view: mixed      # Roads, hedges, burrows and more, in turn.
    difficulty: beginner to easy
    mazes:           # She is the hero of the first maze, too.
      1:
        pictures:
          start: {person: girl, skin: fair, hair: braids, hair_color: red, color: teal, glasses: true}
          task: Help Emma find her way.

  - title: Just for You
    shape: [heart, turtle, cat, star, {text: Emma}]
    scene: [sweets, sea, farm, space, garden]
    difficulty: easy to medium
