# yaml-language-server: $schema=bookbuilder.schema.json
# A week of named sheets for a class in three groups, with one page to mark them.
title: Our Week of Mazes
seed: 2828
week: 1                # Raise this number each week, for new mazes.
pupils: class-list.csv # Put your own class in that file, or name your school's .xlsx or .csv here.
trim: letter           # The size of your paper. Or a4
theme: playful
one_maze_per: group    # A group shares one maze. With pupil, everyone gets their own.

groups:                # Your own labels, as they are in the list. Only the answer key shows them.
  Red: beginner
  Blue: easy
  Green: medium

chapters:              # Each pupil gets one sheet from each. Delete any that you do not need.
  - title: Monday’s Sums
    groups:
      Red: {puzzle: {quiz: addition, up_to: 10, questions: 6}}
      Blue: {puzzle: {quiz: multiplication, table: [2, 5, 10], questions: 8}}
      Green: {puzzle: {quiz: multiplication, table: [3, 4, 8], questions: 10}}

  - title: Wednesday’s Words
    groups:
      Red: {puzzle: {follow: the}}
      Blue: {puzzle: {spelling: [said, have, like, come, some, were, there, little, when, what]}}
      Green: {puzzle: {spelling: [because, friend, people, school, through, another, believe, special, minute, thought]}}

  - title: "{name}’s Friday Tangle"   # {name} becomes each pupil's name.
    puzzle: match
