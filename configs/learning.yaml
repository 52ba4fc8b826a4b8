# yaml-language-server: $schema=bookbuilder.schema.json
# 12 worksheets that practise counting, spelling and times tables, with a key for the teacher.
title: Count, Spell and Multiply
seed: 1234         # Change this number for new mazes.
layout: worksheets
trim: letter       # The size of your paper. Or a4
theme: playful

chapters:
  - title: Counting
    count: 4
    pictures: animals
    puzzle:        # One for each sheet. A longer trail makes a bigger maze.
      - trail: 1 to 20
      - trail: 30 to 1
      - {trail: 5 to 100, step: 5}
      - {quiz: [addition, subtraction], up_to: 20}

  - title: Spelling
    count: 4
    difficulty: easy to 2.6
    pictures: animals
    puzzle:
      - trail: A to Z
      - trail: BUTTERFLY
      - message: WELL DONE!
      - message: READING IS FUN

  - title: Times Tables
    count: 4
    difficulty: medium to 3.6
    pictures: animals
    puzzle:
      - {trail: 3 to 36, step: 3}
      - {quiz: multiplication, table: [2, 5, 10]}
      - {quiz: division, table: [3, 4]}
      - {quiz: multiplication, table: 7}
