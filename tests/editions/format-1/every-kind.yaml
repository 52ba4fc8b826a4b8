# With its edition file, this stands for what users have stored. Never regenerate either.
title: Every Kind
published: true
chapters:
  - count: 11
    difficulty: beginner to easy
    algorithm: [backtracker, eller, wilson, kruskal, hunt-and-kill, growing-tree, prim, aldous-broder, sidewinder, binary-tree, division]
  - {count: 5, difficulty: easy, grid: &grids [square, hexagon, triangle, circle, octagon], reroll: [2]}
  - {count: 5, difficulty: easy, grid: *grids, ends: center, algorithm: eller}
  - {count: 5, difficulty: 3.5, grid: *grids, shape: heart}
  - {count: 4, difficulty: easy, shape: [pumpkin, B, {text: Zoë}, {image: cat.png}]}
  - {count: 4, difficulty: easy, grid: [square, hexagon, circle, octagon], weave: true}
  - {count: 1, loops: 0.25, ends: corners, seed: own}
  - {count: 1, size: 9x6, ends: longest, per_page: 2, algorithm: growing-tree, newest: 0.8}
  - {count: 2, hidden: [heart, T], grid: [square, hexagon]}
