title: L
seed: 5
theme: playful
paper: color
layout: worksheets
answers: none
chapters:
  - {shape: car, count: 1, difficulty: 2}
