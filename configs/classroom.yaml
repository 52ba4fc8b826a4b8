# yaml-language-server: $schema=bookbuilder.schema.json
# A worksheet for each pupil, at their own level, with a key for the teacher.
title: Friday Mazes
seed: 2828             # Change it for a new set.
pupils: class-list.csv # Put your own class in that file, or name your school's .xlsx or .csv here.
trim: letter           # or a4
theme: playful

chapters:
  - title: "{name}’s Maze"
    difficulty: easy # For a pupil with no level in the list. Only the key shows who got which.
    pictures: animals
