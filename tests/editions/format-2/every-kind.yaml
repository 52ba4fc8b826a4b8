# With its edition file, this stands for what users have stored. Never regenerate either.
title: Every Kind
seed: two
published: true
chapters:
  - {count: 3, difficulty: first to beginner}
  - {count: 10, difficulty: easy, grid: [square, hexagon, triangle, circle, octagon, brick, cairo, wavy, organic, contour], reroll: [2]}
  - {count: 2, difficulty: easy, grid: [square, organic], ends: center, algorithm: eller}
  - {count: 5, difficulty: easy, shape: [heart, cat, B, {text: Zoë}, {image: cat.png}], grid: [contour, hexagon, square, square, square]}
  - {count: 1, difficulty: beginner, shape: {text: Alexandra}}
  - {count: 1, difficulty: easy, weave: true, loops: 0.25, ends: longest}
  - {count: 1, difficulty: easy, hidden: heart}
  - {count: 1, difficulty: easy, scene: city, weave: true}
  - {count: 2, difficulty: easy, scene: farm, puzzle: [{collect: 3}, {message: HELLO}]}
  - count: 6
    difficulty: easy
    puzzle:
      - avoid
      - {collect: 4}
      - {trail: 3 to 36, step: 3}
      - {message: WELL DONE}
      - {quiz: [addition, subtraction], up_to: 20}
      - quiz:
          - {question: "Red and blue?", right: Purple, wrong: [Green, Brown]}
          - {question: "Blue and yellow?", right: Green, wrong: Pink}
          - {question: "Red and white?", right: Pink, wrong: Grey}
  - {count: 3, difficulty: medium, puzzle: [{keys: 2}, one-way, {floors: 3}]}
