# yaml-language-server: $schema=bookbuilder.schema.json
# A present from a grandparent: 16 pages for an office printer.
title: Emma's Book of Mazes
subtitle: For your sixth birthday
author: From Grandma
seed: 606          # Change it for other mazes.
owner: Emma        # For the certificate, and for a belongs-to page if there is one.
pages: 16          # The chapters have no count, so they share the room.
trim: letter       # or a4. Add binding: booklet to fold four sheets into a book.
theme: playful
paper: color
cover: {picture: unicorn, color: purple}

front:
  - text: |
      Dear Emma,
      may you always find your way.
      With love from Grandma
  # - image: us.jpg  # A photo of your own, beside this file.

back: [certificate]

chapters:
  - title: Out and About
    scene: [garden, farm, sea, sweets]
    difficulty: beginner to easy

  - title: Just for You
    shape: [heart, turtle, cat, star, {text: Emma}]
    difficulty: easy to medium
