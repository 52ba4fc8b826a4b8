# yaml-language-server: $schema=bookbuilder.schema.json
# A worksheet for each pupil, at their own level, with a key for the teacher.
title: Friday Mazes
seed: 2828             # Change this number for new mazes.
pupils: class-list.csv # Put your own class in that file, or name your school's .xlsx or .csv here.
trim: letter           # The size of your paper. Or a4
theme: playful

chapters:
  - title: "{name}’s Maze"   # {name} becomes each pupil's name.
    difficulty: easy # For a pupil with no level in the list. Only the answer key shows who got which.
    pictures: animals
