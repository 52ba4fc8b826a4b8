# yaml-language-server: $schema=bookbuilder.schema.json
# 28 worksheets at three levels for an office printer, with a key for the teacher.
title: Friday Mazes
seed: 2828         # Change it for a new set.
layout: worksheets # Only the key shows who got which level.
trim: letter       # or a4
theme: playful

chapters:
  - difficulty: easy
    count: 8
    pictures: animals

  - difficulty: 2.5
    algorithm: hunt-and-kill
    count: 12
    pictures: animals

  - difficulty: medium
    count: 8
    pictures: animals
