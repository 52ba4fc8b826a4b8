title: L
seed: 1
theme: large-print
layout: worksheets
answers: none
chapters:
  - {shape: cat, count: 1, difficulty: 2.5}
